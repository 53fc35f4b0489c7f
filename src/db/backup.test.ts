import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../test/support/commands.ts";
import { useStores } from "../../test/support/stores.ts";
import { signIn } from "../features/accounts/store/players.ts";
import { backUp } from "./backup.ts";
import { restoreBackup } from "./restore.ts";
import { Store } from "./store.ts";

const openStore = useStores();

function storeIn(folder, url) {
  const store = new Store(folder, url);
  onTestFinished(() => store.close());
  return store;
}

const namesIn = async (store) =>
  (await store.read((database) => database.selectFrom("players").select("name").orderBy("id").execute())).map(
    ({ name }) => name,
  );

test("a database that another tool has set to WAL is backed up and restored whole", async () => {
  const live = storeIn(scratch());
  const names = ["ada", "bob", "cy", "dee", "eve"];
  for (const name of names) {
    await signIn(live, { kind: "key", value: name }, name);
    await live.read((database) => sql`pragma journal_mode = wal`.execute(database));
  }
  const [backup, copy] = [join(scratch(), "backup.db"), join(scratch(), "copy.db")];
  await backUp(storeIn(live.folder), backup, false);
  for (const suffix of ["", "-wal"]) copyFileSync(live.sqlitePath + suffix, copy + suffix);
  for (const file of [backup, copy]) {
    const restored = storeIn(scratch());
    await restoreBackup(restored, file);
    expect(await namesIn(restored), file).toEqual(names);
  }
});

test("a bot's rating keeps all its digits, without which its copy would be refused", async () => {
  const store = await openStore();
  const rating = {
    game: "snake",
    version: 1,
    competitor: "random",
    claim: 0,
    games: 1,
    due: 0,
    meetings: "{}",
    pace: 0,
  };
  const row = { ...rating, mu: 25 + Math.PI, sigma: 25 / 3 };
  await store.write((database) => database.insertInto("ladder_ratings").values(row).execute());
  expect(await store.read((database) => database.selectFrom("ladder_ratings").selectAll().execute())).toEqual([row]);
});
