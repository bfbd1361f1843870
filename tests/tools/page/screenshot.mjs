// Plays the demo through the page, and photographs the busiest moment that is not a pile.
import { setTimeout as sleep } from "node:timers/promises";
import { joined, launch, open } from "./browser.mjs";
import { demo, watch } from "./programs.mjs";

const PLAY_MS = 90_000;
const TICK_HZ = 60;
const VIEWPORT = { width: 1280, height: 720 };
const MIDDLE = { x: 640, y: 325 };
const IN_SIGHT_MM = { x: 10_000, z: 5000 };
const DUEL_MM = { min: 2500, max: 4000 };

/** Where everyone is, as seen from `own`, nearest first. */
function surroundings(events, own) {
  const { tick } = events.at(-1);
  const places = new Map();
  for (const { type, entity, tick: since, x, z, vx = 0, vz = 0 } of events) {
    const seconds = (tick - since) / TICK_HZ;
    if (["spawned", "revived", "moved"].includes(type))
      places.set(entity, { entity, x: x + vx * seconds, z: z + vz * seconds });
    if (type === "died") places.delete(entity);
  }
  const self = places.get(own);
  if (!self) return [];
  return [...places.values()]
    .filter((place) => place !== self)
    .map(({ entity, x, z }) => ({
      entity,
      x: x - self.x,
      z: z - self.z,
      mm: Math.hypot(x - self.x, z - self.z),
    }))
    .sort((a, b) => a.mm - b.mm);
}

/** 0 unless the player is striking, with a switch in its lanes. */
function interest(events, own, near) {
  const { tick } = events.at(-1);
  const latest = (type, ticks) =>
    events.filter((event) => event.type === type && event.tick > tick - ticks);
  const isNear = (event) => near.some(({ entity }) => entity === event.entity);
  if (!latest("attack_started", 5).some(({ entity }) => entity === own)) return 0;
  if (!latest("form_changed", 95).some(({ entity }) => entity === own)) return 0;
  const flights = latest("gfx", 12).filter(({ stage }) => stage === "fly");
  const spectacle = [
    ...latest("attack_signaled", 10),
    ...latest("form_changed", 20),
    ...flights,
    ...flights,
  ];
  const isApart = (a) =>
    a.mm > 1500 && near.every((b) => a === b || Math.hypot(a.x - b.x, a.z - b.z) > 1000);
  const apart = near.filter(isApart).length;
  return (
    3 * apart -
    near.length +
    2 * spectacle.filter(isNear).length +
    Math.min(latest("died", 300).length, 3)
  );
}

async function photograph(page, path) {
  await page.evaluate(() => {
    const resume = requestAnimationFrame;
    globalThis.requestAnimationFrame = (frame) => {
      globalThis.thaw = () => (globalThis.requestAnimationFrame = resume)(frame);
    };
  });
  await page.waitForFunction(() => globalThis.thaw, undefined, { polling: 10 });
  await page.screenshot({ path });
  await page.evaluate(() => {
    globalThis.thaw();
    delete globalThis.thaw;
  });
}

async function chase(page, { x, z, mm }) {
  if (mm === 0) return;
  await page.mouse.move(MIDDLE.x + (200 * x) / mm, MIDDLE.y - (200 * z) / mm);
  const way = mm > DUEL_MM.max ? 1 : mm < DUEL_MM.min ? -1 : 0;
  const pulls = { KeyW: z, KeyA: -x, KeyS: -z, KeyD: x };
  const keys = {
    ...Object.fromEntries(Object.entries(pulls).map(([key, pull]) => [key, way * pull > mm / 3])),
    Space: mm < 5000,
  };
  await Promise.all(
    Object.entries(keys).map(([key, isDown]) => page.keyboard[isDown ? "down" : "up"](key)),
  );
}

const endings = [];
const run = { after: (ending) => endings.unshift(ending) };
try {
  const browser = await launch();
  run.after(() => browser.close());
  const server = await demo(run, []);
  const room = await watch(run, server, "demo-1");
  const page = await open(run, browser, server.url, VIEWPORT);
  const own = await joined(page);
  await room.first({ type: "spawned", entity: own });
  let best = 0;
  let switches = 0;
  for (const start = Date.now(); Date.now() - start < PLAY_MS; await sleep(5)) {
    const others = surroundings(room.all(), own);
    const score = interest(
      room.all(),
      own,
      others.filter(({ x, z }) => Math.abs(x) < IN_SIGHT_MM.x && Math.abs(z) < IN_SIGHT_MM.z),
    );
    if (score > best) await photograph(page, process.argv[2]);
    best = Math.max(best, score);
    if (others[0]) await chase(page, others[0]);
    if (Date.now() - start > switches * 3500)
      await page.keyboard.press(`Digit${2 - (switches++ % 2)}`);
  }
  if (best === 0) throw new Error("the player struck no blow after a switch");
} finally {
  for (const ending of endings) await ending();
}
