// The own entity's HUD: forms, the cooldown ring, the phase border, bars, skills and refusals.
import type { Client, GameEvent, Hud, Rules } from "formshift";
import { css } from "../draw/color.js";
import { clamp } from "../draw/pen.js";
import { formLook, formsInOrder } from "../show/looks.js";
import { ATTACK_KEY, type Controls, FORM_KEYS, MOVE_KEYS, SKILL_KEYS } from "./controls.js";
import { flash, fromTemplate, make, part, setData, setText } from "./dom.js";
import { keyedSkills, type Pilot } from "./pilot.js";

const inWords = (name: string): string => name.replaceAll("_", " ");

/** Its legend is filled in with each frame, as it may be learnt late. */
function keyCap(element: HTMLElement, code: string): HTMLElement {
  element.dataset.code = code;
  return element;
}

function setShare(element: HTMLElement, property: string, value: number, whole: number): void {
  element.style.setProperty(property, clamp(value / Math.max(whole, 1), 0, 1).toFixed(3));
}

function setBar(bar: HTMLElement, value: number, max: number): void {
  setShare(bar, "--full", value, max);
  setText(part("b", bar), `${value} / ${max}`);
}

/** Whose HUD it is: a client's entity, or one in a recording. */
export type Subject = Pick<Client, "room" | "commandTick" | "hud" | "checkSwitch"> & {
  readonly welcome: { readonly entity: number };
};

/** What the buttons work. Without it they only show. */
interface Hands {
  readonly client: Pick<Client, "switch">;
  readonly controls: Controls;
  readonly pilot: Pilot;
}

export class HudPanel {
  readonly #client: Subject;
  readonly #hands: Hands | undefined;
  readonly #forms = new Map<string, HTMLElement>();
  readonly #skills = new Map<string, HTMLElement>();
  #rules: Rules | undefined;

  constructor(client: Subject, hands?: Hands) {
    this.#client = client;
    this.#hands = hands;
    if (!hands) return;
    const key = (code: string): HTMLElement => keyCap(make("kbd"), code);
    const click = make("kbd", "click");
    part("#help").replaceChildren(
      ...MOVE_KEYS.map(key),
      make("span", "move"),
      click,
      key(ATTACK_KEY),
      make("span", "attack, towards the mouse"),
    );
  }

  update(hud: Hud): void {
    const client = this.#client;
    const { rules, entities, tickHz } = client.room;
    const own = entities.get(client.welcome.entity);
    if (rules !== this.#rules) this.#build(rules);
    for (const key of document.querySelectorAll<HTMLElement>("kbd[data-code]"))
      setText(key, this.#hands?.controls.legend(key.dataset.code ?? "") ?? "");
    setData(part("#border"), "phase", hud.phase);
    setBar(part("#hp"), own?.hp ?? 0, own?.maxHp ?? 0);
    setBar(part("#energy"), hud.energy, hud.maxEnergy);
    // The ring is full through the phases, and runs down in the cooldown.
    setShare(part("#forms"), "--cooldown", hud.switchWaitTicks, hud.cooldownWholeTicks);
    for (const [name, button] of this.#forms) {
      const isAvailable = client.checkSwitch(name) === "success";
      setData(
        button,
        "state",
        name === hud.form ? "current" : isAvailable ? "available" : "unavailable",
      );
      setData(button, "buffered", String(name === hud.bufferedForm));
    }
    for (const [name, button] of this.#skills) {
      const skill = rules.skills[name];
      const known = own?.skills.get(name);
      const waitTicks = (known?.readyTick ?? 0) - client.commandTick;
      const isAvailable =
        own?.hp && waitTicks <= 0 && known?.level !== 0 && hud.energy >= (skill?.energy_cost ?? 0);
      setShare(button, "--cooldown", waitTicks, ((skill?.cooldown_ms ?? 0) * tickHz) / 1000);
      setData(button, "state", isAvailable ? "available" : "unavailable");
    }
  }

  /** Takes the own entity's events. True if this one was a refusal. */
  take(event: GameEvent): boolean {
    if (event.type === "switch_interrupted") {
      this.#say(`Hit in windup: the switch to ${event.form} is lost`);
    } else if (event.type === "switch_result" && event.buffered) {
      this.#say(`Queued: ${event.form}`);
    } else if (event.type === "switch_result" && event.result !== "success") {
      this.#refuseSwitch(event);
      return true;
    } else if (
      event.type === "rejected" &&
      (event.command === "cast" || event.command === "switch")
    ) {
      if (event.reason === "insufficient_energy") flash(part("#energy"));
      this.#say(`Cannot ${event.command}: ${inWords(event.reason)}`);
      return true;
    }
    return false;
  }

  #refuseSwitch({ form, result }: GameEvent<"switch_result">): void {
    if (result === "insufficient_energy") flash(part("#energy"));
    for (const button of this.#forms.values()) {
      if (result === "on_cooldown") flash(part(".ring", button));
      if (result === "invalid_target" && button.dataset.state === "current")
        flash(part(".icon", button));
    }
    const isCurrent = form === this.#client.hud()?.form;
    const reason =
      result !== "invalid_target"
        ? inWords(result)
        : isCurrent
          ? "it is your form already"
          : "it is locked";
    this.#say(`Cannot switch to ${form}: ${reason}`);
  }

  #say(text: string): void {
    setText(part("#notice"), text);
    flash(part("#notice"));
  }

  #build(rules: Rules): void {
    this.#rules = rules;
    this.#forms.clear();
    this.#skills.clear();
    formsInOrder(rules).forEach(([name, form], index) => {
      const button = this.#button("#form-button", name, FORM_KEYS[index], () =>
        this.#hands?.client.switch(name),
      );
      button.title = `${form.switch_cost} energy; hits for ${form.attack.damage}`;
      button.style.setProperty("--color", css(formLook(rules, name).color));
      for (const path of button.querySelectorAll("path"))
        if (path.dataset.shape !== form.attack.shape) path.remove();
      this.#forms.set(name, button);
    });
    keyedSkills(rules).forEach(([name, skill], index) => {
      const button = this.#button("#skill-button", name, SKILL_KEYS[index], () =>
        this.#hands?.pilot.cast(name),
      );
      button.title = `${skill.energy_cost} energy`;
      this.#skills.set(name, button);
    });
    part("#forms").replaceChildren(...this.#forms.values());
    part("#skills").replaceChildren(...this.#skills.values());
  }

  #button(
    template: string,
    name: string,
    code: string | undefined,
    onClick: () => void,
  ): HTMLElement {
    const button = fromTemplate(template);
    button.dataset.name = name;
    button.onclick = onClick;
    setText(part(".name", button), inWords(name));
    if (code && this.#hands) keyCap(part("kbd", button), code);
    else part("kbd", button).remove();
    return button;
  }
}
