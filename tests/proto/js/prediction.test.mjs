// The wasm predictor against a real server, and playing on without it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventOf, startServer, tappedLink, until } from "./live.mjs";

const server = await startServer();

/** The tick in which each command that was sent over the link was acknowledged, less its own. */
function latenesses(link) {
  const acks = link.received.filter((frame) => frame[0] === 2 && typeof frame.at(-1) === "number");
  return link.sent
    .filter(({ seq }) => seq)
    .map(({ seq, tick }) => acks.find((ack) => ack.at(-1) >= seq)[1] - tick);
}

/** Runs into the edge of the world, through a switch, a buffered one, an attack and a dash. */
async function play(room) {
  // Pongs that say it is later than it is give a long lead, so a short stall makes nothing late.
  const link = tappedLink({
    down: (frame) => frame.op === "pong" && { ...frame, tick: frame.tick + 24 },
  });
  const client = await server.join(room, { dial: link.dial });
  const { entity } = client.welcome;
  await until(
    () =>
      client.hud()?.isPredicted &&
      client.commandTick > client.room.tick + 24 &&
      link.received.some(({ op }) => op === "pong"),
  );
  const { x, z } = client.pose(entity);
  const startTick = client.commandTick;
  const atTick = (ticks) => until(() => client.commandTick >= startTick + ticks);

  client.steer((Math.atan2(x, z) * 18000) / Math.PI + 700);
  client.switch("wolf");
  const atOnce = client.hud();
  await atTick(26);
  client.switch("mist");
  client.attack(4500);
  await atTick(40);
  client.cast("pounce");
  await atTick(110);
  client.steer(null);
  await eventOf(client, { type: "rejected", seq: client.cast("last") });
  await until(() => link.received.at(-1)[0] === 6);
  return { link, client, atOnce };
}

test("a client whose commands all arrive in time needs no correction", async () => {
  let played;
  for (let round = 0; round < 20; round++) {
    played = await play(`run ${round}`);
    if (latenesses(played.link).every((ticks) => ticks === 0)) break;
  }
  const { link, client, atOnce } = played;
  assert.deepEqual(latenesses(link), [0, 0, 0, 0, 0, 0, 0]);
  assert.deepEqual(
    [atOnce.isPredicted, atOnce.phase, atOnce.targetForm, atOnce.energy],
    [true, "windup", "wolf", 80],
  );
  const stop = client.events.findLast(({ type }) => type === "moved");
  const { x, z, facing } = client.pose(client.welcome.entity);
  assert.deepEqual([x, z, facing, client.corrections], [stop.x, stop.z, 4500, 0]);
});

test("what it cannot know is a correction", async () => {
  const director = await server.direct("pushed");
  const client = await server.join("pushed");
  const { entity } = client.welcome;
  await until(() => client.hud()?.isPredicted);
  director.send({ op: "teleport", entity, x: 100, z: 200 });
  await until(() => client.pose(entity).x === 100 && client.hud()?.isPredicted);
  assert.equal(client.corrections, 1);
});

test("a correction is counted though the game has read nothing for a while", async () => {
  const director = await server.direct("unread");
  const link = tappedLink();
  const client = await server.join("unread", { dial: link.dial });
  await until(() => client.hud()?.isPredicted);
  const readTick = client.commandTick;
  await until(() => director.viewTime > readTick);
  director.send({ op: "teleport", entity: client.welcome.entity, x: 100, z: 200 });
  const { tick } = await eventOf(client, { type: "teleported" });
  await until(() => link.received.some((frame) => frame[0] === 6 && frame[1] >= tick));
  assert.equal(client.corrections, 1);
});

const welcomeWith = (changes) => (frame) => frame.op === "welcome" && { ...frame, ...changes };
const emptyModule = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

for (const [title, { down, asks, ...options }] of Object.entries({
  "it is given no predictor": { predict: false },
  "the wasm is refused": { predictorWasm: Uint8Array.of(1, 2, 3) },
  "the wasm is no predictor": { predictorWasm: emptyModule },
  "the server's rules are newer": { asks: true, down: welcomeWith({ rules_version: 1000 }) },
  "the server offers no prediction": { asks: true, down: welcomeWith({ predicts: false }) },
  "its state is unreadable": {
    asks: true,
    down: (frame) => frame[0] === 6 && [6, frame[1], Uint8Array.of(1)],
  },
}))
  test(`it plays on when ${title}`, async () => {
    const link = tappedLink({ down });
    const client = await server.join(title, { dial: link.dial, ...options });
    client.switch("wolf");
    await eventOf(client, { type: "form_changed" });
    assert.equal(link.sent[0].predict, asks);
    assert.deepEqual([client.hud().isPredicted, client.hud().form], [false, "wolf"]);
    assert.ok(client.pose(client.welcome.entity));
  });

test("a switch that is rate limited is taken back", async () => {
  const strict = await startServer("--max-command-rate", "10");
  const client = await strict.join("strict");
  await until(() => client.hud()?.isPredicted);
  // The server lets 20 through.
  for (let facing = 0; facing < 30; facing++) client.send({ op: "face", facing });
  const seq = client.switch("wolf");
  assert.equal(client.hud().targetForm, "wolf");
  await eventOf(client, { type: "rejected", reason: "rate_limited", seq });
  const { isPredicted, form, phase, energy } = client.hud();
  assert.deepEqual([isPredicted, form, phase, energy], [true, "human", "idle", 100]);
});

test("it is taken back even if the rejection is lost", async () => {
  const strict = await startServer("--max-command-rate", "10");
  const withoutEvents = (frame) => frame[0] === 2 && frame.filter((item) => !Array.isArray(item));
  const client = await strict.join("strict", { dial: tappedLink({ down: withoutEvents }).dial });
  await until(() => client.hud().isPredicted);
  for (let facing = 0; facing < 30; facing++) client.send({ op: "face", facing });
  client.switch("wolf");
  assert.equal(client.hud().targetForm, "wolf");
  await until(() => client.hud().isPredicted && client.canSwitch("wolf"));
  assert.ok(!client.events.some(({ type }) => type === "rejected" || type === "phase"));
});
