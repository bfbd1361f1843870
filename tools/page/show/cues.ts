// Turns events into the brief effects that are drawn over the room.
import type { GameEvent } from "formshift";
import { rowOf } from "../../../proto/js/src/room/timing.js";
import {
  type Color,
  DANGER,
  GOLD,
  HEALTH,
  MUTED,
  parseColor,
  VERMIN,
  WHITE,
} from "../draw/color.js";
import type { Effect, EffectKind } from "../draw/effects.js";
import type { FormLook } from "../draw/scene.js";
import { findCue, formLook } from "./looks.js";
import type { View } from "./scene.js";

const EFFECTS_MAX = 400;
const BURST_SECONDS = 0.55;
const STRIKE_SECONDS = 0.3;
const WORDS_SECONDS = 0.9;
const CRITICAL = 1;
const PERIODIC = 8;

export class Cues {
  readonly #view: View;
  #effects: Effect[] = [];
  /** The unfinished normal attacks, by id. */
  readonly #attacks = new Map<number, { entity: number; look: FormLook }>();

  constructor(view: View) {
    this.#view = view;
  }

  /** Those that have not ended by then. */
  at(seconds: number): readonly Effect[] {
    this.#effects = this.#effects.filter(
      (effect) => effect.startSeconds + effect.seconds > seconds,
    );
    return this.#effects;
  }

  /** Shows a normal attack that starts now, without waiting for its events. */
  swing(entity: number, form: string): void {
    const { rules, tickHz } = this.#view.room;
    const { color, reach } = formLook(rules, form);
    const waitSeconds = (rowOf(rules.forms, form)?.attack.strike_ms ?? 0) / 1000;
    const tick = this.#view.viewTime;
    const more = { reach, follows: entity };
    this.#add({ entity, tick }, "threat", waitSeconds, color, more);
    this.#add({ entity, tick: tick + waitSeconds * tickHz }, "strike", STRIKE_SECONDS, color, more);
  }

  /** `own` is the viewer's entity, whose blows and wounds stand out. */
  take(event: GameEvent, own: number): void {
    switch (event.type) {
      case "gfx":
        return this.#takeGfx(event);
      case "attack_started":
        return this.#startAttack(event);
      case "attack_signaled":
        return this.#strike(event);
      case "attack_finished":
        this.#attacks.delete(event.attack);
        if (event.cancelled) this.#end(`attack ${event.attack}`);
        return;
      case "despawned":
      case "leave":
        return this.#forget(event.entity);
      case "hit":
        return this.#takeHit(event, own);
      case "missed":
        return this.#add(event, "words", WORDS_SECONDS, GOLD, {
          text: event.reason.replaceAll("_", " "),
          scale: 0.7,
        });
      case "healed":
        return this.#add(event, "words", WORDS_SECONDS, HEALTH, { text: `+${event.amount}` });
      case "died":
        return this.#add(event, "death", 0.7, this.#colorOf(event.entity));
      case "revived":
      case "teleported":
        return this.#add(event, "arrival", 0.6, this.#colorOf(event.entity), {
          x: event.x,
          z: event.z,
        });
    }
  }

  /** In a zone, its attacks and cues get no end. */
  #forget(id: number): void {
    for (const [attack, { entity }] of this.#attacks)
      if (entity === id) this.#attacks.delete(attack);
    this.#effects = this.#effects.filter((effect) => effect.follows !== id);
  }

  #takeGfx(event: GameEvent<"gfx">): void {
    const { rules, tickHz } = this.#view.room;
    const key = `gfx ${event.instance}`;
    if (event.stage === "end") this.#end(key);
    if (event.stage !== "cue") return;
    const kind = findCue(rules, "gfx", event.path)?.moment ?? "changed";
    const seconds =
      event.ends_tick > event.tick ? (event.ends_tick - event.tick) / tickHz : BURST_SECONDS;
    const color = parseColor(event.color) ?? this.#colorOf(event.entity);
    this.#add(event, kind, seconds, color, {
      key,
      follows: event.entity,
      scale: event.scale_percent / 100,
    });
  }

  #startAttack(event: GameEvent<"attack_started">): void {
    const { rules, entities, tickHz } = this.#view.room;
    // An NPC has an attack of its own, which clients are not told.
    if (!event.form || entities.get(event.entity)?.kind !== "player") return;
    const look = formLook(rules, event.form);
    this.#attacks.set(event.attack, { entity: event.entity, look });
    const more = { reach: look.reach, follows: event.entity, key: `attack ${event.attack}` };
    this.#add(event, "threat", (event.strike_tick - event.tick) / tickHz, look.color, more);
  }

  #strike(event: GameEvent<"attack_signaled">): void {
    const look = this.#attacks.get(event.attack)?.look;
    if (!look) return;
    this.#add(event, "strike", STRIKE_SECONDS, look.color, {
      reach: look.reach,
      follows: event.entity,
    });
  }

  #takeHit(event: GameEvent<"hit">, own: number): void {
    const isCritical = (event.modifiers & CRITICAL) !== 0;
    const color = event.entity === own ? DANGER : event.by === own ? WHITE : MUTED;
    const text =
      event.damage === 0 && event.absorbed > 0
        ? "absorbed"
        : `${event.damage}${isCritical ? "!" : ""}`;
    const scale = (color === MUTED || event.damage === 0 ? 0.75 : 1.1) * (isCritical ? 1.3 : 1);
    this.#add(event, "words", WORDS_SECONDS, color, { text, scale });
    if (!(event.modifiers & PERIODIC)) this.#add(event, "sparks", 0.3, this.#colorOf(event.by));
  }

  #colorOf(id: number): Color {
    const { entities, rules } = this.#view.room;
    const entity = entities.get(id);
    if (!entity) return WHITE;
    if (entity.kind === "npc") return VERMIN;
    return entity.kind === "matter" ? HEALTH : formLook(rules, entity.form).color;
  }

  #add(
    cause: { entity: number; tick: number },
    kind: EffectKind,
    seconds: number,
    color: Color,
    more: Partial<Effect> = {},
  ): void {
    const pose = this.#view.pose(cause.entity);
    if (!pose) return;
    const startSeconds = cause.tick / this.#view.room.tickHz;
    if (this.#effects.length === EFFECTS_MAX) this.#effects.shift();
    this.#effects.push({ kind, startSeconds, seconds, color, x: pose.x, z: pose.z, ...more });
  }

  #end(key: string): void {
    this.#effects = this.#effects.filter((effect) => effect.key !== key);
  }
}
