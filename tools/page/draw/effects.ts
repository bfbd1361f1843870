// Draws brief effects. Each is a function of its age alone, so time may stop or run backwards.
import type { Camera } from "./camera.js";
import { type Color, css, DANGER, mix, NIGHT, WHITE } from "./color.js";
import { noise } from "./noise.js";
import {
  at,
  circle,
  fill,
  FONT,
  glow,
  line,
  metres,
  outline,
  type Pen,
  polar,
  polygon,
  radians,
  regular,
  stroke,
  TURN,
} from "./pen.js";
import type { Point, Reach, Scene } from "./scene.js";

export type EffectKind = keyof typeof PAINTERS;

export interface Effect extends Point {
  readonly kind: EffectKind;
  readonly startSeconds: number;
  readonly seconds: number;
  readonly color: Color;
  /** The entity that it moves and turns with, while that is there. */
  readonly follows?: number;
  readonly scale?: number;
  readonly reach?: Reach;
  readonly text?: string;
  /** The id by which it may be ended early. */
  readonly key?: string;
}

/** `age` runs from 0 to 1. */
type Painter = (pen: Pen, effect: Effect, age: number) => void;

const easeOut = (age: number): number => 1 - (1 - age) ** 3;
const seedOf = (effect: Effect): number => Math.round(effect.startSeconds * 1000 + effect.x);

function shards(
  pen: Pen,
  effect: Effect,
  age: number,
  count: number,
  radius: number,
  size: number,
): void {
  const seed = seedOf(effect);
  for (let i = 0; i < count; i++) {
    const angle = noise(seed, i) * TURN;
    const out = 0.5 + radius * easeOut(age) * (0.35 + 0.65 * noise(seed + 1, i));
    const length = size * (1 - age) * (0.5 + noise(seed + 2, i));
    const spread = (length * 0.22) / out;
    polygon(
      pen,
      polar(angle, out + length),
      polar(angle - spread, out),
      polar(angle + spread, out),
    );
    fill(pen, mix(effect.color, WHITE, 0.5 * noise(seed + 3, i)), 1 - age * age);
  }
}

function sweep(pen: Pen, reach: Reach, color: Color, age: number): void {
  const range = metres(reach.range_mm);
  const edge = mix(color, WHITE, 0.3);
  if (reach.shape === "rect") {
    for (const claw of [-0.3, 0, 0.3]) {
      const x = claw * metres(reach.width_mm);
      const tip = -range * (1 - Math.abs(claw) / 3);
      const tail = tip * (0.12 + 0.6 * age);
      polygon(
        pen,
        [x, tail],
        [x - 0.09, (tail + 3 * tip) / 4],
        [x, tip],
        [x + 0.09, (tail + 3 * tip) / 4],
      );
      fill(pen, edge, 1 - age * age);
    }
  } else if (reach.shape === "sector") {
    const half = radians(reach.angle) / 2;
    const steps = Array.from({ length: 17 }, (_, i) => i / 16);
    const angleAt = (step: number): number => half * (1 - 2 * step);
    const depthAt = (step: number): number => 0.2 * (1 - age) * Math.sin(Math.PI * step ** 1.8);
    const outer = steps.map((step) => polar(angleAt(step), range));
    const inner = steps.map((step) => polar(angleAt(step), range * (1 - depthAt(step))));
    polygon(pen, ...outer, ...inner.reverse());
    fill(pen, edge, 1 - age * age);
  } else {
    for (const share of [1, 0.8]) {
      circle(pen, 0, 0, range * share * (0.6 + 0.4 * easeOut(age)));
      stroke(pen, 0.1 * share ** 4 * (1 - age), edge, 0.8 * (1 - age));
    }
  }
}

const PAINTERS = {
  /** An attack before it strikes. */
  threat(pen, { reach, color }, age) {
    if (!reach) return;
    outline(pen, reach);
    fill(pen, color, 0.1 * age);
    stroke(pen, 0.03, color, 0.25 + 0.4 * age);
  },
  strike(pen, { reach, color }, age) {
    if (!reach) return;
    outline(pen, reach);
    fill(pen, color, (reach.shape === "circle" ? 0.12 : 0.24) * (1 - age));
    stroke(pen, 0.035, color, 0.8 * (1 - age));
    sweep(pen, reach, color, age);
  },
  /** Motes are drawn in, and a ring closes. */
  windup(pen, effect, age) {
    circle(pen, 0, 0, 1.9 - age);
    stroke(pen, 0.06, effect.color, 0.3 + 0.6 * age);
    for (let i = 0; i < 12; i++) {
      const angle = (i * TURN) / 12 + age;
      const out = 0.7 + (1 - age) * (0.9 + noise(seedOf(effect), i));
      line(pen, polar(angle, out), polar(angle - 0.08, out + 0.3));
      stroke(pen, 0.06, mix(effect.color, WHITE, 0.4), 0.9);
    }
  },
  switching(pen, _effect, age) {
    for (const way of [-1, 1]) {
      regular(pen, 3, 1.1 + 0.5 * age, way * age * 2 + (way * TURN) / 4);
      stroke(pen, 0.06, WHITE, 0.9);
    }
  },
  recovery(pen, { color }, age) {
    for (let i = 0; i < 6; i++) {
      circle(pen, ...polar((i * TURN) / 6 + age * 2, 1.5 - 0.6 * age), 0.09);
      fill(pen, mix(WHITE, color, age));
    }
  },
  changed(pen, effect, age) {
    glow(pen, 2.6, effect.color, 0.5 * (1 - age));
    regular(pen, 6, 0.8 + 1.7 * easeOut(age), age * 0.6);
    stroke(pen, 0.14 * (1 - age), effect.color, 1 - age);
    regular(pen, 6, 0.6 + 1.2 * easeOut(age), TURN / 12 - age * 0.6);
    stroke(pen, 0.05, mix(effect.color, WHITE, 0.6), 1 - age);
    shards(pen, effect, age, 14, 2.6, 0.55);
  },
  interrupted(pen, effect, age) {
    glow(pen, 2.8, DANGER, 0.9 * (1 - age) ** 2);
    shards(pen, effect, age, 22, 3, 0.4);
  },
  sparks(pen, effect, age) {
    glow(pen, 1.3, WHITE, 0.6 * (1 - age) ** 3);
    shards(pen, effect, age, 8, 1.7, 0.45);
  },
  death(pen, effect, age) {
    circle(pen, 0, 0, 0.5 + 1.6 * easeOut(age));
    stroke(pen, 0.08, effect.color, 0.6 * (1 - age));
    shards(pen, effect, age, 20, 2.2, 0.6);
  },
  arrival(pen, { color }, age) {
    glow(pen, 2, color, 0.5 * (1 - age));
    circle(pen, 0, 0, 2.4 - 1.6 * easeOut(age));
    stroke(pen, 0.07, color, 1 - age);
  },
  /** Drawn by drawWords, in pixels. */
  words: undefined,
} satisfies Record<string, Painter | undefined>;

function ageOf(effect: Effect, scene: Scene): number | undefined {
  const age = (scene.seconds - effect.startSeconds) / effect.seconds;
  return age >= 0 && age < 1 ? age : undefined;
}

export function drawEffects(pen: Pen, effects: readonly Effect[], scene: Scene): void {
  for (const effect of effects) {
    const age = ageOf(effect, scene);
    const paint: Painter | undefined = PAINTERS[effect.kind];
    if (age === undefined || !paint) continue;
    const host = scene.figures.find(({ id }) => id === effect.follows);
    at(pen, host ?? effect, effect.reach && host ? host.facing : 0, () => {
      pen.scale(effect.scale ?? 1, effect.scale ?? 1);
      paint(pen, effect, age);
    });
  }
}

/** Damage, healing and misses, which drift away from where they happened. */
export function drawWords(
  pen: Pen,
  effects: readonly Effect[],
  scene: Scene,
  camera: Camera,
): void {
  pen.textAlign = "center";
  pen.lineWidth = 4;
  for (const effect of effects) {
    const age = ageOf(effect, scene);
    if (age === undefined || effect.text === undefined) continue;
    const [x, y] = camera.toScreen(effect);
    const side = noise(seedOf(effect), 0) < 0.5 ? -1 : 1;
    const where = [x + side * (26 + 22 * easeOut(age)), y - 30 * easeOut(age)] as const;
    const alpha = Math.min(1, 3 * (1 - age));
    pen.font = `bold ${Math.round(17 * (effect.scale ?? 1))}px ${FONT}`;
    pen.strokeStyle = css(NIGHT, 0.8 * alpha);
    pen.strokeText(effect.text, ...where);
    pen.fillStyle = css(effect.color, alpha);
    pen.fillText(effect.text, ...where);
  }
}
