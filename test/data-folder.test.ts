// What a full disk, a bad copy or a killed process leaves in the data folder.
import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { replaceFile } from "../src/db/replace-file.ts";
import { WorkerDriver } from "../src/db/sqlite-driver.ts";
import { Store } from "../src/db/store.ts";
import { fileWith, scratch } from "./support/commands.ts";
import { runHere } from "./support/in-process.ts";

const arcade = (home, ...words) => runHere(home, ["arcade", ...words]);

test.each(["", "\n"])("a database of %j is refused, is not backed up, and both ways out work", async (content) => {
  const home = scratch();
  const path = join(home, "arcade.db");
  const backup = join(scratch(), "backup.db");
  await arcade(home, "name", "ada");
  await arcade(home, "admin", "backup", backup);
  writeFileSync(path, content);
  for (const words of [["scores"], ["admin", "backup", backup, "--replace"]])
    expect(await arcade(home, ...words)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`${path} is empty`),
    });
  expect(readFileSync(path, "utf8")).toBe(content);
  await arcade(home, "admin", "restore", backup);
  expect((await arcade(home, "name")).stdout).toBe("ada\n");
  rmSync(path);
  expect(await arcade(home, "scores")).toMatchObject({ status: 0, stderr: "" });
});

test("a first start that ends before its commit locks nobody out", async () => {
  const home = scratch();
  const commit = vi.spyOn(WorkerDriver.prototype, "commitTransaction").mockRejectedValueOnce(new Error("cut"));
  onTestFinished(() => commit.mockRestore());
  await arcade(home, "name", "ada");
  expect(readFileSync(join(home, "arcade.db"))).toHaveLength(0);
  expect(await arcade(home, "name", "ada")).toMatchObject({ status: 0, stderr: "" });
  expect(readdirSync(home)).toEqual(["arcade.db"]);
});

test("an empty file can be the target of a copy", async () => {
  const target = `sqlite:${fileWith("copy.db", "")}`;
  expect(await arcade(scratch(), "admin", "copy", "--to", target)).toMatchObject({ status: 0, stderr: "" });
});

test("a commit asks SQLite for all that it takes to outlast a power cut", async () => {
  const store = new Store(scratch());
  onTestFinished(() => store.close());
  const EXTRA = 3;
  expect((await store.read((database) => sql`pragma synchronous`.execute(database))).rows).toEqual([
    { synchronous: EXTRA },
  ]);
});

test("a backup clears away the drafts of one that was killed long ago, and nothing else", async () => {
  const folder = scratch();
  const leaveDraft = (name) =>
    new Promise((resolve) =>
      replaceFile(join(folder, name), { replace: false }, (file, draft) =>
        file.close().then(() => new Promise(() => resolve(draft))),
      ),
    );
  const killed = await leaveDraft("monday.db");
  const running = await leaveDraft("other.db");
  const files = [killed, `${killed}.raw`, `${killed}.keep`, join(folder, "mine.tmp")];
  for (const file of files) {
    writeFileSync(file, "rows");
    utimesSync(file, 0, 0);
  }
  await arcade(scratch(), "admin", "backup", join(folder, "tuesday.db"));
  expect([...files, running].map(existsSync)).toEqual([false, false, true, true, true]);
});
