// What the HUD shows of the own entity: from the predictor, or else from events and the rules.
import type { Body } from "../room/body.js";
import { phaseTicks, rowOf, switchCost, type Timing } from "../room/timing.js";
import type { Phase, SwitchResult } from "../wire/types.js";
import { PredictedNumber, PredictedText, type Predictor } from "./predictor.js";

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
  readonly phaseTicks: number;
  /** What is left of the cooldown, which runs in idle; and its whole length. */
  readonly cooldownLeftTicks: number;
  readonly cooldownTicks: number;
  /** Until the phases and their cooldown are all over. */
  readonly switchWaitTicks: number;
  readonly attackWaitTicks: number;
  readonly energy: number;
  readonly energyMax: number;
}

type Reading = Pick<Hud, "form" | "targetForm" | "bufferedForm" | "phase" | "energy"> &
  Record<"phaseEndsTick" | "switchReadyTick" | "attackReadyTick", number>;

const PHASES: readonly Phase[] = ["windup", "switching", "recovery", "idle"];

function readPredictor(predictor: Predictor): Reading {
  return {
    form: predictor.text(PredictedText.Form),
    targetForm: predictor.text(PredictedText.TargetForm),
    bufferedForm: predictor.text(PredictedText.BufferedForm),
    phase: predictor.text(PredictedText.Phase) as Phase,
    energy: predictor.number(PredictedNumber.Energy),
    phaseEndsTick: predictor.number(PredictedNumber.PhaseEndsTick),
    switchReadyTick: predictor.number(PredictedNumber.SwitchReadyTick),
    attackReadyTick: predictor.number(PredictedNumber.AttackReadyTick),
  };
}

function energyAt({ energy: last }: Body, tick: number, tickHz: number): number {
  if (last.energy >= last.max) return last.energy;
  const gained = Math.floor((last.remainder + last.regen_per_s * (tick - last.tick)) / tickHz);
  return Math.min(last.max, last.energy + gained);
}

function readEvents(timing: Timing, body: Body, tick: number): Reading {
  const { form, targetForm, phase, phaseEndsTick } = body.entity;
  const { bufferedForm, attackReadyTick } = body;
  const switchReadyTick = PHASES.slice(PHASES.indexOf(phase) + 1).reduce(
    (end, later) => end + phaseTicks(timing, later, body.modifiers),
    phaseEndsTick,
  );
  const energy = energyAt(body, tick, timing.tickHz);
  return {
    form,
    targetForm,
    bufferedForm,
    phase,
    energy,
    phaseEndsTick,
    switchReadyTick,
    attackReadyTick,
  };
}

/** A predictor must be ready, and at that tick. */
export function hudOf(timing: Timing, body: Body, tick: number, predictor?: Predictor): Hud {
  const { phaseEndsTick, switchReadyTick, attackReadyTick, ...shown } = predictor
    ? readPredictor(predictor)
    : readEvents(timing, body, tick);
  const isIdle = shown.phase === "idle";
  const leftTicks = Math.max(0, phaseEndsTick - tick);
  return {
    ...shown,
    isPredicted: predictor !== undefined,
    phaseLeftTicks: isIdle ? 0 : leftTicks,
    phaseTicks: isIdle ? 0 : Math.max(leftTicks, phaseTicks(timing, shown.phase, body.modifiers)),
    cooldownLeftTicks: isIdle ? leftTicks : 0,
    cooldownTicks: Math.max(isIdle ? leftTicks : 0, phaseTicks(timing, "idle", body.modifiers)),
    switchWaitTicks: Math.max(0, switchReadyTick - tick),
    attackWaitTicks: Math.max(0, attackReadyTick - tick),
    energyMax: body.energy.max,
  };
}

/** The server's checks, in its order. No event says that a status stuns, so that one is missing. */
export function checkSwitchByEvents(
  timing: Timing,
  body: Body,
  tick: number,
  name: string,
): SwitchResult {
  const form = rowOf(timing.rules.forms, name);
  const now = readEvents(timing, body, tick);
  if (!form || (form.locked && !body.unlockedForms.has(name))) return "invalid_target";
  if (tick < now.switchReadyTick || now.bufferedForm || body.entity.isFrozen) return "on_cooldown";
  if (name === (now.targetForm || now.form)) return "invalid_target";
  return now.energy < switchCost(timing, form, body.modifiers) ? "insufficient_energy" : "success";
}
