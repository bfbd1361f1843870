// Holds the unbroken run of stretches around the moment on show, and fetches what it lacks.
import { messageOf } from "../../../proto/js/src/errors.js";
import { fetchStretch, type Outline, type Stretch, type Tick } from "./recording.js";

const endOf = ({ fromTick, ticks }: Stretch): number => fromTick + ticks.length;

export class Reel {
  readonly #outline: Outline;
  #stretches: Stretch[] = [];
  #isFetching = false;
  /** Once a fetch has failed, it tries no more. */
  failure = "";

  constructor(outline: Outline) {
    this.#outline = outline;
  }

  /** The first tick that it lacks. */
  get endTick(): number {
    const last = this.#stretches.at(-1);
    return last ? endOf(last) : 0;
  }

  stretchAt(tick: number): Stretch | undefined {
    return this.#stretches.find((stretch) => stretch.fromTick <= tick && tick < endOf(stretch));
  }

  tickAt(tick: number): Tick | undefined {
    const stretch = this.stretchAt(tick);
    return stretch?.ticks[tick - stretch.fromTick];
  }

  /** Does nothing during another fetch. What arrives replaces the run, unless it continues it. */
  fetchFrom(tick: number): void {
    if (this.#isFetching || this.failure) return;
    this.#isFetching = true;
    fetchStretch(this.#outline, tick).then(
      (stretch) => {
        if (tick !== this.endTick) this.#stretches = [];
        this.#stretches.push(stretch);
        this.#isFetching = false;
      },
      (error: unknown) => (this.failure = messageOf(error)),
    );
  }

  forgetBefore(tick: number): void {
    this.#stretches = this.#stretches.filter((stretch) => endOf(stretch) > tick);
  }
}
