import { readFact, writeFact } from "../db/facts.ts";
import type { Store } from "../db/store.ts";

export const DEFAULT_SSH_PORT = 2222;
const FACT = "public address";

/** Where players reach the arcade. A door that is closed has no entry. */
export interface PublicAddress {
  /** Of the web page, ending in a slash. */
  readonly url?: string;
  readonly ssh?: { readonly host: string; readonly port: number };
}

/** Each `serve` stores its own, so that a command can print it when no server runs in its process. */
export function savePublicAddress(store: Store, address: PublicAddress): Promise<void> {
  return store.write((database) => writeFact(database, FACT, JSON.stringify(address)));
}

export async function readPublicAddress(store: Store): Promise<PublicAddress> {
  return JSON.parse((await store.read((database) => readFact(database, FACT))) ?? "{}");
}

/** The `ssh` line and the link that sign in with a personal code. */
export function waysIn({ url, ssh }: PublicAddress, code: string): { sshLine?: string; link?: string } {
  return {
    sshLine: ssh && `ssh ${ssh.port === 22 ? "" : `-p ${ssh.port} `}${code}@${ssh.host}`,
    link: url && `${url}?as=${code}`,
  };
}
