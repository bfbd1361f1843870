// Reads from a pack's rules how its forms look, and what each of its cues stands for.
import type { Rule, Rules } from "formshift";
import { rowOf } from "../../../proto/js/src/room/timing.js";
import { colorFor, parseColor } from "../draw/color.js";
import type { FormLook } from "../draw/scene.js";

const MOMENTS = ["windup", "switching", "recovery", "changed", "interrupted"] as const;
export type Moment = (typeof MOMENTS)[number];

const NO_REACH = { shape: "circle", range_mm: 0, angle: 0, width_mm: 0 };

/** The rules come sorted by name. This puts the base form first, and then the quickest to attack. */
export function formsInOrder({ forms, player }: Rules): [name: string, form: Rule<"form">][] {
  const rank = ([name, form]: [string, Rule<"form">]): number =>
    name === player.base_form ? 0 : form.attack.interval_ms;
  return Object.entries(forms).sort((a, b) => rank(a) - rank(b));
}

export function formLook(rules: Rules, name: string): FormLook {
  const form = rowOf(rules.forms, name);
  return {
    name,
    color: parseColor(form?.color ?? "") ?? colorFor(name),
    reach: form?.attack ?? NO_REACH,
  };
}

/** The moment of a switch for which the rules give this path, and the form if the cue is its own. */
export function findCue(
  rules: Rules,
  kind: "gfx" | "sfx",
  path: string,
): { moment: Moment; form?: Rule<"form"> } | undefined {
  for (const form of [undefined, ...Object.values(rules.forms)]) {
    const moment = MOMENTS.find(
      (candidate) => (form ?? rules.switch).cues[candidate][kind] === path,
    );
    if (moment) return { moment, form };
  }
  return undefined;
}
