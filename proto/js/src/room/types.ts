// What a game reads of the room. Lengths are millimetres, and angles hundredths of a degree.
import type { Events, Rows } from "../wire/tables.js";
import type { Phase, Rule, Rules } from "../wire/types.js";

/** The room at the end of the newest tick. Its objects change in place, until a snapshot replaces them. */
export interface Room {
  readonly tick: number;
  readonly tickHz: number;
  readonly rules: Rules;
  readonly map: Rule<"map">;
  readonly entities: ReadonlyMap<number, Entity>;
  /** Flights, and hit, ground and state GFX, by instance. Cues are only events. */
  readonly gfx: ReadonlyMap<number, Gfx>;
  /** What directors have stored on the room. */
  readonly keys: ReadonlyMap<string, StoredKey>;
}

export interface Entity {
  readonly id: number;
  readonly kind: Events["spawned"]["kind"];
  /** Its row of `npcs` or `matter`. */
  readonly row: string;
  readonly name: string;
  readonly player: string;
  readonly team: number;
  /** 0 while it is dead, or is matter that has been taken. */
  readonly hp: number;
  readonly maxHp: number;
  /** When a dead player or taken matter comes back; 0 for never, and for an NPC. */
  readonly reviveTick: number;
  readonly facing: number;
  /** The form whose attack and speed apply: the new one, from Recovery on. */
  readonly form: string;
  /** The form being entered, or empty. */
  readonly targetForm: string;
  readonly phase: Phase;
  /** For idle, these two span the cooldown, and are 0 after it. */
  readonly phaseStartTick: number;
  readonly phaseEndsTick: number;
  readonly cast: Cast | undefined;
  readonly statuses: ReadonlyMap<string, Status>;
  /** Skills that were granted or have been used. Only the owner and directors are told. */
  readonly skills: ReadonlyMap<string, KnownSkill>;
  /** What the upper, lower and wound channels are playing. */
  readonly clips: readonly (Clip | undefined)[];
  readonly stance: Events["stance"]["stance"];
  /** When it stands again, or 0. */
  readonly stanceEndsTick: number;
  readonly isFrozen: boolean;
  readonly mind: Events["mind"]["mind"];
  readonly mindTarget: number;
  readonly model: string;
  readonly shape: number;
  readonly weapon: string;
  readonly isWeaponVisible: boolean;
  readonly flipbookFrame: number;
  /** The height of its nameplate above its feet. */
  readonly anchorMm: number;
  readonly hiddenSubmeshes: ReadonlySet<string>;
  readonly loopingSounds: ReadonlySet<string>;
  readonly keys: ReadonlyMap<string, StoredKey>;
}

export interface Cast {
  readonly skill: string;
  readonly phase: Events["skill_phase"]["phase"];
  readonly section: number;
  readonly attack: number;
  readonly endsTick: number;
}

export interface Status {
  readonly by: number;
  readonly stacks: number;
  /** 0 for never. */
  readonly endsTick: number;
}

export interface KnownSkill {
  /** 0 if it has been taken away. */
  readonly level: number;
  readonly readyTick: number;
}

export interface Clip {
  readonly clip: string;
  readonly action: string;
  readonly startTick: number;
  /** 0 if it loops or holds. */
  readonly endsTick: number;
  readonly speedPercent: number;
  readonly blendMs: number;
  readonly looping: boolean;
  readonly noFx: boolean;
}

export interface StoredKey {
  readonly number: number;
  readonly text: string;
}

export interface Gfx {
  readonly instance: number;
  /** The caster, or the bearer of a state GFX. */
  readonly entity: number;
  readonly stage: Events["gfx"]["stage"];
  readonly path: string;
  readonly hook: string;
  readonly onWeapon: boolean;
  readonly scalePercent: number;
  /** Where it began. */
  readonly x: number;
  readonly z: number;
  readonly startTick: number;
  /** When it should end, or 0. */
  readonly endsTick: number;
  readonly attack: number;
  /** The entity that it homes on or hangs on, or 0. */
  readonly target: number;
  /** The rest is for a `fly`. */
  readonly flight: Exclude<Rows["lasting_gfx"]["flight_path"], "none"> | "";
  readonly toX: number;
  readonly toZ: number;
  readonly speedMmPerS: number;
  readonly heightMm: number;
}

/** Where to draw something. Y is up. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly facing: number;
}

/** The own entity at the command tick. Times are in ticks from then. */
export interface Hud {
  readonly isPredicted: boolean;
  /** The form whose attack and speed apply. */
  readonly form: string;
  /** This and the next may be empty. */
  readonly targetForm: string;
  readonly bufferedForm: string;
  readonly phase: Phase;
  /** Both are 0 in idle. */
  readonly phaseLeftTicks: number;
  readonly phaseWholeTicks: number;
  /** What is left of the cooldown, which runs in idle; and its whole length. */
  readonly cooldownLeftTicks: number;
  readonly cooldownWholeTicks: number;
  /** Until the phases and their cooldown are all over. */
  readonly switchWaitTicks: number;
  /** From the start of one switch to the next. */
  readonly switchWholeTicks: number;
  readonly attackWaitTicks: number;
  readonly energy: number;
  readonly maxEnergy: number;
}
