// The bar that works the playhead: play and pause, speeds, the scrub bar, and their keys.
import { css, DANGER, MUTED } from "../draw/color.js";
import { penFor } from "../draw/pen.js";
import { find, make, part, setText } from "../live/dom.js";
import type { Playhead } from "./playhead.js";
import type { Outline } from "./recording.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16];

/** Such as 1:05.25. */
function timeOf(tick: number, tickHz: number): string {
  const hundredths = Math.floor((tick * 100) / tickHz);
  const seconds = ((hundredths % 6000) / 100).toFixed(2);
  return `${Math.floor(hundredths / 6000)}:${seconds.padStart(5, "0")}`;
}

export class Transport {
  readonly #playhead: Playhead;
  readonly #outline: Outline;
  readonly #scrub = find("#scrub", HTMLInputElement);
  readonly #speeds = new Map<number, HTMLElement>();
  /** What the marks were last drawn for. */
  #marked = "";

  constructor(playhead: Playhead, outline: Outline) {
    this.#playhead = playhead;
    this.#outline = outline;
    for (const speed of SPEEDS) {
      const button = make("button", `${speed}×`);
      button.onclick = () => (playhead.speed = speed);
      this.#speeds.set(speed, button);
    }
    part("#speeds").replaceChildren(...this.#speeds.values());
    part("#play").onclick = () => this.#toggle();
    this.#scrub.max = String(playhead.lastTick);
    this.#scrub.oninput = () => this.#stopAt(this.#scrub.valueAsNumber);
    setText(part("#length"), timeOf(playhead.lastTick, outline.tick_hz));
    part("#transport").hidden = false;
  }

  /** False if the key is not one of its own. */
  takeKey({ key, shiftKey, repeat }: KeyboardEvent): boolean {
    const playhead = this.#playhead;
    const stepTicks = shiftKey ? this.#outline.tick_hz : 1;
    if (key === "ArrowLeft") this.#stopAt(playhead.tick - stepTicks);
    else if (key === "ArrowRight") this.#stopAt(playhead.tick + stepTicks);
    else if (key === "-") this.#shiftSpeed(-1);
    else if (key === "+" || key === "=") this.#shiftSpeed(1);
    else if (key !== " ") return false;
    else if (!repeat) this.#toggle();
    return true;
  }

  update(chosen: number): void {
    const { tick, isPlaying, speed, moment } = this.#playhead;
    const shownTick = moment?.room.tick ?? tick;
    this.#scrub.valueAsNumber = tick;
    setText(part("#play"), isPlaying ? "Pause" : "Play");
    setText(part("#time"), timeOf(shownTick, this.#outline.tick_hz));
    setText(part("#tick"), String(shownTick));
    for (const [own, button] of this.#speeds) button.ariaPressed = String(own === speed);
    this.#markKills(chosen);
  }

  #toggle(): void {
    if (this.#playhead.isPlaying) this.#playhead.pause();
    else this.#playhead.play();
  }

  #stopAt(tick: number): void {
    this.#playhead.pause();
    this.#playhead.seek(tick);
  }

  #shiftSpeed(places: number): void {
    const { speed } = this.#playhead;
    this.#playhead.speed = SPEEDS[SPEEDS.indexOf(speed) + places] ?? speed;
  }

  #markKills(chosen: number): void {
    const canvas = find("#kills", HTMLCanvasElement);
    const { clientWidth: width, clientHeight: height } = canvas;
    if (this.#marked === `${width} ${chosen}`) return;
    this.#marked = `${width} ${chosen}`;
    const pen = penFor(canvas);
    const mark = (kills: Outline["kills"], color: string, tall: number): void => {
      pen.fillStyle = color;
      for (const [tick] of kills) {
        const x = Math.round((tick / Math.max(this.#playhead.lastTick, 1)) * (width - 2));
        pen.fillRect(x, height - tall, 2, tall);
      }
    };
    const { kills } = this.#outline;
    const deaths = kills.filter(([, victim]) => victim === chosen);
    mark(kills, css(MUTED, 0.6), height / 2);
    mark(deaths, css(DANGER), height);
  }
}
