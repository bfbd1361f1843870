// The mirror that events build is the one that a snapshot builds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "@msgpack/msgpack";
import { Mirror } from "../../../proto/js/src/room/mirror.ts";
import { Reader } from "../../../proto/js/src/wire/reader.ts";
import { eventOf, settle, startServer, tappedLink, until } from "./live.mjs";

const server = await startServer("--pack", "wuxia");

/** The snapshot and the ticks that came over a link. */
function heardOn(link) {
  const reader = new Reader();
  const all = link.received.map((message) => reader.read(encode(message))).filter(Boolean);
  const [welcome, { rules }, { tick, rows }] = ["welcome", "rules", "snapshot"].map((op) =>
    all.find((news) => news.op === op),
  );
  return {
    mirror: new Mirror(welcome, rules, tick, rows),
    ticks: all.filter(({ op }) => op === "tick"),
  };
}

function viewOf(mirror) {
  const entities = [...mirror.entities.values()].map((entity) => {
    const pose = mirror.entityPose(entity.id, mirror.tick);
    return { ...entity, pose };
  });
  return { entities, gfx: mirror.gfx, keys: mirror.keys };
}

function startBrawl(director, ids) {
  const [ann, bo, cy, di] = ids;
  const commands = [
    { op: "set_key", key: "round", number: 2, text: "final" },
    { op: "set_key", entity: ann, key: "kills", number: 1 },
    { op: "spawn", npc: "swarm", x: 2500, z: 500 },
    { op: "spawn", npc: "swarm", x: -9000, z: 0, hp: 1 },
    { op: "spawn", matter: "blood_vial", x: 600, z: 3000 },
    { op: "equip", entity: ann, weapon: "sword" },
    { op: "cast", entity: ann, skill: "fireball", target: di },
    { op: "cast", entity: bo, skill: "meteor", x: -9000, z: 0 },
    { op: "switch", entity: cy, form: "wolf" },
    { op: "move", entity: cy, dir: 1234 },
    { op: "move", entity: di, dir: 9000, speed_percent: 37 },
    { op: "stance", entity: di, stance: "jump" },
    { op: "apply_status", entity: di, status: "thorny" },
    { op: "apply_status", entity: bo, status: "burn" },
    { op: "set_team", entity: cy, team: 4 },
  ];
  for (const command of commands) director.send(command);
}

/** Gives the views that late joiners had, once each has been checked against an early joiner's. */
async function watchBrawl(room) {
  const director = await server.direct(room);
  const early = tappedLink();
  const watcher = await server.join(room, { role: "spectator", dial: early.dial });
  const places = [
    [0, 0],
    [-3000, 0],
    [0, 1000],
    [0, -11000],
  ];
  const seqs = places.map(([x, z]) => director.send({ op: "spawn", name: `at ${x} ${z}`, x, z }));
  const spawns = await Promise.all(seqs.map((seq) => eventOf(director, { type: "spawned", seq })));
  startBrawl(
    director,
    spawns.map(({ entity }) => entity),
  );

  const links = [];
  const endTick = director.commandTick + 200;
  while (director.viewTime < endTick) {
    const link = tappedLink();
    const late = await server.join(room, { role: "spectator", dial: link.dial });
    late.leave();
    links.push(link);
    await until(() => director.viewTime > late.welcome.tick);
  }
  await settle(director, watcher);

  const { mirror, ticks } = heardOn(early);
  return links.map(heardOn).map(({ mirror: late }) => {
    while (ticks[0]?.tick <= late.tick) mirror.applyTick(ticks[0].tick, ticks.shift().events);
    mirror.applyTick(late.tick, []);
    assert.deepEqual(viewOf(mirror), viewOf(late));
    for (const gfx of late.gfx.values()) {
      const [a, b] = [mirror, late].map((one) =>
        one.gfxPose(gfx, late.tick, (id) => one.entityPose(id, late.tick)),
      );
      assert.ok(Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z) < 2, `${gfx.path} is in two places`);
    }
    return viewOf(late);
  });
}

test("at any tick of a brawl, a late joiner's room is the same as an early one's", async () => {
  const anEntity = (shows) => (view) => view.entities.some(shows);
  const aGfx = (wanted) => (view) => [...view.gfx.values()].some(({ stage }) => stage === wanted);
  let unseen = Object.entries({
    phase: anEntity(({ phase }) => phase !== "idle"),
    cooldown: anEntity(({ phase, phaseEndsTick }) => phase === "idle" && phaseEndsTick > 0),
    cast: anEntity(({ cast }) => cast),
    status: anEntity(({ statuses }) => statuses.size > 0),
    clip: anEntity(({ clips }) => clips[0]),
    jump: anEntity(({ pose }) => pose.y > 0),
    death: anEntity(({ hp }) => hp === 0),
    flight: aGfx("fly"),
    ground: aGfx("ground"),
    state: aGfx("state"),
  });
  // On a busy machine every join may miss a short moment, and then it takes another brawl.
  for (let round = 0; round < 20 && unseen.length > 0; round++) {
    const views = await watchBrawl(`brawl ${round}`);
    unseen = unseen.filter(([, shows]) => !views.some(shows));
  }
  assert.deepEqual(
    unseen.map(([name]) => name),
    [],
  );
});

test("an NPC that will not revive has no reviveTick, for an early joiner or a late one", async () => {
  const lasting = await startServer(
    "--set",
    "npcs.swarm.dead_ms=600000",
    "--set",
    "npcs.swarm.revives=false",
  );
  const early = await lasting.direct("corpse");
  const seq = early.send({ op: "spawn", npc: "swarm" });
  const { entity } = await eventOf(early, { type: "spawned", seq });
  early.send({ op: "damage", entity, amount: 1000 });
  await eventOf(early, { type: "died", revive_tick: 0 });
  for (const client of [early, await lasting.direct("corpse")]) {
    const { hp, reviveTick } = client.room.entities.get(entity);
    assert.deepEqual([hp, reviveTick], [0, 0]);
  }
});
