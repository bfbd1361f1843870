// What a game gives to `connect`.
import type { Dial } from "./transport/transport.js";
import type { WebSocketClass } from "./transport/websocket.js";
import type { OmittableEvent } from "./wire/tables.js";

export interface ConnectOptions {
  /** ws:// or wss://, and in Node also tcp:// or tls://. */
  url: string;
  room: string;
  /** Shown to everyone: at most 64 bytes. */
  name?: string;
  /** The ticket's if left out, or else `player`. */
  role?: "player" | "spectator" | "director";
  ticket?: string;
  /** These three are for a room that this join makes. */
  pack?: string;
  map?: string;
  live?: boolean;
  /** An earlier client's `welcome.resume`, to take its entity over, as after a page has reloaded. */
  resume?: string;
  /** Presentation events that the game does not want. */
  omit?: readonly OmittableEvent[];
  /** False to play without prediction. */
  predict?: boolean;
  /** @internal In place of the package's. */
  predictorWasm?: Uint8Array;
  /** In place of the platform's. */
  WebSocket?: WebSocketClass;
  /** In place of the SDK's transports. */
  dial?: Dial;
}
