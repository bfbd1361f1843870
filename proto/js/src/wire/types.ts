// The generated tables, in the shapes that a game handles.
import type { Commands, Events, Messages, Rows, RuleTables } from "./tables.js";

export type EventType = keyof Events;

/** `GameEvent<"hit">` is one type of event. Plain `GameEvent` is any, narrowed by its `type`. */
export type GameEvent<Type extends EventType = EventType> = {
  [T in Type]: { readonly type: T; readonly tick: number; readonly entity: number } & Events[T];
}[Type];

export type Row<Type extends keyof Rows = keyof Rows> = {
  [T in Type]: { readonly type: T; readonly entity: number } & Rows[T];
}[Type];

/** A director's `entity` says whom the command is for. */
export type Command = {
  [Op in keyof Commands]: { op: Op; entity?: number } & Commands[Op];
}[keyof Commands];

export type Rules = RuleTables["rules"];
/** A part of the rules, such as `Rule<"form">` or `Rule<"box">`. */
export type Rule<Name extends keyof RuleTables> = RuleTables[Name];

export type Welcome = Messages["welcome"];
export type MatchResult = Messages["result"];
export type Phase = Events["phase"]["phase"];
export type SwitchResult = Events["switch_result"]["result"];
