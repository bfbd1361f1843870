// How frames become events.
import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "@msgpack/msgpack";
import { Splitter, withLength } from "../../../proto/js/src/transport/framing.ts";
import { Script, types, welcome } from "./scripted.mjs";

const custom = (number) => [types.custom, 0, number];

test("private events take their places among the shared, once the tick is whole", () => {
  const script = new Script().admit();
  script.say(
    [2, 101, [0, ...custom(1)], [2, ...custom(3)], [2, ...custom(4)]],
    [2, 101, [3, ...custom(6)], 9],
  );
  script.say([1, 101, custom(2), [types.novelty, 0]]);
  assert.deepEqual(script.events, []);
  script.say([0, 101, custom(5), custom(7)]);
  assert.deepEqual(
    script.events.map((event) => event.number),
    [1, 2, 3, 4, 5, 6, 7],
  );
});

test("names come from the table or as text, and what is left off is blank", () => {
  const script = new Script().admit();
  script.say([3, 0, "wolf"], [3, 1, "mist"]);
  script.say([
    0,
    101,
    [types.unlocked, 1, 1],
    [types.unlocked, 1, "bat"],
    [types.unlocked, 1],
    [types.custom, 0],
  ]);
  assert.deepEqual(script.events, [
    { tick: 101, type: "unlocked", entity: 1, form: "mist" },
    { tick: 101, type: "unlocked", entity: 1, form: "bat" },
    { tick: 101, type: "unlocked", entity: 1, form: "" },
    { tick: 101, type: "custom", entity: 0, number: 0, name: "", text: "" },
  ]);
});

test("unknown frames, ops, events, kinds and values are skipped", () => {
  const script = new Script().admit();
  script.say([99, "anything"], { op: "novel" }, { op: "constructor" }, [2, 101, "novel item"]);
  script.say([
    0,
    101,
    [types.novelty, 1, 5],
    [200, 1],
    [types.custom, 0, 7, [1], "n", "t", "more"],
  ]);
  assert.deepEqual(script.events, [
    { tick: 101, type: "custom", entity: 0, number: 7, name: "n", text: "t" },
  ]);
  assert.equal(script.client.state, "joined");
});

test("newer choices and error codes come through as text", () => {
  const script = new Script().admit();
  const { client } = script;
  script.say([0, 101, [types.spawned, 1], [types.phase, 1, "gliding", "wolf", 200]]);
  const { phase, phaseWholeTicks, switchWaitTicks } = client.hud();
  const leftTicks = 200 - client.commandTick;
  assert.deepEqual([phase, phaseWholeTicks, switchWaitTicks], ["gliding", leftTicks, leftTicks]);
  script.say({ op: "error", code: "banished", novelty: 1 });
  assert.deepEqual([client.state, client.error.code], ["closed", "banished"]);
});

test("a malformed stream closes the client and says what is wrong", () => {
  const cases = [
    [encode([0, 101, [types.unlocked, 1, 4]]), /`form` is past the end of the string table/],
    [encode([3, 5, "gap"]), /string table has a gap/],
    [encode([0, "soon"]), /a tick is not a whole number/],
    [encode([0, 101, 7]), /an event or a row is not an array/],
    [encode("text"), /not a map or an array/],
    [encode({ ...welcome, tick_hz: 0 }), /`tick_hz` is below 1/],
    [Uint8Array.of(0xdd, 0x7f, 0xff, 0xff, 0xff), /array length/],
    [new Uint8Array(16385), /16385 bytes; the limit is 16384/],
  ];
  for (const [frame, explanation] of cases) {
    const { client, link } = new Script().admit();
    link.listener.received(frame);
    assert.equal(client.error.code, "bad_stream");
    assert.match(client.error.message, explanation);
    assert.ok(link.isClosed);
  }
});

test("a tick that never ends is not kept for ever", () => {
  const { client, link } = new Script().admit();
  const part = encode([1, 101, "x".repeat(16000)]);
  for (let count = 0; count < 5000; count++) link.listener.received(part);
  assert.match(client.error.message, /bad_stream: more than 64 MiB/);
});

test("what follows the first snapshot waits until the game can listen", () => {
  const script = new Script();
  script.client.poll = () => {};
  script.admit().say([0, 101, custom(1)]);
  assert.deepEqual([script.client.state, script.events], ["joined", []]);
  delete script.client.poll;
  script.pass(1);
  assert.equal(script.events.length, 1);
});

test("a listener that throws costs nobody an event", (t) => {
  const later = t.mock.method(globalThis, "queueMicrotask", () => {});
  const script = new Script().admit();
  const numbers = [];
  const stop = script.client.on("custom", () => assert.fail("the game's own fault"));
  script.client.on("custom", (event) => numbers.push(event.number));
  script.say([0, 101, custom(1), [types.unlocked, 1]]);
  stop();
  script.say([0, 102, custom(2)]);
  assert.deepEqual(numbers, [1, 2]);
  assert.equal(later.mock.calls.length, 1);
  assert.throws(later.mock.calls[0].arguments[0], /the game's own fault/);
});

test("f12_any_split_of_the_bytes_gives_the_same_frames", () => {
  const frames = [0, 1, 300, 16384, 2].map((size) => new Uint8Array(size).fill(size % 251));
  const bytes = Buffer.concat(frames.map(withLength));
  for (const readSize of [1, 2, 3, 5, 301, 4096, bytes.length]) {
    const splitter = new Splitter();
    const got = [];
    for (let start = 0; start < bytes.length; start += readSize)
      got.push(...splitter.split(bytes.subarray(start, start + readSize)));
    assert.deepEqual(got, frames);
  }
  assert.throws(
    () => [...new Splitter().split(Buffer.from("HTTP/1.1 400"))],
    /not a formshift server/,
  );
});
