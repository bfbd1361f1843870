// The page, worked by real keys and a real mouse against the real program.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { joined, launch, open } from "./browser.mjs";
import { demo, scratch, serve, until, watch } from "./programs.mjs";
import { relay } from "./relay.mjs";

const browser = await launch();
after(() => browser.close());

const form = (page, name, attribute) => page.locator(`.form[data-name=${name}]${attribute}`);
const saying = (page, selector, text) =>
  page.locator(selector, { hasText: text }).first().waitFor();

/** Notes each animation as it is set off, as "name on element", however briefly it shows. */
async function noteFlashes(page) {
  await page.evaluate(() => {
    globalThis.flashes = [];
    const note = ({ target }) => {
      const name = target.id || `${target.parentElement.dataset.name}.${target.classList[0]}`;
      for (const { animationName } of target.getAnimations())
        globalThis.flashes.push(`${animationName} on ${name}`);
    };
    new MutationObserver((changes) => changes.forEach(note)).observe(document.body, {
      subtree: true,
      attributeFilter: ["class"],
    });
  });
  return (flash) =>
    until(flash, () => page.evaluate((wanted) => globalThis.flashes.includes(wanted), flash));
}

test("it joins the demo, switches form, hits a bot, loses its connection and resumes", async (t) => {
  // Nobody dies, and a wolf reaches across the map, so that only its aim matters.
  const wolf = ["range_mm=60000", "width_mm=20000"].map((field) => `forms.wolf.attack.${field}`);
  const server = await demo(
    t,
    ["--map", "arena"],
    ["player.hp=100000", "energy.max=100000", ...wolf],
  );
  const room = await watch(t, server, "demo-1");
  const proxy = await relay(t, server.port);
  const page = await open(t, browser, proxy.url + new URL(server.url).search);
  const entity = await joined(page);
  await room.first({ type: "spawned", entity, name: "player" });
  await saying(page, "#prediction", /\d+ correction/);

  const become = async (name, key) => {
    // A bot's blow may interrupt it.
    await until(`a change to ${name}`, async () => {
      await page.keyboard.press(key);
      return room.all({ type: "form_changed", entity, to: name })[0];
    });
    await form(page, name, "[data-state=current]").waitFor();
  };
  await become("wolf", "Digit2");

  let turn = 0;
  await page.mouse.move(450, 100);
  await page.mouse.down();
  const hit = await until("a hit", async () => {
    turn += 0.3;
    await page.mouse.move(450 + 150 * Math.sin(turn), 220 + 150 * Math.cos(turn));
    // One that no ward has softened.
    return room.all({ type: "hit", by: entity, modifiers: 0 })[0];
  });
  await page.mouse.up();
  assert.equal(hit.damage, 22);
  assert.notEqual(hit.entity, entity); // All the others are bots.
  assert.deepEqual(page.complaints, []);

  proxy.cut();
  await page.locator("#state[data-state=resuming]").waitFor();
  await saying(page, "#banner", "Resuming");
  proxy.mend();
  assert.equal(await joined(page), entity);
  await become("mist", "Digit3");
  assert.equal(room.all({ type: "spawned", name: "player" }).length, 1);
  assert.deepEqual(
    page.complaints.filter((text) => !text.startsWith("WebSocket connection to")),
    [],
  );

  assert.equal(await server.stop(), 0);
  assert.equal(server.lines.at(-1), "verdict: match");
  await saying(page, "#problem", "shutting_down");
});

/** Alone in a room. A phase that is set to FOREVER lasts until the test has seen it. */
async function alone(t, settings, flags = []) {
  const server = await serve(t, flags, settings);
  const room = await watch(t, server, "r");
  const page = await open(t, browser, `${server.url}?room=r`);
  return { page, room, entity: await joined(page) };
}
const FOREVER = 600_000;

test("each refusal of a switch has its own feedback, and a windup its border", async (t) => {
  const { page } = await alone(t, [`switch.windup_ms=${FOREVER}`, "forms.mist.switch_cost=101"]);
  const flashed = await noteFlashes(page);
  await form(page, "human", "[data-state=current]").waitFor();
  await form(page, "wolf", "[data-state=available]").waitFor();
  await form(page, "mist", "[data-state=unavailable]").waitFor();

  await page.keyboard.press("Digit1");
  await flashed("swell on human.icon");
  await page.keyboard.press("Digit3");
  await flashed("alarm on energy");
  await saying(page, "#notice", "insufficient energy");
  await page.keyboard.press("Digit2");
  await page.locator("#border[data-phase=windup]").waitFor();
  await form(page, "wolf", "[data-state=unavailable]").waitFor();
  await page.keyboard.press("Digit2");
  await flashed("redden on human.ring");
  assert.deepEqual(page.complaints, []);
});

test("switching has a gold border, and its cues sound unless muted", async (t) => {
  const { page, room } = await alone(t, [`switch.switching_ms=${FOREVER}`]);
  await page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    globalThis.notes = 0;
    OscillatorNode.prototype.start = function (when) {
      globalThis.notes++;
      start.call(this, when);
    };
  });
  const notes = () => page.evaluate(() => globalThis.notes);
  await page.click("#mute");
  await page.keyboard.press("Digit1");
  await saying(page, "#notice", "your form already");
  assert.equal(await notes(), 0);

  await page.click("#mute");
  await page.keyboard.press("Digit2");
  await room.first({ type: "phase", phase: "switching" });
  const border = page.locator("#border[data-phase=switching]");
  assert.equal(
    await border.evaluate((it) => getComputedStyle(it).borderColor),
    "rgb(255, 208, 92)",
  );
  await until("a sound", async () => {
    await page.keyboard.press("Digit1"); // In case the audio was still starting.
    return notes();
  });
  assert.deepEqual(page.complaints, []);
});

test("the latest switch asked for in recovery shows as buffered", async (t) => {
  const { page, room } = await alone(t, [
    `switch.recovery_ms=${FOREVER}`,
    `switch.buffer_ms=${FOREVER}`,
  ]);
  await page.keyboard.press("Digit2");
  await room.first({ type: "phase", phase: "recovery" });
  await page.keyboard.press("Digit3");
  await form(page, "mist", "[data-buffered=true]").waitFor();
  await page.keyboard.press("Digit1");
  await form(page, "human", "[data-buffered=true]").waitFor();
  await form(page, "mist", "[data-buffered=false]").waitFor();
  assert.deepEqual(page.complaints, []);
});

test("a pack's own form and skills get keys, which go by place and let go on blur", async (t) => {
  const pack = path.join(scratch(t), "pack.yaml");
  // So slow that no wall can be what stops it.
  const bat = "{color: crimson, speed_mm_per_s: 10, attack: {shape: circle, interval_ms: 900}}";
  writeFileSync(pack, `extends: wuxia\nforms:\n  bat: ${bat}\n`);
  const { page, room, entity } = await alone(
    t,
    [`switch.cooldown_ms=${FOREVER}`],
    ["--pack", pack],
  );
  await page.keyboard.press("Digit4");
  await room.first({ type: "form_changed", entity, to: "bat" });
  await until("the ring to run down", async () => {
    const left = Number(
      await page.locator("#forms").evaluate((it) => it.style.getPropertyValue("--cooldown")),
    );
    return left > 0 && left < 1;
  });
  const key = await page.locator(".skill[data-name=shield] kbd").getAttribute("data-code");
  await page.keyboard.press(key);
  await room.first({ type: "attack_started", entity, skill: "shield" });
  await page.locator(".skill[data-name=shield][data-state=unavailable]").waitFor();

  // On a French keyboard the key in W's place is Z.
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyW", key: "z" });
  await room.first({ type: "moved", entity, vx: 0, vz: 10 });
  await saying(page, "#help [data-code=KeyW]", "Z");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await room.first({ type: "moved", entity, vz: 0 });
  assert.deepEqual(page.complaints, []);
});

test("rooms are listed and can be watched, and names stay text", async (t) => {
  const name = `<img src=x onerror="alert(1)">&amp;`;
  const roomName = "<b>den</b>&watch=1";
  const server = await serve(t, ["--max-room-size", "1"]);
  const proxy = await relay(t, server.port);
  const player = await open(t, browser, proxy.url);
  await saying(player, "#rooms-note", "No room is open");
  await player.fill("[name=name]", name);
  await player.fill("[name=room]", roomName);
  await player.click("button.primary");
  await joined(player);

  const guest = await open(t, browser, proxy.url);
  assert.equal(await guest.textContent("#rooms th"), roomName);
  await saying(guest, "#rooms", "1 player, 0 watching");
  await guest.click("#rooms >> text=Join");
  await saying(guest, "#problem b", "room_full");
  await guest.click("#rooms button >> text=Watch");
  assert.equal(await joined(guest), 0);
  assert.ok(await guest.isHidden("#hud"));
  for (const page of [player, guest]) {
    assert.equal(await page.textContent("#chosen"), name);
    assert.equal(await page.textContent("#scores span"), name);
    assert.equal(await page.textContent("#room"), roomName);
    assert.equal(await page.locator("main img, #room b, #rooms b").count(), 0);
  }

  await player.click("#to-rooms");
  await saying(guest, "#chosen", "Nobody is here");
  assert.deepEqual([...player.complaints, ...guest.complaints], []);
});

test("a drain is announced, and its end leads back to the rooms", async (t) => {
  const server = await serve(t, ["--drain-seconds", "600"]);
  const page = await open(t, browser, `${server.url}?room=r`);
  await joined(page);
  void server.stop("SIGTERM");
  await saying(page, "#banner", /The server is stopping\. This match ends within 5\d\d s/);
  await server.stop();
  await saying(page, "#problem b", "shutting_down");
});

test("the slider adds its latency to the round trip, and play goes on", async (t) => {
  const { page, room, entity } = await alone(t, []);
  const roundTripMs = async () => parseInt(await page.textContent("#round-trip"));
  await until("a short round trip", async () => (await roundTripMs()) < 500);
  await page.press("#latency", "End");
  await saying(page, "#added", "500 ms");
  await until("a long round trip", async () => (await roundTripMs()) >= 500);
  await page.keyboard.press("Digit2");
  await room.first({ type: "form_changed", entity, to: "wolf" });
  assert.deepEqual(page.complaints, []);
});

test("in a zone, a spectator follows an entity that is far away, and roams", async (t) => {
  const server = await serve(t, ["--pack", "tests/proto/glade.yaml"]);
  const page = await open(t, browser, `${server.url}?room=r&watch&entity=1`);
  await saying(page, "#chosen", "swarm");
  const player = await open(t, browser, `${server.url}?room=r`);
  await joined(player);
  await saying(page, "#place", /x -\d\d m, z -\d\d m/);
  await page.locator("#scores").waitFor({ state: "hidden" });

  await page.keyboard.down("ArrowUp");
  await saying(page, "#place", "z 60 m");
  await page.keyboard.up("ArrowUp");
  await until("the NPC to go out of view", async () => {
    await page.mouse.click(450, 150);
    return (await page.textContent("#chosen")) === "No player is near";
  });
  await saying(player, "#scores", /Nearby.*player/);
  assert.deepEqual([...player.complaints, ...page.complaints], []);
});
