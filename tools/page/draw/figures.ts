// Draws an entity as its phase makes it look, and its nameplate.
import { bodyFor, crawler, pickup } from "./bodies.js";
import type { Camera } from "./camera.js";
import {
  type Color,
  colorFor,
  css,
  DANGER,
  GOLD,
  HEALTH,
  mix,
  MUTED,
  NIGHT,
  VERMIN,
  WHITE,
} from "./color.js";
import {
  at,
  circle,
  type Corner,
  fill,
  FONT,
  glow,
  line,
  metres,
  outline,
  type Pen,
  radians,
  stroke,
  TURN,
} from "./pen.js";
import type { Figure, Scene } from "./scene.js";

/** Bodies are drawn a little larger than they are, to be read at a glance. */
const BODY_SCALE = 1.3;
const PLATE_PIXELS = 46;
/** How far up the screen a metre of height goes. */
export const HEIGHT_SCALE = 0.4;

export function colorOf(figure: Figure): Color {
  if (figure.kind === "npc") return VERMIN;
  if (figure.kind === "matter") return HEALTH;
  const { form, targetForm, phase, phaseProgress } = figure;
  if (phase === "windup") return mix(form.color, targetForm.color, phaseProgress);
  if (phase === "switching") return mix(targetForm.color, WHITE, 0.85);
  if (phase === "recovery") return mix(WHITE, targetForm.color, 0.3 + 0.7 * phaseProgress);
  return form.color;
}

function drawBody(pen: Pen, figure: Figure, seconds: number): void {
  let form = figure.form;
  if (figure.phase === "windup") {
    pen.globalAlpha = 0.72 + 0.28 * Math.sin(seconds * 70);
  } else if (figure.phase === "switching") {
    // The old body folds flat, and the new one unfolds from it.
    const open = Math.abs(2 * figure.phaseProgress - 1);
    pen.scale(0.25 + 0.75 * open, 1.5 - 0.5 * open);
    if (figure.phaseProgress > 0.5) form = figure.targetForm;
  }
  const body =
    figure.kind === "npc" ? crawler : figure.kind === "matter" ? pickup : bodyFor(form.reach.shape);
  // The stride follows from the place, so it keeps pace with any speed.
  const sway = Math.sin(metres(figure.x) * 2.9 + metres(figure.z) * 1.7);
  body(pen, colorOf(figure), sway, seconds + figure.id);
}

/** What lies on the floor under an entity: its light, its rings, its reach or its remains. */
export function drawFooting(pen: Pen, figure: Figure, scene: Scene): void {
  const radius = metres(scene.bodyRadiusMm) * BODY_SCALE;
  at(pen, figure, figure.facing, () => {
    if (figure.hp > 0) {
      glow(pen, radius * (figure.kind === "player" ? 5 : 2.5), colorOf(figure), 0.26);
    } else if (figure.kind === "player") {
      for (const side of [-1, 1]) {
        line(pen, [-side * radius * 0.6, -radius * 0.6], [side * radius * 0.6, radius * 0.6]);
        stroke(pen, radius * 0.28, MUTED, 0.45);
      }
    }
    if (figure.id === scene.own && figure.hp > 0) {
      outline(pen, figure.form.reach);
      fill(pen, figure.form.color, 0.05);
      pen.setLineDash([0.14, 0.16]);
      stroke(pen, 0.035, figure.form.color, 0.55);
      pen.setLineDash([]);
    }
    if (figure.id !== scene.chosen && figure.id !== scene.own) return;
    pen.rotate(scene.seconds - radians(figure.facing));
    if (figure.id !== scene.own) pen.setLineDash([(radius * 2 * TURN) / 8]);
    circle(pen, 0, 0, radius * 2);
    stroke(pen, 0.05, WHITE, 0.6);
  });
}

export function drawFigure(pen: Pen, figure: Figure, scene: Scene): void {
  if (figure.hp <= 0) return;
  const radius = metres(scene.bodyRadiusMm) * BODY_SCALE;
  const lifted = { x: figure.x, z: figure.z + figure.heightMm * HEIGHT_SCALE };
  at(pen, lifted, figure.kind === "matter" ? 0 : figure.facing, () => {
    pen.scale(radius, radius);
    if (figure.phase === "switching") glow(pen, 4, WHITE, 0.75);
    drawBody(pen, figure, scene.seconds);
  });
}

function label(pen: Pen, text: string, x: number, y: number, color: Color): void {
  pen.lineWidth = 3;
  pen.strokeStyle = css(NIGHT, 0.85);
  pen.strokeText(text, x, y);
  pen.fillStyle = css(color);
  pen.fillText(text, x, y);
}

function shorten(text: string): string {
  const letters = Array.from(text);
  return letters.length > 18 ? `${letters.slice(0, 17).join("")}…` : text;
}

function hasNameplate({ id, kind, hp, maxHp }: Figure, scene: Scene): boolean {
  return hp > 0 && kind !== "matter" && (kind === "player" || hp < maxHp || id === scene.chosen);
}

function drawBar(pen: Pen, figure: Figure, [x, y]: Corner, isFriend: boolean): void {
  const width = figure.kind === "player" ? PLATE_PIXELS : PLATE_PIXELS / 2;
  pen.fillStyle = css(NIGHT, 0.85);
  pen.fillRect(x - width / 2 - 1, y - 1, width + 2, 6);
  pen.fillStyle = css(isFriend ? HEALTH : DANGER);
  pen.fillRect(x - width / 2, y, (width * figure.hp) / figure.maxHp, 4);
}

function drawName(pen: Pen, figure: Figure, [x, y]: Corner, isOwn: boolean): void {
  pen.textAlign = "center";
  pen.font = `${isOwn ? "bold " : ""}12px ${FONT}`;
  const color = figure.team === 0 ? mix(MUTED, WHITE, 0.6) : colorFor(String(figure.team));
  label(pen, shorten(figure.name), x, y - 5, isOwn ? WHITE : color);
  pen.font = `10px ${FONT}`;
  const note = figure.skill || figure.statuses.join(" ");
  if (note) label(pen, shorten(note), x, y - 19, figure.skill ? GOLD : MUTED);
}

/** The pen counts pixels here. In a crowd the later figure keeps its name, and the rest a bar. */
export function drawNameplates(
  pen: Pen,
  figures: readonly Figure[],
  scene: Scene,
  camera: Camera,
): void {
  const ownTeam = scene.figures.find(({ id }) => id === scene.own)?.team;
  const plates = figures
    .filter((figure) => hasNameplate(figure, scene))
    .map((figure) => {
      const aboveMm =
        scene.bodyRadiusMm * (figure.kind === "player" ? 3.3 : 2) + figure.heightMm * HEIGHT_SCALE;
      return { figure, place: camera.toScreen({ x: figure.x, z: figure.z + aboveMm }) };
    });
  for (const { figure, place } of plates)
    drawBar(
      pen,
      figure,
      place,
      figure.id === scene.own || (figure.team !== 0 && figure.team === ownTeam),
    );
  const named: Corner[] = [];
  for (const { figure, place } of plates.reverse()) {
    const isCrowded = named.some(
      ([x, y]) =>
        Math.abs(x - place[0]) < PLATE_PIXELS && Math.abs(y - place[1]) < PLATE_PIXELS / 2,
    );
    if (figure.kind !== "player" || isCrowded) continue;
    drawName(pen, figure, place, figure.id === scene.own);
    named.push(place);
  }
}
