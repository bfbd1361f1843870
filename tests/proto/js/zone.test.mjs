// A zone: what comes into view and leaves it, for players and spectators.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventOf, settle, startServer, tappedLink, until } from "./live.mjs";

const server = await startServer("--pack", "tests/proto/glade.yaml");
const FAR = { x: 40000, z: 0 };
const NPC = 1;
const idsOf = (client) => [...client.room.entities.keys()].sort();

test("an entity leaves, and enters again where it is, with what is in progress", async () => {
  const director = await server.direct("return");
  const ann = await server.join("return");
  const bob = await server.join("return", { name: "bob" });
  const { entity } = bob.welcome;
  const rows = [];
  ann.onRows((more) => rows.push(...more));
  assert.equal(ann.welcome.view_radius_mm, 5000);

  director.send({ op: "teleport", entity, ...FAR });
  await eventOf(ann, { type: "leave", entity });
  assert.deepEqual(idsOf(ann), [ann.welcome.entity]);
  bob.switch("wolf");
  await eventOf(bob, { type: "form_changed" });
  let enteredAt;
  ann.on("enter", () => (enteredAt = ann.pose(entity)));
  director.send({ op: "teleport", entity, x: 3000, z: 2000 });
  await eventOf(ann, { type: "enter", entity });

  assert.deepEqual([enteredAt.x, enteredAt.z], [3000, 2000]);
  const known = ann.room.entities.get(entity);
  assert.equal(known.name, "bob");
  assert.ok([known.form, known.targetForm].includes("wolf"));
  assert.equal(rows[0].type, "entity");
  assert.ok(known.clips.some(Boolean));
  assert.deepEqual(ann.snapshots, []);
  assert.ok(!ann.events.some(({ type }) => type === "form_changed"));
});

test("a spectator's watch is sent once, and again when it joins again", async () => {
  const link = tappedLink();
  const watcher = await server.join("watch", { role: "spectator", dial: link.dial });
  const watches = () => link.sent.filter(({ op }) => op === "watch");
  assert.deepEqual(idsOf(watcher), []);
  watcher.watch({ entity: NPC });
  watcher.watch({ entity: NPC });
  await eventOf(watcher, { type: "enter", entity: NPC });
  assert.equal(watches().length, 1);

  const ann = await server.join("watch");
  link.cut();
  await until(() => watcher.snapshots.length > 0 && watcher.room.entities.has(NPC));
  watcher.watch({ x: 0.4, z: 1000 });
  await until(() => idsOf(watcher).join() === String(ann.welcome.entity));
  assert.deepEqual(watches().slice(1), [
    { op: "watch", entity: NPC },
    { op: "watch", x: 0, z: 1000 },
  ]);
});

test("a player resumes by snapshot, and is predicted before and after", async () => {
  const director = await server.direct("resume");
  const link = tappedLink();
  const ann = await server.join("resume", { dial: link.dial });
  const bob = await server.join("resume");
  await settle(director, ann);
  await until(() => ann.hud()?.isPredicted);
  link.isDeaf = true;
  director.send({ op: "teleport", entity: bob.welcome.entity, ...FAR });
  await settle(director);
  link.cut();
  await until(() => ann.snapshots.length === 1 && ann.state === "joined" && ann.hud()?.isPredicted);
  assert.deepEqual(idsOf(ann), [ann.welcome.entity]);
  ann.switch("wolf");
  assert.deepEqual([ann.hud().isPredicted, ann.hud().phase], [true, "windup"]);
  await eventOf(ann, { type: "form_changed", to: "wolf" });
});
