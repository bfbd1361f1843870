// The package, as browsers and bundlers see it.
import type { Client } from "./client.js";
import { connectWith } from "./connect.js";
import type { ConnectOptions } from "./options.js";
import type { Dial } from "./transport/transport.js";
import { webSocketDial } from "./transport/websocket.js";

export type { Client, ClientState } from "./client.js";
export { FormshiftError, type ErrorCode } from "./errors.js";
export type { ConnectOptions } from "./options.js";
export type {
  Cast,
  Clip,
  Entity,
  Gfx,
  Hud,
  KnownSkill,
  Pose,
  Room,
  Status,
  StoredKey,
} from "./room/types.js";
export type { Dial, Transport, TransportListener } from "./transport/transport.js";
export type {
  Command,
  EventType,
  GameEvent,
  MatchResult,
  Phase,
  Row,
  Rule,
  Rules,
  SwitchResult,
  Welcome,
} from "./wire/types.js";

/** The SDK's own transports, for a game that wraps them. */
export const dial: Dial = webSocketDial();

/** Joins a room, and resolves once its snapshot is in. Rejects with a `FormshiftError`. */
export function connect(options: ConnectOptions): Promise<Client> {
  return connectWith(dial, options);
}
