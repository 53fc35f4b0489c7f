import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { fileWith, ROOT, run, scratch } from "../support/commands.ts";
import { runHere } from "../support/in-process.ts";
import { closeServers } from "../support/server.ts";
import { closeTerminals, play } from "../support/tty.ts";

afterAll(closeTerminals);
afterAll(closeServers);

const TEMPLATE = readFileSync("src/game/template.mjs", "utf8");
const REVERSI = join(ROOT, "examples", "reversi.mjs");
const lineOf = (words) => TEMPLATE.split("\n").findIndex((line) => line.includes(words)) + 1;

describe.concurrent("from the command line", () => {
  test("create-game writes a game that loads, and never overwrites", async () => {
    const cwd = scratch();
    const arcade = (words, env) => run(cwd, ["arcade", ...words], { cwd, env });
    expect(await arcade(["create-game", "my-game"])).toMatchObject({ status: 0 });
    const env = { ARCADE_PLUGINS: ["my-game.mjs", REVERSI].join(delimiter) };
    expect((await arcade(["--help", "--plugin=./my-game.mjs"], env)).stdout).toMatch(/my-game.*Catch.*reversi/s);
    writeFileSync(join(cwd, "my-game.mjs"), "mine");
    expect((await arcade(["create-game", "my-game"])).stderr).toContain("already exists");
    expect(readFileSync(join(cwd, "my-game.mjs"), "utf8")).toBe("mine");
  });

  test.each([
    ["../up", "cannot name a game"],
    ["serve", "is taken"],
    ["gallery", "is taken"],
    ["snake-arena", "is taken"],
  ])("create-game refuses %s", async (name, words) => {
    const result = await runHere(scratch(), ["arcade", "create-game", name]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  });

  test.each([
    ["a syntax error", "const a = 1;\n\nconst b = ;\n", /unexpected token.*\(bad.mjs, line 3\)/],
    ["an error at the top", "\nmissing();", /'missing' is not defined \(bad.mjs, line 2\)/],
    ["no export", "const a = 1;", /export default/],
    ["a missing function", TEMPLATE.replace("isOver:", "done:"), /lacks "isOver"/],
    ["a misspelt function", TEMPLATE.replace("isOver:", "isover:"), /has "isover".*write "isOver"/],
    ["an import", `import fs from "node:fs";\n${TEMPLATE}`, /no module "node:fs".*one file.*line 1/],
    ["an async function", TEMPLATE.replace("  tick(", "  async tick("), /"tick" must be a function that is not async/],
    ["a taken id", TEMPLATE.replace('"template"', '"snake"'), /"snake" is taken/],
    ["another plugin's id", TEMPLATE.replace('"template"', '"reversi"'), /taken by .*reversi.mjs/],
  ])("a plugin with %s is named with the cause", async (_name, source, cause) => {
    const file = fileWith("bad.mjs", source);
    const { status, stderr } = await runHere(scratch(), ["arcade", "--plugin", REVERSI, "--plugin", file, "scores"]);
    expect(status).toBe(1);
    expect(stderr).toContain(`Cannot load the plugin ${file}: `);
    expect(stderr).toMatch(cause);
  });

  test("the owner reads the cause and the line of a fault, in a terminal that is restored", async () => {
    const file = fileWith("bad.mjs", TEMPLATE.replace("state.ticks++", "oops++"));
    const tty = play(scratch(), ["arcade", "template", "--plugin", file], { width: 120 });
    expect(await tty.exit()).toBe(1);
    expect(tty.text).toContain(`failed in tick: 'oops' is not defined (bad.mjs, line ${lineOf("state.ticks++")}).`);
    expect(tty.restored).toBe(true);
  });
});
