// The command clock and the view clock of docs/netcode.md, and the pings that set them.

const SAMPLES_MAX = 16;
const SAMPLES_TRUSTED = 8;
const BURST_PINGS = 16;
const BURST_INTERVAL_MS = 50;
const PING_INTERVAL_MS = 1000;
const UNANSWERED_MAX = 64;
const LEAD_OVER_MEDIAN_MS = 75;
const LEAD_WHILE_UNSURE_MS = 60;
const LAG_UNDER_MEDIAN_MS = 50;
const ROUTE_CHANGE_MS = 30;
const SLIDE_RATE = 0.1;
const JUMP_MS = 250;

/** The server's time less the client's, as a ping left and as its pong came. */
interface Sample {
  outMs: number;
  backMs: number;
}

function median(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

function slide(offsetMs: number, wantedMs: number, elapsedMs: number): number {
  const gapMs = wantedMs - offsetMs;
  if (Math.abs(gapMs) > JUMP_MS) return wantedMs;
  return offsetMs + Math.sign(gapMs) * Math.min(Math.abs(gapMs), elapsedMs * SLIDE_RATE);
}

/** One for each welcome. */
export class Clocks {
  roundTripMs = 0;
  readonly #tickMs: number;
  readonly #interpolationMs: number;
  #samples: Sample[] = [];
  #hasPong = false;
  #wanted = { leadMs: 0, lagMs: 0 };
  #leadMs: number;
  #lagMs: number;
  #slidAtMs: number;
  readonly #sentAtMs = new Map<number, number>();
  #lastPingId = 0;
  #lastBurstId = BURST_PINGS;
  #lastPingMs = -Infinity;

  constructor(
    welcome: { tick: number; tick_hz: number; interpolation_ticks: number },
    joinSentMs: number,
    nowMs: number,
  ) {
    this.#tickMs = 1000 / welcome.tick_hz;
    this.#interpolationMs = welcome.interpolation_ticks * this.#tickMs;
    const serverMs = welcome.tick * this.#tickMs;
    this.#keep([{ outMs: serverMs - joinSentMs, backMs: serverMs - nowMs }]);
    this.#leadMs = this.#wanted.leadMs;
    this.#lagMs = this.#wanted.lagMs;
    this.#slidAtMs = nowMs;
  }

  /** In ticks, with a fraction. */
  commandTime(nowMs: number): number {
    this.#slideTo(nowMs);
    return (nowMs + this.#leadMs) / this.#tickMs;
  }

  viewTime(nowMs: number): number {
    this.#slideTo(nowMs);
    return (nowMs + this.#lagMs) / this.#tickMs;
  }

  /** The id of a ping to send now, if one is due. */
  takeDuePing(nowMs: number): number | undefined {
    const intervalMs = this.#lastPingId < this.#lastBurstId ? BURST_INTERVAL_MS : PING_INTERVAL_MS;
    if (nowMs - this.#lastPingMs < intervalMs) return undefined;
    this.#lastPingMs = nowMs;
    this.#sentAtMs.set(++this.#lastPingId, nowMs);
    this.#sentAtMs.delete(this.#lastPingId - UNANSWERED_MAX);
    return this.#lastPingId;
  }

  notePong(pong: { id: number; tick: number; elapsed_us: number }, nowMs: number): void {
    const sentMs = this.#sentAtMs.get(pong.id);
    if (sentMs === undefined) return;
    this.#sentAtMs.delete(pong.id);
    this.#slideTo(nowMs);
    const serverMs = pong.tick * this.#tickMs + pong.elapsed_us / 1000;
    const sample = { outMs: serverMs - sentMs, backMs: serverMs - nowMs };
    const leastOutMs = Math.min(...this.#samples.map(({ outMs }) => outMs));
    const isSurprise =
      sample.outMs > this.#wanted.leadMs || sample.outMs < leastOutMs - ROUTE_CHANGE_MS;
    if (isSurprise && pong.id > this.#lastBurstId)
      this.#lastBurstId = this.#lastPingId + BURST_PINGS;
    this.#keep(this.#hasPong ? [...this.#samples, sample].slice(-SAMPLES_MAX) : [sample]);
    this.#hasPong = true;
  }

  #keep(samples: Sample[]): void {
    const outs = samples.map(({ outMs }) => outMs);
    const backs = samples.map(({ backMs }) => backMs);
    const mostOutMs = Math.max(...outs);
    const coveringMs = mostOutMs + (mostOutMs - Math.min(...outs)) / 2;
    const unsureMs = samples.length < SAMPLES_TRUSTED ? LEAD_WHILE_UNSURE_MS : 0;
    this.#samples = samples;
    this.roundTripMs = median(outs) - median(backs);
    this.#wanted = {
      leadMs: Math.min(coveringMs, median(outs) + LEAD_OVER_MEDIAN_MS) + this.#tickMs + unsureMs,
      lagMs:
        Math.max(Math.min(...backs), median(backs) - LAG_UNDER_MEDIAN_MS) - this.#interpolationMs,
    };
  }

  #slideTo(nowMs: number): void {
    const elapsedMs = Math.max(0, nowMs - this.#slidAtMs);
    this.#slidAtMs += elapsedMs;
    this.#leadMs = slide(this.#leadMs, this.#wanted.leadMs, elapsedMs);
    this.#lagMs = slide(this.#lagMs, this.#wanted.lagMs, elapsedMs);
  }
}
