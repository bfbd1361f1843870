// What the HUD shows of the own entity: from the predictor, or else from events and the rules.
import type { Body } from "../room/body.js";
import { phaseTicks, rowOf, switchCost, type Timing } from "../room/timing.js";
import type { Hud } from "../room/types.js";
import type { Phase, SwitchResult } from "../wire/types.js";
import { PredictedNumber, PredictedText, type Predictor } from "./predictor.js";

type Reading = Pick<Hud, "form" | "targetForm" | "bufferedForm" | "phase" | "energy"> &
  Record<"phaseEndsTick" | "switchReadyTick" | "attackReadyTick", number>;

const PHASES: readonly Phase[] = ["windup", "switching", "recovery", "idle"];

function phasesAfter(phase: Phase): readonly Phase[] {
  return PHASES.includes(phase) ? PHASES.slice(PHASES.indexOf(phase) + 1) : [];
}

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

/** The own entity at the command tick, as its events tell of it. */
export interface Own {
  readonly timing: Timing;
  readonly body: Body;
  readonly tick: number;
  /** The tick of a switch that should succeed, and has had no answer yet. */
  readonly switchTick: number | undefined;
}

function ticksOfPhases({ timing, body }: Own, phases: readonly Phase[]): number {
  return phases.reduce((ticks, phase) => ticks + phaseTicks(timing, phase, body.modifiers), 0);
}

function readEvents(own: Own): Reading {
  const { timing, body, tick, switchTick } = own;
  const { form, targetForm, phase, phaseEndsTick } = body.entity;
  const { bufferedForm, attackReadyTick } = body;
  const switchReadyTick =
    switchTick === undefined
      ? phaseEndsTick + ticksOfPhases(own, phasesAfter(phase))
      : switchTick + ticksOfPhases(own, PHASES);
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
export function hudOf(own: Own, predictor?: Predictor): Hud {
  const { timing, body, tick } = own;
  const { phaseEndsTick, switchReadyTick, attackReadyTick, ...shown } = predictor
    ? readPredictor(predictor)
    : readEvents(own);
  const isIdle = shown.phase === "idle";
  const leftTicks = Math.max(0, phaseEndsTick - tick);
  return {
    ...shown,
    isPredicted: predictor !== undefined,
    phaseLeftTicks: isIdle ? 0 : leftTicks,
    phaseWholeTicks: isIdle
      ? 0
      : Math.max(leftTicks, phaseTicks(timing, shown.phase, body.modifiers)),
    cooldownLeftTicks: isIdle ? leftTicks : 0,
    cooldownWholeTicks: Math.max(
      isIdle ? leftTicks : 0,
      phaseTicks(timing, "idle", body.modifiers),
    ),
    switchWaitTicks: Math.max(0, switchReadyTick - tick),
    switchWholeTicks: Math.max(switchReadyTick - tick, ticksOfPhases(own, PHASES)),
    attackWaitTicks: Math.max(0, attackReadyTick - tick),
    maxEnergy: body.energy.max,
  };
}

/** The server's checks, in its order. No event says that a status stuns, so that one is missing. */
export function checkSwitchByEvents(own: Own, name: string): SwitchResult {
  const { timing, body, tick } = own;
  const form = rowOf(timing.rules.forms, name);
  const now = readEvents(own);
  if (!form || (form.locked && !body.unlockedForms.has(name))) return "invalid_target";
  if (tick < now.switchReadyTick || now.bufferedForm || body.entity.isFrozen) return "on_cooldown";
  if (name === (now.targetForm || now.form)) return "invalid_target";
  return now.energy < switchCost(timing, form, body.modifiers) ? "insufficient_energy" : "success";
}
