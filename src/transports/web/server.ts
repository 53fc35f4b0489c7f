import { createServer, IncomingMessage } from "node:http";
import type { Server, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { getRequestListener } from "@hono/node-server";
import type { Gateway } from "../gateway.ts";
import { type Acceptor, createListener, type Peer } from "../listener.ts";
import { createApp, type Site } from "./app.ts";
import { clientOf, isSameOrigin, localPath } from "./request.ts";
import { Sockets } from "./sockets.ts";

interface WebServerOptions extends Omit<Site, "peerOf"> {
  /** How many HTTP connections one address may hold; 0 for any number. */
  readonly socketsPerAddress: number;
}

const TIMEOUTS = { headersTimeout: 15_000, requestTimeout: 15_000, connectionsCheckingInterval: 5000 };
const IDLE_TIME = 60_000;

/**
 * Node hands every request with an Upgrade header to the "upgrade" listener, and Node 20 has no option to choose. It
 * goes by this property, so an offer of another protocol, such as curl's h2c, stays an ordinary request.
 */
class WebMessage extends IncomingMessage {
  get upgrade(): boolean {
    return this.method === "CONNECT" || this.headers.upgrade?.toLowerCase() === "websocket";
  }

  set upgrade(_offered: boolean) {}
}

function refuse(stream: Duplex, status: string, reason: string): void {
  stream.resume().end(`HTTP/1.1 ${status}\r\nconnection: close\r\n\r\n${reason}\n`, () => stream.destroy());
}

/** A proxy carries many clients, so its sockets are not counted. */
function limitSockets({ socketsPerAddress, isProxy }: WebServerOptions): Acceptor["admit"] {
  const counts = new Map<string, number>();
  return ({ ip, address }) => {
    if (socketsPerAddress === 0 || isProxy(ip)) return { release: () => {} };
    const count = counts.get(address) ?? 0;
    if (count >= socketsPerAddress) return { refusal: "Too many connections from your address." };
    counts.set(address, count + 1);
    return {
      release() {
        const left = (counts.get(address) ?? 1) - 1;
        if (left > 0) counts.set(address, left);
        else counts.delete(address);
      },
    };
  };
}

export function createWebServer(options: WebServerOptions, gateway: Gateway): Server {
  const peers = new WeakMap<Socket, Peer>();
  const peerOf = (socket: Socket): Peer => {
    const peer = peers.get(socket);
    if (!peer) throw new Error("The socket was not accepted by this server.");
    return peer;
  };
  const site = { ...options, peerOf };
  // The host name stands in when a request has none, as with a load balancer's HTTP/1.0 health check.
  const respond = getRequestListener(createApp(site, gateway).fetch, {
    hostname: "localhost",
    overrideGlobalObjects: false,
  });
  const http = createServer({ ...TIMEOUTS, IncomingMessage: WebMessage }, respond);
  http.timeout = IDLE_TIME;

  const sockets = new Sockets(gateway);
  http.on("upgrade", (message, stream, head) => {
    const client = clientOf(message, site);
    const [path = "", ...search] = (message.url ?? "").split("?");
    const sameOrigin = isSameOrigin(message, site);
    if (sameOrigin && localPath(path, site) === "/play")
      return sockets.upgrade(message, stream, head, { ...client, query: new URLSearchParams(search.join("?")) });
    const cause = sameOrigin
      ? "No WebSocket is served at this path."
      : "The page is from another origin; behind a proxy, set --public-url.";
    gateway.dropped(client.address, cause);
    refuse(stream, "403 Forbidden", cause);
  });

  const acceptor: Acceptor = {
    admit: limitSockets(options),
    refuse: (socket, reason) => refuse(socket, "429 Too Many Requests", reason),
    serve(socket, peer) {
      peers.set(socket, peer);
      // As on an HTTP server's own sockets, a client may close its half and still get the response.
      socket.allowHalfOpen = true;
      http.emit("connection", socket);
    },
  };
  // Node starts to enforce the timeouts on "listening".
  return createListener(acceptor, gateway)
    .on("listening", () => http.emit("listening"))
    .on("close", () => http.close());
}
