// Why a client has closed.
import type { Newer, ServerErrorCode } from "./wire/tables.js";

/** The server's codes, and the SDK's own. A newer server may give others. */
export type ErrorCode =
  ServerErrorCode | "connect_failed" | "disconnected" | "bad_stream" | "ended" | "left" | Newer;

export class FormshiftError extends Error {
  override readonly name = "FormshiftError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, explanation: string) {
    super(`${code}: ${explanation}`);
    this.code = code;
  }
}

/** @internal */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
