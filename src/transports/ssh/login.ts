import type { AuthContext, AuthenticationType, Connection, PublicKeyAuthContext } from "ssh2";
import type { Gateway, Visit } from "../gateway.ts";
import { LIMITS } from "../limits.ts";
import { fingerprintOf } from "./host-key.ts";
import { isSecurityKey, isValidAttempt } from "./signature.ts";

export type Login = Pick<Visit, "name" | "identity" | "failedKey">;

const METHODS: AuthenticationType[] = ["publickey", "keyboard-interactive"];
/** The other half of the login attempts is reserved for signing in. */
const MAX_SKIPPED_KEYS = LIMITS.loginAttempts / 2;

/**
 * Decides whether to skip a new key, in case the client also has a key that belongs to a player. The search starts when
 * the name is taken, or at a security key: release 0.1.0 skipped those, so its players are stored under their next key.
 *
 * After a partial success, OpenSSH offers its next key, and starts again after the last, so nobody is locked out. Other
 * clients would run out of keys.
 */
function keySearch(gateway: Gateway): (context: PublicKeyAuthContext) => Promise<boolean> {
  const skipped = new Set<string>();
  return async (context) => {
    const fingerprint = fingerprintOf(context.key.data);
    if (skipped.has(fingerprint) || skipped.size >= MAX_SKIPPED_KEYS) return false;
    const standing = await gateway.standingOf(fingerprint, context.username);
    const skip = standing !== "known" && (standing === "name taken" || skipped.size > 0 || isSecurityKey(context));
    if (skip) skipped.add(fingerprint);
    return skip;
  };
}

/**
 * Lets in any key that proves itself, and guests without a question. The method "none" is refused, since clients try
 * it first and would never get to show their key.
 */
export function handleLogin(
  connection: Connection,
  software: string,
  gateway: Gateway,
  loggedIn: (login: Login) => void,
): void {
  const shouldSkip = software.startsWith("OpenSSH") ? keySearch(gateway) : undefined;
  let attempts = 0;
  let failedKey: string | undefined;
  connection.on("authentication", (context: AuthContext) => {
    const accept = (login: Login): void => {
      loggedIn({ name: context.username, ...login });
      context.accept();
    };
    if (++attempts > LIMITS.loginAttempts) return void connection.end();
    if (context.method === "keyboard-interactive") return accept({ failedKey });
    if (context.method !== "publickey") return context.reject(METHODS);
    failedKey ??= context.key.algo.replace(/@.*/s, "").slice(0, 40);
    if (!isValidAttempt(context)) context.reject(METHODS);
    else if (context.signature) accept({ identity: { kind: "key", value: fingerprintOf(context.key.data) } });
    // Without a signature, the client is only asking whether this key would do.
    else if (!shouldSkip) context.accept();
    else {
      shouldSkip(context)
        .then((skip) => (skip ? context.reject(METHODS, true) : context.accept()))
        .catch((error) => connection.emit("error", error));
    }
  });
}
