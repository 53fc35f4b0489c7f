import type { Route } from "../base/route.ts";
import type { Tunnel } from "../base/tunnel.ts";
import type { Terminal } from "../terminal/terminal.ts";

/** A remote client with a terminal, from either transport. */
export interface Visit {
  readonly transport: "ssh" | "web";
  readonly terminal: Terminal;
  readonly address: string;
  /** Proven by the transport. A guest has none. */
  readonly identity?: { readonly kind: "key" | "cookie"; readonly value: string };
  /** The type of a key that a guest offered, and could not sign in with. */
  readonly failedKey?: string;
  /** The login name. */
  readonly name?: string;
  /** What followed the host on the `ssh` line. */
  readonly command?: string;
  /** The tunnel to the client's own machine, if the client used `ssh -R`. */
  readonly tunnel?: Tunnel;
  /** Where a web address leads. */
  readonly route?: Route;
  readonly joinCode?: string;
  /** From a web address. Over SSH, it comes as the login name. */
  readonly personalCode?: string;
}

/** A connection slot to release later, or the reason that none was given. */
export type Admission = { readonly release: () => void } | { readonly refusal: string };

/** Whether an SSH key belongs to a player, is new, or is new and offered under a name that another key holds. */
export type KeyStanding = "known" | "new" | "name taken";

/** What a transport needs of the server. */
export interface Gateway {
  /** Whether connections from that address begin with a PROXY header. */
  sendsProxyHeader?(ip: string): boolean;
  admit(address: string): Admission;
  /** It never rejects. */
  standingOf(fingerprint: string, name: string): Promise<KeyStanding>;
  /** Runs a visit to its end, and resolves to the exit status. It never rejects. */
  serveVisit(visit: Visit): Promise<number>;
  /** A connection failed or was cut off. That is routine on the internet, and only worth a line in the log. */
  dropped(address: string, cause: unknown): void;
  /** Logs a bug. */
  fault(error: unknown): void;
}

/** The exit status of a visit that ended because the server is stopping (EX_TEMPFAIL). */
export const TRY_AGAIN = 75;
