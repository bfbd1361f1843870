// A game's callbacks, kept apart from the stream: what one throws cannot lose another's event.
import type { Unsubscribe } from "./client.js";

export class Listeners<Value> {
  #listeners: readonly { call: (value: Value) => void }[] = [];

  add(call: (value: Value) => void): Unsubscribe {
    const added = { call };
    this.#listeners = [...this.#listeners, added];
    return () => {
      this.#listeners = this.#listeners.filter((listener) => listener !== added);
    };
  }

  tell(value: Value): void {
    for (const { call } of this.#listeners) {
      try {
        call(value);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
