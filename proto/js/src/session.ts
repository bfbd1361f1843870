// Keeps a seat in a room over one connection after another: joins, pings, and resumes. It has no
// timer of its own: `poll` and the clock are all that it knows of time.
import { encode } from "@msgpack/msgpack";
import type { ClientState, Viewpoint } from "./client.js";
import { FormshiftError, messageOf, type ErrorCode } from "./errors.js";
import type { ConnectOptions } from "./options.js";
import { Clocks } from "./play/clocks.js";
import type { Dial, Transport } from "./transport/transport.js";
import { FRAME_BYTES_MAX } from "./wire/bytes.js";
import { Reader, type Received } from "./wire/reader.js";
import type { MatchResult, Welcome } from "./wire/types.js";

export type RoomNews = Extract<
  Received,
  { op: "rules" | "prediction" | "own_state" | "snapshot" | "tick" }
>;

export interface Surroundings {
  dial: Dial;
  /** It must never go back. */
  nowMs(): number;
}

interface SessionListener {
  stateChanged(state: ClientState): void;
  /** The server has restarted or the match is another, so earlier ticks mean nothing now. */
  startedOver(): void;
  /** If it throws, the stream is taken to be malformed. */
  received(news: RoomNews): void;
}

const PROTOCOL = 1;
const SILENCE_MS = 5000;
const FIRST_SILENCE_MS = 15_000;
const BACKOFF_FIRST_MS = 125;
const BACKOFF_MAX_MS = 2000;
/** Below what the server lets wait, so that sending them all again is never too much. */
const UNAPPLIED_BYTES_MAX = { player: 12 * 1024, other: 768 * 1024 };
/** After these the server holds the entity. */
const RESUMABLE_ERRORS: readonly string[] = ["timeout", "slow_reader"];

interface Connection {
  transport: Transport;
  reader: Reader;
  joinSentMs: number;
  heardMs: number;
  hasSentJoin: boolean;
  isWelcomed: boolean;
}

function frameOf(message: object): Uint8Array {
  const frame = encode(message, { ignoreUndefined: true }).slice();
  if (frame.length > FRAME_BYTES_MAX)
    throw new RangeError(`the message has ${frame.length} bytes; the limit is ${FRAME_BYTES_MAX}`);
  return frame;
}

export class Session {
  state: ClientState = "joining";
  welcome: Welcome | undefined;
  clocks: Clocks | undefined;
  error: FormshiftError | undefined;
  result: MatchResult | undefined;
  /** When the server will stop at the latest, if it has said so on this connection. */
  drainedMs: number | undefined;
  readonly #options: ConnectOptions;
  readonly #wantsPrediction: (welcome: Welcome | undefined) => boolean;
  readonly #surroundings: Surroundings;
  readonly #listener: SessionListener;
  #connection: Connection | undefined;
  #lastTick: number | undefined;
  #watch: object | undefined;
  #lastSeq = 0;
  #lastCommandTick = 0;
  readonly #unapplied: { seq: number; frame: Uint8Array }[] = [];
  #unappliedBytes = 0;
  #polledMs = -Infinity;
  #attempts = 0;
  #dialledMs = -Infinity;
  #lostMs: number | undefined;
  /** What has come since the first snapshot, while the game has had no chance to listen. */
  #held: (() => void)[] | undefined;

  constructor(
    options: ConnectOptions,
    wantsPrediction: (welcome: Welcome | undefined) => boolean,
    surroundings: Surroundings,
    listener: SessionListener,
  ) {
    this.#options = options;
    this.#wantsPrediction = wantsPrediction;
    this.#surroundings = surroundings;
    this.#listener = listener;
  }

  poll(): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const handle of held) handle();
    const nowMs = this.#surroundings.nowMs();
    // As of the poll before: if the game has been busy for seconds, what came has not been read yet.
    const silentMs = this.#polledMs - (this.#connection?.heardMs ?? Infinity);
    this.#polledMs = nowMs;
    const limitMs = this.welcome ? SILENCE_MS : FIRST_SILENCE_MS;
    if (silentMs >= limitMs) this.#lose(`the server has been silent for ${limitMs / 1000} s`);
    this.#dialIfDue();
    const id = this.#connection?.isWelcomed ? this.clocks?.takeDuePing(nowMs) : undefined;
    if (id !== undefined) this.#write({ op: "ping", id });
  }

  commandTick(): number {
    const time = this.clocks?.commandTime(this.#surroundings.nowMs()) ?? 0;
    return Math.max(Math.floor(time) + 1, this.#lastCommandTick, (this.#lastTick ?? 0) + 1);
  }

  /** Stamps a command and sends it, now or on resuming. Gives nothing if it cannot be taken. */
  send(command: object): { seq: number; tick: number; frame: Uint8Array } | undefined {
    const stamp = { seq: this.#lastSeq + 1, tick: this.commandTick() };
    const frame = frameOf({ ...command, ...stamp });
    const isPlayer = Boolean(this.welcome?.resume);
    const hasRoom =
      this.#unappliedBytes + frame.length <= UNAPPLIED_BYTES_MAX[isPlayer ? "player" : "other"];
    if (!hasRoom || !(this.state === "joined" || (this.state === "resuming" && isPlayer)))
      return undefined;
    this.#lastSeq = stamp.seq;
    this.#lastCommandTick = stamp.tick;
    this.#unapplied.push({ seq: stamp.seq, frame });
    this.#unappliedBytes += frame.length;
    if (this.#connection?.isWelcomed) this.#connection.transport.send(frame);
    return { ...stamp, frame };
  }

  isUnanswered(seq: number): boolean {
    return (this.#unapplied[0]?.seq ?? Infinity) <= seq;
  }

  watch(viewpoint: Viewpoint): void {
    const watch =
      "entity" in viewpoint
        ? { op: "watch", entity: viewpoint.entity }
        : { op: "watch", x: Math.round(viewpoint.x), z: Math.round(viewpoint.z) };
    if (JSON.stringify(watch) === JSON.stringify(this.#watch)) return;
    this.#watch = watch;
    if (this.#connection?.hasSentJoin) this.#write(watch);
  }

  leave(): void {
    if (this.#connection?.isWelcomed) this.#write({ op: "leave" });
    this.#close("left", "the client has left the room");
  }

  #write(message: object): void {
    this.#connection?.transport.send(frameOf(message));
  }

  #setState(state: ClientState): void {
    if (state === this.state || this.state === "closed") return;
    this.state = state;
    this.#listener.stateChanged(state);
  }

  #hangUp(): void {
    const connection = this.#connection;
    this.#connection = undefined;
    connection?.transport.close();
  }

  #close(code: ErrorCode, explanation: string): void {
    this.error ??= new FormshiftError(code, explanation);
    this.#hangUp();
    this.#setState("closed");
  }

  #lose(reason: string): void {
    if (!this.welcome)
      return this.#close("connect_failed", `cannot join at ${this.#options.url}: ${reason}`);
    const nowMs = this.#surroundings.nowMs();
    const { hold_s } = this.welcome;
    if (this.#lostMs !== undefined && nowMs - this.#lostMs >= hold_s * 1000)
      return this.#close("disconnected", `could not resume within ${hold_s} s: ${reason}`);
    this.#lostMs ??= nowMs;
    this.#hangUp();
    if (this.state === "joined") this.#setState("resuming");
    this.#dialIfDue();
  }

  #dialIfDue(): void {
    const nowMs = this.#surroundings.nowMs();
    // Counted from the last dial, so a link that has lasted is replaced at once.
    const backoffMs = Math.min(BACKOFF_MAX_MS, BACKOFF_FIRST_MS * 2 ** this.#attempts);
    if (this.#connection || this.state === "closed" || nowMs - this.#dialledMs < backoffMs) return;
    this.#attempts++;
    this.drainedMs = undefined;
    this.#dialledMs = nowMs;
    try {
      this.#connection = this.#dial(nowMs);
    } catch (error) {
      this.#lose(messageOf(error));
    }
  }

  #dial(dialledMs: number): Connection {
    const join = frameOf(this.#joinMessage());
    const whileCurrent = (handle: (nowMs: number) => void): void => {
      const nowMs = this.#surroundings.nowMs();
      const run = (): void => {
        if (this.#connection === connection) handle(nowMs);
      };
      connection.heardMs = nowMs;
      if (this.#held) this.#held.push(run);
      else run();
    };
    const transport = this.#surroundings.dial(this.#options.url, {
      opened: () =>
        whileCurrent((nowMs) => {
          connection.joinSentMs = nowMs;
          connection.hasSentJoin = true;
          transport.send(join);
          if (this.#watch) this.#write(this.#watch);
        }),
      received: (frame) => whileCurrent((nowMs) => this.#read(connection, frame, nowMs)),
      closed: (reason) => whileCurrent(() => this.#lose(reason)),
    });
    const connection = {
      transport,
      reader: new Reader(),
      joinSentMs: 0,
      heardMs: dialledMs,
      hasSentJoin: false,
      isWelcomed: false,
    };
    return connection;
  }

  #joinMessage(): object {
    const { room, name, role, ticket, pack, map, live, omit } = this.#options;
    const resume = this.welcome?.resume ?? this.#options.resume;
    const seat = resume
      ? { resume, last_tick: this.#lastTick }
      : { name, role, ticket, pack, map, live };
    const predict = this.#wantsPrediction(this.welcome) || undefined;
    return { op: "join", protocol: PROTOCOL, room, ...seat, heartbeat: true, predict, omit };
  }

  #read(connection: Connection, frame: Uint8Array, nowMs: number): void {
    try {
      const received = connection.reader.read(frame);
      if (received) this.#handle(connection, received, nowMs);
    } catch (error) {
      this.#close("bad_stream", messageOf(error));
    }
  }

  #handle(connection: Connection, received: Received, nowMs: number): void {
    switch (received.op) {
      case "welcome":
        return this.#takeWelcome(connection, received, nowMs);
      case "ping":
        return this.#write({ op: "pong", id: received.id });
      case "pong":
        return this.clocks?.notePong(received, nowMs);
      case "draining":
        this.drainedMs = nowMs + received.seconds * 1000;
        return;
      case "result":
        this.result = received;
        return this.#close("ended", "a director has ended the match");
      case "error":
        if (RESUMABLE_ERRORS.includes(received.code)) return this.#lose(received.message);
        return this.#close(received.code as ErrorCode, received.message);
      default:
        if (!connection.isWelcomed)
          throw new Error(`a ${received.op} frame came before the welcome`);
        return this.#takeNews(received);
    }
  }

  #takeWelcome(connection: Connection, welcome: Welcome, nowMs: number): void {
    const last = this.welcome;
    if (last && (welcome.epoch !== last.epoch || welcome.match !== last.match)) {
      this.#lastTick = undefined;
      this.#lastCommandTick = 0;
      this.#forgetUpTo(this.#lastSeq);
      this.#listener.startedOver();
    }
    this.welcome = welcome;
    this.clocks = new Clocks(welcome, connection.joinSentMs, nowMs);
    connection.isWelcomed = true;
    // Without a token nothing says which commands arrived, and a repeat would apply twice.
    this.#forgetUpTo(welcome.resume ? welcome.seq : this.#lastSeq);
    this.#lastSeq = Math.max(this.#lastSeq, welcome.seq);
    for (const { frame } of this.#unapplied) connection.transport.send(frame);
    if (!welcome.has_snapshot && this.#lastTick === welcome.tick) this.#finishJoining();
  }

  #takeNews(news: RoomNews): void {
    if (news.op === "tick") this.#forgetUpTo(news.appliedSeq);
    if (news.op !== "tick" && news.op !== "snapshot") return this.#listener.received(news);
    this.#lastTick = news.tick;
    this.#listener.received(news);
    if (this.state !== "joined" && news.tick >= (this.welcome?.tick ?? 0)) this.#finishJoining();
  }

  #finishJoining(): void {
    if (this.state === "joining") this.#held = [];
    this.#attempts = 0;
    this.#lostMs = undefined;
    this.#setState("joined");
  }

  #forgetUpTo(seq: number): void {
    while (this.#unapplied[0] && this.#unapplied[0].seq <= seq)
      this.#unappliedBytes -= this.#unapplied.shift()?.frame.length ?? 0;
  }
}
