import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { fileWith, scratch } from "../../../../test/support/commands.ts";
import { backUp } from "../../../db/backup.ts";
import { Store } from "../../../db/store.ts";
import { Backups } from "./schedule.ts";

afterEach(() => void vi.useRealTimers());

const log = { info() {}, error() {} };
const nameOf = (day) => `arcade-2030010${day}T000000Z.db`;

test("backups come when due, also across restarts, and only its own oldest are deleted", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const store = new Store(scratch());
  const folder = scratch();
  const restartAt = async (time, make = (from, path) => backUp(from, path, false)) => {
    vi.setSystemTime(`2030-01-0${time}Z`);
    const backups = new Backups(store, { folder, hours: 24, keep: 2 }, log, make);
    await backups.prepare();
    await backups.makeIfDue();
    return backups;
  };
  const holds = (...days) => expect(readdirSync(folder).sort()).toEqual(days.map(nameOf));
  writeFileSync(join(folder, nameOf(1)), "the host's own, under a name like ours");
  await restartAt("2T00:00");
  await restartAt("2T23:59");
  holds(1, 2);
  await restartAt("3T00:00");
  await restartAt("4T00:00");
  holds(1, 3, 4);
  const failed = await restartAt("5T00:00", () => Promise.reject(new Error("the disk is full")));
  expect([failed.failures, failed.lastMadeAt]).toEqual([1, Date.parse("2030-01-04T00:00Z")]);
  holds(1, 3, 4);
  writeFileSync(join(folder, nameOf(3)), "the host has put another file in its place");
  await restartAt("6T00:00");
  await restartAt("7T00:00");
  holds(1, 3, 6, 7);
  await store.close();
});

test("a folder that was deleted gets a backup at the restart", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2030-01-01T00:00Z") });
  const [store, folder] = [new Store(scratch()), scratch()];
  const start = async () => {
    const backups = new Backups(store, { folder, hours: 24, keep: 2 }, log, (from, path) => backUp(from, path, false));
    await backups.prepare();
    await backups.makeIfDue();
  };
  await start();
  rmSync(folder, { recursive: true });
  await start();
  expect(readdirSync(folder)).toEqual([nameOf(1)]);
  await store.close();
});

test("a folder that cannot be used is refused at the start", async () => {
  const backups = new Backups(new Store(scratch()), { folder: fileWith("file", ""), hours: 1, keep: 1 }, log);
  await expect(backups.prepare()).rejects.toThrow(/^Cannot keep backups in .*: a file of that name is in the way.$/);
});

test("a backup that has failed is tried again after ten minutes", async () => {
  const plan = { folder: scratch(), hours: 24, keep: 1 };
  const backups = new Backups(new Store(scratch()), plan, log, () => Promise.reject(new Error("the disk is full")));
  vi.useFakeTimers();
  const stop = new AbortController();
  const running = backups.run(stop.signal);
  await vi.advanceTimersByTimeAsync(599_000);
  expect(backups.failures).toBe(1);
  await vi.advanceTimersByTimeAsync(1000);
  expect(backups.failures).toBe(2);
  stop.abort();
  await running;
});
