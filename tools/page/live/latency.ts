// Wraps a transport so that it is slower, by half of the added round trip each way.
import type { Dial } from "formshift";

/** Runs steps late, but always in order, even as the delay changes. */
class DelayLine {
  readonly #delayMs: () => number;
  readonly #waiting: { dueMs: number; step: () => void }[] = [];

  constructor(delayMs: () => number) {
    this.#delayMs = delayMs;
  }

  add(step: () => void): void {
    this.#waiting.push({ dueMs: performance.now() + this.#delayMs(), step });
    if (this.#waiting.length === 1) this.#runDue();
  }

  flush(): void {
    for (const { step } of this.#waiting.splice(0)) step();
  }

  #runDue(): void {
    while (this.#waiting[0] && this.#waiting[0].dueMs <= performance.now())
      this.#waiting.shift()?.step();
    if (this.#waiting[0])
      setTimeout(() => this.#runDue(), Math.ceil(this.#waiting[0].dueMs - performance.now()));
  }
}

export function withLatency(dial: Dial, roundTripMs: () => number): Dial {
  return (url, listener) => {
    const inward = new DelayLine(() => roundTripMs() / 2);
    const outward = new DelayLine(() => roundTripMs() / 2);
    let isClosed = false;
    const transport = dial(url, {
      opened: () => listener.opened(),
      received: (frame) => inward.add(() => listener.received(frame)),
      closed: (reason) => {
        isClosed = true;
        inward.add(() => listener.closed(reason));
      },
    });
    return {
      send: (frame) =>
        outward.add(() => {
          if (!isClosed) transport.send(frame);
        }),
      close: () => {
        outward.flush();
        transport.close();
      },
    };
  };
}
