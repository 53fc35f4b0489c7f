import ssh2, { type AuthContext, type Connection, type PublicKeyAuthContext } from "ssh2";
import type { Visit } from "../gateway.ts";
import { LIMITS } from "../limits.ts";
import { fingerprintOf } from "./host-key.ts";

export type Login = Pick<Visit, "name" | "identity">;

function isSigned({ key, blob, signature, hashAlgo }: PublicKeyAuthContext): boolean {
  const parsed = ssh2.utils.parseKey(key.data);
  // `verify` can also return an Error, which is truthy.
  return !(parsed instanceof Error) && !!blob && !!signature && parsed.verify(blob, signature, hashAlgo) === true;
}

/**
 * Lets in any key that proves itself, and guests without a question. The method "none" is refused, since clients try
 * it first and would never get to show their key.
 */
export function handleLogin(connection: Connection, loggedIn: (login: Login) => void): void {
  let attempts = 0;
  connection.on("authentication", (context: AuthContext) => {
    const accept = (identity?: Login["identity"]): void => {
      loggedIn({ name: context.username, identity });
      context.accept();
    };
    const reject = (): void => context.reject(["publickey", "keyboard-interactive"]);
    if (++attempts > LIMITS.loginAttempts) connection.end();
    else if (context.method === "keyboard-interactive") accept();
    else if (context.method !== "publickey" || ssh2.utils.parseKey(context.key.data) instanceof Error) reject();
    // Without a signature, the client is only asking whether this key would do.
    else if (!context.signature) context.accept();
    else if (isSigned(context)) accept({ kind: "key", value: fingerprintOf(context.key.data) });
    else reject();
  });
}
