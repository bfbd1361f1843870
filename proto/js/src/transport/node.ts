// The transports in Node: tcp://, tls://, and WebSocket through the `ws` package.
import net from "node:net";
import tls from "node:tls";
import NodeWebSocket from "ws";
import { messageOf } from "../errors.js";
import { FRAME_BYTES_MAX } from "../wire/bytes.js";
import { Splitter, withLength } from "./framing.js";
import type { Dial, Transport, TransportListener } from "./transport.js";
import { webSocketDial } from "./websocket.js";

const DEFAULT_PORT = 7777;
/** How long a closed socket may take to flush, and so keep the process alive. */
const LINGER_MS = 2000;

class BoundedWebSocket extends NodeWebSocket {
  constructor(url: string) {
    super(url, { maxPayload: FRAME_BYTES_MAX, perMessageDeflate: false });
  }

  override close(code?: number, reason?: string | Buffer): void {
    super.close(code, reason);
    setTimeout(() => this.terminate(), LINGER_MS).unref();
  }
}

function dialStream(url: URL, listener: TransportListener): Transport {
  const host = url.hostname.replace(/^\[(.*)\]$/, "$1");
  const port = url.port ? Number(url.port) : DEFAULT_PORT;
  const opened = (): void => listener.opened();
  const socket =
    url.protocol === "tls:"
      ? tls.connect({ host, port, servername: net.isIP(host) ? "" : host }, opened)
      : net.connect({ host, port }, opened);
  const splitter = new Splitter();
  let reason = "the server closed the connection";
  socket.setNoDelay(true);
  socket.on("data", (bytes: Uint8Array) => {
    try {
      for (const frame of splitter.split(bytes)) listener.received(frame);
    } catch (error) {
      socket.destroy(new Error(messageOf(error)));
    }
  });
  // A failure on each of several addresses has a code, but no message.
  socket.on(
    "error",
    (error: NodeJS.ErrnoException) => (reason = error.message || String(error.code)),
  );
  socket.on("close", () => listener.closed(reason));
  return {
    send: (frame) => void socket.write(withLength(frame)),
    close() {
      if (socket.connecting) socket.destroy();
      else socket.end();
      setTimeout(() => socket.destroy(), LINGER_MS).unref();
    },
  };
}

export const dial: Dial = (url, listener) => {
  if (/^(tcp|tls):\/\//i.test(url)) return dialStream(new URL(url), listener);
  if (/^wss?:\/\//i.test(url)) return webSocketDial(BoundedWebSocket)(url, listener);
  throw new Error("the URL must start with ws://, wss://, tcp:// or tls://");
};
