import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import proxyaddr from "proxy-addr";
import { UsageFailure } from "../base/failure.ts";
import { quote } from "../base/text.ts";

/** Whether an IP address is one of the host's own proxies. */
export type ProxyTrust = (ip: string) => boolean;

/** An address as it is counted and banned. One subscriber has a whole IPv6 /64, so that is one address. */
export function addressOf(ip: string | undefined): string {
  // ipaddr.js rejects zones that are named after interfaces such as "br-lan".
  const [bare = ""] = (ip ?? "").split("%");
  if (!ipaddr.isValid(bare)) return "unknown";
  const address = ipaddr.process(bare);
  if (address.kind() === "ipv4" || address.range() === "loopback") return address.toString();
  // Stored bans are compared as text, so all four groups are written even when they are zero.
  return `${address.toNormalizedString().split(":", 4).join(":")}::/64`;
}

function parseProxy(entry: string): ProxyTrust {
  const [ip = "", bits] = entry.split("/");
  const invalid = new UsageFailure(`${quote(entry)} is not a proxy's address or subnet.`);
  // proxy-addr would take a lone number, such as a port, for an address.
  if (!isIP(ip)) throw invalid;
  // proxy-addr also refuses /0, so that is passed as two /1 subnets.
  const halves = isIP(ip) === 4 ? ["0.0.0.0/1", "128.0.0.0/1"] : ["::/1", "8000::/1"];
  try {
    const trust = proxyaddr.compile(bits === "0" ? halves : entry);
    return (candidate) => trust(candidate, 0);
  } catch {
    throw invalid;
  }
}

/** Reads addresses and subnets, separated by commas. */
export function parseProxies(list: string): ProxyTrust {
  const entries = list.split(",").map((entry) => entry.trim());
  const proxies = entries.filter(Boolean).map(parseProxy);
  return (ip) => proxies.some((matches) => matches(ip));
}
