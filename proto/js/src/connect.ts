// Gives the core a transport, a clock and a timer.
import type { Client } from "./client.js";
import { Core } from "./core.js";
import type { ConnectOptions } from "./options.js";
import { builtInPredictor, Predictor } from "./play/predictor.js";
import type { Dial } from "./transport/transport.js";
import { webSocketDial } from "./transport/websocket.js";

const POLL_INTERVAL_MS = 25;

async function predictorFor({
  predict = true,
  predictorWasm,
  role = "player",
}: ConnectOptions): Promise<Predictor | undefined> {
  if (!predict || role !== "player") return undefined;
  const wasm = predictorWasm ?? builtInPredictor();
  return wasm && Predictor.load(wasm);
}

export async function connectWith(platformDial: Dial, options: ConnectOptions): Promise<Client> {
  const dial =
    options.dial ?? (options.WebSocket ? webSocketDial(options.WebSocket) : platformDial);
  const core = new Core(
    { ...options },
    { dial, nowMs: () => performance.now() },
    await predictorFor(options),
  );
  const timer = setInterval(() => core.poll(), POLL_INTERVAL_MS);
  return new Promise((resolve, reject) => {
    core.onState((state) => {
      if (state === "closed") {
        clearInterval(timer);
        reject(core.error);
      } else if (state === "joined") {
        resolve(core);
        // Events wait for the next poll, and in a hidden tab the interval may be a minute.
        setTimeout(() => core.poll());
      }
    });
    core.poll();
  });
}
