import { createHash, randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { BlockList, isIP } from "node:net";
import { UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { addressOf, type Visit } from "../gateway.ts";

const COOKIE = "ttycade";
const COOKIE_SECONDS = 400 * 24 * 60 * 60;

export interface WebSettings {
  /** The proxies whose forwarding headers count. */
  readonly proxies: BlockList;
  readonly publicUrl?: URL;
}

/** What a request says, once proxies and a sub-path are accounted for. */
export interface WebRequest {
  /** Without its leading slash. */
  readonly path: string;
  readonly query: URLSearchParams;
  readonly address: string;
  readonly identity: Visit["identity"];
  /** False if another site's page made it. */
  readonly sameOrigin: boolean;
  /** A Set-Cookie value that gives this browser an identity, or renews the one it has. */
  cookie(): string;
}

/** Addresses and subnets, separated by commas. */
export function parseProxies(list: string): BlockList {
  const proxies = new BlockList();
  for (const entry of list
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean)) {
    const [, address = "", bits] = /^([^/]*)(?:\/(\d+))?$/.exec(entry) ?? [];
    const most = isIP(address) === 6 ? 128 : 32;
    if (!isIP(address) || Number(bits) > most)
      throw new UsageFailure(`${quote(entry)} is not a proxy's address or subnet.`);
    proxies.addSubnet(address, Number(bits ?? most), most === 128 ? "ipv6" : "ipv4");
  }
  return proxies;
}

export function isProxy(address: string | undefined, { proxies }: WebSettings): boolean {
  return !!address && isIP(address) > 0 && proxies.check(address, isIP(address) === 6 ? "ipv6" : "ipv4");
}

export function readRequest(request: IncomingMessage, settings: WebSettings): WebRequest {
  const { headers, socket } = request;
  const proxied = isProxy(socket.remoteAddress, settings);
  const forwarded = (name: string): string[] =>
    proxied
      ? String(headers[name] ?? "")
          .split(",")
          .map((item) => item.trim())
      : [];
  // A client can put anything at the start of the list. Only what our own proxies appended is true.
  const client = forwarded("x-forwarded-for").findLast((hop) => !isProxy(hop, settings));

  const [fullPath = "", ...query] = (request.url ?? "").split("?");
  const base = settings.publicUrl?.pathname ?? "/";
  const token = new RegExp(`(?:^|;) *${COOKIE}=([\\w-]{43})(?:;|$)`).exec(headers.cookie ?? "")?.[1];
  const secure = forwarded("x-forwarded-proto")[0] === "https";
  const hosts = [headers.host, settings.publicUrl?.host, forwarded("x-forwarded-host")[0]];
  const { origin } = headers;
  return {
    path: fullPath.slice(fullPath.startsWith(base) ? base.length : 1),
    query: new URLSearchParams(query.join("?")),
    address: addressOf(client && isIP(client) ? client : socket.remoteAddress),
    // Only the hash is stored, so a copy of the database signs nobody in.
    identity: token ? { kind: "cookie", value: createHash("sha256").update(token).digest("base64url") } : undefined,
    // Browsers always name the origin of a WebSocket. Other programs have no cookie of someone else's to misuse.
    sameOrigin: origin === undefined || (URL.canParse(origin) && hosts.includes(new URL(origin).host)),
    // Without a Path, a browser keeps it for the folder that it sees the page in, which suits any sub-path.
    cookie: () =>
      `${COOKIE}=${token ?? randomBytes(32).toString("base64url")}; Max-Age=${COOKIE_SECONDS}; HttpOnly; SameSite=Lax${secure ? "; Secure" : ""}`,
  };
}
