// Runs the program under test, and waits for what it prints.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = 60_000;

/** Gives the first result of `check` that is true. */
export async function until(what, check) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** A folder that lasts as long as the test. */
export function scratch(t) {
  const folder = mkdtempSync(path.join(tmpdir(), "formshift-page-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** `t` is a test, or anything else with an `after`. */
export function start(t, words) {
  const child = spawn(process.env.FORMSHIFT_PROGRAM, words, { stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(child, "close");
  const program = { lines: [], log: "" };
  createInterface(child.stdout).on("line", (line) => program.lines.push(line));
  child.stderr.on("data", (text) => (program.log += text));
  /** Gives the exit status. */
  program.stop = async (signal = "SIGINT") => {
    child.kill(signal);
    return (await ended)[0];
  };
  t.after(() => program.stop());
  return program;
}

async function listening(server) {
  const [, port] = await until("a port", () => /127\.0\.0\.1:(\d+)/.exec(server.log));
  return Object.assign(server, { port: Number(port) });
}

const settingsOf = (settings) => settings.flatMap((setting) => ["--set", setting]);

export async function demo(t, flags, settings = []) {
  const words = ["demo", "--port", "0", "--seconds", "600", ...flags, ...settingsOf(settings)];
  const server = await listening(start(t, words));
  const [url] = await until("the page's address", () => {
    if (server.log.includes("leaves out the page")) throw new Error(server.log);
    return /http:\S+/.exec(server.lines.join("\n"));
  });
  return Object.assign(server, { url, spectators: 1 });
}

export async function serve(t, flags, settings = []) {
  const database = path.join(scratch(t), "test.db");
  const words = ["serve", "--port", "0", "--db", database, ...flags, ...settingsOf(settings)];
  const server = await listening(start(t, words));
  return Object.assign(server, { url: `http://127.0.0.1:${server.port}/`, spectators: 0 });
}

/** What the server says has happened in a room, as `watch` prints it. */
export async function watch(t, server, room) {
  const { lines } = start(t, [
    "watch",
    "--connect",
    `127.0.0.1:${server.port}`,
    "--room",
    room,
    "--json",
  ]);
  await until("the watcher to join", async () => {
    const { rooms } = await (await fetch(`http://127.0.0.1:${server.port}/rooms`)).json();
    return rooms.some((listed) => listed.room === room && listed.spectators > server.spectators);
  });
  const events = [];
  const all = (like = {}) => {
    events.push(...lines.splice(0).map((line) => JSON.parse(line)));
    return events.filter((event) =>
      Object.entries(like).every(([key, value]) => event[key] === value),
    );
  };
  return { all, first: (like) => until(JSON.stringify(like), () => all(like)[0]) };
}
