// Holds the README and docs/ to the real commands, their defaults and their JSON.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { get } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ownerProgram } from "../src/app/cli/commands.ts";
import { GAMES } from "../src/app/games.ts";
import { arcadeProgram } from "../src/app/program.ts";
import { createMetricsServer } from "../src/app/server/metrics.ts";
import { starterOf } from "../src/features/dev/create-game.ts";
import { enteredBot, leftmost } from "./support/bots.ts";
import { fileWith, ROOT } from "./support/commands.ts";
import { inOrder, takeTurns } from "./support/connect4.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { anchorsOf, blocksOf, codeOf, linksOf, PAGES, rowsOf, tablesOf } from "./support/manual.ts";
import { pagesOf } from "./support/pages.ts";

const { open, clock } = useArcade({ ladders: false });

/** The commands of the machine's own command line, and those that only a remote player has. */
async function realProgram() {
  const arcade = await open();
  const program = ownerProgram(arcade.session({ owner: true }).session);
  for (const command of arcadeProgram(arcade.session().session).commands)
    if (!program.commands.some((known) => known.name() === command.name())) program.addCommand(command);
  return program;
}

const lineage = (command) => (command ? [...lineage(command.parent), command] : []);
const family = (command) => [command, ...command.commands.flatMap(family)];
const nameOf = (command) =>
  lineage(command)
    .map((one) => one.name())
    .join(" ");

/** What follows `arcade` or `ssh HOST`. In a sentence, a command may also stand without either. */
function argumentsIn(code, program) {
  const line = code.replace(/\s+/g, " ").replace(/ [#<>] .*/, "");
  const [, rest] = /(?:(?:^| )arcade|npm start --|^ssh .*?HOST) (.*)/.exec(line) ?? [];
  const bare = line.includes(" ") && program.commands.some((command) => line.startsWith(`${command.name()} `));
  return (rest ?? (bare ? line : "")).split(/[ [\]|()]+/).filter(Boolean);
}

/** Follows the words down the tree. Returns the command, the options that were named, and the words that it lacks. */
function follow(words, program) {
  let command = program;
  const named = [];
  const unknown = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    const child = command.commands.find((one) => one.name() === word);
    const option = lineage(command)
      .flatMap((one) => one.options)
      .findLast(({ long, short }) => word === long || word === short);
    if (child) command = child;
    else if (option) {
      named.push(option.long);
      const value = option.required ? words[++at] : undefined;
      if (/^[a-z]/.test(value ?? "") && option.argChoices?.includes(value) === false) unknown.push(value);
    } else if (/^--\w/.test(word) ? word !== "--help" : /^[a-z]/.test(word) && command.registeredArguments.length === 0)
      unknown.push(word);
  }
  return { command, named, unknown };
}

function mentionsOf(program) {
  return PAGES.flatMap((page) =>
    codeOf(page)
      // The tutorial's games are commands once they are loaded.
      .map((code) => code.replace(/(--plugin (\w+)\.mjs) \2\b.*/, "$1").replace(/HOST mine\b.*/, "HOST"))
      .map((code) => ({ page, code, ...follow(argumentsIn(code, program), program) })),
  );
}

test("every link leads to a file, and to a heading that it has", () => {
  const links = PAGES.flatMap((page) => linksOf(page).map((link) => ({ page, link })));
  const broken = links.filter(({ page, link }) => {
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

test("every source file that the architecture names exists", () => {
  const paths = codeOf("docs/architecture.md").filter((code) => /^[\w./-]+\/[\w.-]+\.[jt]s$/.test(code));
  expect(paths).not.toEqual([]);
  expect(paths.filter((path) => !["", "src"].some((folder) => existsSync(join(ROOT, folder, path))))).toEqual([]);
});

test("every command and option in the docs exists", async () => {
  const program = await realProgram();
  expect(
    mentionsOf(program)
      .filter(({ unknown }) => unknown.length > 0)
      .map(({ page, code, unknown }) => `${page}: ${unknown} in ${code}`),
  ).toEqual([]);

  const options = family(program).flatMap((command) => command.options.map(({ long }) => long));
  const alone = PAGES.flatMap(codeOf).flatMap((code) => (code.startsWith("--") ? code.match(/--[\w-]+/g) : []));
  expect(alone.filter((option) => option !== "--help" && !options.includes(option))).toEqual([]);
});

test("every command is in the docs with all its options", async () => {
  const program = await realProgram();
  const mentions = mentionsOf(program);
  const [common] = tablesOf("docs/commands.md");
  const commonOptions = common.flatMap(([cell]) => cell.match(/--[\w-]+/g) ?? []);
  const missing = family(program).flatMap((command) => {
    const own = mentions.filter((mention) => mention.command === command);
    if (own.length === 0 && command.commands.length === 0) return [nameOf(command)];
    const named = [...commonOptions, ...own.flatMap((mention) => mention.named)];
    return command.options.filter(({ long }) => !named.includes(long)).map(({ long }) => `${nameOf(command)} ${long}`);
  });
  expect(missing).toEqual([]);
});

test("the defaults of the server's options and of the settings are those in the docs", async () => {
  const program = await realProgram();
  const serve = program.commands.find((command) => command.name() === "serve");
  const stated = rowsOf("docs/hosting.md", "Default").map(({ line, value }) => [
    line.split(" ")[2],
    value.startsWith("`--") ? "" : value,
  ]);
  const real = serve.options.map(({ long, defaultValue = "" }) => [long, String(defaultValue)]);
  expect(Object.fromEntries(stated)).toEqual(Object.fromEntries(real));

  const [, ...rows] = tablesOf("docs/events.md").find(([[heading]]) => heading === "Key");
  const { stdout } = await admin(await open(), "settings");
  const listed = stdout.trim().split("\n").slice(1);
  expect(rows.map(([key, value]) => `${key} ${value}`.replaceAll("`", "").trim())).toEqual(
    listed.map((line) => line.replace(/ +/g, " ").trim()),
  );
});

test("every plain page is among the web paths", async () => {
  const [, ...rows] = tablesOf("docs/commands.md").find(([[heading]]) => heading === "Path");
  const stated = rows.flatMap(([cell]) => cell.match(/\/[^`?]*/g));
  const games = GAMES.map(({ id }) => id).join("|");
  const patterns = stated.map(
    (path) => new RegExp(`^${path.replace(/NAME|FORMAT|ID/, "[:\\w]+").replace("GAME", `(${games})`)}$`),
  );
  // The streams of events are between a page and its server, and may change.
  const paths = pagesOf(await open()).paths.filter((path) => !path.endsWith(".events"));
  expect(paths.filter((path) => !patterns.some((pattern) => pattern.test(path)))).toEqual([]);
});

/** An arcade in which each listing has a row for ada. */
async function usedArcade() {
  const arcade = await open();
  const ada = { name: "ada" };
  const bob = { name: "bob" };
  const first = arcade.ssh("connect4 quick", ada);
  await first.sees(/waiting/i);
  await takeTurns(await inOrder(first, arcade.ssh("connect4 quick", bob)), "1212121");
  const painter = arcade.ssh("paint sketch", ada);
  await painter.sees("sketch");
  await painter.press("x", KEYS.enter, KEYS.enter);
  const digits = arcade.ssh("digits", ada);
  await digits.sees(/digits/i);
  await clock.advance(20_000);
  await admin(arcade, "event", "create", "cup", "--game", "connect4");
  await arcade.run("event join cup", { name: "cy" });
  await arcade.run("event join cup", { name: "di" });
  await admin(arcade, "event", "start", "cup");
  await arcade.run("place put 0 0 x", ada);
  await arcade.run("paint upload - --name art", { ...ada, input: "art" });
  await arcade.run("snake level upload - --name tiny", { ...ada, input: "B3x3|E3|S1E2|E3" });
  await enteredBot(arcade, "lefty", "connect4", leftmost);
  return arcade;
}

test("--json gives the fields that the docs name", async () => {
  const arcade = await usedArcade();
  const needs = {
    "event standings": "cup",
    "event matches": "cup",
    "games submit": fileWith("mine.mjs", starterOf("solo", "mine")),
    "bot submit": "examples/bots/connect4.mjs --name mini --game connect4",
    "bot play": "--game connect4 --bot mini --bot random --games 1",
    "bot games": "mini",
    "bot show": "mini",
    ladder: "connect4",
    "snake bot": "--bot greedy --size 4x4 --games 1",
    "snake arena": "--bot greedy --bot random --games 1 --seconds 10",
    "snake battle": "--bot greedy --bot random --games 1",
    "connect4 review": "1212121 --rows 4 --columns 4",
    "connect4 bot": "--bot lefty --bot easy --games 1 --rows 4 --columns 4",
    "admin roster import": fileWith("class.csv", "Name\nGrace Hopper\n"),
  };
  const stated = {};
  const real = {};
  for (const { line, value } of rowsOf("docs/commands.md", "Fields")) {
    const name = line.replace("arcade ", "");
    // Snake's ratings would take a whole public round, and are listed by the same command as Connect 4's.
    const command = `${name.replace("snake ratings", "connect4 ratings")} ${needs[name] ?? ""}`.trim();
    const result = await arcade.json(
      /^(admin|games|bot submit|snake arena|snake bot)/.test(name) ? command.split(" ") : command,
      {
        name: "ada",
      },
    );
    stated[name] = value.match(/\w+/g).sort();
    real[name] = Object.keys([result].flat()[0] ?? {}).sort();
  }
  expect(stated).toEqual(real);
});

test("each of the server's options has a variable of its name", async () => {
  const { options } = (await realProgram()).commands.find((command) => command.name() === "serve");
  const named = options.map(({ long }) => `ARCADE_${long.slice(2).replaceAll("-", "_").toUpperCase()}`);
  expect(options.map(({ envVar }) => envVar)).toEqual(named);
});

test("the metrics are those in the docs", async () => {
  const server = createMetricsServer((await open()).sessions, { databaseSize: 0 }, { lastMadeAt: 0, failures: 0 });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const [response] = await once(
    get({ host: "127.0.0.1", port: server.address().port, path: "/metrics", agent: false }),
    "response",
  );
  const real = (await text(response)).match(/(?<=^# TYPE )ttycade_\w+/gm);
  server.close();
  const [, ...rows] = tablesOf("docs/hosting.md").find(([[heading]]) => heading === "Metric");
  expect(rows.map(([name]) => name.replaceAll("`", "")).sort()).toEqual(real.sort());
});

test("the examples of the formats are accepted", async () => {
  const arcade = await open();
  const blockOf = (language) => fileWith("example.txt", blocksOf("docs/formats.md", language)[0]);
  const [, board] = /'(.*)'/.exec(blocksOf("docs/formats.md", "sh")[0]);
  expect((await arcade.run(["snake", "check", blockOf("json")])).stdout).toContain("1 passed, 0 failed");
  await arcade.run(["snake", "level", "upload", blockOf(""), "--name", "letters"]);
  await arcade.run("snake level upload - --name string", { input: board });
  expect((await arcade.json("snake level list")).slice(-2)).toEqual([
    { name: "letters", width: 10, height: 4 },
    { name: "string", width: 10, height: 7 },
  ]);
});
