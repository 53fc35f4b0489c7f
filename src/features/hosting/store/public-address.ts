import { readValue, writeValue } from "../../../db/key-values.ts";
import type { Store } from "../../../db/store.ts";

export const DEFAULT_SSH_PORT = 2222;
const ADDRESS_KEY = "public address";

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

/** Where players reach the arcade. A transport that is off has no entry. */
export interface PublicAddress {
  /** Of the web page, ending in a slash. */
  readonly url?: string;
  readonly ssh?: Endpoint;
}

/** Each `serve` stores its address, so that a command in another process can print it. */
export function savePublicAddress(store: Store, address: PublicAddress): Promise<void> {
  return store.write((database) => writeValue(database, ADDRESS_KEY, JSON.stringify(address)));
}

export async function readPublicAddress(store: Store): Promise<PublicAddress> {
  return JSON.parse((await store.read((database) => readValue(database, ADDRESS_KEY))) ?? "{}");
}

/** Unlike a URL, ssh takes an IPv6 address without brackets. */
export function sshLineOf({ host, port }: Endpoint, user?: string): string {
  return `ssh ${port === 22 ? "" : `-p ${port} `}${user ? `${user}@` : ""}${host.replace(/^\[(.*)\]$/, "$1")}`;
}

/** The `ssh` line and the link that sign in with a personal code. */
export function waysIn({ url, ssh }: PublicAddress, code: string): { sshLine?: string; link?: string } {
  return {
    sshLine: ssh && sshLineOf(ssh, code),
    link: url && `${url}?as=${code}`,
  };
}
