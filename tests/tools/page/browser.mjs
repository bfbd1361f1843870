// Opens pages in headless Chromium, and notes whatever they complain of.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { PATIENCE_MS } from "./programs.mjs";

const { chromium } = createRequire(new URL("../../../proto/js/", import.meta.url))(
  "playwright-core",
);

export function launch() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(path.delimiter)
      .map((folder) => path.join(folder, "chromium"))
      .find(existsSync);
  assert.ok(executablePath, "chromium is not on the PATH, and CHROMIUM is not set");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args, timeout: PATIENCE_MS });
}

/** The page's `complaints` are its exceptions, console errors and policy violations. */
export async function open(t, browser, url, viewport = { width: 900, height: 520 }) {
  const page = await browser.newPage({ viewport });
  t.after(() => page.close());
  page.setDefaultTimeout(PATIENCE_MS);
  page.complaints = [];
  page.on("pageerror", (error) => page.complaints.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error") page.complaints.push(message.text());
  });
  await page.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => console.error(event.violatedDirective));
  });
  await page.goto(url);
  return page;
}

/** Waits until the page is in a room, and gives its entity. */
export async function joined(page) {
  await page.locator("#state[data-state=joined]").waitFor();
  return Number(await page.locator("#game").getAttribute("data-entity"));
}
