import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { GAMES } from "../../src/app/games.ts";
import { environment, execute, json, ROOT, run, scratch } from "../support/commands.ts";
import { closeTerminals, KEYS, spawnInPty } from "../support/tty.ts";

afterAll(closeTerminals);

const FIXTURE = "test/fixtures/0.1.0";

async function succeed(cwd, program, args, env) {
  const { status, stdout, stderr } = await execute(program, args, { cwd, env });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** Returns the `arcade` command of a build without that game. */
async function buildWithout(id) {
  const root = scratch();
  for (const name of [
    "src",
    "web",
    "examples",
    "patches",
    "scripts",
    "package.json",
    "package-lock.json",
    "tsconfig.json",
  ])
    cpSync(name, join(root, name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  rmSync(join(root, "src/games", id), { recursive: true });
  const list = join(root, "src/app/games.ts");
  const lines = readFileSync(list, "utf8").split("\n");
  writeFileSync(list, lines.filter((line) => !new RegExp(`\\b${id}`).test(line)).join("\n"));
  const tsc = join(ROOT, "node_modules/.bin/tsc");
  await Promise.all([
    succeed(root, tsc, []).then(() => succeed(root, tsc, ["-p", "web"])),
    succeed(root, process.execPath, ["scripts/build.js"]),
  ]);
  return join(root, "dist/arcade.js");
}

async function openMenuAndPlay(arcade, home, removed) {
  const start = (...args) => spawnInPty(process.execPath, [arcade, ...args], environment(home));
  const menu = start();
  for (const { id, title } of GAMES) if (id !== removed.id) await menu.sees(title);
  expect(menu.text).not.toContain(removed.title);
  menu.send(KEYS.interrupt);
  await menu.exit();

  const other = removed.id === "snake" ? "coinfall" : "snake";
  const scores = async () =>
    JSON.parse(await succeed(home, process.execPath, [arcade, "scores", other, "--json"], environment(home)));
  const before = await scores();
  const game = other === "snake" ? start("snake", "--seed", "77") : start("coinfall", "play", "drop");
  if (other === "snake") {
    await game.sees("GET READY");
    game.send(KEYS.down);
  }
  await game.sees("GAME OVER");
  await expect.poll(async () => (await scores()).length, { timeout: 60_000 }).toBe(before.length + 1);
  game.send(KEYS.interrupt);
  await game.exit();
}

test("every folder of src/games is a game of the list", () => {
  expect(readdirSync("src/games").sort()).toEqual(GAMES.map(({ id }) => id).sort());
});

test.each(GAMES)("without $id, the arcade builds and plays, and the game's data is kept", async (removed) => {
  const arcade = await buildWithout(removed.id);
  const fresh = scratch();
  const old = scratch();
  writeFileSync(join(old, "arcade.db"), gunzipSync(readFileSync(join(FIXTURE, "arcade.db.gz"))));
  const map = join(scratch(), "drop.txt");
  writeFileSync(map, "o\n");
  const backup = join(scratch(), "backup.db");
  await Promise.all(
    [fresh, old].map(async (home) => {
      if (removed.id === "snake")
        await succeed(home, process.execPath, [arcade, "coinfall", "upload", map], environment(home));
      await openMenuAndPlay(arcade, home, removed);
    }),
  );

  await succeed(old, process.execPath, [arcade, "admin", "backup", backup], environment(old));
  await succeed(fresh, process.execPath, [arcade, "admin", "restore", backup], environment(fresh));
  const { commands } = JSON.parse(readFileSync(join(FIXTURE, "expected.json"), "utf8"));
  const own = Object.entries(commands).filter(([command]) => command.split(" ").includes(removed.id));
  const scoresOf = (scores) => scores.filter(({ game }) => game === removed.id);
  const scores = scoresOf(commands["scores --json"]);
  expect([...own, ...scores]).not.toEqual([]);
  expect(scoresOf(await json(fresh, ["arcade", "scores"]))).toMatchObject(scores);
  for (const [command, expected] of own) {
    const { stdout } = await run(fresh, ["arcade", ...command.split(" ")]);
    if (typeof expected === "string") expect(stdout, command).toBe(expected);
    else expect(JSON.parse(stdout), command).toMatchObject(expected);
  }
});
