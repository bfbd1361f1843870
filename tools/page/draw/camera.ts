// Maps the ground to the screen and back, and glides after what it follows.
import { clamp, type Corner, distance, metres, type Pen } from "./pen.js";
import type { Box, Point } from "./scene.js";

const VISIBLE_METRES = 13.5;
const EDGE_METRES = 2.5;
const GLIDE_SECONDS = 0.14;
/** It cuts to what is farther, as nothing may be known of what lies between. */
const GLIDE_MM_MAX = 60_000;

export class Camera {
  #centre: Point | undefined;
  #middle: Corner = [0, 0];
  pixelsPerMetre = 1;

  /** `width` and `height` are of the part of the canvas that nothing covers. */
  follow(goal: Point, bounds: Box, width: number, height: number, elapsedSeconds: number): void {
    this.pixelsPerMetre = Math.max(Math.min(width, height) / VISIBLE_METRES, 20);
    this.#middle = [width / 2, height / 2];
    const within = (value: number, low: number, high: number, pixels: number): number => {
      const half = (pixels / 2 / this.pixelsPerMetre - EDGE_METRES) * 1000;
      return high - low < 2 * half ? (low + high) / 2 : clamp(value, low + half, high - half);
    };
    const x = within(goal.x, bounds.min_x, bounds.max_x, width);
    const z = within(goal.z, bounds.min_z, bounds.max_z, height);
    const from =
      this.#centre && distance(this.#centre, { x, z }) < GLIDE_MM_MAX ? this.#centre : { x, z };
    const share = 1 - Math.exp(-elapsedSeconds / GLIDE_SECONDS);
    this.#centre = { x: from.x + (x - from.x) * share, z: from.z + (z - from.z) * share };
  }

  toScreen(point: Point): Corner {
    return [
      this.#middle[0] + metres(point.x - (this.#centre?.x ?? 0)) * this.pixelsPerMetre,
      this.#middle[1] - metres(point.z - (this.#centre?.z ?? 0)) * this.pixelsPerMetre,
    ];
  }

  toGround([x, y]: Corner): Point {
    const [originX, originY] = this.toScreen({ x: 0, z: 0 });
    const mmPerPixel = 1000 / this.pixelsPerMetre;
    return { x: (x - originX) * mmPerPixel, z: (originY - y) * mmPerPixel };
  }

  /** The ground under a canvas of this size, with a margin, all in pixels. */
  covers(width: number, height: number, margin: number): Box {
    const topLeft = this.toGround([-margin, -margin]);
    const bottomRight = this.toGround([width + margin, height + margin]);
    return { min_x: topLeft.x, min_z: bottomRight.z, max_x: bottomRight.x, max_z: topLeft.z };
  }

  /** Turns a pen that counts pixels into one that counts metres. */
  apply(pen: Pen): void {
    pen.translate(...this.toScreen({ x: 0, z: 0 }));
    pen.scale(this.pixelsPerMetre, this.pixelsPerMetre);
  }
}
