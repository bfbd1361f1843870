// Turns the state of a game's controls, given each frame, into changes.
import type { Command } from "../wire/types.js";

const FULL_TURN = 36000;

/** Any angle in hundredths of a degree, as one that the server takes. */
export function wholeAngle(angle: number): number {
  if (!Number.isFinite(angle))
    throw new RangeError(`an angle must be a finite number, not ${angle}`);
  return ((Math.round(angle) % FULL_TURN) + FULL_TURN) % FULL_TURN;
}

interface Steering {
  dir?: number;
  speed_percent: number;
}

export class Input {
  readonly #send: (command: Command) => boolean;
  readonly #heldKeys = new Set<string>();
  #wanted: Steering = { speed_percent: 0 };
  #sent: Steering | undefined = this.#wanted;

  constructor(send: (command: Command) => boolean) {
    this.#send = send;
  }

  pressed(key: string, isDown: boolean): boolean {
    const wasDown = this.#heldKeys.delete(key);
    if (isDown) this.#heldKeys.add(key);
    return isDown && !wasDown;
  }

  steer(dir: number | null, speedPercent: number): void {
    if (!(speedPercent >= 0 && speedPercent <= 100))
      throw new RangeError(`a speed must be 0 to 100 percent, not ${speedPercent}`);
    const speed_percent = Math.round(speedPercent);
    this.#wanted =
      dir === null || speed_percent === 0
        ? { speed_percent: 0 }
        : { dir: wholeAngle(dir), speed_percent };
    this.#sendChange();
  }

  /** For when the server has stopped the entity of its own accord. */
  steerAgain(): void {
    if (this.#wanted.speed_percent > 0) this.#sent = undefined;
    this.#sendChange();
  }

  #sendChange(): void {
    const wanted = this.#wanted;
    if (wanted.dir === this.#sent?.dir && wanted.speed_percent === this.#sent?.speed_percent)
      return;
    if (this.#send({ op: "move", ...wanted })) this.#sent = wanted;
  }
}
