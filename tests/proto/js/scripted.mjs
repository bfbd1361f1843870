// The SDK's core under a fake clock, with the test in the server's place.
import { decode, encode } from "@msgpack/msgpack";
import { Core } from "../../../proto/js/src/core.ts";

export const welcome = {
  op: "welcome",
  entity: 1,
  match: "m",
  map: "flat",
  tick: 100,
  tick_hz: 50,
  resume: "1.token",
  rules_version: 1,
  has_snapshot: true,
  hold_s: 30,
  interpolation_ticks: 2,
};

const ints = (...names) => names.map((name) => [name, "int"]);

/** No real server numbers them so, which shows that nothing is compiled in. */
export const types = {
  novelty: 0,
  custom: 1,
  unlocked: 2,
  spawned: 3,
  moved: 4,
  teleported: 5,
  gfx: 6,
  rejected: 7,
  phase: 8,
};
export const layouts = {
  op: "layouts",
  rows: [["novel_row", ["id", "int"]]],
  events: [
    ["novelty", ["size", "int"]],
    ["custom", ["number", "int"], ["glow", "novel_kind"], ["name", "text"], ["text", "text"]],
    ["unlocked", ["form", "name"]],
    ["spawned", ...ints("x", "z", "hp", "facing")],
    ["moved", ...ints("x", "z", "vx", "vz", "x_remainder", "z_remainder")],
    ["teleported", ...ints("x", "z", "facing")],
    [
      "gfx",
      ["stage", "name"],
      ["flight", "name"],
      ...ints(
        "instance",
        "ends_tick",
        "speed_mm_per_s",
        "height_mm",
        "target",
        "x",
        "z",
        "to_x",
        "to_z",
      ),
    ],
    ["rejected", ["reason", "name"], ["seq", "int"]],
    ["phase", ["phase", "name"], ["form", "name"], ["ends_tick", "int"]],
  ],
};

const rules = {
  switch: {
    windup_ms: 100,
    windup_floor_ms: 0,
    switching_ms: 0,
    recovery_ms: 0,
    cooldown_ms: 0,
    cooldown_floor_ms: 0,
  },
  energy: { max: 100, regen_per_s: 5 },
  forms: {},
  stances: {},
  maps: { flat: {} },
};
export const rulesFrame = { op: "rules", part: encode(rules), last: true };

export class Script {
  nowMs = 0;
  /** Each has when it was dialled, what the client has sent, and the client's listener. */
  links = [];
  events = [];
  states = [];

  constructor(options) {
    const dial = (_url, listener) => {
      const link = { dialledMs: this.nowMs, sent: [], listener, isClosed: false };
      this.links.push(link);
      return {
        send: (frame) => link.sent.push(decode(frame)),
        close: () => (link.isClosed = true),
      };
    };
    this.client = new Core(
      { url: "test", room: "r", ...options },
      { dial, nowMs: () => this.nowMs },
    );
    this.client.onEvent((event) => this.events.push(event));
    this.client.onState((state) => this.states.push(state));
    this.client.poll();
  }

  get link() {
    return this.links.at(-1);
  }

  sent(op) {
    return this.link.sent.filter((message) => message.op === op);
  }

  say(...frames) {
    for (const frame of frames) this.link.listener.received(encode(frame));
  }

  /** Answers the join with the welcome, the set-up and, if it promises one, an empty snapshot. */
  admit(changes) {
    const given = { ...welcome, ...changes };
    this.link.listener.opened();
    this.say(given, layouts, rulesFrame);
    if (given.has_snapshot) this.say([4, given.tick, [0, 1, 1]]);
    this.client.poll();
    return this;
  }

  /** Polls each millisecond, and calls `each` after every poll. */
  pass(ms, each) {
    for (const endMs = this.nowMs + ms; this.nowMs < endMs;) {
      this.nowMs++;
      this.client.poll();
      each?.();
    }
  }
}
