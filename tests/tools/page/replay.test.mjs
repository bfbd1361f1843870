// `replay view`, worked by real keys against matches whose every tick follows from the rules.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { launch, open } from "./browser.mjs";
import { scratch, start, until } from "./programs.mjs";

const browser = await launch();
after(() => browser.close());

const BOB = "<img src=x onerror=alert(1)>";
const TICKS = 4000;

// Ann strikes 6 ticks after each attack, for 18. There are snapshots after each 1800 ticks.
function record(t) {
  const inScratch = path.join.bind(path, scratch(t));
  writeFileSync(inScratch("pack.yaml"), "extends: arena\nforms:\n  wolf:\n    switch_cost: 35\n");
  writeFileSync(
    inScratch("scenario"),
    `0 ann spawn x=0 z=0 facing=0
     0 bob spawn x=0 z=2000 name="${BOB}"
     0 cat spawn x=0 z=-2000 hp=10
     10 ann attack
     12 bob switch form=wolf
     200 ann attack facing=18000
     2000 - reload revision=${inScratch("pack.yaml")}
     3700 bob switch form=wolf
     3800 ann attack facing=0`,
  );
  const flags = ["--ticks", String(TICKS), "--record", inScratch("duel.fsr")];
  execFileSync(process.env.FORMSHIFT_PROGRAM, ["run", inScratch("scenario"), ...flags]);
  return inScratch("duel.fsr");
}

async function view(t, file, ...flags) {
  const program = start(t, ["replay", "view", file, "--port", "0", ...flags]);
  const page = await open(t, browser, await until("the address", () => program.lines[0]));
  const tick = async () => Number(await page.locator("#tick").textContent());
  const reach = (wanted) => page.locator(`#tick:text-is("${wanted}")`).waitFor();
  const scrub = async (wanted) => {
    await page.locator("#scrub").fill(String(wanted));
    await reach(wanted);
  };
  return { program, page, tick, reach, scrub };
}

const shown = (page) =>
  page.evaluate(() => ({
    phase: document.querySelector("#border").dataset.phase,
    form: document.querySelector(".form[data-state=current]").dataset.name,
    hp: parseInt(document.querySelector("#hp b").textContent),
  }));

/** Whether the lanes have the mark of a hit: only that is red in their top rows. */
const marksHit = (page) =>
  page.locator("#lanes").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, 2);
    return data.some((red, i) => i % 4 === 0 && red > 240 && data[i + 1] < 100);
  });

test("it steps, scrubs both ways, follows a reload, and plays at the speed chosen", async (t) => {
  const { program, page, tick, reach, scrub } = await view(t, record(t), "--tick", "15");
  await page.locator("#scores button", { hasText: BOB }).click();
  await page.locator("#chosen", { hasText: BOB }).waitFor();
  assert.equal(await page.locator("#state").textContent(), "verdict: match");
  assert.equal(await tick(), 15);
  assert.deepEqual(await shown(page), { phase: "windup", form: "human", hp: 100 });
  assert.equal(await page.locator("#energy b").textContent(), "80 / 100");
  assert.equal(await marksHit(page), false);
  await page.keyboard.press("ArrowRight");
  await reach(16);
  assert.deepEqual(await shown(page), { phase: "idle", form: "human", hp: 82 });

  const wolfCost = async () =>
    parseInt(await page.locator(".form[data-name=wolf]").getAttribute("title"));
  const annsKills = () => page.locator("#scores button:has-text('ann') b").textContent();
  await scrub(3715);
  assert.deepEqual(await shown(page), { phase: "switching", form: "human", hp: 82 });
  assert.deepEqual([await wolfCost(), await annsKills()], [35, "1"]);
  await page.keyboard.press("ArrowLeft");
  await reach(3714);
  assert.equal((await shown(page)).phase, "windup");
  await scrub(1999);
  assert.equal(await wolfCost(), 20);
  await scrub(2000);
  assert.equal(await wolfCost(), 35);
  await scrub(205);
  assert.equal(await annsKills(), "0");

  await scrub(3900);
  await page.waitForURL(/\?tick=3900&entity=2$/);
  await page.reload();
  await reach(3900);
  assert.deepEqual(await shown(page), { phase: "idle", form: "wolf", hp: 64 });
  assert.equal(await marksHit(page), true, "the lanes lack the hit from before the jump");

  // A busy machine only slows it, so these two bounds hold on any.
  await scrub(2100);
  await page.getByRole("button", { name: "0.1×" }).click();
  const startMs = performance.now();
  await page.keyboard.press("Space");
  await until("slow motion", async () => (await tick()) >= 2103);
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Play" }).waitFor();
  assert.ok((await tick()) - 2100 <= ((performance.now() - startMs) / 1000 + 0.25) * 6 + 1);
  await page.getByRole("button", { name: "16×" }).click();
  await page.getByRole("button", { name: "Play" }).click();
  await reach(TICKS - 1);
  await page.getByRole("button", { name: "Play" }).waitFor();
  assert.deepEqual(await shown(page), { phase: "idle", form: "wolf", hp: 64 });

  assert.deepEqual(page.complaints, []);
  assert.equal(await program.stop(), 0);
});

test("a match that is cut short plays as far as it is sound, and says so", async (t) => {
  const file = record(t);
  writeFileSync(file, readFileSync(file).subarray(0, -4000));
  const { program, page, tick, scrub } = await view(t, file);
  await until("it to play unasked", async () => (await tick()) > 0);
  const ticks = Number(/incomplete at tick (\d+)/.exec(program.log)[1]);
  assert.ok(ticks < TICKS);
  assert.equal(await page.locator("#state").textContent(), "verdict: incomplete");
  assert.match(await page.locator("#verdict-note").textContent(), new RegExp(`tick ${ticks}:`));
  assert.equal(await page.locator("#scrub").getAttribute("max"), String(ticks - 1));
  await scrub(ticks - 1);
  assert.deepEqual(page.complaints, []);

  assert.equal(await program.stop(), 1);

  // The page stays open, and is now answered by a viewer of the whole match.
  const other = start(t, ["replay", "view", record(t), "--port", "0"]);
  const url = await until("the address", () => other.lines[0]);
  await page.route(/ticks\?from=/, async (route) =>
    route.fulfill({ response: await route.fetch({ url: `${url}ticks?from=0` }) }),
  );
  await page.locator("#scrub").fill("1000");
  await page.locator("#banner", { hasText: "Another match is on show" }).waitFor();
});
