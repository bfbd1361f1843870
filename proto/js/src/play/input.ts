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

interface Sender {
  readonly commandTick: number;
  send(command: Command): number;
}

export class Input {
  readonly #sender: Sender;
  readonly #heldKeys = new Set<string>();
  #wanted: Steering = { speed_percent: 0 };
  #sent: Steering | undefined = this.#wanted;
  #lastMove: { seq: number; tick: number } | undefined;

  constructor(sender: Sender) {
    this.#sender = sender;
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
    this.sendChange();
  }

  /** For when the server has stopped the entity of its own accord. */
  steerAgain(): void {
    if (this.#wanted.speed_percent > 0) this.#sent = undefined;
    this.sendChange();
  }

  /** For a command that the server has dropped. */
  withdraw(seq: number): void {
    if (seq === this.#lastMove?.seq) this.#sent = undefined;
  }

  /** Only a tick's last direction matters, so a second change waits for the next tick. */
  sendChange(): void {
    const wanted = this.#wanted;
    if (wanted.dir === this.#sent?.dir && wanted.speed_percent === this.#sent?.speed_percent)
      return;
    if (this.#sender.commandTick === this.#lastMove?.tick) return;
    const seq = this.#sender.send({ op: "move", ...wanted });
    if (seq === 0) return;
    this.#sent = wanted;
    this.#lastMove = { seq, tick: this.#sender.commandTick };
  }
}
