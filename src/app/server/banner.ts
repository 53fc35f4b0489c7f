import { networkInterfaces } from "node:os";
import { renderUnicodeCompact } from "uqr";
import type { Session } from "../../session/session.ts";

/** The address at which other machines can most likely reach a server that listens on `host`. */
export function reachableAddress(host: string): string {
  if (host !== "0.0.0.0" && host !== "::") return host;
  const candidates = Object.entries(networkInterfaces()).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family, internal }) => family === "IPv4" && !internal)
      .map(({ address }) => ({ name, address })),
  );
  const real = candidates.find(({ name }) => !/^(docker|br-|veth|virbr|vmnet|utun|tun)/.test(name));
  return (real ?? candidates[0])?.address ?? "127.0.0.1";
}

interface Banner {
  readonly loopbackOnly: boolean;
  readonly ssh: string | undefined;
  readonly url: string | undefined;
  readonly fingerprint: string;
  readonly joinCode: string | undefined;
  readonly screenKey: string;
  readonly metricsUrl: string | undefined;
}

/** Scanners need dark on light. The blocks stand for the light modules, so a terminal draws them white on black. */
function printQrCode(session: Session, text: string): void {
  const { terminal } = session.console;
  const [before, after] = terminal.interactive && terminal.depth > 0 ? ["\x1b[97;40m", "\x1b[0m"] : ["", ""];
  for (const line of renderUnicodeCompact(text, { border: 2 }).split("\n"))
    terminal.write(`  ${before}${line}${after}\n`);
}

export function printBanner(
  session: Session,
  { loopbackOnly, ssh, url, fingerprint, joinCode, screenKey, metricsUrl }: Banner,
): void {
  session.console.print("ttycade is open.\n");
  const entry = url && (joinCode === undefined ? url : `${url}?code=${encodeURIComponent(joinCode)}`);
  if (entry && !session.screens.forceAscii) printQrCode(session, entry);
  const rows = [
    ["Terminal", ssh],
    ["Browser", url],
    // The link always has the key, because the host can restrict the arcade without a restart.
    ["Big screen", url && `${url}screen?key=${screenKey}`],
    ["Join code", joinCode],
    ["Metrics", metricsUrl],
    ["Host key", ssh && fingerprint],
  ];
  const lines = rows.flatMap(([label = "", value]) => (value ? `  ${label.padEnd(11)}${value}` : []));
  const advice = loopbackOnly ? "Only this machine can connect; to let others in, add --host 0.0.0.0.\n" : "";
  session.console.print(`\n${lines.join("\n")}\n\n${advice}Ctrl+C closes it.`);
}
