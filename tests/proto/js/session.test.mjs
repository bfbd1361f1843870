// Stamps, input, heartbeats and resuming, under a fake clock.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Script, types } from "./scripted.mjs";

test("commands carry seq and tick, and attacks seen_tick", () => {
  const script = new Script().admit();
  script.pass(30);
  // The welcome came at once at tick 100: the lead is 20 + 60 ms, and the lag 2 ticks.
  assert.deepEqual([script.client.switch("wolf"), script.client.attack(-9000.4)], [1, 2]);
  assert.deepEqual(script.link.sent.slice(-2), [
    { op: "switch", form: "wolf", seq: 1, tick: 106 },
    { op: "attack", facing: 27000, seen_tick: 99, seq: 2, tick: 106 },
  ]);
});

test("a command's tick is after the last received, and never below the one before", () => {
  const script = new Script().admit();
  script.say([0, 200]);
  script.client.attack();
  script.pass(1000);
  script.link.listener.closed("cut");
  script.admit({ tick: 150, seq: 1 }).client.attack();
  assert.equal(script.sent("attack")[0].tick, 201);
});

test("steering sends only changes, and a held key fires once", () => {
  const script = new Script().admit();
  for (const dir of [null, 9000, 9000.2, 45000, 0, 0, null, null]) {
    script.client.steer(dir);
    script.pass(20);
  }
  assert.deepEqual(
    script.sent("move").map((move) => [move.dir, move.speed_percent]),
    [
      [9000, 100],
      [0, 100],
      [undefined, 0],
    ],
  );
  const frames = [false, true, true, true, false, true];
  assert.deepEqual(
    frames.map((isDown) => script.client.pressed("1", isDown)),
    [false, true, false, false, false, true],
  );
  assert.ok(script.client.pressed("2", true));
});

test("steering in every frame of a fast display sends one move a tick, and the last one", () => {
  const script = new Script().admit();
  let dir = 0;
  script.pass(1000, () => script.client.steer(++dir));
  script.pass(20);
  const ticks = script.sent("move").map((move) => move.tick);
  assert.ok(ticks.length >= 50, `${ticks.length} moves in 50 ticks`);
  assert.equal(new Set(ticks).size, ticks.length);
  assert.equal(script.sent("move").at(-1).dir, dir);
});

test("a stop that is rate limited is sent again", () => {
  const script = new Script().admit();
  for (const dir of [9000, null]) {
    script.client.steer(dir);
    script.pass(20);
  }
  for (const seq of [1, 2]) {
    script.say([2, 100 + seq, [0, types.rejected, 1, "rate_limited", seq], seq], [0, 100 + seq]);
    script.pass(100);
  }
  assert.deepEqual(
    script.sent("move").map((move) => move.speed_percent),
    [100, 0, 0],
  );
});

test("a draining notice is told once, counts down, and is of one connection", () => {
  const script = new Script().admit();
  const told = [];
  assert.equal(script.client.drainSeconds, undefined);
  script.say({ op: "draining", seconds: 3 });
  script.client.onDraining((seconds) => told.push(seconds));
  script.client.poll();
  script.pass(1000);
  assert.equal(script.client.drainSeconds, 2);
  script.pass(2500);
  assert.deepEqual([told, script.client.drainSeconds, script.client.state], [[3], 0, "joined"]);
  script.link.listener.closed("cut");
  assert.equal(script.admit().client.drainSeconds, undefined);
});

for (const code of ["kicked", "rate_limited", "draining", "overloaded"])
  test(`after ${code} it does not come back`, () => {
    const script = new Script().admit();
    script.say({ op: "error", code });
    script.link.listener.closed("closed");
    script.pass(5000);
    assert.deepEqual([script.client.error.code, script.links.length], [code, 1]);
  });

test("bad input throws, and uses no seq", () => {
  const { client } = new Script().admit();
  assert.throws(() => client.steer(NaN), /an angle must be a finite number, not NaN/);
  assert.throws(() => client.steer(0, 101), /a speed must be 0 to 100 percent, not 101/);
  assert.throws(() => client.switch("x".repeat(20000)), /the limit is 16384/);
  assert.equal(client.attack(), 1);
});

test("commands that wait are limited, and an acknowledgement makes room", () => {
  const script = new Script().admit();
  let count = 0;
  while (script.client.switch("wolf")) count++;
  assert.ok(count > 300 && count < 400, `12 KiB holds about 350, not ${count}`);
  script.say([2, 101, 100], [0, 101]);
  assert.equal(script.client.switch("wolf"), count + 1);
});

test("pings are answered, and 5 s of silence is a dead link", () => {
  const script = new Script().admit();
  assert.equal(script.sent("join")[0].heartbeat, true);
  script.pass(3000);
  script.say({ op: "ping", id: 7 });
  assert.deepEqual(script.sent("pong"), [{ op: "pong", id: 7 }]);
  script.pass(5000);
  assert.equal(script.client.state, "joined");
  script.pass(1);
  assert.deepEqual(
    [script.client.state, script.links[0].isClosed, script.links.length],
    ["resuming", true, 2],
  );
});

test("a game that was busy for seconds reads what came before it judges the link", () => {
  const script = new Script().admit();
  script.nowMs += 8000;
  script.client.poll();
  script.say([0, 500]);
  script.pass(100);
  assert.deepEqual(script.states, ["joined"]);
});

test("a resume drops half a tick, sends again what was not received, and steers again", () => {
  const script = new Script({ omit: ["sfx"] }).admit();
  script.client.steer(9000);
  script.client.attack();
  script.say([0, 101, [types.custom, 0, 1]], [1, 102, [types.custom, 0, 2]]);
  script.pass(1000);
  const old = script.link;
  old.listener.closed("cut");
  script.client.switch("wolf");
  script.admit({ tick: 103, has_snapshot: false, seq: 1 });
  assert.deepEqual(script.sent("join"), [
    {
      op: "join",
      protocol: 1,
      room: "r",
      resume: "1.token",
      last_tick: 101,
      heartbeat: true,
      omit: ["sfx"],
    },
  ]);
  old.listener.closed("late");
  script.say([0, 102, [types.custom, 0, 2]], [0, 103]);
  const commands = script.link.sent.filter((message) => message.seq);
  assert.deepEqual(
    commands.map(({ op, seq }) => [op, seq]),
    [
      ["attack", 2],
      ["switch", 3],
      ["move", 4],
    ],
  );
  assert.deepEqual(
    script.events.map((event) => event.number),
    [1, 2],
  );
  assert.deepEqual(script.states, ["joined", "resuming", "joined"]);
});

test("it tries at once, then with backoff, until hold_s has passed", () => {
  const script = new Script().admit({ hold_s: 5 });
  script.pass(1000);
  script.link.listener.closed("cut");
  script.pass(20_000, () => script.link.listener.closed("refused"));
  assert.deepEqual(
    script.links.slice(1).map((link) => link.dialledMs - 1000),
    [0, 250, 750, 1750, 3750, 5750],
  );
  assert.equal(script.client.error.message, "disconnected: could not resume within 5 s: refused");
  assert.equal(script.client.attack(), 0);
});

test("timeout and slow_reader are resumed from, and other errors end it", () => {
  const states = {
    timeout: "resuming",
    slow_reader: "resuming",
    replaced: "closed",
    novel: "closed",
  };
  for (const [code, state] of Object.entries(states)) {
    const script = new Script().admit();
    script.say({ op: "error", code, message: "why" });
    assert.equal(script.client.state, state);
    assert.equal(script.client.error?.code, state === "closed" ? code : undefined);
  }
});

test("a director joins again, and repeats no command", () => {
  const seat = { entity: 0, resume: "" };
  const script = new Script({ ticket: "jwt" }).admit(seat);
  script.client.send({ op: "heal", entity: 3, amount: 1 });
  script.pass(1000);
  script.link.listener.closed("cut");
  assert.equal(script.client.send({ op: "heal", entity: 3, amount: 1 }), 0);
  script.admit({ ...seat, tick: 160 });
  assert.deepEqual(script.sent("join"), [
    { op: "join", protocol: 1, room: "r", ticket: "jwt", heartbeat: true },
  ]);
  assert.deepEqual([script.client.state, script.sent("heal")], ["joined", []]);
});

test("it waits 15 s for the first welcome", () => {
  const script = new Script();
  script.pass(14_900);
  assert.equal(script.client.state, "joining");
  script.pass(200);
  assert.equal(script.client.error.code, "connect_failed");
});
