// An entity's exact path over the last few seconds, from its `moved` events.
import type { Events } from "../wire/tables.js";

export interface Point {
  x: number;
  z: number;
}

/** The view clock is never nearly this far behind the stream. */
const KEPT_S = 2;

interface Leg {
  tick: number;
  motion: Events["moved"];
  /** It was put here, so nothing is drawn between this and the leg before. */
  isJump: boolean;
}

export function between(from: Point, to: Point, fraction: number): Point {
  return { x: from.x + (to.x - from.x) * fraction, z: from.z + (to.z - from.z) * fraction };
}

export class Track {
  readonly #tickHz: number;
  readonly #legs: Leg[] = [];

  constructor(tickHz: number) {
    this.#tickHz = tickHz;
  }

  place(tick: number, { x, z }: Point): void {
    this.#add({
      tick,
      motion: { x, z, vx: 0, vz: 0, x_remainder: 0, z_remainder: 0 },
      isJump: true,
    });
  }

  move(tick: number, motion: Events["moved"]): void {
    this.#add({ tick, motion, isJump: false });
  }

  /** Exact at the end of each tick, and on a straight line between two. */
  at(time: number): Point {
    const tick = Math.floor(time);
    const from = this.#atEndOf(tick);
    if (time === tick || this.#legs.some((leg) => leg.isJump && leg.tick === tick + 1)) return from;
    return between(from, this.#atEndOf(tick + 1), time - tick);
  }

  #add(leg: Leg): void {
    this.#legs.push(leg);
    while ((this.#legs[1]?.tick ?? Infinity) < leg.tick - KEPT_S * this.#tickHz) this.#legs.shift();
  }

  #atEndOf(wantedTick: number): Point {
    const tick = Math.max(wantedTick, this.#legs[0]?.tick ?? 0);
    const leg = this.#legs.findLast((candidate) => candidate.tick <= tick);
    if (!leg) return { x: 0, z: 0 };
    const { motion } = leg;
    return {
      x: motion.x + Math.floor((motion.x_remainder + motion.vx * (tick - leg.tick)) / this.#tickHz),
      z: motion.z + Math.floor((motion.z_remainder + motion.vz * (tick - leg.tick)) / this.#tickHz),
    };
  }
}
