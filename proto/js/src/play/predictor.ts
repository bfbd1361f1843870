// Calls the wasm build of proto/predictor/predictor.h.

/** The build gives it, as base64. It is empty in a build without the predictor. */
declare const FORMSHIFT_PREDICTOR: string | undefined;

/** As fs_predicted_number. */
export const enum PredictedNumber {
  IsReady = 0,
  Corrections = 1,
  DrawnFromX = 5,
  DrawnFromZ = 6,
  DrawnToX = 7,
  DrawnToZ = 8,
  Facing = 9,
  Energy = 10,
  PhaseEndsTick = 11,
  SwitchReadyTick = 12,
  AttackReadyTick = 13,
}

/** As fs_predicted_text. */
export const enum PredictedText {
  Phase = 0,
  Form = 1,
  TargetForm = 2,
  BufferedForm = 3,
}

type Exports = Record<string, (...values: number[]) => number>;

let builtIn: Uint8Array | undefined;

export function builtInPredictor(): Uint8Array | undefined {
  if (typeof FORMSHIFT_PREDICTOR !== "string" || FORMSHIFT_PREDICTOR === "") return undefined;
  builtIn ??= Uint8Array.from(atob(FORMSHIFT_PREDICTOR), (character) => character.charCodeAt(0));
  return builtIn;
}

function trap(): never {
  throw new Error("the predictor has failed");
}

/** The C library wants these for stderr, which it writes to only on its way to an abort. */
const imports = { wasi_snapshot_preview1: { fd_write: trap, fd_seek: trap, fd_close: trap } };

const compiled = new WeakMap<Uint8Array, Promise<WebAssembly.Module>>();

/** Once a call has trapped, it is never ready again, and the client plays on without it. */
export class Predictor {
  readonly rulesVersion: number;
  readonly #exports: Exports;
  readonly #memory: WebAssembly.Memory;
  #handle: number;
  #pastCorrections = 0;
  #hasTrapped = false;

  /** Gives none if the bytes are no predictor, or wasm is not allowed here. */
  static async load(wasm: Uint8Array): Promise<Predictor | undefined> {
    try {
      const module = compiled.get(wasm) ?? WebAssembly.compile(wasm as Uint8Array<ArrayBuffer>);
      compiled.set(wasm, module);
      const predictor = new Predictor(await WebAssembly.instantiate(await module, imports));
      return predictor.#hasTrapped ? undefined : predictor;
    } catch {
      return undefined;
    }
  }

  private constructor({ exports }: WebAssembly.Instance) {
    this.#exports = exports as Exports;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#call("_initialize");
    this.rulesVersion = this.#call("fs_predictor_rules_version");
    this.#handle = this.#call("fs_predictor_create");
  }

  get isReady(): boolean {
    return this.number(PredictedNumber.IsReady) === 1;
  }

  get corrections(): number {
    return this.#pastCorrections + this.number(PredictedNumber.Corrections);
  }

  /** Forgets its rules, its state and every command. */
  startOver(): void {
    this.#pastCorrections = this.corrections;
    this.#call("fs_predictor_destroy", this.#handle);
    this.#handle = this.#call("fs_predictor_create");
  }

  loadRules(bytes: Uint8Array): void {
    this.#callWith(bytes, (at) =>
      this.#call("fs_predictor_load_rules", this.#handle, at, bytes.length),
    );
  }

  confirm(bytes: Uint8Array): void {
    this.#callWith(bytes, (at) =>
      this.#call("fs_predictor_confirm", this.#handle, at, bytes.length),
    );
  }

  advance(tick: number): void {
    this.#call("fs_predictor_advance", this.#handle, tick);
  }

  send(command: Uint8Array, target = { x: 0, z: 0, team: 0 }): void {
    this.#callWith(command, (at) =>
      this.#call(
        "fs_predictor_send",
        this.#handle,
        at,
        command.length,
        target.x,
        target.z,
        target.team,
      ),
    );
  }

  acknowledge(seq: number): void {
    this.#call("fs_predictor_acknowledge", this.#handle, seq);
  }

  withdraw(seq: number): void {
    this.#call("fs_predictor_withdraw", this.#handle, seq);
  }

  checkSwitch(form: string): string {
    const name = new TextEncoder().encode(`${form}\0`);
    return this.#textAt(
      this.#callWith(name, (at) => this.#call("fs_predictor_check_switch", this.#handle, at)),
    );
  }

  number(which: PredictedNumber): number {
    return this.#call("fs_predictor_number", this.#handle, which);
  }

  text(which: PredictedText): string {
    return this.#textAt(this.#call("fs_predictor_text", this.#handle, which));
  }

  #call(name: string, ...values: number[]): number {
    const exported = this.#exports[name];
    try {
      if (exported && !this.#hasTrapped) return exported(...values);
    } catch {
      // Its memory may be half changed, so nothing in it can be trusted any more.
    }
    this.#hasTrapped = true;
    return 0;
  }

  /** Lends the call a copy of the bytes in the module's own memory. */
  #callWith(bytes: Uint8Array, call: (address: number) => number): number {
    const address = this.#call("malloc", bytes.length + 1) >>> 0;
    if (address === 0) return 0;
    new Uint8Array(this.#memory.buffer).set(bytes, address);
    const result = call(address);
    this.#call("free", address);
    return result;
  }

  #textAt(address: number): string {
    if (address === 0) return "";
    const bytes = new Uint8Array(this.#memory.buffer, address >>> 0);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
