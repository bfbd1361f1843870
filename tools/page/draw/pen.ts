// Strokes that the drawings share. In the arena the canvas counts metres, with +Z up the screen.
import { type Color, css } from "./color.js";
import type { Point, Reach } from "./scene.js";

export type Pen = CanvasRenderingContext2D;
export type Corner = readonly [x: number, y: number];

export const TURN = 2 * Math.PI;
export const FONT = "Inter, system-ui, sans-serif";

export const metres = (mm: number): number => mm / 1000;
export const radians = (angle: number): number => (angle / 36000) * TURN;
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.z - b.z);
export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

/** Device pixels to a CSS pixel. Above 2 they cost more than they show. */
export const density = (): number => Math.min(devicePixelRatio, 2);

/** Matches the canvas to its element, and gives a cleared pen that counts CSS pixels. */
export function penFor(canvas: HTMLCanvasElement): Pen {
  const width = Math.round(canvas.clientWidth * density());
  const height = Math.round(canvas.clientHeight * density());
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  pen.setTransform(density(), 0, 0, density(), 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return pen;
}

/** Draws with the origin at `point`, and `facing` up the screen. */
export function at(pen: Pen, point: Point, facing: number, draw: () => void): void {
  pen.save();
  pen.translate(metres(point.x), -metres(point.z));
  pen.rotate(radians(facing));
  draw();
  pen.restore();
}

export function fill(pen: Pen, color: Color, alpha = 1): void {
  pen.fillStyle = css(color, alpha);
  pen.fill();
}

export function stroke(pen: Pen, width: number, color: Color, alpha = 1): void {
  pen.lineWidth = width;
  pen.strokeStyle = css(color, alpha);
  pen.stroke();
}

export function circle(pen: Pen, x: number, y: number, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, Math.max(radius, 0), 0, TURN);
}

export function line(pen: Pen, ...corners: Corner[]): void {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
}

export function polygon(pen: Pen, ...corners: Corner[]): void {
  line(pen, ...corners);
  pen.closePath();
}

export function polar(angle: number, radius: number): Corner {
  return [Math.sin(angle) * radius, -Math.cos(angle) * radius];
}

export function regular(pen: Pen, sides: number, radius: number, turned: number): void {
  polygon(
    pen,
    ...Array.from({ length: sides }, (_, i) => polar(turned + (i * TURN) / sides, radius)),
  );
}

export function glow(pen: Pen, radius: number, color: Color, alpha: number): void {
  const light = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  light.addColorStop(0, css(color, alpha));
  light.addColorStop(0.4, css(color, alpha * 0.35));
  light.addColorStop(1, css(color, 0));
  circle(pen, 0, 0, radius);
  pen.fillStyle = light;
  pen.fill();
}

/** The outline of an attack that faces up the screen. */
export function outline(pen: Pen, reach: Reach): void {
  const range = metres(reach.range_mm);
  pen.beginPath();
  if (reach.shape === "rect") {
    pen.rect(-metres(reach.width_mm) / 2, -range, metres(reach.width_mm), range);
  } else if (reach.shape === "sector") {
    const half = radians(reach.angle) / 2;
    pen.moveTo(0, 0);
    pen.arc(0, 0, range, -TURN / 4 - half, -TURN / 4 + half);
    pen.closePath();
  } else {
    pen.arc(0, 0, range, 0, TURN);
  }
}
