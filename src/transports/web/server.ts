import { createHash, randomBytes } from "node:crypto";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { readAsset } from "../../base/assets.ts";
import type { Reply } from "../../base/reply.ts";
import { addressOf, type Gateway } from "../gateway.ts";
import { isProxy, readRequest, type WebRequest, type WebSettings } from "./request.ts";
import { Sockets } from "./sockets.ts";

export interface Site extends WebSettings {
  /** The paths, besides the root, at which the terminal page is served. */
  readonly games: readonly string[];
  /** How many HTTP connections one address may hold; 0 for any number. */
  readonly socketsPerAddress: number;
  /** Any other path. It never rejects. */
  route(request: WebRequest, signal: AbortSignal): Promise<Reply>;
}

const ASSET_TYPES = {
  "app.js": "text/javascript",
  "projector.js": "text/javascript",
  "app.css": "text/css",
  "icon.svg": "image/svg+xml",
};

/** xterm.js adds style elements of its own, which the nonce lets through. */
function securityHeaders(nonce: string): Record<string, string> {
  const sources = `default-src 'none'; script-src 'self'; style-src 'self' 'nonce-${nonce}'; img-src 'self'; connect-src 'self'`;
  return {
    "content-security-policy": `${sources}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
  };
}

function capSockets(server: Server, site: Site): void {
  const counts = new Map<string, number>();
  server.on("connection", (socket) => {
    if (site.socketsPerAddress === 0 || isProxy(socket.remoteAddress, site)) return;
    const address = addressOf(socket.remoteAddress);
    const count = (counts.get(address) ?? 0) + 1;
    counts.set(address, count);
    socket.once("close", () => {
      const left = (counts.get(address) ?? 1) - 1;
      if (left > 0) counts.set(address, left);
      else counts.delete(address);
    });
    if (count <= site.socketsPerAddress) return;
    socket.write(
      "HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\n\r\nToo many connections from your address.\n",
    );
    socket.destroySoon();
  });
}

export function createWebServer(site: Site, gateway: Gateway): Server {
  const page = readAsset("web/index.html").toString();
  const assets = new Map(
    Object.entries(ASSET_TYPES).map(([name, type]) => {
      const plain = readAsset(`web/${name}`);
      return [
        name,
        { type, plain, zipped: gzipSync(plain), tag: `W/"${createHash("sha1").update(plain).digest("hex")}"` },
      ];
    }),
  );

  const replyTo = async (message: IncomingMessage, nonce: string, signal: AbortSignal): Promise<Reply> => {
    if (message.method !== "GET" && message.method !== "HEAD")
      return { status: 405, body: "Only GET is served here.\n" };
    const request = readRequest(message, site);
    if (request.path === "" || site.games.includes(request.path)) {
      const body = page.replace("{{nonce}}", nonce).replace("{{game}}", request.path);
      return { type: "text/html", body, headers: { "set-cookie": request.cookie() } };
    }
    const asset = assets.get(request.path);
    if (!asset) return site.route(request, signal);
    const headers = { etag: asset.tag, "cache-control": "no-cache", vary: "accept-encoding" };
    if (message.headers["if-none-match"] === asset.tag) return { status: 304, body: "", headers };
    if (!/\bgzip\b/.test(String(message.headers["accept-encoding"])))
      return { type: asset.type, body: asset.plain, headers };
    return { type: asset.type, body: asset.zipped, headers: { ...headers, "content-encoding": "gzip" } };
  };

  const respond = async (message: IncomingMessage, response: ServerResponse): Promise<void> => {
    const nonce = randomBytes(16).toString("base64");
    const closed = new AbortController();
    response.on("close", () => closed.abort());
    const { status = 200, type = "text/plain", headers, body } = await replyTo(message, nonce, closed.signal);
    const contentType = type.startsWith("text/") ? `${type}; charset=utf-8` : type;
    response.writeHead(status, { ...securityHeaders(nonce), "content-type": contentType, ...headers });
    if (typeof body === "string" || body instanceof Uint8Array) response.end(body);
    else if (message.method === "HEAD") response.end();
    else await pipeline(Readable.from(body, { highWaterMark: 1 }), response);
  };

  const limits = { headersTimeout: 15_000, requestTimeout: 15_000, connectionsCheckingInterval: 5000 };
  const server = createServer(
    limits,
    (message, response) => void respond(message, response).catch(() => response.destroy()),
  );
  server.timeout = 60_000;
  const sockets = new Sockets(gateway);
  server.on("upgrade", (message, stream, head) => {
    const request = readRequest(message, site);
    stream.on("error", (error) => gateway.dropped(request.address, error));
    if (request.path === "play" && request.sameOrigin) return sockets.upgrade(message, stream, head, request);
    const cause = request.sameOrigin
      ? "No WebSocket is served at this path."
      : "The page is from another origin; behind a proxy, set --public-url.";
    gateway.dropped(request.address, cause);
    stream.end(`HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n${cause}\n`, () => stream.destroy());
  });
  capSockets(server, site);
  return server;
}
