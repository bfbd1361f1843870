// Draws a scene from above, layer by layer.
import { Backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { colorFor, mix, NIGHT, WHITE } from "./color.js";
import { drawEffects, drawWords, type Effect } from "./effects.js";
import { drawFigure, drawFooting, drawNameplates, HEIGHT_SCALE } from "./figures.js";
import { hashOf } from "./noise.js";
import { at, circle, fill, glow, type Pen, penFor, polar, polygon, stroke, TURN } from "./pen.js";
import type { Mark, Missile, Point, Scene } from "./scene.js";

/** So that a glow or a nameplate is drawn before its entity comes into view. */
const MARGIN_PIXELS = 200;

function drawMissile(pen: Pen, missile: Missile): void {
  const color = colorFor(missile.path);
  at(pen, missile, 0, () => {
    circle(pen, 0, 0, 0.25);
    fill(pen, NIGHT, 0.5);
  });
  at(pen, { x: missile.x, z: missile.z + missile.heightMm * HEIGHT_SCALE }, missile.facing, () => {
    glow(pen, 1.3, color, 0.6);
    polygon(pen, [-0.2, 0], [0, 2.2], [0.2, 0]);
    fill(pen, color, 0.55);
    polygon(pen, [0, -0.35], [0.15, 0], [0, 0.9], [-0.15, 0]);
    fill(pen, mix(color, WHITE, 0.75));
  });
}

/** The page has none of a game's assets, so each path gets a colour, and each stage a shape. */
function drawMark(pen: Pen, mark: Mark, seconds: number): void {
  const color = colorFor(mark.path);
  at(pen, mark, 0, () => {
    pen.scale(mark.scale, mark.scale);
    if (mark.stage === "state") {
      for (let i = 0; i < 3; i++) {
        const angle = seconds * 3 + hashOf(mark.path) + (i * TURN) / 3;
        pen.beginPath();
        pen.arc(0, 0, 0.85, angle - TURN / 4 - 0.9, angle - TURN / 4);
        stroke(pen, 0.05, color, 0.6);
        circle(pen, ...polar(angle, 0.85), 0.08);
        fill(pen, color);
      }
    } else {
      glow(pen, mark.stage === "ground" ? 2.4 : 1.4, color, 0.45 + 0.1 * Math.sin(seconds * 14));
    }
  });
}

export class Arena {
  readonly camera = new Camera();
  readonly #canvas: HTMLCanvasElement;
  readonly #backdrop = new Backdrop();

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  draw(scene: Scene, effects: readonly Effect[]): void {
    const { camera } = this;
    const pen = penFor(this.#canvas);
    const view = camera.covers(this.#canvas.clientWidth, this.#canvas.clientHeight, MARGIN_PIXELS);
    const isInView = ({ x, z }: Point): boolean =>
      x >= view.min_x && x <= view.max_x && z >= view.min_z && z <= view.max_z;
    // The nearer cover the farther, and the viewer's own covers all.
    const depth = ({ id, z }: { id: number; z: number }): number =>
      id === scene.own ? view.min_z : z;
    const figures = scene.figures.filter(isInView).sort((a, b) => depth(b) - depth(a));

    this.#backdrop.draw(pen, scene.ground, camera);
    pen.lineCap = pen.lineJoin = "round";
    pen.save();
    camera.apply(pen);
    for (const figure of figures) drawFooting(pen, figure, scene);
    for (const mark of scene.marks.filter(isInView)) drawMark(pen, mark, scene.seconds);
    // Under the bodies, which a crowd's effects would otherwise bury.
    drawEffects(pen, effects.filter(isInView), scene);
    for (const figure of figures) drawFigure(pen, figure, scene);
    for (const missile of scene.missiles.filter(isInView)) drawMissile(pen, missile);
    pen.restore();
    drawNameplates(pen, figures, scene, camera);
    drawWords(pen, effects, scene, camera);
  }
}
