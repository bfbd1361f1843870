// Where things are drawn. The view clock reads 98 at the welcome, and gains a tick each 20 ms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Script, types } from "./scripted.mjs";

function placeAt(script, viewTime, poseOf) {
  script.pass(Math.round((viewTime - 98) * 20) - script.nowMs);
  const { x, y, z } = poseOf(script.client);
  return [x, y, z].map((value) => Math.round(value * 10) / 10);
}

test("others follow their exact paths behind the stream, and do not slide into a teleport", () => {
  const script = new Script().admit();
  const at = (time) => placeAt(script, time, (client) => client.pose(2));
  script.say([0, 101, [types.spawned, 2, 1000, 0, 100]]);
  script.say([0, 102, [types.moved, 2, 1100, -3, 5010, -125, 40, 25]]);
  script.say([0, 110, [types.teleported, 2, 9000, 9000]]);
  assert.deepEqual(at(99), [1000, 0, 0]);
  assert.deepEqual(at(101.5), [1050, 0, -1.5]);
  // 1100 + floor((40 + 5010 × 3) / 50), and -3 + floor((25 - 125 × 3) / 50).
  assert.deepEqual(at(105), [1401, 0, -10]);
  assert.deepEqual(at(109.9), [1802, 0, -20]);
  assert.deepEqual(at(110), [9000, 0, 9000]);
});

test("they carry on past the newest tick, for 2 s at most", () => {
  const script = new Script().admit();
  const at = (time) => placeAt(script, time, (client) => client.pose(2));
  script.say([0, 101, [types.spawned, 2, 0, 0, 100], [types.moved, 2, 0, 0, 1000]]);
  assert.deepEqual(at(151), [1000, 0, 0]);
  assert.deepEqual(at(301), [2000, 0, 0]);
});

test("flights arc, fall and home", () => {
  const script = new Script().admit();
  const at = (instance, time) =>
    placeAt(script, time, (client) => client.gfxPose(client.room.gfx.get(instance)));
  const fly = (path, instance, target) => [
    types.gfx,
    1,
    "fly",
    path,
    instance,
    111,
    5000,
    800,
    target,
    0,
    0,
    1000,
    0,
  ];
  script.say([
    0,
    101,
    [types.spawned, 2, 0, 4000, 100],
    fly("parabolic", 1, 0),
    fly("falling", 2, 0),
    fly("linear", 3, 2),
  ]);
  assert.deepEqual(at(1, 100), [0, 0, 0]);
  assert.deepEqual(at(1, 106), [500, 800, 0]);
  assert.deepEqual(at(2, 106), [1000, 400, 0]);
  assert.deepEqual(at(3, 106.5), [0, 0, 550]);
  assert.deepEqual(at(1, 115), [1000, 0, 0]);
  script.say([0, 116, [types.gfx, 1, "end", "", 1]]);
  assert.deepEqual([...script.client.room.gfx.keys()], [2, 3]);
});
