// Fetches a recorded match from `replay view`: its outline, and a few seconds of it at a time.
import type { GameEvent, Row, Rules } from "formshift";
import { Splitter } from "../../../proto/js/src/transport/framing.js";
import { Reader } from "../../../proto/js/src/wire/reader.js";

export interface Outline {
  readonly room: string;
  readonly map: string;
  readonly tick_hz: number;
  /** How many are sound. */
  readonly ticks: number;
  readonly checksum: string;
  readonly verdict: string;
  /** These two may be empty. */
  readonly reason: string;
  readonly result: string;
  readonly kills: readonly (readonly [tick: number, victim: number, killer: number])[];
}

export interface Tick {
  readonly events: readonly GameEvent[];
  /** Only if they were reloaded in it. */
  readonly rules: Rules | undefined;
}

/** The room at the end of the tick before `fromTick`, and each tick from there on. */
export interface Stretch {
  readonly fromTick: number;
  readonly rules: Rules;
  readonly rows: readonly Row[];
  readonly ticks: readonly Tick[];
}

async function get(path: string): Promise<Response> {
  const response = await fetch(path).catch(() => {
    throw new Error("formshift replay view has stopped. Start it again, and reload this page.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function fetchOutline(): Promise<Outline> {
  return (await (await get("match")).json()) as Outline;
}

export async function fetchStretch(outline: Outline, fromTick: number): Promise<Stretch> {
  const bytes = new Uint8Array(await (await get(`ticks?from=${fromTick}`)).arrayBuffer());
  const reader = new Reader();
  const ticks: Tick[] = [];
  let rules: Rules | undefined;
  let stretch: Stretch | undefined;
  for (const frame of new Splitter().split(bytes)) {
    const read = reader.read(frame);
    if (read?.op === "result" && read.checksum !== outline.checksum) {
      throw new Error("Another match is on show now. Reload this page.");
    } else if (read?.op === "rules") {
      rules = read.rules;
    } else if (read?.op === "snapshot" && rules) {
      stretch = { fromTick, rules, rows: read.rows, ticks };
      rules = undefined;
    } else if (read?.op === "tick") {
      ticks.push({ events: read.events, rules });
      rules = undefined;
    }
  }
  if (!stretch || ticks.length === 0) throw new Error(`Tick ${fromTick} did not arrive.`);
  return stretch;
}
