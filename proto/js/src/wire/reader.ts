// Turns one connection's frames into whole messages, snapshots and ticks.
import { Decoder } from "@msgpack/msgpack";
import { FRAME_BYTES_MAX, joinBytes } from "./bytes.js";
import { eventTypes, rowTypes, type Messages } from "./tables.js";
import type { GameEvent, Row, Rules } from "./types.js";

export type Received =
  | { [Op in keyof Messages]: { op: Op } & Messages[Op] }[keyof Messages]
  | { op: "ping"; id?: number }
  | { op: "rules"; rules: Rules }
  | { op: "prediction" | "own_state"; bytes: Uint8Array }
  | { op: "snapshot"; tick: number; rows: Row[] }
  | { op: "tick"; tick: number; rows: Row[]; events: GameEvent[]; appliedSeq: number };

interface Layout {
  type: string;
  fields: (readonly [name: string, kind: string])[];
}
/** By type number, with a gap for each that this SDK does not know. */
type Layouts = (Layout | undefined)[];

const enum Frame {
  EventsLast,
  Events,
  Private,
  Strings,
  SnapshotLast,
  Snapshot,
  OwnState,
}

/** For the string table, and for each tick, snapshot or set of rules that comes in parts. */
const HELD_BYTES_MAX = 64 * 1024 * 1024;

/** What the fields that an event or a message leaves out stand for. */
const BLANKS: Record<string, unknown> = { int: 0, bool: false, text: "", name: "" };
const MESSAGE_BLANKS = {
  welcome: {
    resume: "",
    has_snapshot: false,
    seq: 0,
    hold_s: 0,
    interpolation_ticks: 0,
    predicts: false,
    view_radius_mm: 0,
  },
  pong: { id: 0, tick: 0, elapsed_us: 0 },
  draining: { seconds: 0 },
  result: { result: "" },
  error: { message: "" },
  ping: {},
};

function listOf(value: unknown, what: string): unknown[] {
  if (!Array.isArray(value)) throw new Error(`${what} is not an array`);
  return value;
}

function wholeNumberOf(value: unknown, what: string): number {
  if (!Number.isInteger(value)) throw new Error(`${what} is not a whole number`);
  return value as number;
}

function bytesOf(value: unknown, what: string): Uint8Array {
  if (!(value instanceof Uint8Array)) throw new Error(`${what} is not binary`);
  return value;
}

function readLayouts(value: unknown, knownTypes: readonly string[]): Layouts {
  return listOf(value, "a list of layouts").map((layout) => {
    const [type, ...fields] = listOf(layout, "a layout");
    if (typeof type !== "string" || !knownTypes.includes(type)) return undefined;
    return {
      type,
      fields: fields.map((field) => {
        const [name, kind] = listOf(field, "a layout's field");
        return [String(name), String(kind)];
      }),
    };
  });
}

/** Gathers what spans several frames, up to a limit. */
class Pile<Item> {
  items: Item[] = [];
  #sizeBytes = 0;

  add(items: readonly Item[], sizeBytes: number): void {
    this.#sizeBytes += sizeBytes;
    if (this.#sizeBytes > HELD_BYTES_MAX) throw new Error("more than 64 MiB came in parts");
    for (const item of items) this.items.push(item);
  }

  take(): Item[] {
    this.#sizeBytes = 0;
    return this.items.splice(0);
  }
}

export class Reader {
  // No count can be above the frame's size, so a header cannot ask for more memory than that.
  readonly #decoder = new Decoder({
    maxArrayLength: FRAME_BYTES_MAX,
    maxMapLength: FRAME_BYTES_MAX,
  });
  #eventLayouts: Layouts = [];
  #rowLayouts: Layouts = [];
  readonly #strings = new Pile<unknown>();
  readonly #shared = new Pile<unknown>();
  readonly #private = new Pile<unknown>();
  readonly #rows = new Pile<unknown>();
  readonly #parts = { rules: new Pile<Uint8Array>(), prediction: new Pile<Uint8Array>() };

  /** Gives what the frame completes, if anything. Throws if it is malformed. */
  read(frame: Uint8Array): Received | undefined {
    if (frame.length > FRAME_BYTES_MAX)
      throw new Error(`a frame has ${frame.length} bytes; the limit is ${FRAME_BYTES_MAX}`);
    const value = this.#decoder.decode(frame);
    if (Array.isArray(value)) return this.#readArray(value, frame.length);
    if (typeof value !== "object" || value === null)
      throw new Error("a frame is not a map or an array");
    return this.#readMessage(value as Record<string, unknown>, frame.length);
  }

  #readMessage(message: Record<string, unknown>, sizeBytes: number): Received | undefined {
    const { op } = message;
    if (op === "layouts") {
      this.#eventLayouts = readLayouts(message.events, eventTypes);
      this.#rowLayouts = readLayouts(message.rows, rowTypes);
    } else if (op === "rules" || op === "prediction") {
      this.#parts[op].add([bytesOf(message.part, `a part of \`${op}\``)], sizeBytes);
      if (!message.last) return undefined;
      const bytes = joinBytes(this.#parts[op].take());
      if (op === "prediction") return { op, bytes };
      const decoder = new Decoder({ maxArrayLength: bytes.length, maxMapLength: bytes.length });
      return { op, rules: decoder.decode(bytes) as Rules };
    } else if (typeof op === "string" && Object.hasOwn(MESSAGE_BLANKS, op)) {
      if (op === "welcome") {
        wholeNumberOf(message.tick, "the welcome's `tick`");
        if (wholeNumberOf(message.tick_hz, "`tick_hz`") < 1)
          throw new Error("`tick_hz` is below 1");
      }
      return { ...MESSAGE_BLANKS[op as keyof typeof MESSAGE_BLANKS], ...message } as Received;
    }
    return undefined;
  }

  #readArray([kind, number, ...items]: unknown[], sizeBytes: number): Received | undefined {
    switch (kind) {
      case Frame.Events:
      case Frame.EventsLast:
        this.#shared.add(items, sizeBytes);
        return kind === Frame.EventsLast
          ? this.#finishTick(wholeNumberOf(number, "a tick"))
          : undefined;
      case Frame.Private:
        this.#private.add(items, sizeBytes);
        return undefined;
      case Frame.Strings: {
        const known = this.#strings.items.length - wholeNumberOf(number, "a string's index");
        if (known < 0) throw new Error("the string table has a gap");
        this.#strings.add(items.slice(known), sizeBytes);
        return undefined;
      }
      case Frame.Snapshot:
      case Frame.SnapshotLast:
        this.#rows.add(items, sizeBytes);
        return kind === Frame.SnapshotLast
          ? { op: "snapshot", tick: wholeNumberOf(number, "a tick"), rows: this.#takeRows() }
          : undefined;
      case Frame.OwnState:
        return { op: "own_state", bytes: bytesOf(items[0], "the own state") };
      default:
        return undefined;
    }
  }

  /** Of a snapshot, or of what a tick brings into view. */
  #takeRows(): Row[] {
    return this.#rows.take().flatMap((row) => this.#readItem(this.#rowLayouts, row, {})) as Row[];
  }

  #finishTick(tick: number): Received {
    const shared = this.#shared.take();
    const ordered: unknown[] = [];
    let next = 0;
    let appliedSeq = 0;
    for (const item of this.#private.take()) {
      if (typeof item === "number") appliedSeq = item;
      if (!Array.isArray(item)) continue;
      const position = Math.min(wholeNumberOf(item[0], "an event's position"), shared.length);
      while (next < position) ordered.push(shared[next++]);
      ordered.push(item.slice(1));
    }
    while (next < shared.length) ordered.push(shared[next++]);
    const events = ordered.flatMap((event) => this.#readItem(this.#eventLayouts, event, { tick }));
    return { op: "tick", tick, rows: this.#takeRows(), events: events as GameEvent[], appliedSeq };
  }

  /** An event or a row, or none if its type is unknown. */
  #readItem(layouts: Layouts, item: unknown, more: object): object[] {
    const [number, entity, ...values] = listOf(item, "an event or a row");
    const layout = layouts[wholeNumberOf(number, "a type")];
    if (!layout) return [];
    const read: Record<string, unknown> = { ...more, type: layout.type, entity };
    layout.fields.forEach(([name, kind], index) => {
      if (name in read || !Object.hasOwn(BLANKS, kind)) return;
      const value = index < values.length ? values[index] : BLANKS[kind];
      read[name] =
        kind === "name" && typeof value === "number" ? this.#strings.items[value] : value;
      if (read[name] === undefined)
        throw new Error(`\`${name}\` is past the end of the string table`);
    });
    return [read];
  }
}
