// A real server for a file's tests, and clients of it.
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { decode, encode } from "@msgpack/msgpack";
import { connect, dial } from "formshift";

export const program = process.env.FORMSHIFT_PROGRAM;
export const folder = process.env.FORMSHIFT_TEST_FOLDER;
const DEADLINE_MS = 30_000;

export async function until(condition) {
  const startMs = performance.now();
  for (;;) {
    const value = condition();
    if (value) return value;
    if (performance.now() - startMs > DEADLINE_MS) throw new Error(`never came true: ${condition}`);
    await sleep(2);
  }
}

/** It stops, and its clients leave, when the file's tests are over. */
export async function startServer(...flags) {
  const env = { ...process.env, FORMSHIFT_SECRET: randomBytes(32).toString("hex") };
  const db = path.join(mkdtempSync(path.join(folder, "server-")), "test.db");
  const clients = [];
  let child, exited;
  let port = "0";

  async function start() {
    const serve = ["serve", "--host", "127.0.0.1", "--port", port, "--db", db, "--open", ...flags];
    child = spawn(program, serve, { env, stdio: ["ignore", "ignore", "pipe"] });
    exited = once(child, "exit");
    let log = "";
    child.stderr.on("data", (bytes) => (log += bytes));
    await until(() => /listening on/.test(log) || child.exitCode !== null);
    port = /listening on 127\.0\.0\.1:(\d+)/.exec(log)?.[1];
    if (!port) throw new Error(`the server did not start: ${log}`);
  }

  async function crash() {
    child.kill("SIGKILL");
    await exited;
  }

  process.on("exit", () => child.kill("SIGINT"));
  after(async () => {
    for (const client of clients) client.leave();
    child.kill("SIGINT");
    await exited;
  });
  await start();

  /** The client also has `events`, `states` and `snapshots`: all that it has been told. */
  async function join(room, options) {
    const client = await connect({ url: `tcp://127.0.0.1:${port}`, room, ...options });
    const told = { events: [], states: [], snapshots: [] };
    client.onEvent((event) => told.events.push(event));
    client.onState((state) => told.states.push(state));
    client.onSnapshot((rows) => told.snapshots.push(rows));
    clients.push(client);
    return Object.assign(client, told);
  }

  function direct(room, options) {
    const sign = ["ticket", "--room", room, "--role", "director"];
    return join(room, {
      ticket: execFileSync(program, sign, { env }).toString().trim(),
      ...options,
    });
  }

  return { port: Number(port), db, join, direct, crash, restart: start };
}

/** The first event that the client has had, or will have, with all these fields. */
export function eventOf(client, fields) {
  const wanted = Object.entries(fields);
  return until(() =>
    client.events.find((event) => wanted.every(([key, value]) => event[key] === value)),
  );
}

/** Waits until each client has had all that the director has sent so far. Gives that tick. */
export async function settle(director, ...clients) {
  const name = randomBytes(8).toString("hex");
  director.send({ op: "emit", name });
  const [mark] = await Promise.all(
    [director, ...clients].map((client) => eventOf(client, { name })),
  );
  return mark.tick;
}

/**
 * A link that a test can watch, rewrite and cut. `up` and `down` may give a message's replacement.
 * While `isDeaf`, what the server sends is lost; while `isMute`, what the client sends.
 */
export function tappedLink({ up, down } = {}) {
  const link = { sent: [], received: [], dials: 0, isDeaf: false, isMute: false, isDown: false };
  link.dial = (url, listener) => {
    link.dials++;
    if (link.isDown) throw new Error("the link is down");
    const transport = dial(url, {
      ...listener,
      received(frame) {
        if (link.isDeaf) return;
        const message = decode(frame);
        link.received.push(message);
        const replacement = down?.(message);
        listener.received(replacement ? encode(replacement) : frame);
      },
    });
    link.cut = () => {
      link.isDeaf = link.isMute = false;
      listener.closed("cut");
    };
    return {
      send(frame) {
        const message = decode(frame);
        link.sent.push(message);
        if (!link.isMute) transport.send(encode(up?.(message) ?? message));
      },
      close: () => transport.close(),
    };
  };
  return link;
}
