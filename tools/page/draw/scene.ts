// What one picture of a room shows. Nothing in draw/ knows of a connection or of input.
import type { Color } from "./color.js";

/** A place on the ground, in millimetres. */
export interface Point {
  readonly x: number;
  readonly z: number;
}

export interface Box {
  readonly min_x: number;
  readonly min_z: number;
  readonly max_x: number;
  readonly max_z: number;
}

export interface Ground {
  readonly bounds: Box;
  readonly walls: readonly Box[];
  readonly grates: readonly Box[];
}

/** What an attack covers. A shape that is not known here is drawn as a circle. */
export interface Reach {
  readonly shape: string;
  readonly range_mm: number;
  readonly angle: number;
  readonly width_mm: number;
}

export interface FormLook {
  readonly name: string;
  readonly color: Color;
  readonly reach: Reach;
}

export interface Figure extends Point {
  readonly id: number;
  readonly name: string;
  readonly kind: string;
  readonly team: number;
  readonly heightMm: number;
  readonly facing: number;
  readonly hp: number;
  readonly maxHp: number;
  readonly form: FormLook;
  /** The form being entered, or else its own. */
  readonly targetForm: FormLook;
  readonly phase: string;
  /** From 0 to 1. */
  readonly phaseProgress: number;
  readonly skill: string;
  readonly statuses: readonly string[];
}

export interface Missile extends Point {
  readonly path: string;
  readonly facing: number;
  readonly heightMm: number;
}

/** A GFX that lasts: a `hit`, `ground` or `state`. */
export interface Mark extends Point {
  readonly stage: string;
  readonly path: string;
  readonly scale: number;
}

export interface Scene {
  /** The room's time. */
  readonly seconds: number;
  readonly ground: Ground;
  readonly bodyRadiusMm: number;
  readonly figures: readonly Figure[];
  readonly missiles: readonly Missile[];
  readonly marks: readonly Mark[];
  /** Entity ids, or 0: the viewer's own, and the one whose lanes are shown. */
  readonly own: number;
  readonly chosen: number;
}
