// A real server that is killed, and started again on the same port and database.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { eventOf, program, startServer, tappedLink, until } from "./live.mjs";
import { Script, types } from "./scripted.mjs";

const server = await startServer();

function committedTicks() {
  const list = execFileSync(program, ["replay", "list", "--db", server.db, "--json"], {
    stdio: "pipe",
  });
  return Number(/"ticks": *(\d+)/.exec(list)?.[1] ?? 0);
}

test("after a restart it has the same entity, new clocks and none of its old commands", async () => {
  // The clocks are left a minute ahead, as a long downtime leaves them.
  let aheadTicks = 0;
  const link = tappedLink({
    down: (frame) => frame.op === "pong" && { ...frame, tick: frame.tick + aheadTicks },
  });
  const client = await server.join("crash", { dial: link.dial });
  const before = client.welcome;
  client.steer(9000, 1);
  await until(() => committedTicks() > before.tick);
  aheadTicks = 3600;
  await until(() => client.commandTick > 3600);
  await server.crash();
  aheadTicks = 0;
  assert.ok(client.switch("wolf") > 0);
  await until(() => link.dials > 2);
  assert.equal(client.state, "resuming");
  client.events.length = link.sent.length = 0;
  await server.restart();

  await until(() => client.state !== "resuming");
  assert.deepEqual([client.state, client.welcome.entity], ["joined", before.entity]);
  assert.notEqual(client.welcome.epoch, before.epoch);
  assert.equal(client.snapshots.length, 1);
  await eventOf(client, { type: "moved", vx: 50 });
  client.send({ op: "face", facing: 777 });
  await eventOf(client, { type: "faced", facing: 777 });
  const commands = link.sent.filter(({ seq }) => seq);
  assert.deepEqual(
    commands.map(({ op, tick }) => [op, tick < 3600]),
    [
      ["move", true],
      ["face", true],
    ],
  );
  await until(() => client.hud()?.isPredicted);
  client.switch("mist");
  assert.equal(client.hud().targetForm, "mist");
});

test("ticks whose numbers were seen before a restart are delivered", () => {
  const script = new Script().admit({ epoch: 1 });
  script.say([0, 150, [types.custom, 0, 1]]);
  script.link.listener.closed("killed");
  script.pass(1000);
  script.admit({ epoch: 2, tick: 120 });
  script.say([0, 121, [types.custom, 0, 2]]);
  assert.deepEqual(
    script.events.map(({ tick }) => tick),
    [150, 121],
  );
  assert.ok(script.client.commandTick < 150);
});

test("a drop between the new welcome and its snapshot still asks for a snapshot", () => {
  const script = new Script().admit({ epoch: 1 });
  for (const frames of [[], [{ ...script.client.welcome, epoch: 2 }]]) {
    script.say(...frames);
    script.link.listener.closed("cut");
    script.pass(1000);
    script.link.listener.opened();
  }
  assert.deepEqual(
    script.links.slice(1).map(({ sent }) => sent[0].last_tick),
    [100, undefined],
  );
});
