// One entity in the mirror: how its row builds it, and how each event changes it.
import type { Events } from "../wire/tables.js";
import type { GameEvent, Row } from "../wire/types.js";
import { NO_MODIFIERS, phaseTicks, rowOf, ticksOf, type Modifiers, type Timing } from "./timing.js";
import { Track } from "./track.js";
import type { Clip, Entity, StoredKey, KnownSkill, Status } from "./types.js";

type Collections = {
  statuses: Map<string, Status>;
  skills: Map<string, KnownSkill>;
  clips: (Clip | undefined)[];
  hiddenSubmeshes: Set<string>;
  loopingSounds: Set<string>;
  keys: Map<string, StoredKey>;
};
type MutableEntity = {
  -readonly [Key in Exclude<keyof Entity, keyof Collections>]: Entity[Key];
} & Collections;
type Identity = Pick<Entity, "name" | "player" | "team" | "hp" | "facing" | "form" | "model">;

/** The `entity` that games see, and beside it what only drawing and the HUD need. */
export interface Body {
  readonly entity: MutableEntity;
  readonly track: Track;
  readonly unlockedForms: Set<string>;
  energy: Events["energy"] & { tick: number };
  modifiers: Modifiers;
  bufferedForm: string;
  attackReadyTick: number;
}

function newBody(timing: Timing, id: number, identity: Identity): Body {
  const { name, player, team, hp, facing, form, model } = identity;
  const entity: MutableEntity = {
    id,
    name,
    player,
    team,
    hp,
    facing,
    form,
    model,
    kind: "player",
    row: "",
    maxHp: hp,
    reviveTick: 0,
    isFrozen: false,
    targetForm: "",
    phase: "idle",
    phaseStartTick: 0,
    phaseEndsTick: 0,
    cast: undefined,
    statuses: new Map(),
    skills: new Map(),
    keys: new Map(),
    stance: "stand",
    stanceEndsTick: 0,
    mind: "idle",
    mindTarget: 0,
    shape: 0,
    weapon: "",
    isWeaponVisible: false,
    flipbookFrame: 0,
    anchorMm: 0,
    clips: [undefined, undefined, undefined],
    hiddenSubmeshes: new Set(),
    loopingSounds: new Set(),
  };
  return {
    entity,
    track: new Track(timing.tickHz),
    unlockedForms: new Set(),
    energy: { tick: 0, energy: 0, remainder: 0, regen_per_s: 0, max: timing.rules.energy.max },
    modifiers: NO_MODIFIERS,
    bufferedForm: "",
    attackReadyTick: 0,
  };
}

export function bodyOfEvent(timing: Timing, event: GameEvent<"spawned">): Body {
  const body = newBody(timing, event.entity, event);
  body.entity.kind = event.kind;
  body.entity.row = event.row;
  body.track.place(event.tick, event);
  return body;
}

function endOf(tick: number, ticksLeft: number): number {
  return ticksLeft > 0 ? tick + ticksLeft : 0;
}

export function bodyOfRow(timing: Timing, tick: number, row: Row<"entity">): Body {
  const body = newBody(timing, row.id, row);
  body.track.move(tick, row);
  body.modifiers = {
    windup_delta_ms: row.windup_delta_ms ?? 0,
    cooldown_delta_ms: row.cooldown_delta_ms ?? 0,
    cost_discount_percent: row.cost_discount_percent ?? 0,
  };
  body.energy = {
    tick,
    energy: row.energy ?? 0,
    remainder: row.energy_remainder ?? 0,
    regen_per_s: row.hp > 0 ? timing.rules.energy.regen_per_s : 0,
    max: timing.rules.energy.max,
  };
  body.bufferedForm = row.buffered_form ?? "";
  body.attackReadyTick = endOf(tick, row.attack_wait_ticks);

  const phaseEndsTick = endOf(tick, row.phase === "idle" ? row.cooldown_ticks : row.phase_ticks);
  const phaseStartTick = Math.min(
    tick,
    phaseEndsTick - phaseTicks(timing, row.phase, body.modifiers),
  );
  const cast = {
    skill: row.skill,
    phase: row.skill_phase,
    section: row.skill_section,
    attack: row.skill_attack,
    endsTick: tick + row.skill_ticks,
  };
  Object.assign(body.entity, {
    kind: row.npc ? "npc" : row.matter ? "matter" : "player",
    row: row.npc || row.matter,
    maxHp: row.max_hp,
    // An NPC's row does not say whether it revives or is removed when that time is up.
    reviveTick: row.npc ? 0 : endOf(tick, row.revive_ticks),
    targetForm: row.target_form,
    phase: row.phase,
    phaseStartTick: Math.max(0, phaseStartTick),
    phaseEndsTick,
    cast: row.skill ? cast : undefined,
    stance: row.stance,
    stanceEndsTick: endOf(tick, row.stance_ticks),
    isFrozen: row.is_frozen,
    mind: row.mind,
    mindTarget: row.mind_target,
    shape: row.shape,
    weapon: row.shown_weapon ?? "",
    isWeaponVisible: row.shown_visible ?? false,
    flipbookFrame: row.flipbook_frame ?? 0,
    anchorMm: row.anchor_mm ?? 0,
  } satisfies Partial<Entity>);
  return body;
}

function clipOf(
  source: GameEvent<"action"> | Row<"channel_clip">,
  startTick: number,
  endsTick: number,
): Clip {
  return {
    clip: source.clip,
    action: source.action,
    startTick,
    endsTick,
    speedPercent: source.speed_percent,
    blendMs: source.blend_ms,
    looping: source.looping,
    noFx: source.no_fx,
  };
}

/** Adds a row that belongs to the entity. */
export function addRow({ entity, unlockedForms }: Body, tick: number, row: Row): void {
  switch (row.type) {
    case "unlock":
      unlockedForms.add(row.form);
      break;
    case "known_skill":
      entity.skills.set(row.skill, { level: row.level, readyTick: row.ready_tick });
      break;
    case "active_status":
      entity.statuses.set(row.status, {
        by: row.by,
        stacks: row.stacks,
        endsTick: endOf(tick, row.ticks),
      });
      break;
    case "channel_clip":
      if (row.is_playing)
        entity.clips[row.channel] = clipOf(row, row.start_tick, endOf(row.start_tick, row.ticks));
      break;
    case "looping_sound":
      entity.loopingSounds.add(row.path);
      break;
    case "hidden_submesh":
      entity.hiddenSubmeshes.add(row.name);
      break;
  }
}

function endCooldown(body: Body): void {
  body.entity.phaseStartTick = body.entity.phaseEndsTick = 0;
  body.bufferedForm = "";
}

/** Ends what runs out without an event. */
export function expire(body: Body, tick: number): void {
  const { entity } = body;
  if (entity.phase === "idle" && entity.phaseEndsTick <= tick) endCooldown(body);
  entity.clips.forEach((clip, channel) => {
    if (clip && clip.endsTick > 0 && clip.endsTick <= tick) entity.clips[channel] = undefined;
  });
}

function applyMovement({ entity, track }: Body, event: GameEvent): void {
  switch (event.type) {
    case "moved":
      track.move(event.tick, event);
      break;
    case "revived":
    case "teleported":
      track.place(event.tick, event);
      entity.facing = event.facing;
      break;
    case "faced":
      entity.facing = event.facing;
      break;
    case "stance":
      entity.stance = event.stance;
      entity.stanceEndsTick = event.ends_tick;
      break;
    case "frozen":
      entity.isFrozen = event.frozen;
      break;
  }
}

function applyForms(body: Body, event: GameEvent): void {
  const { entity } = body;
  switch (event.type) {
    case "phase":
      entity.phase = event.phase;
      entity.phaseStartTick = event.tick;
      entity.phaseEndsTick = event.ends_tick;
      entity.targetForm = event.phase === "idle" ? "" : event.form;
      if (event.phase === "idle" || event.phase === "recovery") entity.form = event.form;
      break;
    case "form_changed":
      entity.form = event.to;
      break;
    case "switch_result":
      if (event.buffered) body.bufferedForm = event.form;
      break;
    case "died":
      endCooldown(body);
      break;
    case "energy":
      body.energy = event;
      break;
    case "modified":
      body.modifiers = event;
      break;
    case "unlocked":
      body.unlockedForms.add(event.form);
      break;
  }
}

function applyCombat(timing: Timing, body: Body, event: GameEvent): void {
  const { entity } = body;
  switch (event.type) {
    case "hit":
    case "healed":
      entity.hp = event.hp;
      break;
    case "max_hp_changed":
      entity.hp = event.hp;
      entity.maxHp = event.max_hp;
      break;
    case "died":
    case "picked_up":
      entity.hp = 0;
      entity.reviveTick = entity.kind === "npc" ? 0 : event.revive_tick;
      break;
    case "revived":
      entity.hp = event.hp;
      entity.reviveTick = 0;
      break;
    case "team_changed":
      entity.team = event.team;
      break;
    case "mind":
      entity.mind = event.mind;
      entity.mindTarget = event.target;
      break;
    case "attack_started": {
      // No event gives the attack speed, so this takes it to be normal.
      const style = rowOf(timing.rules.forms, event.form)?.attack;
      if (style) body.attackReadyTick = event.tick + ticksOf(timing, style.interval_ms);
      break;
    }
    case "skill_phase": {
      const { skill, phase, section, attack, ends_tick: endsTick } = event;
      const isOver = phase === "done" || phase === "cancelled";
      entity.cast = isOver ? undefined : { skill, phase, section, attack, endsTick };
      break;
    }
    case "skill":
      entity.skills.set(event.skill, { level: event.level, readyTick: event.ready_tick });
      break;
    case "status_applied":
      entity.statuses.set(event.status, {
        by: event.by,
        stacks: event.stacks,
        endsTick: event.ends_tick,
      });
      break;
    case "status_ended":
      entity.statuses.delete(event.status);
      break;
  }
}

function applyPresentation({ entity }: Body, event: GameEvent): void {
  switch (event.type) {
    case "action":
      entity.clips[event.channel] = event.clip
        ? clipOf(event, event.tick, event.ends_tick)
        : undefined;
      break;
    case "shape_changed":
      entity.shape = event.shape;
      entity.model = event.model;
      break;
    case "weapon":
      entity.weapon = event.weapon;
      entity.isWeaponVisible = event.visible;
      break;
    case "flipbook":
      entity.flipbookFrame = event.frame;
      break;
    case "anchor":
      entity.anchorMm = event.height_mm;
      break;
    case "submesh":
      for (const name of event.hide.split(",")) if (name) entity.hiddenSubmeshes.add(name);
      for (const name of event.show.split(",")) entity.hiddenSubmeshes.delete(name);
      break;
    case "sfx":
      if (event.stop) entity.loopingSounds.delete(event.path);
      else if (event.looping) entity.loopingSounds.add(event.path);
      break;
  }
}

export function applyEvent(timing: Timing, body: Body, event: GameEvent): void {
  applyMovement(body, event);
  applyForms(body, event);
  applyCombat(timing, body, event);
  applyPresentation(body, event);
}
