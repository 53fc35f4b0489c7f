import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { environment, execute, fileWith, run, scratch, script } from "./support/commands.ts";
import { jsonHere, runHere } from "./support/in-process.ts";

describe.concurrent("through pipes", () => {
  test.each([
    [["snake"], 2, "usage: snake <GROWS: 0|1> [BOARD STRING]"],
    [["snake", "2"], 2, "usage: snake <GROWS: 0|1> [BOARD STRING]"],
    [["snake", "1", "B3x3|W3|W1S1Z1|W3"], 1, "BAD_CHAR: row 1"],
    [["snake", "1"], 1, "needs a terminal"],
    [["arcade"], 1, "needs a terminal"],
    [["arcade", "scoers", "--json"], 2, 'Unknown command "scoers"; see "arcade --help".'],
    [["arcade", "--jsno"], 2, "Unknown option '--jsno'"],
    [["arcade", "snak"], 2, 'Unknown command "snak"; see "arcade --help".'],
    [["arcade", "snake", "--seed", "-1"], 2, "whole number from 0 to 4,294,967,295"],
    [["arcade", "scores", "--jsno"], 2, '(perhaps --json); see "arcade scores --help".'],
    [["arcade", "scores", "chess"], 2, "snake, digits, coinfall"],
    [["arcade", "replay", "missing.json"], 1, "Cannot read missing.json: there is no such file or folder."],
    [["arcade", "snake", "check", "-", "9-2"], 2, "range"],
    [["game", "upload", "-"], 2, "needs a --name"],
    [["game", "upload", "-", "--name", "\x1b[2Jx"], 1, "control character"],
    [["game", "upload", "-", "--name", "empty"], 1, "has no coin"],
    [["game", "upload", "src"], 1, "Cannot read src: it is a folder."],
  ])("%j is refused in one line, and stores nothing", async (command, status, message) => {
    const home = join(scratch(), "home");
    const result = await runHere(home, command);
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
    expect(result.stderr).toMatch(/^[^\n\x1b]+\n$/);
    expect(existsSync(home)).toBe(false);
  });

  test("a refusal reaches the shell as one line on standard error and a status", async () => {
    const stderr = expect.stringMatching(/^[^\n\x1b]*needs a terminal[^\n\x1b]*\n$/);
    expect(await run(scratch(), ["snake", "1"])).toEqual({ status: 1, stdout: "", stderr });
  });

  test.each([["arcade"], ["snake"], ["game"], ["game", "play"], ["arcade", "replay", "export"]])(
    "%s has --help (case %#)",
    async (...command) => {
      expect(await runHere(scratch(), [...command, "--help"])).toMatchObject({
        status: 0,
        stdout: expect.stringMatching(/^usage: /i),
      });
    },
  );

  test("--version is the package's", async () => {
    expect((await run(scratch(), ["arcade", "--version"])).stdout).toBe(
      `${JSON.parse(readFileSync("package.json")).version}\n`,
    );
  });

  test("maps are uploaded, listed, exported, replaced and removed", async () => {
    const home = scratch();
    const path = fileWith("my cave.v2.txt", "\r\n\to \x1b[2J\r\nO\r\n\r\n");
    expect((await runHere(home, ["game", "upload", path])).status).toBe(0);
    expect((await jsonHere(home, ["game", "list"])).at(-1)).toEqual({
      name: "my cave.v2",
      width: 9,
      height: 3,
      coins: 2,
    });
    const again = ["arcade", "coinfall", "upload", "-", "--name", "my cave.v2"];
    expect(await runHere(home, again, { input: "o" })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--replace"),
    });
    expect((await runHere(home, [...again, "--replace"], { input: "no coin".replaceAll("o", "") })).status).toBe(1);
    expect((await runHere(home, ["game", "export", "my cave.v2"])).stdout).toBe("\n        o\nO\n");
    await runHere(home, [...again, "--replace"], { input: "o" });
    expect((await runHere(home, ["game", "export", "my cave.v2"])).stdout).toBe("o\n");
    await runHere(home, ["game", "remove", "reef"]);
    expect((await jsonHere(home, ["game", "list"])).map(({ name }) => name)).toEqual([
      "skydive",
      "cavern",
      "skyline",
      "hyperspace",
      "my cave.v2",
    ]);
  });

  test("a large file with too many lines is refused with the line", async () => {
    const path = fileWith("long.txt", `${"o-----------\r\n".repeat(100_000)} \n\n#`);
    expect((await runHere(scratch(), ["game", "upload", path])).stderr).toContain("100,000 lines on line 100003.");
  });

  test("a data folder that cannot be made is named", async () => {
    const home = join(fileWith("file", ""), "home");
    expect(await runHere(home, ["game", "list"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`Cannot write to the data folder ${home}`),
    });
  });

  test("a reader that stops early is no error", async () => {
    const home = scratch();
    await runHere(home, ["game", "upload", "-", "--name", "long"], { input: `o${"#".repeat(99)}\n`.repeat(9000) });
    const pipeline = [
      "-c",
      'set -o pipefail; "$@" | head -n 1',
      "-",
      process.execPath,
      ...script(["game", "export", "long"]),
    ];
    expect(await execute("bash", ["--norc", ...pipeline], { env: environment(home) })).toMatchObject({
      status: 0,
      stderr: "",
    });
  });

  test("traces pass, fail with two boards, and are refused with their place", async () => {
    const ending = { game_over: 1, score: 1, width: 4, height: 1 };
    const trace = { board: "B1x4|W1S1G1W1", seed: "1", snake_grows: 1, key_input: "N" };
    const traces = {
      test001: { ...trace, name: "a😊", output: { ...ending, cells: "X?sX", name: "a😊", name_len: 2 } },
      test002: { ...trace, board: "B1x1|Z1", output: { board_error: "BAD_CHAR" } },
      test003: { ...trace, output: { ...ending, score: 2, cells: ["XSSX"] } },
    };
    const check = (value, ...args) =>
      runHere(scratch(), ["arcade", "snake", "check", "-", ...args], { input: JSON.stringify(value) });
    const report =
      "FAIL test003\n  score: expected 2, got 1\n  expected   got\n  XSSX       XSsX  <\n\n2 passed, 1 failed\n";
    expect(await check(traces)).toEqual({ status: 1, stdout: report, stderr: "" });
    expect(await check(traces, "1-2")).toMatchObject({ status: 0, stdout: "2 passed, 0 failed\n" });
    expect((await check(traces, "1", "--verbose")).stdout).toContain("step 0, score 0\nXSoX\n");
    expect((await check({ t: { ...traces.test001, key_input: "NX" } })).stderr).toContain(
      '"t.key_input" may only have the letters',
    );
  });
});

test.each([
  ["digits", "No scores yet."],
  ["connect4", "arcade connect4 ratings"],
  ["paint", "keeps no scores"],
])("the empty scores of %s say whether any can come", async (game, words) => {
  expect((await runHere(scratch(), ["arcade", "scores", game])).stdout).toContain(words);
});
