// Colours as numbers, so that they can be mixed and faded.
import { hashOf } from "./noise.js";

export type Color = readonly [red: number, green: number, blue: number];

export const WHITE: Color = [255, 255, 255];
export const NIGHT: Color = [9, 11, 20];
export const DANGER: Color = [255, 64, 84];
export const GOLD: Color = [255, 208, 92];
export const HEALTH: Color = [98, 214, 156];
export const MUTED: Color = [146, 156, 186];
export const VERMIN: Color = [166, 128, 226];

const PALETTE: readonly Color[] = [
  [255, 138, 76],
  [110, 224, 208],
  [255, 98, 146],
  [176, 222, 104],
  [196, 150, 255],
  [108, 190, 255],
];

/** A colour of its own for anything that has only a name. */
export function colorFor(name: string): Color {
  return PALETTE[hashOf(name) % PALETTE.length] ?? WHITE;
}

/** A pack may write colours in any notation; this reads #rgb and #rrggbb. */
export function parseColor(text: string): Color | undefined {
  if (!/^#([0-9a-f]{3}){1,2}$/i.test(text)) return undefined;
  const digits = text.length === 4 ? text.slice(1).replace(/./g, "$&$&") : text.slice(1);
  const rgb = parseInt(digits, 16);
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}

export function mix(from: Color, to: Color, share: number): Color {
  const along = (i: 0 | 1 | 2): number => Math.round(from[i] + (to[i] - from[i]) * share);
  return [along(0), along(1), along(2)];
}

export function css(color: Color, alpha = 1): string {
  return `rgba(${color.join(",")},${alpha.toFixed(3)})`;
}
