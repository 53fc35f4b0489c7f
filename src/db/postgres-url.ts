// Reads a URL as psql does. The driver's parser does most of that, but ignores the environment variables and default
// files, and never falls back to a second way to connect. It also ignores unknown parameters, which are refused here.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type pg from "pg";
import { parse, toClientConfig } from "pg-connection-string";
import { causeOf, Failure, UsageFailure } from "../base/failure.ts";
import { quote } from "../base/text.ts";

/** For each `sslmode`, the connection attempts in order, and whether each uses TLS. */
const MODES = new Map([
  ["disable", [false]],
  ["allow", [false, true]],
  ["prefer", [true, false]],
  ["require", [true]],
  ["verify-ca", [true]],
  ["verify-full", [true]],
]);
const DEFAULT_FILES = {
  sslrootcert: "root.crt",
  sslcert: "postgresql.crt",
  sslkey: "postgresql.key",
  sslcrl: "root.crl",
};

/** The supported parameters, each with any value or only with the listed values. */
const SUPPORTED = new Map<string, "any" | readonly string[]>([
  ...[
    ...["host", "port", "dbname", "user", "password", "options", "application_name", "fallback_application_name"],
    ...["connect_timeout", "statement_timeout", "sslmode", "sslpassword", ...Object.keys(DEFAULT_FILES)],
  ].map((name) => [name, "any"] as const),
  ["channel_binding", ["prefer", "disable"]],
  ["client_encoding", ["UTF8", "utf8", "UTF-8", "utf-8"]],
  ["gssencmode", ["prefer", "disable"]],
  ["keepalives", ["1"]],
  ["sslnegotiation", ["postgres", "direct"]],
  ["sslsni", ["1"]],
  ["target_session_attrs", ["any"]],
  // These two are the driver's own.
  ["ssl", ["true", "1", "no-verify", "false", "0"]],
  ["uselibpqcompat", ["true"]],
]);
/** psql's environment variables that put requirements on the server, and the parameters that they stand for. */
const SECURITY_VARIABLES = {
  PGCHANNELBINDING: "channel_binding",
  PGGSSENCMODE: "gssencmode",
  PGREQUIREAUTH: "require_auth",
  PGREQUIREPEER: "requirepeer",
  PGSSLCRLDIR: "sslcrldir",
  PGSSLMINPROTOCOLVERSION: "ssl_min_protocol_version",
  PGTARGETSESSIONATTRS: "target_session_attrs",
};
const NOT_A_URL = "The database's address is not a URL; special characters in a password need %-escapes.";

export interface PostgresAddress {
  /** For messages, so without the password. */
  readonly place: string;
  /** The ways to connect, in the order in which to try them. */
  readonly ways: readonly pg.ClientConfig[];
}

/** `source` is where the parameter was given. */
function requireSupported(name: string, value: string, source: string): void {
  const values = SUPPORTED.get(name);
  if (values === "any" || values?.includes(value)) return;
  // What follows a "?" in a password is no parameter, and must not be shown.
  if (name.includes("@")) throw new UsageFailure(NOT_A_URL);
  if (!values) throw new UsageFailure(`${source} has the parameter ${quote(name)}, which ttycade does not support.`);
  const advice = name === "channel_binding" ? " To be sure of the server, use sslmode=verify-full." : "";
  throw new UsageFailure(
    `${source} has ${quote(`${name}=${value}`)}, which ttycade does not support; it can be ${values.join(" or ")}.${advice}`,
  );
}

function checkParameters(parameters: URLSearchParams): void {
  for (const [name, value] of parameters) {
    requireSupported(name, value, "The database's address");
    if (parameters.getAll(name).length > 1) throw new UsageFailure(`The database's address has ${name} twice.`);
    if (name.endsWith("_timeout") && !/^\d{1,6}$/.test(value))
      throw new UsageFailure(`In the database's address, ${name} must be a whole number.`);
  }
  for (const [variable, name] of Object.entries(SECURITY_VARIABLES)) {
    const value = process.env[variable];
    if (!value || parameters.has(name)) continue;
    requireSupported(name, value, `The variable ${variable}`);
    parameters.set(name, value);
  }
}

/** Fills in the TLS parameters that the URL leaves out, and returns the mode. */
function completeTls(parameters: URLSearchParams): string {
  const revokes = parameters.has("sslcrl");
  for (const [name, file] of Object.entries(DEFAULT_FILES)) {
    const usual = join(homedir(), ".postgresql", file);
    const path = parameters.get(name) || process.env[`PG${name.toUpperCase()}`] || (existsSync(usual) && usual);
    if (path) parameters.set(name, path);
  }
  const system = parameters.get("sslrootcert") === "system";
  if (system) parameters.delete("sslrootcert");
  // `ssl` and `no-verify` are the driver's own spellings.
  const ssl = parameters.get("ssl");
  const implied = ssl && (["false", "0"].includes(ssl) ? "disable" : "require");
  const mode = parameters.get("sslmode") || implied || process.env.PGSSLMODE || (system ? "verify-full" : "prefer");
  if (system && mode !== "verify-full") throw new UsageFailure("sslrootcert=system needs sslmode=verify-full.");
  if (mode === "verify-ca" && !parameters.has("sslrootcert"))
    throw new UsageFailure("sslmode=verify-ca needs sslrootcert=FILE, the certificate of the authority.");
  const verifies = mode.startsWith("verify-") || (mode === "require" && parameters.has("sslrootcert"));
  if (revokes && !verifies) throw new UsageFailure("sslcrl needs sslmode=verify-ca or sslmode=verify-full.");
  return mode === "no-verify" ? "require" : mode;
}

/** Node reads only the first list of each text, and a file may have several. */
function readRevocations(path: string): string[] {
  const lists = readFileSync(path, "utf8").match(/-----BEGIN X509 CRL-----.*?-----END X509 CRL-----/gs);
  if (!lists) throw new Failure(`The sslcrl file ${path} has no revocation list in PEM format.`);
  return lists;
}

function parseUrl(base: string, parameters: URLSearchParams): pg.ClientConfig {
  try {
    const config = toClientConfig(parse(`${base}?${parameters}`, { useLibpqCompat: true }));
    const [crl, timeout] = [parameters.get("sslcrl"), parameters.get("connect_timeout")];
    if (typeof config.ssl === "object") {
      config.ssl.passphrase = parameters.get("sslpassword") ?? undefined;
      if (crl) config.ssl.crl = readRevocations(crl);
    }
    if (timeout) config.connectionTimeoutMillis = 1000 * Number(timeout);
    config.database = parameters.get("dbname") ?? config.database;
    return config;
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (error instanceof Error && "syscall" in error)
      throw new Failure(`Cannot read ${"path" in error ? error.path : "a file"} for TLS: ${causeOf(error)}.`);
    throw new UsageFailure(NOT_A_URL);
  }
}

export function readPostgresUrl(url: string): PostgresAddress {
  const [start = "", ...query] = url.split("?");
  const parameters = new URLSearchParams(query.join("?"));
  checkParameters(parameters);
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
  if (parameters.get("sslnegotiation") === "direct" && tries.includes(false))
    throw new UsageFailure("sslnegotiation=direct needs sslmode=require, verify-ca or verify-full.");
  const config = parseUrl(base, parameters);
  const binds = parameters.get("channel_binding") === "prefer";
  const host = config.host || process.env.PGHOST || "localhost";
  const port = config.port ? `:${config.port}` : "";
  const path = `${port}/${config.database ?? ""}`;
  if (host.startsWith("/")) return { place: `postgres://${path}?host=${host}`, ways: [{ ...config, ssl: false }] };
  return {
    place: `postgres://${host.includes(":") ? `[${host}]` : host}${path}`,
    ways: tries.map((encrypted) => ({
      ...config,
      ssl: encrypted && config.ssl,
      enableChannelBinding: encrypted && binds,
    })),
  };
}
