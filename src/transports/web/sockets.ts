import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { formatRoute, parseRoute } from "../../base/route.ts";
import { type Gateway, TRY_AGAIN } from "../gateway.ts";
import { LIMITS } from "../limits.ts";
import { throttle } from "../throttle.ts";
import type { Client } from "./request.ts";
import { dismiss, Tab } from "./tab.ts";

interface PlayRequest extends Client {
  readonly query: URLSearchParams;
}

/** Pings keep a proxy from closing an idle connection, and missing pongs show a dead connection. */
function keepAlive(socket: WebSocket): void {
  let missed = 0;
  const timer = setInterval(
    () => (++missed > LIMITS.missedKeepalives ? socket.terminate() : socket.ping()),
    LIMITS.keepaliveTime,
  );
  socket.on("pong", () => {
    missed = 0;
  });
  socket.on("close", () => clearInterval(timer));
}

/** Starts a visit for each WebSocket, or reattaches it to the tab that it had before. */
export class Sockets {
  // Compression would cost a quarter of a megabyte for each connection.
  readonly #server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    perMessageDeflate: false,
    maxPayload: LIMITS.receiveBurst,
  });
  readonly #tabs = new Map<string, Tab>();

  constructor(readonly gateway: Gateway) {}

  upgrade(message: IncomingMessage, stream: Duplex, head: Buffer, request: PlayRequest): void {
    this.#server.handleUpgrade(message, stream, head, (socket) => {
      socket.on("error", (error) => this.gateway.dropped(request.address, error));
      throttle(stream);
      keepAlive(socket);
      void this.#serve(socket, stream, request);
    });
  }

  async #serve(socket: WebSocket, stream: Duplex, { query, address, identity }: PlayRequest): Promise<void> {
    const text = (name: string): string | undefined => query.get(name)?.slice(0, 200) || undefined;
    const integer = (name: string): number => Math.trunc(Number(query.get(name))) || 0;
    const game = text("game");
    const tabId = text("tab");
    const width = integer("width");
    const height = integer("height");
    const route = parseRoute(
      `${game ?? ""}?${new URLSearchParams([...query.keys()].map((name) => [name, text(name) ?? ""]))}`,
    );
    const key = tabId && JSON.stringify([identity?.value, tabId]);
    const known = key ? this.#tabs.get(key) : undefined;
    // A reconnecting page resumes whatever its address. A freshly loaded one resumes only at the same address,
    // and not if it brings a personal code, which may be the next person's.
    if (known && (query.has("resume") || (known.address === formatRoute(route) && !query.has("as"))))
      return known.attach(socket, stream, width, height);
    known?.terminal.events.emit("hangup");
    const admission = this.gateway.admit(address);
    if ("refusal" in admission) return dismiss(socket, admission.refusal);
    const tab = new Tab(formatRoute(route));
    tab.terminal.timeZone = text("zone");
    if (key) this.#tabs.set(key, tab);
    else socket.on("close", () => tab.terminal.events.emit("hangup"));
    tab.attach(socket, stream, width, height);
    const status = await this.gateway.serveVisit({
      transport: "web",
      terminal: tab.terminal,
      address,
      identity,
      route,
      joinCode: text("code"),
      personalCode: text("as"),
    });
    if (key && this.#tabs.get(key) === tab) this.#tabs.delete(key);
    admission.release();
    tab.close(status === TRY_AGAIN ? undefined : status === 0 ? "Thanks for playing!" : "The session has ended.");
  }
}
