// Lasting GFX in the mirror, and the course of those that fly.
import type { GameEvent, Row } from "../wire/types.js";
import { between, type Point } from "./track.js";
import type { Gfx, Pose } from "./types.js";

export function gfxOf(source: GameEvent<"gfx"> | Row<"lasting_gfx">): Gfx {
  const isEvent = source.type === "gfx";
  const flight = isEvent ? source.flight : source.flight_path;
  return {
    instance: isEvent ? source.instance : source.id,
    entity: source.entity,
    stage: source.stage,
    path: source.path,
    hook: source.hook,
    onWeapon: source.on_weapon,
    scalePercent: source.scale_percent,
    x: source.x,
    z: source.z,
    startTick: isEvent ? source.tick : source.start_tick,
    endsTick: source.ends_tick,
    attack: source.attack,
    target: source.target,
    flight: flight === "none" ? "" : (flight as Gfx["flight"]),
    toX: source.to_x,
    toZ: source.to_z,
    speedMmPerS: source.speed_mm_per_s,
    heightMm: source.height_mm,
  };
}

/** Where the flight's target stood at the end of a tick, if it is still there. */
type TargetAt = (tick: number) => Point | undefined;

/** Steps towards its goal tick by tick, as the server's does. */
export class Flight {
  readonly #gfx: Gfx;
  readonly #stepMm: number;
  readonly #targetAt: TargetAt;
  #tick: number;
  #place: Point;
  #goal: Point;

  constructor(gfx: Gfx, tickHz: number, targetAt: TargetAt, known: Point & { tick: number }) {
    const isAtGoal = gfx.flight === "falling" || gfx.flight === "instant";
    this.#gfx = gfx;
    this.#stepMm = isAtGoal ? Infinity : gfx.speedMmPerS / tickHz;
    this.#targetAt = targetAt;
    this.#tick = known.tick;
    this.#place = known;
    this.#goal = { x: gfx.toX, z: gfx.toZ };
  }

  /** It cannot go back: an earlier time leaves it where it is. */
  advance(time: number): void {
    while (this.#tick + 1 <= time) {
      this.#place = this.#nextPlace();
      this.#tick++;
    }
  }

  poseAt(time: number): Pose {
    this.advance(time);
    const { x, z } = between(this.#place, this.#nextPlace(), Math.max(0, time - this.#tick));
    const degrees = (Math.atan2(this.#goal.x - x, this.#goal.z - z) * 180) / Math.PI;
    return { x, y: this.#heightAt(time), z, facing: Math.round((degrees + 360) * 100) % 36000 };
  }

  #nextPlace(): Point {
    this.#goal = this.#targetAt(this.#tick + 1) ?? this.#goal;
    const leftMm = Math.hypot(this.#goal.x - this.#place.x, this.#goal.z - this.#place.z);
    return leftMm <= this.#stepMm
      ? this.#goal
      : between(this.#place, this.#goal, this.#stepMm / leftMm);
  }

  #heightAt(time: number): number {
    const { flight, heightMm, startTick, endsTick } = this.#gfx;
    const done = Math.min(1, Math.max(0, (time - startTick) / Math.max(1, endsTick - startTick)));
    if (flight === "parabolic") return 4 * heightMm * done * (1 - done);
    return flight === "falling" ? heightMm * (1 - done) : 0;
  }
}
