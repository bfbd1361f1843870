// What carries whole frames to a server and back. A game may bring its own, or wrap the SDK's.

/** Any member that a later version adds will be optional. */
export interface Transport {
  /** Called only between `opened` and `closed`. */
  send(frame: Uint8Array): void;
  /** Should let what has been sent go out first. The client ignores the listener from here on. */
  close(): void;
}

/** None of these may be called before the dial has returned. */
export interface TransportListener {
  opened(): void;
  /** The client keeps the bytes, so they must not be reused. */
  received(frame: Uint8Array): void;
  closed(reason: string): void;
}

/** Starts a connection. It is called again for each attempt to resume. */
export type Dial = (url: string, listener: TransportListener) => Transport;
