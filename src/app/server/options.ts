import { type Command, InvalidArgumentError, Option } from "commander";
import type { GameEntry } from "../../features/catalog/game-entry.ts";
import { parseUrl, wholeNumber } from "../../features/commands/options.ts";
import { DEFAULT_SSH_PORT, type Endpoint } from "../../features/hosting/store/public-address.ts";

export interface ServeOptions {
  readonly host: string;
  readonly sshHost?: string;
  readonly webHost?: string;
  readonly sshPort: number;
  readonly webPort: number;
  readonly perAddress: number;
  readonly maxConnections: number;
  readonly joinCode?: string;
  readonly showJoinCode?: boolean;
  readonly publicUrl?: URL;
  readonly publicSsh?: Endpoint;
  readonly trustProxy?: string;
  readonly proxyProtocol?: boolean;
  readonly drain: number;
  readonly backupTo?: string;
  readonly backupEvery: number;
  readonly backupKeep: number;
  readonly metricsPort?: number;
  readonly metricsHost: string;
  readonly logLevel: string;
}

function parseEndpoint(text: string): Endpoint {
  const [, host, port = "22"] = /^(\w[\w.-]*|\[[\da-f:.]+\])(?::(\d+))?$/i.exec(text) ?? [];
  if (!host || Number(port) < 1 || Number(port) > 65535)
    throw new InvalidArgumentError("It must be a host such as example.org, example.org:2222 or [2001:db8::1]:2222.");
  return { host, port: Number(port) };
}

function nonEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It cannot be empty.");
  return text;
}

/** Each option also has a variable, such as ARCADE_SSH_PORT for --ssh-port. */
export function defineServeOptions(command: Command, games: readonly GameEntry[]): Command {
  const port = wholeNumber(0, 65535);
  const options = [
    new Option("--host <address>", "where to listen; 0.0.0.0 lets others in").argParser(nonEmpty).default("127.0.0.1"),
    new Option("--ssh-host <address>", "where to listen for SSH instead, or off").argParser(nonEmpty),
    new Option("--web-host <address>", "where to listen for browsers instead, or off").argParser(nonEmpty),
    new Option("--ssh-port <n>", "the port for SSH").argParser(port).default(DEFAULT_SSH_PORT),
    new Option("--web-port <n>", "the port for browsers").argParser(port).default(8080),
    new Option("--per-address <n>", "connections from one address; 0 for no cap")
      .argParser(wholeNumber(0, 1e6))
      .default(1000),
    new Option("--max-connections <n>", "connections in all").argParser(wholeNumber(1, 1e6)).default(5000),
    new Option("--join-code <code>", "let in only those who know this").argParser(nonEmpty),
    new Option("--show-join-code", "put the join code on /screen, and in its QR code"),
    new Option("--public-url <url>", "the web page's address as players see it").argParser(parseUrl),
    new Option("--public-ssh <host[:port]>", "the SSH address as players see it").argParser(parseEndpoint),
    new Option("--trust-proxy <addresses>", "believe the X-Forwarded headers of these addresses or subnets"),
    new Option("--proxy-protocol", "expect a PROXY header from those addresses, on both doors"),
    new Option("--drain <seconds>", "how long a stop waits for running rounds")
      .argParser(wholeNumber(0, 86_400))
      .default(0),
    new Option("--backup-to <folder>", "make backups there on a schedule").argParser(nonEmpty),
    new Option("--backup-every <hours>", "the time between those backups").argParser(wholeNumber(1, 8760)).default(24),
    new Option("--backup-keep <n>", "how many of them to keep").argParser(wholeNumber(1, 1000)).default(7),
    new Option("--metrics-port <n>", "serve Prometheus /metrics on this port").argParser(port),
    new Option("--metrics-host <address>", "where to listen for /metrics").argParser(nonEmpty).default("127.0.0.1"),
    new Option("--log-level <level>", "how much to log on stderr")
      .choices(["debug", "info", "warn", "error", "silent"])
      .default("info"),
    ...games.flatMap((game) => game.serveOptions?.() ?? []),
  ];
  for (const option of options)
    command.addOption(option.env(`ARCADE_${option.name().toUpperCase().replaceAll("-", "_")}`));
  return command;
}
