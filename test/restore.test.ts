import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Database from "libsql";
import { afterEach, beforeAll, expect, test } from "vitest";
import { eventually, fileWith, scratch, start } from "./support/commands.ts";
import { jsonHere, runHere } from "./support/in-process.ts";
import { closeServers, startServer } from "./support/server.ts";
import { closeTerminals, play } from "./support/tty.ts";

afterEach(() => {
  closeServers();
  closeTerminals();
});

const admin = (home, ...args) => runHere(home, ["arcade", "admin", ...args]);
const widths = async (home, ...args) =>
  (await jsonHere(home, ["arcade", "place", "canvases", ...args])).map(({ width }) => width);
const keptBy = ({ stdout }) => /kept as (.*)\.$/m.exec(stdout)[1];

// The backup has a second canvas of width 2, and the arcade that it is restored over has one of width 3.
const backup = join(scratch(), "backup.db");
const present = scratch();
beforeAll(async () => {
  const home = scratch();
  await Promise.all([admin(home, "place", "new", "2", "2"), admin(present, "place", "new", "3", "3")]);
  await admin(home, "backup", backup);
});

function usedHome() {
  const home = scratch();
  copyFileSync(join(present, "arcade.db"), join(home, "arcade.db"));
  return home;
}

test("after SIGKILL in mid-commit, the backup is in place and the old database still opens", async () => {
  const home = usedHome();
  const path = join(home, "arcade.db");
  const { size } = statSync(path);
  // With so small a cache, pages go to the file before the transaction ends, as they do during a commit.
  const writer = start(process.execPath, [
    "-e",
    `globalThis.database = new (require("libsql"))(process.argv[1]);
     database.exec("pragma cache_size = 1; begin; update canvases set width = 9; insert into facts values ('big', hex(zeroblob(999999)))");
     console.log("written");
     process.stdin.resume();`,
    path,
  ]);
  await eventually(() => writer.stdout);
  writer.child.kill("SIGKILL");
  await writer.exited;
  expect([existsSync(`${path}-journal`), statSync(path).size > size]).toEqual([true, true]);
  const kept = keptBy(await admin(home, "restore", backup));
  expect([existsSync(`${path}-journal`), existsSync(`${kept}-journal`)]).toEqual([false, true]);
  expect(await widths(home)).toEqual([100, 2]);
  await admin(home, "restore", kept);
  expect([await widths(home), await widths(home, "--database", `sqlite:${kept}`)]).toEqual([
    [100, 3],
    [100, 3],
  ]);
});

test("a backup from release 0.1.0 replaces a database that is damaged or missing, and is not changed", async () => {
  const bytes = gunzipSync(readFileSync("test/fixtures/0.1.0/arcade.db.gz"));
  const old = fileWith("old.db", bytes);
  const damaged = scratch();
  const missing = join(scratch(), "new");
  writeFileSync(join(damaged, "arcade.db"), "ruined");
  expect(readFileSync(keptBy(await admin(damaged, "restore", old)), "utf8")).toBe("ruined");
  expect((await admin(missing, "restore", old)).stdout).toBe(`Restored ${old}.\n`);
  for (const home of [damaged, missing]) expect(await jsonHere(home, ["arcade", "place", "history"])).toHaveLength(4);
  expect(readFileSync(old).equals(bytes)).toBe(true);
});

function change(path, statement) {
  const database = new Database(path);
  database.exec(statement);
  database.close();
}

test.each([
  ["missing", (path) => rmSync(path), "no such file"],
  ["empty", (path) => writeFileSync(path, ""), "not a backup"],
  ["text", (path) => writeFileSync(path, "hello ".repeat(999)), "is damaged"],
  ["cut short", (path) => writeFileSync(path, readFileSync(path).subarray(0, 20_000)), "is damaged"],
  ["short of a page", (path) => writeFileSync(path, readFileSync(path).fill(0x55, 6 * 4096, 7 * 4096)), "is damaged"],
  ["another program's", (path) => change(path, "drop table migrations"), "not a backup"],
  ["newer", (path) => change(path, "insert into migrations values (999)"), "newer release"],
])("a backup that is %s is refused, and nothing changes", async (_name, spoil, message) => {
  const home = usedHome();
  const file = fileWith("backup.db", readFileSync(backup));
  spoil(file);
  const { status, stderr } = await admin(home, "restore", file);
  expect([status, stderr.includes(file), stderr]).toEqual([1, true, expect.stringContaining(message)]);
  expect(readdirSync(home).filter((name) => !name.endsWith(".lock"))).toEqual(["arcade.db"]);
  expect(readFileSync(join(home, "arcade.db")).equals(readFileSync(join(present, "arcade.db")))).toBe(true);
});

test("it is refused while a server runs, and not once that has been killed", async () => {
  const server = await startServer([], { home: usedHome() });
  expect((await server.admin("restore", backup)).stderr).toContain("A server or another restore is running");
  server.child.kill("SIGKILL");
  await server.exited;
  expect([(await server.admin("restore", backup)).status, await widths(server.home)]).toEqual([0, [100, 2]]);
});

test.runIf(process.platform === "linux")("it is refused while somebody plays locally", async () => {
  const home = usedHome();
  await play(home, ["arcade", "place"]).sees("READY");
  expect((await admin(home, "restore", backup)).stderr).toMatch(/Process \d+ has the database .* open/);
});
