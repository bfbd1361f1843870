// Draws the map: flagstones, the edge of the world, walls and grates.
import { type Color, css, mix, NIGHT } from "./color.js";
import { noise } from "./noise.js";
import { at, circle, glow, line, metres, type Pen, polar, regular, stroke, TURN } from "./pen.js";
import type { Box, Ground } from "./scene.js";

const JOINT: Color = [14, 17, 30];
const STONE: Color = [21, 26, 43];
const PALE_STONE: Color = [25, 31, 51];
const INLAY: Color = [112, 134, 204];
const WALL: Color = [98, 110, 152];
const IRON: Color = [128, 178, 214];
const STONE_MM = 1600;
const JOINT_MM = 45;
const WALL_METRES = 0.3;
const INLAY_METRES_MAX = 8;

function rectOf(box: Box): [x: number, y: number, width: number, height: number] {
  const size = [metres(box.max_x - box.min_x), metres(box.max_z - box.min_z)] as const;
  return [metres(box.min_x), -metres(box.max_z), ...size];
}

function overlap(a: Box, b: Box): Box | undefined {
  const box = {
    min_x: Math.max(a.min_x, b.min_x),
    min_z: Math.max(a.min_z, b.min_z),
    max_x: Math.min(a.max_x, b.max_x),
    max_z: Math.min(a.max_z, b.max_z),
  };
  return box.min_x <= box.max_x && box.min_z <= box.max_z ? box : undefined;
}

function drawStones(pen: Pen, floor: Box): void {
  pen.fillStyle = css(JOINT);
  pen.fillRect(...rectOf(floor));
  for (let row = Math.floor(floor.min_z / STONE_MM); row * STONE_MM < floor.max_z; row++) {
    for (
      let column = Math.floor(floor.min_x / STONE_MM) - 1;
      column * STONE_MM < floor.max_x;
      column++
    ) {
      const min_x = (column + (row & 1) / 2) * STONE_MM;
      const min_z = row * STONE_MM;
      const side = STONE_MM - JOINT_MM;
      const stone = overlap(floor, { min_x, min_z, max_x: min_x + side, max_z: min_z + side });
      pen.fillStyle = css(mix(STONE, PALE_STONE, noise(row, column)));
      if (stone) pen.fillRect(...rectOf(stone));
    }
  }
}

/** A figure in the middle of the floor, to tell where one is. */
function drawInlay(pen: Pen, bounds: Box): void {
  const side = metres(Math.min(bounds.max_x - bounds.min_x, bounds.max_z - bounds.min_z));
  const radius = Math.min(side / 6, INLAY_METRES_MAX);
  const middle = { x: (bounds.min_x + bounds.max_x) / 2, z: (bounds.min_z + bounds.max_z) / 2 };
  at(pen, middle, 0, () => {
    glow(pen, radius * 3, INLAY, 0.17);
    for (const share of [0.45, 0.9, 1, 2]) {
      circle(pen, 0, 0, radius * share);
      stroke(pen, 0.05, INLAY, 0.2);
    }
    regular(pen, 3, radius * 0.9, 0);
    stroke(pen, 0.04, INLAY, 0.16);
    for (let i = 0; i < 3; i++) {
      circle(pen, ...polar(((i + 0.5) * TURN) / 3, radius * 0.675), radius * 0.15);
      stroke(pen, 0.04, INLAY, 0.16);
    }
    for (let i = 0; i < 48; i++) {
      const angle = (i * TURN) / 48;
      line(pen, polar(angle, radius * 0.93), polar(angle, radius * 0.97));
      stroke(pen, 0.05, INLAY, 0.22);
    }
  });
}

function drawWall(pen: Pen, wall: Box): void {
  const [x, y, width, height] = rectOf(wall);
  pen.fillStyle = css(NIGHT, 0.55);
  pen.fillRect(x + 0.25, y + 0.1, width + 0.15, height + 0.25);
  pen.fillStyle = css(mix(WALL, NIGHT, 0.55));
  pen.fillRect(x, y, width, height);
  pen.fillStyle = css(WALL);
  pen.fillRect(x, y - WALL_METRES, width, height);
  pen.beginPath();
  pen.rect(x, y - WALL_METRES, width, height);
  stroke(pen, 0.04, [168, 180, 220]);
}

function drawGrate(pen: Pen, grate: Box): void {
  const [x, y, width, height] = rectOf(grate);
  pen.beginPath();
  pen.rect(x, y, width, height);
  stroke(pen, 0.03, IRON, 0.6);
  pen.beginPath();
  const isWide = width > height;
  for (let along = 0.1; along < (isWide ? width : height); along += 0.3) {
    if (isWide) pen.rect(x + along, y - 0.12, 0.02, height + 0.24);
    else pen.rect(x - 0.12, y + along, width + 0.24, 0.02);
  }
  stroke(pen, 0.05, IRON);
}

/** Only what is in `view` is drawn, so a map's size costs nothing. */
export function drawGround(pen: Pen, ground: Ground, view: Box): void {
  const floor = overlap(ground.bounds, view);
  pen.fillStyle = css(NIGHT);
  pen.fillRect(...rectOf(view));
  if (floor) drawStones(pen, floor);
  drawInlay(pen, ground.bounds);
  pen.beginPath();
  pen.rect(...rectOf(ground.bounds));
  stroke(pen, 0.5, INLAY, 0.12);
  stroke(pen, 0.08, INLAY, 0.8);
  for (const grate of ground.grates) if (overlap(grate, view)) drawGrate(pen, grate);
  for (const wall of ground.walls) if (overlap(wall, view)) drawWall(pen, wall);
}
