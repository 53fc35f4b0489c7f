import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { afterEach, expect, test } from "vitest";
import { scratch } from "../../test/support/commands.ts";
import { signIn } from "../features/accounts/store/players.ts";
import { Store } from "./store.ts";

const opened = [];
const open = (folder = scratch()) => opened[opened.push(new Store(folder)) - 1];
afterEach(() => Promise.all(opened.splice(0).map((store) => store.close())));

const person = (store, name) => signIn(store, { kind: "key", value: name }, name);

test("a value that libsql cannot bind is an error, not the end of the process", async () => {
  await expect(
    open().write((database) => database.insertInto("facts").values({ key: "k", value: true }).execute()),
  ).rejects.toThrow(/boolean/);
});

function change(path, statement) {
  const database = new Database(path);
  database.exec(statement);
  database.close();
}

test.each([
  ["from a newer release", (path) => change(path, "insert into migrations values (999)"), /newer release/],
  ["of another program", (path) => change(path, "drop table migrations"), /another program/],
  ["that is not one", (path) => writeFileSync(path, "hello ".repeat(999)), /is damaged/],
  ["that is cut short", (path) => writeFileSync(path, readFileSync(path).subarray(0, 20_000)), /is damaged/],
  [
    "with a ruined page",
    (path) => writeFileSync(path, readFileSync(path).fill(0x55, 6 * 4096, 7 * 4096)),
    /is damaged/,
  ],
])("a database %s is refused and left untouched", async (_name, spoil, message) => {
  const first = new Store(scratch());
  await person(first, "ada");
  await first.close();
  const path = join(first.folder, "arcade.db");
  spoil(path);
  const before = readFileSync(path);
  await expect(person(open(first.folder), "bob")).rejects.toThrow(message);
  expect([readFileSync(path).equals(before), readdirSync(first.folder)]).toEqual([true, ["arcade.db"]]);
});
