// The state of the keys and the mouse. Keys go by their place, so any layout has WASD's shape.
import type { Corner } from "../draw/pen.js";

export const MOVE_KEYS = ["KeyW", "KeyA", "KeyS", "KeyD"] as const;
export const FORM_KEYS = Array.from("1234567890", (digit) => `Digit${digit}`);
export const SKILL_KEYS = Array.from("QERFTGZXCVBYHN", (letter) => `Key${letter}`);
export const ATTACK_KEY = "Space";
const ARROW_KEYS = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"] as const;
const GAME_KEYS = new Set([...MOVE_KEYS, ...ARROW_KEYS, ...FORM_KEYS, ...SKILL_KEYS, ATTACK_KEY]);
/** The main button counts as a key. */
export const POINTER = "Pointer";

interface KeyboardLayouts {
  readonly keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
}

export class Controls {
  /** In the canvas's pixels, once the mouse has moved. */
  pointer: Corner | undefined;
  readonly #held = new Set<string>();
  readonly #legends = new Map<string, string>();

  /** `onChange` gets each press once, however long it is held, and nothing for a release. */
  constructor(
    canvas: HTMLCanvasElement,
    signal: AbortSignal,
    onChange: (pressed?: string) => void,
  ) {
    const press = (code: string): void => {
      if (this.#held.has(code)) return;
      this.#held.add(code);
      onChange(code);
    };
    const release = (...codes: string[]): void => {
      for (const code of codes) this.#held.delete(code);
      onChange();
    };
    const track = (event: MouseEvent): void => {
      const { left, top } = canvas.getBoundingClientRect();
      this.pointer = [event.clientX - left, event.clientY - top];
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!GAME_KEYS.has(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
      // Someone who has tabbed to a control is working that.
      if (
        event.target instanceof Element &&
        event.target.matches("header :focus, #scores :focus") &&
        !/^(Key|Digit)/.test(event.code)
      )
        return;
      event.preventDefault();
      if (/^\p{L}$/u.test(event.key)) this.#legends.set(event.code, event.key);
      if (!event.repeat) press(event.code);
    };
    const onMouseDown = (event: MouseEvent): void => {
      track(event);
      if (event.button === 0) press(POINTER);
    };
    // A click must not leave the focus on a control, where Space would work it again.
    const onMouseUp = (event: MouseEvent): void => {
      if (event.button === 0) release(POINTER);
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    };
    addEventListener("keydown", onKeyDown, { signal });
    // macOS reports no release of a key while Command is down.
    addEventListener(
      "keyup",
      (event) => release(...(event.key === "Meta" ? this.#held : [event.code])),
      { signal },
    );
    addEventListener("blur", () => release(...this.#held), { signal });
    addEventListener("mousemove", track, { signal });
    addEventListener("mouseup", onMouseUp, { signal });
    canvas.addEventListener("mousedown", onMouseDown, { signal });

    // Only Chromium tells the layout. Elsewhere a key's legend is learnt when it is pressed.
    (navigator as KeyboardLayouts).keyboard?.getLayoutMap().then(
      (layout) => {
        for (const [code, legend] of layout) this.#legends.set(code, legend);
      },
      () => undefined,
    );
  }

  isHeld(code: string): boolean {
    return this.#held.has(code);
  }

  /** What is printed on the key. */
  legend(code: string): string {
    const known = code.startsWith("Key") ? this.#legends.get(code) : undefined;
    return (known ?? code.replace(/^(Key|Digit)/, "")).toUpperCase();
  }

  /** Where the movement keys point, with z up the screen. */
  get heading(): { x: number; z: number } {
    const pull = (i: 0 | 1 | 2 | 3): number =>
      Number(this.isHeld(MOVE_KEYS[i]) || this.isHeld(ARROW_KEYS[i]));
    return { x: pull(3) - pull(1), z: pull(0) - pull(2) };
  }
}
