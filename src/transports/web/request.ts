import { createHash, randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP, type Socket } from "node:net";
import { parse, serialize } from "hono/utils/cookie";
import proxyaddr from "proxy-addr";
import type { PageVariables } from "../../base/web.ts";
import { addressOf, type ProxyTrust } from "../address.ts";
import type { Peer } from "../listener.ts";

const COOKIE = "ttycade";
const COOKIE_SECONDS = 400 * 24 * 60 * 60;
/** 32 random bytes in base64url. */
const TOKEN = /^[\w-]{43}$/;

export interface WebSettings {
  /** X-Forwarded headers are trusted only from these addresses. */
  readonly isProxy: ProxyTrust;
  readonly publicUrl?: URL;
  /** The peer that the listener found when it accepted the socket. */
  readonly peerOf: (socket: Socket) => Peer;
}

/** Who made a request, once proxies are accounted for. */
export type Client = Pick<PageVariables, "address" | "identity">;

/** The path below the public URL. A proxy may have removed the sub-path already, or not. */
export function localPath(path: string, { publicUrl }: WebSettings): string {
  const base = publicUrl?.pathname ?? "/";
  return path.startsWith(base) ? path.slice(base.length - 1) : path;
}

function forwarded(
  message: IncomingMessage,
  name: "proto" | "host",
  { isProxy, peerOf }: WebSettings,
): string | undefined {
  if (!isProxy(peerOf(message.socket).ip)) return undefined;
  return message.headers[`x-forwarded-${name}`]?.toString().split(",")[0]?.trim();
}

function tokenOf({ headers }: IncomingMessage): string | undefined {
  const token = parse(headers.cookie ?? "", COOKIE)[COOKIE];
  return token && TOKEN.test(token) ? token : undefined;
}

/** Some proxies write a port after each address, and brackets around an IPv6 address. */
function withoutPort(hop: string): string {
  return hop.trim().replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
}

export function clientOf(message: IncomingMessage, { isProxy, peerOf }: WebSettings): Client {
  const peer = peerOf(message.socket);
  const hops = message.headers["x-forwarded-for"]?.toString().split(",").map(withoutPort).join();
  // proxy-addr reads only these two fields, and must start from the address that the accept step found.
  const request = { headers: { "x-forwarded-for": hops }, socket: { remoteAddress: peer.ip } };
  const ip = proxyaddr(request as unknown as IncomingMessage, isProxy);
  const token = tokenOf(message);
  return {
    // If every hop is a proxy, the first entry is only the client's own claim.
    address: isIP(ip) && !isProxy(ip) ? addressOf(ip) : peer.address,
    // Only the hash is stored, so a copy of the database signs nobody in.
    identity: token ? { kind: "cookie", value: createHash("sha256").update(token).digest("base64url") } : undefined,
  };
}

/** Browsers always send the origin of a WebSocket. Other clients may omit it, since they hold nobody else's cookie. */
export function isSameOrigin(message: IncomingMessage, settings: WebSettings): boolean {
  const { origin, host } = message.headers;
  const hosts = [host, settings.publicUrl?.host, forwarded(message, "host", settings)];
  return origin === undefined || (URL.canParse(origin) && hosts.includes(new URL(origin).host));
}

/** A Set-Cookie value that gives this browser an identity, or renews the one it has. */
export function identityCookie(message: IncomingMessage, settings: WebSettings): string {
  // hono's `setCookie` adds "Path=/". Without a Path, the cookie belongs to the page's folder, which suits any sub-path.
  return serialize(COOKIE, tokenOf(message) ?? randomBytes(32).toString("base64url"), {
    maxAge: COOKIE_SECONDS,
    httpOnly: true,
    sameSite: "Lax",
    // A TCP balancer that ends TLS adds no header.
    secure: settings.publicUrl?.protocol === "https:" || forwarded(message, "proto", settings) === "https",
  });
}
