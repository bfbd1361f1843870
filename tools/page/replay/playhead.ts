// Moves through a recording: it plays, jumps, and waits for the ticks that it needs.
import type { GameEvent } from "formshift";
import { LANES_PAST_SECONDS } from "../draw/lanes.js";
import { clamp } from "../draw/pen.js";
import { Moment } from "./moment.js";
import type { Outline } from "./recording.js";
import { Reel } from "./reel.js";

/** A jump fetches this much before its lanes begin, so that the next steps back need no fetch. */
const SPARE_SECONDS = 1;
const KEPT_SECONDS = 10;
/** Of the viewer's time. */
const AHEAD_SECONDS = 1.5;
/** A hidden tab gets no frames, and should not run on meanwhile. */
const FRAME_SECONDS_MAX = 0.25;

export interface Audience {
  readonly chosen: { entity: number };
  /** A new moment has replaced the last. The events up to `toTick` follow. */
  jumped(moment: Moment, toTick: number): void;
  heard(moment: Moment, event: GameEvent): void;
}

export class Playhead {
  readonly lastTick: number;
  readonly #outline: Outline;
  readonly #audience: Audience;
  readonly #reel: Reel;
  /** The jump being fetched. A drag finishes each before it takes up the latest, so that it shows. */
  #jumpTick: number | undefined;
  #wantedTick: number | undefined;
  #isPlaying = false;
  moment: Moment | undefined;
  speed = 1;

  constructor(outline: Outline, audience: Audience) {
    this.#outline = outline;
    this.#audience = audience;
    this.#reel = new Reel(outline);
    this.lastTick = outline.ticks - 1;
  }

  /** The one on show, or soon to be. */
  get tick(): number {
    return this.#wantedTick ?? this.#jumpTick ?? this.moment?.room.tick ?? 0;
  }

  get isPlaying(): boolean {
    return this.#isPlaying;
  }

  get failure(): string {
    return this.#reel.failure;
  }

  play(): void {
    if (this.tick === this.lastTick) this.seek(0);
    this.#isPlaying = true;
  }

  pause(): void {
    this.#isPlaying = false;
    if (this.moment) this.moment.viewTime = this.moment.room.tick;
  }

  seek(tick: number): void {
    this.#wantedTick = clamp(Math.round(tick), 0, this.lastTick);
  }

  /** Call it for each frame. */
  update(elapsedSeconds: number): void {
    if (this.#jumpTick === undefined)
      [this.#jumpTick, this.#wantedTick] = [this.#wantedTick, undefined];
    if (this.#jumpTick !== undefined) this.#jump(this.#jumpTick);
    else if (this.#isPlaying && this.moment) this.#playOn(this.moment, elapsedSeconds);
  }

  #ticksOf(seconds: number): number {
    return Math.ceil(seconds * this.#outline.tick_hz);
  }

  #jump(tick: number): void {
    const reel = this.#reel;
    const firstTick = Math.max(0, tick - this.#ticksOf(LANES_PAST_SECONDS));
    const stretch = reel.stretchAt(firstTick);
    const spareTick = Math.max(0, firstTick - this.#ticksOf(SPARE_SECONDS));
    if (!stretch && !reel.stretchAt(spareTick)) return reel.fetchFrom(spareTick);
    if (!stretch || tick >= reel.endTick) return reel.fetchFrom(reel.endTick);
    this.#jumpTick = undefined;
    this.moment = new Moment(this.#outline, stretch, this.#audience.chosen);
    this.#audience.jumped(this.moment, tick);
    this.#runTo(this.moment, tick);
  }

  #playOn(moment: Moment, elapsedSeconds: number): void {
    const reel = this.#reel;
    const ticks = Math.min(elapsedSeconds, FRAME_SECONDS_MAX) * this.speed * this.#outline.tick_hz;
    this.#runTo(moment, Math.min(moment.viewTime + ticks, reel.endTick - 1));
    if (moment.room.tick === this.lastTick) return this.pause();
    const aheadTicks = this.#ticksOf(AHEAD_SECONDS * Math.max(this.speed, 1));
    if (reel.endTick <= Math.min(moment.room.tick + aheadTicks, this.lastTick))
      reel.fetchFrom(reel.endTick);
  }

  #runTo(moment: Moment, time: number): void {
    while (moment.room.tick < time) {
      const tick = this.#reel.tickAt(moment.room.tick + 1);
      if (!tick) return;
      moment.step(tick, (event) => this.#audience.heard(moment, event));
    }
    moment.viewTime = time;
    this.#reel.forgetBefore(time - this.#ticksOf(KEPT_SECONDS));
  }
}
