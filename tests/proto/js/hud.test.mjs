// The HUD, with and without the predictor. Phases last for minutes here, so that none is missed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventOf, settle, startServer, until } from "./live.mjs";

const LONG_MS = 600_000;
const LONG_TICKS = 36_000;
const set = (...settings) => settings.flatMap((setting) => ["--set", setting]);
const plain = await startServer(...set("energy.regen_per_s=0", "forms.mist.locked=true"));
const slow = await startServer(
  ...set(
    `switch.recovery_ms=${LONG_MS}`,
    `switch.buffer_ms=${LONG_MS}`,
    "forms.mist.switch_cost=101",
  ),
);

for (const predict of [true, false]) {
  const title = predict ? "with the predictor" : "from events";

  /** The HUD and its tick, once it shows the fields. */
  const hudWith = (client, fields) =>
    until(() => {
      const tick = client.commandTick;
      const hud = client.hud();
      const wanted = Object.entries({ ...fields, isPredicted: predict });
      return (
        tick === client.commandTick &&
        wanted.every(([key, value]) => hud[key] === value) && { hud, tick }
      );
    });
  const answers = (client, form, result) => until(() => client.checkSwitch(form) === result);

  async function meet(server, room) {
    const director = await server.direct(`${room} ${title}`);
    const client = await server.join(`${room} ${title}`, { predict });
    await hudWith(client, { form: "human", phase: "idle", energy: 100, switchWaitTicks: 0 });
    return { director, client, entity: client.welcome.entity };
  }

  test(`it says why a switch would fail, ${title}`, async () => {
    const { director, client, entity } = await meet(plain, "why");
    const checks = ["wolf", "human", "mist", "constructor"].map((form) => client.checkSwitch(form));
    assert.deepEqual(checks, ["success", "invalid_target", "invalid_target", "invalid_target"]);
    director.send({ op: "unlock", entity, form: "mist" });
    await answers(client, "mist", "success");
    director.send({ op: "freeze", entity });
    await answers(client, "mist", "on_cooldown");
    director.send({ op: "damage", entity, amount: 100 });
    await answers(client, "mist", "dead");
  });

  test(`it weighs energy against the discounted cost, ${title}`, async () => {
    const { director, client, entity } = await meet(slow, "energy");
    assert.equal(client.checkSwitch("mist"), "insufficient_energy");
    director.send({ op: "modify", entity, cost_discount_percent: 1 });
    await answers(client, "mist", "success");
  });

  test(`it times the cooldown, ${title}`, async () => {
    const { director, client, entity } = await meet(plain, "cooldown");
    director.send({ op: "modify", entity, cooldown_delta_ms: LONG_MS, cost_discount_percent: 26 });
    await settle(director, client);
    client.switch("wolf");
    assert.equal(client.checkSwitch("wolf"), "on_cooldown");
    assert.ok(client.hud().switchWaitTicks > LONG_TICKS);
    const started = await eventOf(client, { type: "phase", phase: "windup" });
    await eventOf(client, { type: "phase", phase: "idle" });
    const { hud, tick } = await hudWith(client, { phase: "idle", form: "wolf" });
    const leftTicks = started.tick + 48 + LONG_TICKS - tick;
    assert.deepEqual(hud, {
      isPredicted: predict,
      form: "wolf",
      targetForm: "",
      bufferedForm: "",
      phase: "idle",
      phaseLeftTicks: 0,
      phaseWholeTicks: 0,
      cooldownLeftTicks: leftTicks,
      cooldownWholeTicks: 18 + LONG_TICKS,
      switchWaitTicks: leftTicks,
      switchWholeTicks: 48 + LONG_TICKS,
      attackWaitTicks: 0,
      energy: 85,
      maxEnergy: 100,
    });
    assert.equal(client.checkSwitch("human"), "on_cooldown");
  });

  test(`it shows Recovery, a buffered form and refilling, ${title}`, async () => {
    const { client } = await meet(slow, "buffer");
    client.switch("wolf");
    const recovery = await eventOf(client, { type: "phase", phase: "recovery" });
    client.switch("mist");
    const { hud, tick } = await hudWith(client, { bufferedForm: "mist" });
    const leftTicks = recovery.tick + LONG_TICKS - tick;
    assert.deepEqual(
      [
        hud.form,
        hud.targetForm,
        hud.phase,
        hud.phaseWholeTicks,
        hud.phaseLeftTicks,
        hud.switchWaitTicks,
      ],
      ["wolf", "wolf", "recovery", LONG_TICKS, leftTicks, leftTicks + 18],
    );
    assert.equal(
      hud.energy,
      Math.min(100, 80 + Math.floor(((tick - (recovery.tick - 21)) * 5) / 60)),
    );
  });

  test(`f5_a_snapshot_keeps_cooldowns_and_the_buffer, ${title}`, async () => {
    const { client, entity } = await meet(slow, "f5");
    client.cast("night_ward");
    const { ready_tick } = await eventOf(client, { type: "skill" });
    client.switch("wolf");
    const { ends_tick } = await eventOf(client, { type: "phase", phase: "recovery" });
    client.switch("mist");
    await eventOf(client, { type: "switch_result", buffered: true });
    const heir = await slow.join(`f5 ${title}`, { predict, resume: client.welcome.resume });
    const { hud, tick } = await hudWith(heir, { form: "wolf", bufferedForm: "mist" });
    const spent = client.events.findLast(({ type }) => type === "energy");
    const gained = Math.floor((spent.remainder + (tick - spent.tick) * 5) / 60);
    assert.deepEqual(
      [hud.phaseLeftTicks, hud.energy],
      [ends_tick - tick, Math.min(100, spent.energy + gained)],
    );
    assert.deepEqual(heir.room.entities.get(entity).skills.get("night_ward"), {
      level: 1,
      readyTick: ready_tick,
    });
  });
}
