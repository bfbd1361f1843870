// Keeps a picture of the ground around the view, because drawing it is most of a frame's cost.
import type { Camera } from "./camera.js";
import { drawGround } from "./ground.js";
import { type Corner, density, type Pen } from "./pen.js";
import type { Ground } from "./scene.js";

const MARGIN_PIXELS = 200;

export class Backdrop {
  readonly #picture = document.createElement("canvas");
  #drawn: { ground: Ground; shape: string; origin: Corner } | undefined;

  draw(pen: Pen, ground: Ground, camera: Camera): void {
    const { clientWidth: width, clientHeight: height } = pen.canvas;
    const shape = [width, height, camera.pixelsPerMetre, density()].join();
    const origin = camera.toScreen({ x: 0, z: 0 });
    const driftOf = (from: Corner): Corner => [origin[0] - from[0], origin[1] - from[1]];
    if (
      this.#drawn?.ground !== ground ||
      this.#drawn.shape !== shape ||
      Math.hypot(...driftOf(this.#drawn.origin)) > MARGIN_PIXELS
    ) {
      this.#paint(ground, camera, width, height);
      this.#drawn = { ground, shape, origin };
    }
    // By whole device pixels, which is a plain copy.
    const place = (drift: number): number => Math.round((drift - MARGIN_PIXELS) * density());
    const [x, y] = driftOf(this.#drawn.origin);
    pen.save();
    pen.resetTransform();
    pen.drawImage(this.#picture, place(x), place(y));
    pen.restore();
  }

  #paint(ground: Ground, camera: Camera, width: number, height: number): void {
    this.#picture.width = (width + 2 * MARGIN_PIXELS) * density();
    this.#picture.height = (height + 2 * MARGIN_PIXELS) * density();
    const pen = this.#picture.getContext("2d", { alpha: false });
    if (!pen) return;
    pen.scale(density(), density());
    pen.translate(MARGIN_PIXELS, MARGIN_PIXELS);
    camera.apply(pen);
    drawGround(pen, ground, camera.covers(width, height, MARGIN_PIXELS));
  }
}
