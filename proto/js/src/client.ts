// The client as a game sees it.
import type { FormshiftError } from "./errors.js";
import type { Gfx, Hud, Pose, Room } from "./room/types.js";
import type {
  Command,
  EventType,
  GameEvent,
  MatchResult,
  Row,
  SwitchResult,
  Welcome,
} from "./wire/types.js";

/** There will be no other states. */
export type ClientState = "joining" | "joined" | "resuming" | "closed";
export type Viewpoint = { entity: number } | { x: number; z: number };
export type Unsubscribe = () => void;

/** Only `connect` makes one. Later versions add members, so do not implement it. */
export interface Client {
  readonly state: ClientState;
  /** Why it is closed. */
  readonly error: FormshiftError | undefined;
  /** Set if a director has ended the match. */
  readonly result: MatchResult | undefined;
  /** Set once the server has said that it is stopping: the most that the match has left. */
  readonly drainSeconds: number | undefined;
  /** The latest. Its `entity` is the own entity's id, or 0. */
  readonly welcome: Welcome;
  /** A snapshot replaces it, so read it anew each frame. */
  readonly room: Room;

  /** The tick that a command sent now is meant for. */
  readonly commandTick: number;
  /** In ticks, with a fraction: when others are drawn. */
  readonly viewTime: number;
  readonly roundTripMs: number;
  /** How often the server has contradicted the predictor. */
  readonly corrections: number;

  /** Events come once each and in order, after `room` has taken their whole tick. */
  on<Type extends EventType>(type: Type, listener: (event: GameEvent<Type>) => void): Unsubscribe;
  onEvent(listener: (event: GameEvent) => void): Unsubscribe;
  onState(listener: (state: ClientState) => void): Unsubscribe;
  /** The server is stopping. The listener gets `drainSeconds`. */
  onDraining(listener: (seconds: number) => void): Unsubscribe;
  /** A fresh snapshot has replaced `room`, and the events that were missed will not come. */
  onSnapshot(listener: (rows: readonly Row[]) => void): Unsubscribe;
  /** In a zone: what a tick has brought into view. `room` has it, and the tick's events follow. */
  onRows(listener: (rows: readonly Row[]) => void): Unsubscribe;

  /** Gives the command's `seq`; or 0 if it was not taken, as the client is closed or too many wait. */
  send(command: Command): number;
  switch(form: string): number;
  attack(facing?: number): number;
  cast(skill: string, aim?: { target: number } | { x: number; z: number }): number;
  /** Call it each frame with a direction, or null to stand still. It sends changes, one a tick at most. */
  steer(dir: number | null, speedPercent?: number): void;
  /** Call it each frame with a key's state. It is true once for each press. */
  pressed(key: string, isDown: boolean): boolean;
  /** For a spectator in a zone: hear of what is near this. It holds when the client joins again. */
  watch(viewpoint: Viewpoint): void;

  /** Undefined for a client with no entity. */
  hud(): Hud | undefined;
  /** What a switch sent now would get. */
  checkSwitch(form: string): SwitchResult | "dead";
  /** Whether that is `success`. */
  canSwitch(form: string): boolean;
  /** Where to draw an entity now: the own one as predicted, and others at the view clock. */
  pose(entity: number): Pose | undefined;
  gfxPose(gfx: Gfx): Pose;

  /** Removes the entity, and closes the client. */
  leave(): void;
}
