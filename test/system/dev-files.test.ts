// From `create-game` to `arcade dev`, with real files, a real pty and the ways in which editors save.

import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run, scratch } from "../support/commands.ts";
import { KEYS, play } from "../support/tty.ts";

test("a starter is chosen at the terminal, and every kind of save keeps the moves", async () => {
  const cwd = scratch();
  const file = join(cwd, "dice.mjs");
  const asking = play(cwd, ["arcade", "create-game", "dice"], { cwd });
  await asking.choose("Two players");
  expect(await asking.exit()).toBe(0);
  expect(asking.text).toMatch(/arcade dev dice.mjs\n.*arcade games submit dice.mjs/);

  const source = readFileSync(file, "utf8");
  const tty = play(cwd, ["arcade", "dev", "dice.mjs", "--seed", "5"], { cwd });
  await tty.sees("Pot: 0");
  tty.send("rr");
  await tty.sees("Pot: 8");
  const named = (word) => source.replace("Pot:", `${word}:`);

  writeFileSync(`${file}.new`, named("Jar"));
  renameSync(`${file}.new`, file);
  await tty.sees("Jar: 8");

  renameSync(file, `${file}~`);
  await tty.sees("Cannot read dice.mjs");
  writeFileSync(file, named("Bag").slice(0, 900));
  await tty.sees("cannot be loaded");
  expect(tty.text).toContain("Jar: 8");
  appendFileSync(file, named("Bag").slice(900));
  await tty.sees("Bag: 8");

  // Ctrl+Z steps back here, and does not suspend the process.
  tty.send("\x1a");
  await tty.sees("move 1");
  tty.send(KEYS.interrupt);
  expect(await tty.exit()).toBe(0);
  expect(tty.restored).toBe(true);
});

test("through a pipe the starter is the solo one, and Esc at the question writes nothing", async () => {
  const cwd = scratch();
  expect(await run(cwd, ["arcade", "create-game", "one"], { cwd })).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, "one.mjs"), "utf8")).toMatch(/arcade dev one.mjs.*kind: "solo",\s+id: "one"/s);
  const asking = play(cwd, ["arcade", "create-game", "two"], { cwd });
  await asking.sees("Party");
  asking.send(KEYS.escape);
  await asking.exit();
  expect(existsSync(join(cwd, "two.mjs"))).toBe(false);
});
