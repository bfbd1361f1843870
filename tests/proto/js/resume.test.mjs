// Losing the link to a real server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventOf, settle, startServer, tappedLink, until } from "./live.mjs";

const server = await startServer();

async function meet(room, taps) {
  const link = tappedLink(taps);
  const director = await server.direct(room);
  const client = await server.join(room, { dial: link.dial });
  return { link, director, client, entity: client.welcome.entity };
}

test("through a cut link each event comes once and in order, and each command applies once", async () => {
  const { link, director, client } = await meet("once");
  const first = await settle(director, client);
  for (let round = 1; round <= 3; round++) {
    link.isDeaf = true;
    const heard = client.cast("arrives_unanswered");
    client.switch("wolf");
    await eventOf(director, { type: "rejected", seq: heard });
    link.isMute = true;
    client.cast("lost_on_the_way");
    link.cut();
    const last = client.cast("given_while_resuming");
    await eventOf(client, { type: "rejected", seq: last });
  }
  const last = await settle(director, client);
  const played = ({ events }) => events.filter(({ tick }) => tick > first && tick <= last);
  assert.deepEqual(played(client), played(director));
  const refused = played(client).filter(({ type }) => type === "rejected");
  assert.deepEqual(
    refused.map(({ seq }) => seq),
    [1, 3, 4, 5, 7, 8, 9, 11, 12],
  );
  assert.deepEqual([client.state, client.snapshots], ["joined", []]);
});

test("the game is told when a snapshot replaces what it missed", async () => {
  const { link, director, client, entity } = await meet("behind", {
    up: (message) => ({ ...message, last_tick: null }),
  });
  link.isDeaf = true;
  director.send({ op: "damage", entity, amount: 30 });
  await settle(director);
  link.cut();
  await until(() => client.snapshots.length > 0);
  assert.equal(client.room.entities.get(entity).hp, 70);
  assert.ok(!client.events.some(({ type }) => type === "hit"));
  assert.deepEqual(client.states, ["resuming", "joined"]);
});

test("a held direction carries on after a resume, and after a revival", async () => {
  const { link, director, client, entity } = await meet("steer");
  const nextMove = async (vx) => {
    await eventOf(director, { type: "moved", vx });
    director.events.length = 0;
  };
  client.steer(9000, 10);
  await nextMove(500);
  link.isDown = true;
  link.cut();
  await nextMove(0);
  link.isDown = false;
  await nextMove(500);
  director.send({ op: "damage", entity, amount: 100 });
  await nextMove(0);
  director.send({ op: "revive", entity });
  await nextMove(500);
  assert.equal(link.sent.filter(({ op }) => op === "move").length, 3);
});

test("f4_a_token_takes_over_from_a_connection_that_is_still_open", async () => {
  const { client, entity } = await meet("f4");
  client.send({ op: "face", facing: 1 });
  await eventOf(client, { type: "faced" });
  const heir = await server.join("f4", { resume: client.welcome.resume });
  await until(() => client.state === "closed");
  assert.deepEqual([client.error.code, heir.welcome.entity], ["replaced", entity]);
  assert.equal(heir.send({ op: "face", facing: 2 }), 2);
  await eventOf(heir, { type: "faced", facing: 2 });
});

test("once the entity has gone, resuming ends in stale_token", async () => {
  const { link, director, client, entity } = await meet("stale");
  link.isDown = true;
  link.cut();
  director.send({ op: "despawn", entity });
  await settle(director);
  link.isDown = false;
  await until(() => client.state === "closed");
  assert.equal(client.error.code, "stale_token");
});

test("a spectator joins again", async () => {
  await server.join("watched");
  const link = tappedLink();
  const watcher = await server.join("watched", { role: "spectator", dial: link.dial });
  link.cut();
  await until(() => watcher.snapshots.length > 0);
  assert.deepEqual([watcher.state, watcher.room.entities.size], ["joined", 1]);
});
