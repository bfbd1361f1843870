// Lengths and costs that follow from the rules, for when no event has given them.
import type { Events } from "../wire/tables.js";
import type { Phase, Rule, Rules } from "../wire/types.js";

export type Modifiers = Events["modified"];

export const NO_MODIFIERS: Modifiers = {
  windup_delta_ms: 0,
  cooldown_delta_ms: 0,
  cost_discount_percent: 0,
};

/** The rules, and the rate that their times are counted at. */
export interface Timing {
  readonly rules: Rules;
  readonly tickHz: number;
}

/** Names come from games and packs, so `constructor` must not find anything. */
export function rowOf<Row>(table: Readonly<Record<string, Row>>, name: string): Row | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

export function ticksOf({ tickHz }: Timing, ms: number): number {
  return Math.ceil((ms * tickHz) / 1000);
}

/** For idle, the cooldown. 0 for a phase that is newer than this package. */
export function phaseTicks(timing: Timing, phase: Phase, modifiers: Modifiers): number {
  const rules = timing.rules.switch;
  const lengthsMs: Record<string, number> = {
    windup: Math.max(rules.windup_floor_ms, rules.windup_ms + modifiers.windup_delta_ms),
    switching: rules.switching_ms,
    recovery: rules.recovery_ms,
    idle: Math.max(rules.cooldown_floor_ms, rules.cooldown_ms + modifiers.cooldown_delta_ms),
  };
  return ticksOf(timing, rowOf(lengthsMs, phase) ?? 0);
}

export function switchCost({ rules }: Timing, form: Rule<"form">, modifiers: Modifiers): number {
  const cost = Math.ceil((form.switch_cost * (100 - modifiers.cost_discount_percent)) / 100);
  return Math.max(rules.switch.cost_floor, cost);
}
