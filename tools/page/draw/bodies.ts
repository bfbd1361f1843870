// Draws bodies, facing up the screen, in units of their radius. A form's body follows from the
// shape of its attack, so a new form has one too.
import { type Color, mix, NIGHT, WHITE } from "./color.js";
import {
  circle,
  type Corner,
  fill,
  glow,
  line,
  type Pen,
  polar,
  polygon,
  stroke,
  TURN,
} from "./pen.js";

/** `sway` swings from -1 to 1 while it walks. */
export type Body = (pen: Pen, color: Color, sway: number, seconds: number) => void;

/** A shape that is the same on both sides, lit from its left. */
function facets(pen: Pen, color: Color, ...rightHalf: Corner[]): void {
  const leftHalf = rightHalf.map(([x, y]): Corner => [-x, y]).reverse();
  polygon(pen, ...rightHalf, ...leftHalf);
  stroke(pen, 0.16, NIGHT, 0.8);
  fill(pen, color);
  polygon(pen, ...rightHalf);
  fill(pen, mix(color, NIGHT, 0.22));
}

const duelist: Body = (pen, color, sway) => {
  pen.save();
  pen.rotate(sway * 0.14);
  facets(pen, mix(color, NIGHT, 0.45), [0, -0.2], [0.8, 0], [1.05, 1.25], [0.45, 1.05], [0, 1.5]);
  pen.restore();
  polygon(pen, [0.72, -0.5], [0.72, -1.9], [0.86, -2.3], [1, -1.9], [1, -0.5]);
  fill(pen, mix(color, WHITE, 0.8));
  line(pen, [0.5, -0.55], [1.22, -0.55]);
  stroke(pen, 0.16, color);
  facets(pen, color, [0, -0.5], [0.75, -0.42], [1.1, 0], [0.75, 0.42], [0, 0.55]);
  circle(pen, 0, -0.1, 0.48);
  fill(pen, mix(color, WHITE, 0.55));
  stroke(pen, 0.1, NIGHT, 0.7);
};

const beast: Body = (pen, color, sway) => {
  const dark = mix(color, NIGHT, 0.3);
  for (const side of [-1, 1]) {
    const step = side * sway * 0.35;
    line(pen, [side * 0.4, 0.1], [side * 0.95, 0], [side * 1.05, -0.55 + step]);
    stroke(pen, 0.26, dark);
    line(pen, [side * 0.3, 0.95], [side * 0.8, 0.9], [side * 0.85, 1.5 - step]);
    stroke(pen, 0.26, dark);
  }
  pen.save();
  pen.rotate(sway * 0.1);
  facets(pen, color, [0, 1.1], [0.26, 1.7], [0.16, 2], [0, 2.35]);
  pen.restore();
  facets(pen, dark, [0, -0.6], [0.66, 0.1], [0.3, 0.6], [0.44, 1.05], [0, 1.35]);
  const muzzle: Corner[] = [
    [0, -1.85],
    [0.17, -1.78],
    [0.27, -1.25],
    [0.7, -0.9],
  ];
  facets(
    pen,
    mix(color, WHITE, 0.12),
    ...muzzle,
    [0.6, -0.7],
    [0.66, 0.1],
    [0.22, -0.36],
    [0, -0.3],
  );
  circle(pen, 0, -1.76, 0.12);
  fill(pen, NIGHT);
  for (const side of [-1, 1]) {
    polygon(pen, [side * 0.1, -1.12], [side * 0.42, -0.86], [side * 0.16, -0.86]);
    fill(pen, WHITE);
  }
};

const vapour: Body = (pen, color, _sway, seconds) => {
  for (let i = 0; i < 6; i++) {
    const angle = seconds * 1.3 + (i * TURN) / 6;
    circle(pen, ...polar(angle, 0.7), 0.62 + 0.14 * Math.sin(seconds * 3 + i * 2));
    fill(pen, color, 0.24);
  }
  for (let i = 0; i < 3; i++) {
    const angle = -seconds * 2.4 + (i * TURN) / 3;
    pen.beginPath();
    pen.arc(0, 0, 0.75 + i * 0.3, angle, angle + 2);
    stroke(pen, 0.12, mix(color, WHITE, 0.4), 0.85 - i * 0.2);
  }
  glow(pen, 1.2, WHITE, 0.6);
  facets(pen, mix(color, WHITE, 0.7), [0, -0.7], [0.36, 0], [0, 0.45]);
};

export const crawler: Body = (pen, color, sway) => {
  for (const side of [-1, 1]) {
    for (const leg of [-1, 0, 1]) {
      const step = side * sway * (leg === 0 ? -0.2 : 0.2);
      line(
        pen,
        [0, leg * 0.2],
        [side * 0.65, leg * 0.4 - 0.1 + step],
        [side * 0.9, leg * 0.75 + step],
      );
      stroke(pen, 0.1, mix(color, NIGHT, 0.3));
    }
  }
  facets(pen, color, [0, -0.3], [0.42, 0.05], [0.36, 0.55], [0, 0.9]);
  facets(pen, mix(color, WHITE, 0.3), [0, -0.6], [0.2, -0.9], [0.32, -0.45], [0, -0.15]);
};

export const pickup: Body = (pen, color, _sway, seconds) => {
  const size = 1 + 0.1 * Math.sin(seconds * 4);
  pen.scale(size, size);
  facets(pen, color, [0, -0.85], [0.55, 0.1], [0.4, 0.5], [0, 0.7]);
};

export function bodyFor(attackShape: string): Body {
  return attackShape === "sector" ? duelist : attackShape === "rect" ? beast : vapour;
}
