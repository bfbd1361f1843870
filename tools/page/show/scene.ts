// Makes a scene of the SDK's mirror of a room.
import type { Client, Entity, Hud, Pose } from "formshift";
import { clamp, distance } from "../draw/pen.js";
import type { Figure, Mark, Missile, Point, Scene } from "../draw/scene.js";
import { formLook } from "./looks.js";

/** Anything that can say how a room looks at a time: a client, or a recording. */
export type View = Pick<Client, "room" | "viewTime" | "pose" | "gfxPose">;

export interface Viewer {
  readonly own: number;
  readonly chosen: number;
  /** If given, these two go before what the room says of the own entity. */
  readonly hud?: Hud;
  readonly facing?: number;
}

function figureOf(
  { room, viewTime }: View,
  entity: Entity,
  pose: Pose,
  { hud, facing }: Partial<Viewer>,
): Figure {
  const { id, kind, team, hp, maxHp, phaseStartTick, phaseEndsTick } = entity;
  const { form, targetForm, phase } = hud ?? entity;
  const progress = hud
    ? 1 - hud.phaseLeftTicks / Math.max(hud.phaseWholeTicks, 1)
    : (viewTime - phaseStartTick) / Math.max(phaseEndsTick - phaseStartTick, 1);
  return {
    id,
    kind,
    team,
    hp,
    maxHp,
    phase,
    name: nameOf(entity),
    x: pose.x,
    z: pose.z,
    heightMm: pose.y,
    facing: facing ?? pose.facing,
    form: formLook(room.rules, form),
    targetForm: formLook(room.rules, targetForm || form),
    phaseProgress: clamp(progress, 0, 1),
    skill: entity.cast?.skill ?? "",
    statuses: [...entity.statuses.keys()],
  };
}

export function nameOf(entity: Entity): string {
  return entity.name || entity.row || `#${entity.id}`;
}

/** The id of the entity that is drawn nearest to a point, or 0 in an empty room. */
export function nearestEntity(view: View, to: Point): number {
  const away = (id: number): number => distance(view.pose(id) ?? { x: Infinity, z: 0 }, to);
  return [...view.room.entities.keys()].sort((a, b) => away(a) - away(b))[0] ?? 0;
}

export function sceneOf(view: View, viewer: Viewer): Scene {
  const { room } = view;
  const figures: Figure[] = [];
  const missiles: Missile[] = [];
  const marks: Mark[] = [];
  for (const entity of room.entities.values()) {
    const pose = view.pose(entity.id);
    if (pose) figures.push(figureOf(view, entity, pose, entity.id === viewer.own ? viewer : {}));
  }
  for (const gfx of room.gfx.values()) {
    const { x, y, z, facing } = view.gfxPose(gfx);
    if (gfx.stage === "fly") missiles.push({ x, z, heightMm: y, facing, path: gfx.path });
    else marks.push({ x, z, stage: gfx.stage, path: gfx.path, scale: gfx.scalePercent / 100 });
  }
  return {
    seconds: view.viewTime / room.tickHz,
    ground: room.map,
    bodyRadiusMm: room.rules.player.body_radius_mm,
    figures,
    missiles,
    marks,
    own: viewer.own,
    chosen: viewer.chosen,
  };
}
