// What a student does, with the packed tarball installed globally and the game in an empty folder.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { environment, eventually, execute, ROOT, scratch, start } from "../support/commands.ts";
import { closeServers, generateKey, sshPlay, sshRun } from "../support/server.ts";
import { KEYS } from "../support/tty.ts";

// npm hands its own settings to the scripts that it runs, and a student's shell has none of them.
const shell = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_ENV)/.test(name)),
);
const prefix = scratch();
const folder = scratch();
const env = environment(scratch());
const installed = join(prefix, "lib", "node_modules", "ttycade");
const command = join(prefix, "bin", "arcade");
const arcade = (...words) => execute(command, words, { cwd: folder, env });
let [browser, serving, server] = [];

async function must(cwd, program, ...args) {
  const { status, stdout, stderr } = await execute(program, args, { cwd, env: shell });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

beforeAll(async () => {
  // Packing builds, which must not empty the dist folder under other tests. So a copy without that script is packed.
  const copy = scratch();
  const manifest = JSON.parse(readFileSync("package.json", "utf8"));
  await must(ROOT, "cp", "-R", ...manifest.files, copy);
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  const tarball = (await must(copy, "npm", "pack", "--silent")).trim();
  await must(copy, "npm", "install", "--global", "--prefer-offline", "--prefix", prefix, join(copy, tarball));

  expect(await arcade("create-game", "mine")).toMatchObject({ status: 0 });
  const file = join(folder, "mine.mjs");
  const edited = readFileSync(file, "utf8").replace("lives: 3", "lives: 1").replace("260 -", "120 -");
  writeFileSync(file, edited);
  copyFileSync(join(installed, "examples", "reversi.mjs"), join(folder, "reversi.mjs"));
  expect(readdirSync(folder)).toEqual(["mine.mjs", "reversi.mjs"]);

  const words = "--plugin mine.mjs --plugin reversi.mjs serve --ssh-port 0 --web-port 0".split(" ");
  serving = start(command, words, { cwd: folder, env });
  const opened = () => /"sshPort":(\d+),"webPort":(\d+)/.exec(serving.stderr);
  const [, sshPort, webPort] = await eventually(opened, () => `the server to open:\n${serving.stderr}`);
  server = { sshPort: Number(sshPort), url: `http://127.0.0.1:${webPort}/` };
  browser = await launchBrowser();
}, 400_000);

afterAll(async () => {
  closeServers();
  serving?.child.kill("SIGKILL");
  await browser?.close();
});

test("the new game has pause, scores and a replay over SSH and on a phone", async () => {
  const ada = await sshPlay(server, "mine --seed 1", { name: "ada", key: generateKey() });
  await ada.sees("Lives 1");
  ada.send("p");
  await ada.sees("PAUSED");
  ada.send("p");
  await ada.sees(/GAME OVER.*ada/s);
  const [{ replay }] = JSON.parse((await sshRun(server, "scores mine --json")).stdout);
  await (await sshPlay(server, `replay ${replay}`)).sees(/Lives 0.*END/s);

  const phone = await openPage(browser, `${server.url}mine`, PHONE);
  await phone.sees("▸ Play");
  await phone.tap("ok");
  await phone.sees("Lives 1");
  await phone.tap("left");
  await phone.sees("//\\\\");
  await phone.shoot("outside-solo");
  await phone.tap("Pause");
  await phone.sees("PAUSED");
  await phone.tap("Resume");
  await phone.sees(/GAME OVER.*Stars caught/s);
  // A key that may still be held from the game is ignored, so a first tap can be lost.
  await eventually(async () => {
    await phone.tap("down");
    return eventually(async () => (await phone.text()).includes("▸ Watch"), undefined, 2000).catch(() => false);
  });
  await phone.tap("ok");
  await phone.sees("REPLAY");
  expect(phone.problems).toEqual([]);

  // The same data, without the plugin.
  const scores = JSON.parse((await arcade("scores", "mine", "--json")).stdout);
  const fromPhone = scores.find(({ setting }) => setting === "classic").replay;
  expect((await arcade("replay", "export", String(fromPhone))).stderr).toContain("needs --plugin with version 1");
  expect(JSON.parse((await sshRun(server, `replay export ${fromPhone}`)).stdout).moves).toMatchObject([
    [expect.any(Number), -1],
  ]);
});

test("a phone and an SSH client play a rated match, and a third watches", async () => {
  const phone = await openPage(browser, `${server.url}reversi`, PHONE);
  await phone.sees("▸ Computer");
  await phone.tap("down");
  await phone.sees("▸ Quick match");
  await phone.tap("ok");
  await eventually(() => phone.page.url().includes("room="));
  const bob = await sshPlay(server, "reversi quick", { name: "bob", key: generateKey() });
  await bob.sees(/Your move|to move/);
  await phone.sees(/Your move|to move/);
  const code = await eventually(() => new URL(phone.page.url()).searchParams.get("room"));
  const watcher = await sshPlay(server, `reversi join ${code}`);
  await watcher.sees("to move");

  // Each takes the first square that is marked as possible, until the match is over.
  const board = () => watcher.lines.slice(1, -2).join("\n");
  const mover = async () =>
    (/wins|Draw/.test(watcher.text) && "nobody") ||
    (/ bob to move/.test(watcher.text) ? "bob" : /to move/.test(watcher.text) && "phone");
  for (let moves = 0, next = await mover(); next !== "nobody"; moves++, next = await eventually(mover)) {
    const before = board();
    await eventually(async () => {
      if (board() !== before) return true;
      if (next === "bob") {
        const y = bob.lines.findIndex((line) => line.includes("··"));
        if (y >= 0) bob.send(`\x1b[<0;${bob.lines[y].indexOf("··") + 1};${y + 1}M`);
      } else {
        const [box] = await phone.page
          .getByText("··")
          .evaluateAll((marks) => marks.map((mark) => mark.getBoundingClientRect().toJSON()));
        if (box && moves >= 8 && moves < 10) await phone.shoot("outside-match");
        if (box) await phone.page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
      }
      return eventually(() => board() !== before, undefined, 1000).catch(() => false);
    });
  }
  await Promise.all([bob.sees(/(You win|You lose|Draw): \d+ discs/), phone.sees(/(You win|You lose|Draw): \d+ discs/)]);
  const ratings = JSON.parse((await sshRun(server, "reversi ratings --json")).stdout);
  expect(ratings.map(({ wins, draws, losses }) => wins + draws + losses)).toEqual([1, 1]);
  watcher.send("v");
  await watcher.sees("REPLAY");
  watcher.send(KEYS.escape);
  expect(serving.stderr).not.toContain("unexpected error");
});

test("a remote player can name no file, and is sent a starter that is written nowhere", async () => {
  expect(await sshRun(server, "--plugin mine.mjs scores")).toMatchObject({ status: 2 });
  expect(await sshRun(server, "dev mine.mjs")).toMatchObject({ status: 2 });
  expect((await sshRun(server, "create-game theirs")).stdout).toContain('id: "theirs"');
  expect(readdirSync(folder)).toEqual(["mine.mjs", "reversi.mjs"]);
});

test("the tutorial's game and test run, and the types hold with nothing else installed", async () => {
  const project = scratch();
  mkdirSync(join(project, "node_modules"));
  symlinkSync(installed, join(project, "node_modules", "ttycade"));
  const tutorial = readFileSync(join(installed, "docs", "outside-games.md"), "utf8");
  for (const [, source, name] of tutorial.matchAll(/```js\n(\/\/ (\S+)\n.*?)```/gs))
    writeFileSync(join(project, name), source);
  expect(await must(project, process.execPath, "--test", "nim.test.mjs")).toMatch(/pass 2/);

  writeFileSync(
    join(project, "typed.mts"),
    `import { simulate } from "ttycade/game";
    import nim from "./nim.mjs";
    export const left: number = simulate(nim).state.left;
    // @ts-expect-error A move of this game is a number.
    simulate(nim).move("one");`,
  );
  const compilerOptions = { strict: true, checkJs: true, noEmit: true, module: "nodenext", types: [], lib: ["es2022"] };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["typed.mts"] }));
  await must(project, join(ROOT, "node_modules", ".bin", "tsc"));
});
