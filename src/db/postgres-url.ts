// A URL means here what it means to psql. The driver's parser does most of that, but knows nothing of the variables and
// default files, and never tries a second way to connect.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type pg from "pg";
import { parse, toClientConfig } from "pg-connection-string";
import { causeOf, Failure, UsageFailure } from "../base/failure.ts";
import { quote } from "../base/text.ts";

/** For each `sslmode`, whether each try in turn is encrypted. */
const MODES = new Map([
  ["disable", [false]],
  ["allow", [false, true]],
  ["prefer", [true, false]],
  ["require", [true]],
  ["verify-ca", [true]],
  ["verify-full", [true]],
]);
const DEFAULT_FILES = { sslrootcert: "root.crt", sslcert: "postgresql.crt", sslkey: "postgresql.key" };

export interface PostgresAddress {
  /** For messages, so without the password. */
  readonly place: string;
  /** The ways to connect, in the order in which to try them. */
  readonly ways: readonly pg.ClientConfig[];
}

/** Fills in the TLS parameters that the URL leaves out, and returns the mode. */
function completeTls(parameters: URLSearchParams): string {
  for (const [name, file] of Object.entries(DEFAULT_FILES)) {
    const usual = join(homedir(), ".postgresql", file);
    const path = parameters.get(name) || process.env[`PG${name.toUpperCase()}`] || (existsSync(usual) && usual);
    if (path) parameters.set(name, path);
  }
  const system = parameters.get("sslrootcert") === "system";
  if (system) parameters.delete("sslrootcert");
  // `ssl` and `no-verify` are the driver's own spellings.
  const required = ["true", "1", "no-verify"].includes(parameters.get("ssl") ?? "") && "require";
  const mode = parameters.get("sslmode") || required || process.env.PGSSLMODE || (system ? "verify-full" : "prefer");
  if (system && mode !== "verify-full") throw new UsageFailure("sslrootcert=system needs sslmode=verify-full.");
  if (mode === "verify-ca" && !parameters.has("sslrootcert"))
    throw new UsageFailure("sslmode=verify-ca needs sslrootcert=FILE, the certificate of the authority.");
  return mode === "no-verify" ? "require" : mode;
}

function parseUrl(url: string): pg.ClientConfig {
  try {
    return toClientConfig(parse(url, { useLibpqCompat: true }));
  } catch (error) {
    if (error instanceof Error && "syscall" in error)
      throw new Failure(`Cannot read ${"path" in error ? error.path : "a file"} for TLS: ${causeOf(error)}.`);
    throw new UsageFailure("The database's address is not a URL; special characters in a password need %-escapes.");
  }
}

export function readPostgresUrl(url: string): PostgresAddress {
  const [start = "", ...query] = url.split("?");
  const parameters = new URLSearchParams(query.join("?"));
  if (/^[^/]*\/\/([^/]*@)?[^/@]*,[^/@]*(\/|$)/.test(start) || parameters.get("host")?.includes(","))
    throw new UsageFailure("The database's address can have only one host; give a name that follows the primary.");
  // A socket's URL may have a port and no host, which the parser refuses.
  const base = start.replace(/^([^/]*\/\/(?:[^/]*@)?)(?::(\d+))?(?:\/|$)/, (_all, login: string, port?: string) => {
    if (port && !parameters.has("port")) parameters.set("port", port);
    return `${login}/`;
  });
  const mode = completeTls(parameters);
  const tries = MODES.get(mode);
  if (!tries) throw new UsageFailure(`${quote(mode)} is not an sslmode; they are ${[...MODES.keys()].join(", ")}.`);
  parameters.set("sslmode", mode === "allow" ? "prefer" : mode);
  parameters.delete("uselibpqcompat");
  const config = parseUrl(`${base}?${parameters}`);
  config.database = parameters.get("dbname") ?? config.database;
  const host = config.host || process.env.PGHOST || "localhost";
  const port = config.port ? `:${config.port}` : "";
  const path = `${port}/${config.database ?? ""}`;
  if (host.startsWith("/")) return { place: `postgres://${path}?host=${host}`, ways: [{ ...config, ssl: false }] };
  return {
    place: `postgres://${host.includes(":") ? `[${host}]` : host}${path}`,
    ways: tries.map((encrypted) => ({ ...config, ssl: encrypted && config.ssl })),
  };
}
