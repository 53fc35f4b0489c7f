// A link to a restricted page carries a key. Keys are HMACs, so one stored secret serves every link, on every node and
// across restarts.
import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { readValue, writeValue } from "../../../db/key-values.ts";
import type { Store } from "../../../db/store.ts";

const SECRET_KEY = "link secret";
/** In hexadecimal digits. 80 bits cannot be guessed. */
const KEY_LENGTH = 20;

/** Made on first use. */
async function linkSecret(store: Store): Promise<string> {
  return (
    (await store.read((database) => readValue(database, SECRET_KEY))) ??
    store.write(async (database) => {
      const secret = (await readValue(database, SECRET_KEY)) ?? randomBytes(32).toString("base64url");
      await writeValue(database, SECRET_KEY, secret);
      return secret;
    })
  );
}

/** The key of the link to a subject, such as "replay 12". */
export async function linkKey(store: Store, subject: string): Promise<string> {
  return createHmac("sha256", await linkSecret(store))
    .update(subject)
    .digest("hex")
    .slice(0, KEY_LENGTH);
}

export function keyMatches(given: string | undefined, key: string): boolean {
  const bytes = Buffer.from(given ?? "");
  return bytes.length === key.length && timingSafeEqual(bytes, Buffer.from(key));
}
