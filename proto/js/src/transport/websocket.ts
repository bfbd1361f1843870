// The transport for ws:// and wss://.
import type { Dial } from "./transport.js";

/** The part of the standard WebSocket that is used. */
interface Socket {
  binaryType: string;
  send(data: Uint8Array<ArrayBuffer>): void;
  close(): void;
  addEventListener(
    type: "open" | "message" | "error" | "close",
    listener: (event: object) => void,
  ): void;
}

export type WebSocketClass = new (url: string) => Socket;

/** @internal Dials with that class, or else with the global WebSocket. */
export function webSocketDial(WebSocket?: WebSocketClass): Dial {
  return (url, listener) => {
    if (!/^wss?:\/\//i.test(url)) throw new Error("the URL must start with ws:// or wss://");
    const Class = WebSocket ?? (globalThis as { WebSocket?: WebSocketClass }).WebSocket;
    if (!Class) throw new Error("there is no global WebSocket: pass one as the option `WebSocket`");
    const socket = new Class(url);
    let failure = "";
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => listener.opened());
    socket.addEventListener("message", ({ data }: { data?: unknown }) => {
      if (data instanceof ArrayBuffer) listener.received(new Uint8Array(data));
    });
    socket.addEventListener(
      "error",
      ({ message }: { message?: string }) => (failure = message ?? ""),
    );
    socket.addEventListener("close", ({ code, reason }: { code?: number; reason?: string }) =>
      listener.closed(failure || reason || `the WebSocket closed with code ${code}`),
    );
    return {
      send: (frame) => socket.send(frame as Uint8Array<ArrayBuffer>),
      close: () => socket.close(),
    };
  };
}
