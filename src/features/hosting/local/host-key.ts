import { join } from "node:path";
import { HOST_KEY, readValue, writeValue } from "../../../db/key-values.ts";
import type { Store } from "../../../db/store.ts";
import { type HostKey, keptKey, loadHostKey, newHostKey } from "../../../transports/ssh/host-key.ts";

function pathOf({ folder }: Store): string {
  return join(folder, "ssh_host_key");
}

/** With SQLite the host key is a private file. Nodes on PostgreSQL share a key that is stored in the database. */
export async function hostKeyOf(store: Store): Promise<HostKey> {
  if (!store.isPostgres)
    return loadHostKey(pathOf(store), await store.read((database) => readValue(database, HOST_KEY)));
  return store.write(async (database) => {
    const key = newHostKey((await readValue(database, HOST_KEY)) ?? keptKey(pathOf(store)));
    await writeValue(database, HOST_KEY, key.privateKey);
    return key;
  });
}

/** Copies the host key, so that players' SSH clients still recognise the arcade after a move. */
export async function carryHostKey(source: Store, target: Store): Promise<void> {
  const key = source.isPostgres ? undefined : keptKey(pathOf(source));
  if (key !== undefined) await target.write((database) => writeValue(database, HOST_KEY, key));
}
