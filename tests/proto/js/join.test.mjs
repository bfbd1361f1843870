// Joining a real server over each transport, and being refused.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import WebSocket from "ws";
import { FormshiftError } from "formshift";
import { eventOf, program, settle, startServer, tappedLink, until } from "./live.mjs";

const server = await startServer();

for (const [title, options] of [
  ["tcp://", {}],
  ["ws://", { url: `ws://127.0.0.1:${server.port}/any/path` }],
  ["a WebSocket that is passed in", { url: `ws://127.0.0.1:${server.port}`, WebSocket }],
])
  test(`a player joins, plays and leaves over ${title}`, async () => {
    const watcher = await server.join(title, { role: "spectator" });
    const client = await server.join(title, { name: "安 <b>", ...options });
    const { entity } = client.welcome;
    assert.equal(client.room.entities.get(entity).name, "安 <b>");
    assert.equal(client.room.rules.forms.wolf.attack.shape, "rect");
    assert.equal(client.room.map.bounds.max_x, 20000);
    client.send({ op: "face", facing: 1234 });
    await eventOf(watcher, { type: "faced", entity, facing: 1234 });
    client.leave();
    await eventOf(watcher, { type: "despawned", entity });
    assert.deepEqual([client.states, client.error.code], [["closed"], "left"]);
    assert.equal(watcher.hud(), undefined);
  });

test("a switch gives typed events in the order and at the ticks of the rules", async () => {
  const client = await server.join("switch");
  const { entity } = client.welcome;
  client.switch("wolf");
  await eventOf(client, { type: "phase", phase: "idle" });
  const events = client.events.filter(({ type }) =>
    /^(switch_result|phase|form_changed)$/.test(type),
  );
  const { tick } = events[0];
  const phase = (name, from, to) => ({
    type: "phase",
    entity,
    tick: tick + from,
    phase: name,
    form: "wolf",
    ends_tick: tick + to,
  });
  assert.deepEqual(events, [
    { type: "switch_result", entity, tick, form: "wolf", result: "success", buffered: false },
    phase("windup", 0, 15),
    phase("switching", 15, 21),
    phase("recovery", 21, 30),
    { type: "form_changed", entity, tick: tick + 30, from: "human", to: "wolf" },
    phase("idle", 30, 48),
  ]);
});

test("a refused command names its seq", async () => {
  const client = await server.join("refused");
  const seq = client.cast("no_such_skill", { x: 0.4, z: 1 });
  assert.equal((await eventOf(client, { type: "rejected", seq })).reason, "unknown_skill");
});

test("omitted events and their rows do not come, and the rest keep their order", async () => {
  const director = await server.direct("omit");
  const client = await server.join("omit", { omit: ["sfx", "gfx", "action"] });
  client.switch("mist");
  const { tick } = await eventOf(client, { type: "switch_result" });
  await settle(director, client);
  const ofTick = ({ events }) => events.filter((event) => event.tick === tick);
  assert.ok(ofTick(director).some(({ type }) => type === "sfx"));
  assert.deepEqual(
    ofTick(client),
    ofTick(director).filter(({ type }) => !/^(sfx|gfx|action)$/.test(type)),
  );
  assert.ok(director.room.entities.get(client.welcome.entity).clips[1]);
  assert.equal(client.room.entities.get(client.welcome.entity).clips[1], undefined);
});

test("each failure to join has its code", async () => {
  const future = tappedLink({ up: (message) => ({ ...message, protocol: 2 }) });
  const cases = [
    [{ dial: future.dial }, "unsupported_protocol", /protocol/],
    [{ resume: "1.00ff" }, "stale_token", /./],
    [{ role: "director" }, "forbidden", /ticket/],
    [{ name: "x".repeat(65) }, "bad_field", /name/],
    [{ url: `http://127.0.0.1:${server.port}` }, "connect_failed", /must start with ws:\/\//],
    [{ dial: () => assert.fail("no route") }, "connect_failed", /no route/],
  ];
  for (const [options, code, message] of cases) {
    await assert.rejects(server.join("failures", options), { code, message });
    await assert.rejects(server.join("failures", options), FormshiftError);
  }
});

test("f10_a_checksum_keeps_every_bit", async () => {
  const director = await server.direct("f10");
  const client = await server.join("f10");
  director.send({ op: "end_match", result: "18446744073709551615" });
  await until(() => client.state === "closed");
  assert.deepEqual([client.error.code, client.result.result], ["ended", "18446744073709551615"]);
  const file = `${server.db}.fsr`;
  execFileSync(program, ["replay", "export", client.result.match, file, "--db", server.db], {
    stdio: "pipe",
  });
  const verdict = JSON.parse(execFileSync(program, ["replay", "verify", file, "--json"]));
  assert.equal(typeof client.result.checksum, "string");
  assert.equal(client.result.checksum, verdict.checksum);
});

test("f12_the_server_may_be_heard_in_any_pieces", async (t) => {
  const proxy = net.createServer(async (near) => {
    const far = net.connect(server.port, "127.0.0.1");
    near
      .setNoDelay()
      .on("error", () => far.destroy())
      .pipe(far);
    let size = 0;
    for await (const bytes of far) {
      for (let start = 0; start < bytes.length; start += size) {
        size = (size % 7) + 1;
        near.write(bytes.subarray(start, start + size));
        await nextTurn();
      }
    }
    near.end();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  const director = await server.direct("f12");
  const client = await server.join("f12", {
    url: `tcp://127.0.0.1:${proxy.address().port}`,
    role: "spectator",
  });
  const numbers = Array.from({ length: 50 }, (_, index) => index);
  for (const number of numbers) director.send({ op: "emit", name: "count", number });
  await settle(director, client);
  client.leave();
  assert.deepEqual(
    client.events.filter(({ name }) => name === "count").map(({ number }) => number),
    numbers,
  );
});
