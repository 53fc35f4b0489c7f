import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { eventually, scratch } from "../../test/support/commands.ts";
import { useStores } from "../../test/support/stores.ts";
import { signIn } from "../features/accounts/store/players.ts";
import { backUp } from "./backup.ts";
import { readValue, writeValue } from "./key-values.ts";
import { restoreBackup } from "./restore.ts";

const open = useStores();
const person = (store, name) => signIn(store, { kind: "key", value: name }, name);
const namesIn = async (store) =>
  (await store.read((database) => database.selectFrom("players").select("name").orderBy("id").execute())).map(
    ({ name }) => name,
  );
const openFile = (path) => open({ folder: scratch(), url: `sqlite:${path}` });

test("a backup has what was written up to its last pass, and nothing that was deleted", async () => {
  const store = await open();
  const path = join(scratch(), "backup.db");
  await store.write((database) => writeValue(database, "gone", "erased words ".repeat(99_999)));
  const snapshot = store.snapshot.bind(store);
  vi.spyOn(store, "snapshot").mockImplementation(async (query) => {
    await store.write((database) => writeValue(database, "late", "x".repeat(999_999)));
    await store.write((database) => sql`delete from facts where key = 'gone'`.execute(database));
    return snapshot(query);
  });
  await backUp(store, path, false);
  expect([readdirSync(join(path, "..")), readFileSync(path).includes("erased words")]).toEqual([["backup.db"], false]);
  expect(await (await openFile(path)).read((database) => readValue(database, "late"))).toHaveLength(999_999);
});

test("a restore brings the backup back, keeps the old arcade, and takes new players", async () => {
  const first = await open();
  const path = join(scratch(), "backup.db");
  await person(first, "ada");
  await backUp(first, path, false);
  await person(first, "bob");
  await first.close();
  const kept = await restoreBackup(await open(first), path);
  const restored = await open(first);
  await person(restored, "eve");
  expect([await namesIn(restored), await namesIn(await openFile(kept))]).toEqual([
    ["ada", "eve"],
    ["ada", "bob"],
  ]);
});

test.runIf(process.env.TEST_POSTGRES)(
  "on PostgreSQL it waits for all nodes to stop, and keeps their host key",
  async () => {
    const node = await open();
    const path = join(scratch(), "backup.db");
    await backUp(node, path, false);
    await node.write((database) => writeValue(database, "host key", "ours"));
    const store = await open(node);
    await expect(restoreBackup(store, path)).rejects.toThrow("A server or another arcade command is running");
    await node.close();
    // The server notices a closed connection a moment later.
    await eventually(() => restoreBackup(store, path).catch(() => false), undefined, 10_000);
    expect(await store.read((database) => readValue(database, "host key"))).toBe("ours");
  },
);
