// Turns the controls into the own entity's commands.
import type { Client, Rules } from "formshift";
import { rowOf, ticksOf } from "../../../proto/js/src/room/timing.js";
import type { Camera } from "../draw/camera.js";
import { distance, TURN } from "../draw/pen.js";
import type { Point } from "../draw/scene.js";
import { formsInOrder } from "../show/looks.js";
import { ATTACK_KEY, type Controls, FORM_KEYS, POINTER, SKILL_KEYS } from "./controls.js";

type Skill = Rules["skills"][string];

const TURNS_PER_SECOND = 10;
/** A skill that takes a unit or a point goes to a unit that is this near the mouse. */
const SNAP_MM = 1500;

const angleOf = ({ x, z }: Point): number =>
  Math.round((Math.atan2(x, z) / TURN) * 36000 + 36000) % 36000;

/** As many of the pack's skills as there are keys for. */
export function keyedSkills(rules: Rules): [name: string, skill: Skill][] {
  return Object.entries(rules.skills)
    .filter(([, skill]) => skill.type === "active")
    .slice(0, SKILL_KEYS.length);
}

export class Pilot {
  /** Towards the mouse; or until that moves, the way that it last walked. */
  facing: number | undefined;
  readonly #client: Client;
  readonly #controls: Controls;
  readonly #camera: Camera;
  #sentFacing: number | undefined;
  #nextTurnTick = 0;
  #nextAttackTick = 0;

  constructor(client: Client, controls: Controls, camera: Camera) {
    this.#client = client;
    this.#controls = controls;
    this.#camera = camera;
  }

  press(code: string): void {
    const { rules } = this.#client.room;
    const form = formsInOrder(rules)[FORM_KEYS.indexOf(code)];
    const skill = keyedSkills(rules)[SKILL_KEYS.indexOf(code)];
    if (form) this.#client.switch(form[0]);
    if (skill) this.cast(skill[0]);
  }

  /** Call it in each frame, and as a key changes: a tap may be shorter than a frame. */
  update(): void {
    const client = this.#client;
    const { heading } = this.#controls;
    const direction = heading.x === 0 && heading.z === 0 ? undefined : angleOf(heading);
    client.steer(direction ?? null);
    const own = client.pose(client.welcome.entity);
    const pointer = this.#pointer();
    this.facing =
      own && pointer
        ? angleOf({ x: pointer.x - own.x, z: pointer.z - own.z })
        : (direction ?? this.facing);
    if (client.state !== "joined" || !client.room.entities.get(client.welcome.entity)?.hp) return;
    if (this.#controls.isHeld(POINTER) || this.#controls.isHeld(ATTACK_KEY)) this.#attackIfReady();
    if (client.commandTick >= this.#nextTurnTick) this.#turn();
  }

  cast(name: string): void {
    const skill = rowOf(this.#client.room.rules.skills, name);
    const own = this.#client.pose(this.#client.welcome.entity);
    if (!skill || !own) return;
    this.#turn();
    this.#client.cast(name, this.#aim(skill, own));
  }

  #aim(skill: Skill, own: Point): Point | { target: number } | undefined {
    if (skill.target === "none") return undefined;
    const pointer = this.#pointer() ?? own;
    const unit = skill.target === "point" ? undefined : this.#nearestUnit(pointer, skill.affects);
    const wantsUnit = skill.target === "unit" || skill.affects === "allies";
    if (unit && (wantsUnit || unit.distanceMm < SNAP_MM)) return { target: unit.id };
    if (skill.target === "unit") return undefined;
    // Well within range, because the entity may have moved by the time that it casts.
    const share = Math.min(
      1,
      (0.95 * (skill.range_mm ?? Infinity)) / Math.max(distance(own, pointer), 1),
    );
    return { x: own.x + (pointer.x - own.x) * share, z: own.z + (pointer.z - own.z) * share };
  }

  #nearestUnit(
    to: Point,
    affects: Skill["affects"],
  ): { id: number; distanceMm: number } | undefined {
    const { room, welcome } = this.#client;
    const team = room.entities.get(welcome.entity)?.team;
    let nearest;
    for (const { id, hp, kind, team: its } of room.entities.values()) {
      const isAlly = id === welcome.entity || (its === team && team !== 0);
      const pose = this.#client.pose(id);
      if (!pose || hp === 0 || kind === "matter" || affects === (isAlly ? "enemies" : "allies"))
        continue;
      const distanceMm = distance(pose, to);
      if (!nearest || distanceMm < nearest.distanceMm) nearest = { id, distanceMm };
    }
    return nearest;
  }

  #attackIfReady(): void {
    const { room, commandTick, welcome } = this.#client;
    const hud = this.#client.hud();
    if (!hud || hud.attackWaitTicks > 0 || hud.phase === "windup" || hud.phase === "switching")
      return;
    if (commandTick < this.#nextAttackTick || room.entities.get(welcome.entity)?.cast) return;
    this.#client.attack(this.facing);
    this.#sentFacing = this.facing;
    // Unpredicted, the HUD learns of this attack only after a round trip.
    const waitMs = hud.isPredicted
      ? 100
      : (rowOf(room.rules.forms, hud.form)?.attack.interval_ms ?? 0);
    this.#nextAttackTick = commandTick + ticksOf(room, waitMs);
  }

  #turn(): void {
    if (this.facing === undefined || this.facing === this.#sentFacing) return;
    this.#client.send({ op: "face", facing: this.facing });
    this.#sentFacing = this.facing;
    this.#nextTurnTick = this.#client.commandTick + this.#client.room.tickHz / TURNS_PER_SECOND;
  }

  #pointer(): Point | undefined {
    return this.#controls.pointer && this.#camera.toGround(this.#controls.pointer);
  }
}
