import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { scratch } from "../../test/support/commands.ts";
import { STORAGES, useStores } from "../../test/support/stores.ts";
import { createLinkCode, redeemLinkCode } from "../features/accounts/store/device-links.ts";
import { forgetGuests, listPlayers } from "../features/accounts/store/player-directory.ts";
import { signIn } from "../features/accounts/store/players.ts";
import { backUp } from "./backup.ts";
import { copyArcade } from "./copy.ts";
import { ID } from "./migrations/step.ts";
import { restoreBackup } from "./restore.ts";
import { listTables } from "./tables.ts";

const open = useStores();
const openFile = (path, storages) => open({ folder: scratch(), url: `sqlite:${path}` }, storages);
const query = async (store, text) => (await store.write((database) => sql.raw(text).execute(database))).rows;
const ownersIn = async (store) => (await query(store, "select owner from pets order by id")).map(({ owner }) => owner);

const pets = {
  id: "pets",
  migrations: [[`create table pets (id ${ID}, owner bigint not null references players)`]],
  tables: { pets: { key: ["id"], generated: true, player: "owner" } },
  mergePlayers: (database, from, to) => sql`update pets set owner = ${to} where owner = ${from}`.execute(database),
};
const laterPets = { ...pets, migrations: [...pets.migrations, ["alter table pets add column age integer default 3"]] };

/** Two guests, of whom the first has a pet. */
async function withPet(storage = pets) {
  const store = await open(undefined, [storage]);
  for (const name of ["keeper", "passer"]) await signIn(store, undefined, name);
  await query(store, "insert into pets (owner) values (1)");
  return store;
}

test.each([
  ["all games", STORAGES],
  ["no game", []],
])("with %s, every table that outlasts a process is known", async (_name, storages) => {
  const store = await open(undefined, storages);
  const known = await store.read((database) => listTables(database, storages));
  const listing = store.isPostgres
    ? "select tablename as name from pg_tables where schemaname = current_schema()"
    : "select name from sqlite_master where type = 'table' and name <> 'sqlite_sequence'";
  expect(
    [...known.map(({ name }) => name), "migrations", "messages", "nodes", "node_games", "presence"].sort(),
  ).toEqual((await query(store, listing)).map(({ name }) => name).sort());
});

test("a game's later migration runs once, and older code then refuses the database and its backup", async () => {
  const first = await withPet();
  const later = await Promise.all([open(first, [laterPets]), open(first, [laterPets])]);
  expect(await Promise.all(later.map((store) => query(store, "select age from pets")))).toEqual([
    [{ age: 3 }],
    [{ age: 3 }],
  ]);
  await expect(ownersIn(await open(first, [pets]))).rejects.toThrow("newer release");

  const path = join(scratch(), "backup.db");
  await backUp(later[0], path, false);
  const before = readFileSync(path);
  await expect(ownersIn(await openFile(path, [pets, ...STORAGES]))).rejects.toThrow("newer release");
  await expect(restoreBackup(await open(undefined, [pets]), path)).rejects.toThrow(`${path} was made by a newer`);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("a game's migration that fails leaves nothing behind", async () => {
  const first = await withPet();
  const broken = { ...pets, migrations: [...laterPets.migrations, ["nonsense"]] };
  await expect(ownersIn(await open(first, [broken]))).rejects.toThrow("syntax");
  expect(await query(await open(first, [pets]), "select * from pets")).toEqual([{ id: 1, owner: 1 }]);
});

test.each([
  ["with", [pets]],
  ["without", []],
])("a build %s the game forgets only the guests who have nothing in its tables", async (_name, storages) => {
  const store = await open(await withPet(), storages);
  await query(store, "update players set seen_at = 0");
  await forgetGuests(store);
  expect(await listPlayers(store)).toMatchObject([{ id: 1 }]);
});

test("players who were linked without the game have their rows merged when it is back", async () => {
  const first = await open(undefined, [pets]);
  const identity = { kind: "key", value: "phone" };
  const ada = await signIn(first, { kind: "key", value: "ada" }, "ada");
  const phone = await signIn(first, identity, "phone");
  await query(first, `insert into pets (owner) values (${phone.id})`);
  const without = await open(first, []);
  await redeemLinkCode(without, await createLinkCode(without, ada.id), phone, identity);
  expect([await ownersIn(without), await ownersIn(await open(first, [pets]))]).toEqual([[phone.id], [ada.id]]);
});

test("a copy has the game's rows and numbers more, and a build without the game refuses to make one", async () => {
  const source = await withPet();
  const refused = await open(undefined, []);
  await expect(copyArcade(await open(source, []), refused)).rejects.toThrow('lacks the game "pets"');
  expect(await listPlayers(refused)).toEqual([]);
  const copy = await open(undefined, [pets]);
  await copyArcade(source, copy);
  await query(copy, "insert into pets (owner) values (2)");
  expect(await ownersIn(copy)).toEqual([1, 2]);
});

test("a build without any game copies the games' tables of release 0.1.0", async () => {
  const source = await open(undefined, []);
  const copy = await open(undefined, []);
  await query(source, "update canvases set width = 7");
  await copyArcade(source, copy);
  expect(await query(await open(copy), "select width, ended_at from canvases")).toEqual([{ width: 7, ended_at: null }]);
});

test.skipIf(process.env.TEST_POSTGRES)("without the game, SQLite's backup and restore carry its tables", async () => {
  const path = join(scratch(), "backup.db");
  await backUp(await open(await withPet(), []), path, false);
  const target = await open(undefined, []);
  await restoreBackup(target, path);
  expect(await ownersIn(await open(target, [pets]))).toEqual([1]);
});

test.runIf(process.env.TEST_POSTGRES)("without the game, PostgreSQL's backup and restore are refused", async () => {
  const path = join(scratch(), "backup.db");
  const store = await withPet();
  await expect(backUp(await open(store, []), path, false)).rejects.toThrow('lacks the game "pets"');
  expect(existsSync(path)).toBe(false);
  await backUp(store, path, false);
  const target = await open(undefined, []);
  await expect(restoreBackup(target, path)).rejects.toThrow('lacks the game "pets"');
  expect(await listPlayers(target)).toEqual([]);
});
