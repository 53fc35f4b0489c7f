import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { environment, execute, ROOT, scratch } from "../support/commands.ts";
import { closeTerminals, KEYS, spawnInPty } from "../support/tty.ts";

// npm hands its own settings to the scripts that it runs, and a newcomer's shell has none of them.
const shell = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_ENV)/.test(name)),
);

async function must(cwd, program, ...args) {
  const result = await execute(program, args, { cwd, env: shell });
  expect(result.status, result.stderr).toBe(0);
  return result;
}

let repository = "";
beforeAll(async () => {
  repository = scratch();
  const { stdout } = await must(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of stdout.split("\0").filter((name) => name && existsSync(name)))
    cpSync(file, join(repository, file));
  await must(repository, "git", "init");
  await must(repository, "git", "add", ".");
  await must(
    repository,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "-m",
    "Snapshot",
  );
});
afterAll(closeTerminals);

async function expectCommandsWork(bin) {
  const env = environment(scratch());
  for (const name of Object.keys(JSON.parse(readFileSync("package.json")).bin)) {
    expect(await execute(join(bin, name), ["--help"], { env, cwd: scratch() })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(name),
    });
  }
  expect(JSON.parse((await execute(join(bin, "game"), ["list", "--json"], { env })).stdout)).toHaveLength(5);
  const tty = spawnInPty(join(bin, "arcade"), ["snake"], env, { cwd: scratch() });
  await tty.sees(/GAME OVER.*High scores/s);

  // Each of these needs a file that lies beside the bundle.
  const arcade = async (words, input) => (await execute(join(bin, "arcade"), words.split(" "), { env, input })).stdout;
  expect(await arcade("connect4 solve", "4453\n")).toBe("4453 -2\n");
  expect(await arcade("place export --format png")).toContain("IHDR");
  expect(JSON.parse(await arcade("snake bot --size 6x6 --games 2 --json"))).toMatchObject({ won: 2 });
  const starter = await arcade("bot starter --game connect4 --language python");
  await arcade("bot submit - --name mini --game connect4 --language python", starter);
  const [mini] = JSON.parse(await arcade("bot play --game connect4 --bot mini --bot random --games 2 --seed 1 --json"));
  expect(mini).toMatchObject({ name: "mini", wins: 2, faults: 0 });
  const licences = readFileSync(join(dirname(realpathSync(join(bin, "arcade"))), "THIRD-PARTY-LICENCES.txt"), "utf8");
  for (const part of ["Fabrice Bellard", "pyodide\n\nMPL-2.0", "@codemirror/view\n"]) expect(licences).toContain(part);
  const server = spawnInPty(join(bin, "arcade"), ["serve", "--ssh-port", "0", "--web-port", "0"], env, { height: 60 });
  const [url] = await server.sees(/http:\S+/);
  expect((await fetch(new URL("app.js", url))).status).toBe(200);
}

test("npm start works alone on a fresh clone, and the tarball packed from it installs", async () => {
  const clone = scratch();
  await must(clone, "git", "clone", repository, ".");
  const tty = spawnInPty("npm", ["start"], { ...shell, ...environment(scratch()) }, { cwd: clone });
  await tty.sees("High scores", 400_000);
  tty.send(KEYS.escape);
  expect(await tty.exit()).toBe(0);
  expect(tty.output).toMatch(/Installing.*Building/s);
  expect((await must(clone, "npm", "start", "--", "--version")).stderr).not.toMatch(/Installing|Building/);

  await must(clone, "npm", "pack");
  const prefix = scratch();
  await must(
    prefix,
    "npm",
    "install",
    "--global",
    "--prefix",
    prefix,
    join(
      clone,
      readdirSync(clone).find((name) => name.endsWith(".tgz")),
    ),
  );
  await expectCommandsWork(join(prefix, "bin"));
});

test("it installs into a project from a git URL", async () => {
  const project = scratch();
  writeFileSync(join(project, "package.json"), "{}");
  await must(project, "npm", "install", `git+file://${repository}`);
  await expectCommandsWork(join(project, "node_modules", ".bin"));
});
