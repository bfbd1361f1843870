// A proxy on loopback that serves a server under a sub-path, and whose links can be cut.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";

const PREFIX = "/games/arena";

export async function relay(t, port) {
  const sockets = new Set();
  let isDown = false;
  const hold = (socket) => {
    sockets.add(socket);
    socket.on("error", () => socket.destroy()).on("close", () => sockets.delete(socket));
    return socket;
  };
  // It passes on the bytes as they came, but for the path.
  const forward = (request, socket) => {
    if (!request.url.startsWith(`${PREFIX}/`)) return socket.end("HTTP/1.1 404 Not Found\r\n\r\n");
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const server = hold(net.connect(port, "127.0.0.1"));
    server.write(`GET ${request.url.slice(PREFIX.length)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    server.pipe(socket);
    return server;
  };
  const proxy = http.createServer((request) => forward(request, request.socket));
  proxy.on("upgrade", (request, socket) => socket.pipe(forward(request, socket)));
  proxy.on("connection", (socket) => (isDown ? socket.destroy() : hold(socket)));
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  const cut = () => {
    isDown = true;
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => {
    cut();
    proxy.close();
  });
  const url = `http://127.0.0.1:${proxy.address().port}${PREFIX}/`;
  return { url, cut, mend: () => (isDown = false) };
}
