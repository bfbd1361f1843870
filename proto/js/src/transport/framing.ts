// Frames on a byte stream: each has its length in front, as 4 big-endian bytes.
import { FRAME_BYTES_MAX, joinBytes } from "../wire/bytes.js";

const PREFIX_BYTES = 4;

export function withLength(frame: Uint8Array): Uint8Array {
  const framed = joinBytes([new Uint8Array(PREFIX_BYTES), frame]);
  new DataView(framed.buffer).setUint32(0, frame.length);
  return framed;
}

export class Splitter {
  #unread: Uint8Array = new Uint8Array();

  /** Yields each frame that the bytes complete. Throws at a length above the limit. */
  *split(bytes: Uint8Array): Generator<Uint8Array> {
    this.#unread = joinBytes([this.#unread, bytes]);
    while (this.#unread.length >= PREFIX_BYTES) {
      const length = new DataView(this.#unread.buffer, this.#unread.byteOffset).getUint32(0);
      if (length > FRAME_BYTES_MAX)
        throw new Error(`a frame has ${length} bytes, so this is not a formshift server's stream`);
      if (this.#unread.length < PREFIX_BYTES + length) return;
      const frame = this.#unread.subarray(PREFIX_BYTES, PREFIX_BYTES + length);
      this.#unread = this.#unread.subarray(PREFIX_BYTES + length);
      yield frame;
    }
  }
}
