// Bots that are handed in as files, as a student meets them by command.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import reversi from "../examples/reversi.mjs";
import { GAMES } from "../src/app/games.ts";
import { handIn, LEFTMOST_FILE, submit } from "./support/bots.ts";
import { fileWith } from "./support/commands.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { outside } from "./support/outside.ts";

const { open } = useArcade({ ladders: false });
const PYTHON = { language: "python" };
const OWNER = { name: "mini-owner" };

const openAll = () => open({ games: [...GAMES, outside(reversi)] });

/** The tallies of `mini` against that bot, whatever is said of faults. */
async function play(arcade, { game = "connect4", against = "random", more = "--games 2", ...options } = {}) {
  const line = `bot play --game ${game} --bot mini --bot ${against} ${more} --json`;
  const { stdout, stderr } = await arcade.run(line, { ...OWNER, ...options });
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

const gamesOf = (arcade) => arcade.json("bot games mini", OWNER);
const logOf = (arcade, { id }) => arcade.json(`bot log mini ${id}`, OWNER);
const replayOf = async (arcade, { replay }) => JSON.parse((await arcade.run(`replay export ${replay}`)).stdout);

function countRows(arcade, ...tables) {
  return arcade.store.read(async (database) => {
    const counts = [];
    for (const table of tables) counts.push((await database.selectFrom(table).selectAll().execute()).length);
    return counts;
  });
}

describe("handing in", () => {
  test.each(["connect4", "snake", "reversi"])(
    "both starters of %s are taken, and play without a fault",
    async (game) => {
      const arcade = await openAll();
      for (const [index, language] of ["python", "javascript"].entries()) {
        const { stdout } = await arcade.run(`bot starter --game ${game} --language ${language}`);
        expect(await handIn(arcade, "mini", stdout, { game, language })).toEqual({ name: "mini", revision: index + 1 });
        const [own, other] = await play(arcade, { game });
        expect(own).toEqual({ name: "mini", wins: 2 - other.wins - other.draws, draws: other.draws, faults: 0 });
      }
      expect(await gamesOf(arcade)).toMatchObject(
        [2, 2, 1, 1].map((revision, index) => ({
          id: 4 - index,
          seat: 1 - (index % 2),
          revision,
          opponents: [expect.stringContaining("random")],
          result: expect.stringMatching(/^(win|draw|loss)$/),
          fault: null,
          replay: expect.any(Number),
        })),
      );
    },
  );

  test("on one's own machine the ending gives the language, and a file plays without being stored", async () => {
    const arcade = await open();
    const file = fileWith(
      "typed.ts",
      "export function move(state: { board: number[][] }): object {\n  return { column: state.board[0].indexOf(0) + 1 };\n}\n",
    );
    const game = ["--game", "connect4"];
    expect(await arcade.json(["bot", "play", ...game, "--bot", file, "--bot", file, "--games", "2"])).toEqual([
      { name: "typed.ts", wins: 1, draws: 0, faults: 0 },
      { name: "typed.ts 2", wins: 1, draws: 0, faults: 0 },
    ]);
    expect(await countRows(arcade, "sources", "matches")).toEqual([0, 0]);
    expect(await arcade.json(["bot", "submit", file, "--name", "mini", ...game])).toEqual({
      name: "mini",
      revision: 1,
    });
    expect((await arcade.run(["bot", "source", "mini"])).stdout).toBe(readFileSync(file, "utf8"));
    for (const line of [`bot play --bot ${file} --bot random`, `bot submit ${file} --name other`])
      expect((await arcade.run(`${line} --game connect4`)).status).not.toBe(0);
    expect(await arcade.run("bot submit - --name other --game connect4", { input: LEFTMOST_FILE })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--language"),
    });
  });

  test("each revision's source stays, and a replay names the one that played", async () => {
    const arcade = await open();
    const sources = [LEFTMOST_FILE, `// Zweite Größe\r\n${LEFTMOST_FILE}`];
    await handIn(arcade, "mini", sources[0]);
    await play(arcade);
    await handIn(arcade, "mini", sources[1]);
    await play(arcade, { more: "--games 1" });
    const source = async (more) => (await arcade.run(`bot source mini ${more}`, OWNER)).stdout;
    expect([await source("--revision 1"), await source("")]).toEqual(sources);
    expect((await arcade.run("bot source mini --revision 3", OWNER)).stderr).toContain("no revision 3");
    const revisions = [];
    for (const game of await gamesOf(arcade)) revisions.push((await replayOf(arcade, game)).revisions);
    expect(revisions).toEqual([
      [2, null],
      [null, 1],
      [1, null],
    ]);
    expect((await arcade.json(["admin", "matches"])).map((match) => match.revisions)).toEqual(revisions);
    const file = fileWith("game.replay", (await arcade.run("replay export 1")).stdout);
    expect(JSON.parse((await arcade.run(["replay", "export", file])).stdout).revisions).toEqual([1, null]);
  });

  test.each([
    ["python", "def move(state):\n    return (4\n", "line 2: SyntaxError"],
    ["python", "import math\nimport numpy\n", "line 2: ModuleNotFoundError: No module named 'numpy'"],
    ["python", "def start(state):\n    1 / 0\ndef move(state):\n    return 4\n", "line 2: ZeroDivisionError"],
    ["python", "def choose(state):\n    return 4\n", "no function move"],
    ["python", "def move(state):\n    return 0\n", "from 1 to 7"],
    ["javascript", "export function move(state) {\n  return state.nothing.at(0);\n}\n", "line 2: TypeError"],
    ["javascript", "function move() {\n  return 4;\n}\n", "export"],
    ["javascript", 'import fs from "node:fs";\nexport const move = () => 4;\n', "node:fs"],
    ["typescript", "type A = 1;\nexport const move = (: A) => 4;\n", "line 2"],
    ["javascript", " \n", "is empty"],
    ["javascript", LEFTMOST_FILE.padEnd(256 * 1024 + 1), "256 KB"],
  ])("a refused file stores nothing, and the revision before stays (%s, %#)", async (language, source, cause) => {
    const arcade = await open();
    const refusal = { status: 1, stdout: "", stderr: expect.stringContaining(cause) };
    expect(await submit(arcade, "mini", source, { language })).toEqual(refusal);
    expect(await countRows(arcade, "bots", "bot_revisions", "sources", "matches")).toEqual([0, 0, 0, 0]);
    await handIn(arcade, "mini", LEFTMOST_FILE);
    expect(await submit(arcade, "mini", source, { language })).toEqual(refusal);
    expect(await countRows(arcade, "bot_revisions", "sources")).toEqual([1, 1]);
    expect(await play(arcade)).toMatchObject([{ faults: 0 }, {}]);
  });

  test("code off stops new files, and those that are in play on", async () => {
    const arcade = await open();
    await handIn(arcade, "mini", LEFTMOST_FILE.padEnd(256 * 1024));
    await admin(arcade, "set", "code", "off");
    expect(await submit(arcade, "mini", LEFTMOST_FILE)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("stopped"),
    });
    expect(await play(arcade)).toMatchObject([{ faults: 0 }, {}]);
    await admin(arcade, "set", "code", "on");
    expect(await handIn(arcade, "mini", LEFTMOST_FILE)).toMatchObject({ revision: 2 });
  });

  test("names, bots and series have limits", async () => {
    const arcade = await open();
    const refused = async (name, options) =>
      (await submit(arcade, name, LEFTMOST_FILE, { owner: "ada", ...options })).stderr;
    await handIn(arcade, "mini", LEFTMOST_FILE);
    expect(await refused("MINI")).toContain("another player");
    expect(await refused("Random")).toContain("built-in");
    expect(await refused("late", { event: "none" })).toContain("none");
    for (let number = 0; number < 10; number++) await handIn(arcade, `b${number}`, LEFTMOST_FILE, { owner: "ada" });
    expect(await refused("b10")).toContain("You have 10 bots");
    expect(await refused("b0", { game: "snake" })).toContain("plays connect4");
    await expect(play(arcade, { more: "--games 101" })).rejects.toThrow("at most 100");
    await expect(play(arcade, { more: "--timeout 5001" })).rejects.toThrow("at most 5000");
    await expect(play(arcade, { more: "--timeout 1", name: "ada" })).rejects.toThrow("at least 2000");
  });

  test("a guest gets a code with which to hand in the next revision", async () => {
    const arcade = await open();
    const line = "bot submit - --name mini --game connect4 --language javascript";
    const { stderr } = await arcade.run(line, { guest: true, input: LEFTMOST_FILE });
    const [, login] = /ssh (\S+)@arcade.test/.exec(stderr);
    expect(await arcade.json(line, { guest: true, login, input: LEFTMOST_FILE })).toEqual({
      name: "mini",
      revision: 2,
    });
  });
});

describe("playing", () => {
  const COUNTERS = {
    python: `seen = []
def start(state):
    print("start", len(seen), state["moves"])
def move(state):
    seen.append(1)
    print("move", len(seen))
    return {"column": state["board"][0].index(0) + 1}
def end(state):
    print("end", len(seen))
`,
    javascript: `let seen = 0;
export const start = ({ moves }) => console.log("start", seen, moves);
export function move({ board }) {
  console.log("move", ++seen);
  return { column: board[0].indexOf(0) + 1 };
}
export const end = () => console.log("end", seen);
`,
  };

  test.each(Object.entries(COUNTERS))(
    "in %s, variables last from start to end, and no longer",
    async (language, source) => {
      const arcade = await open();
      await handIn(arcade, "mini", source, { language });
      await play(arcade);
      for (const game of await gamesOf(arcade)) {
        const { output } = await logOf(arcade, game);
        const moves = Array.from({ length: output.length - 2 }, (_, index) => [index + 1, `move ${index + 1}\n`]);
        expect(moves.length).toBeGreaterThan(2);
        expect(output.map(({ move, text }) => [move, text])).toEqual([
          ["start", "start 0 \n"],
          ...moves,
          ["end", `end ${moves.length}\n`],
        ]);
      }
      expect((await arcade.run("bot log mini 1", OWNER)).stdout).toContain("Move 2\nmove 2\n");
    },
  );

  test.each([
    [
      "connect4",
      "python",
      'import random\ndef move(s):\n    return random.choice([c + 1 for c in range(7) if s["board"][0][c] == 0])\n',
    ],
    [
      "snake",
      "python",
      'import random\ndef move(s):\n    print(s)\n    return random.choice(list({"up", "left", "right"}))\n',
    ],
    ["snake", "javascript", 'export const move = () => ["up", "left", "right"][Math.floor(3 * Math.random())];'],
    ["reversi", "javascript", readFileSync("examples/bots/any.mjs", "utf8")],
  ])("the same seed gives the same games of %s in %s", async (game, language, source) => {
    const arcade = await openAll();
    await handIn(arcade, "mini", source, { game, language });
    const series = async (seed) => {
      await play(arcade, { game, more: `--games 3 --seed ${seed}` });
      const games = [];
      for (const one of (await gamesOf(arcade)).slice(0, 3))
        games.push([(await replayOf(arcade, one)).moves, (await logOf(arcade, one)).output]);
      return games;
    };
    const first = await series(7);
    expect(await series(7)).toEqual(first);
    expect(await series(70)).not.toEqual(first);
  });

  test("in classic Snake, a file's chance and its game's ID follow from the seed", async () => {
    const arcade = await open();
    const file = fileWith(
      "a.mjs",
      "export function move({ game }) {\n  throw new Error(game.id + Math.random());\n}\n",
    );
    const said = async (seed) =>
      (await arcade.run(["snake", "bot", "--bot", file, "--games", "1", "--seed", seed])).stderr;
    expect(await said("1")).toBe(await said("1"));
    expect(/0\.\d+/.exec(await said("1"))[0]).not.toBe(/0\.\d+/.exec(await said("2"))[0]);
  });

  test("a Kaggle agent and a file in the form of Battlesnake's starter play", async () => {
    const arcade = await open();
    const agent = `def helper(board, column):
    return board[column] == 0
def agent(obs, config):
    assert (config.rows, config["columns"], config.inarow, len(obs.board)) == (6, 7, 4, 42)
    assert obs["mark"] == 1 + sum(map(bool, obs.board)) % 2
    return next(c for c in range(config.columns) if helper(obs.board, c))
`;
    await handIn(arcade, "mini", agent, PYTHON);
    await handIn(arcade, "lefty", LEFTMOST_FILE);
    expect(await play(arcade, { against: "lefty" })).toMatchObject([{ wins: 1, faults: 0 }, { wins: 1 }]);
    const main = `import typing
def info() -> typing.Dict:
    return {"apiversion": "1"}
def move(game_state: typing.Dict) -> typing.Dict:
    return {"move": "up", "shout": game_state["you"]["name"]}
if __name__ == "__main__":
    from server import serve
`;
    expect(await handIn(arcade, "viper", main, { ...PYTHON, game: "snake" })).toMatchObject({ revision: 1 });
  });

  test("only the first 16 KB of what it prints in a game are kept", async () => {
    const arcade = await open();
    await handIn(
      arcade,
      "mini",
      'export const move = ({ board }) => console.log("x".repeat(9999)) ?? board[0].indexOf(0) + 1;',
    );
    expect(await play(arcade)).toMatchObject([{ faults: 0 }, {}]);
    const { output } = await logOf(arcade, { id: 2 });
    const kept = output.map(({ text }) => text).join("").length;
    expect([kept > 16_000, kept < 16_500]).toEqual([true, true]);
  });
});

describe("faults", () => {
  /** It does that on its third move, in line 6. */
  const failing = (statement, answer = "4") => `count = 0
def move(state):
    global count
    print("my secret plan")
    if (count := count + 1) == 3:
        ${statement}
    return ${answer}
`;

  test.each([
    ["error", 'raise ValueError("oh no")', "ValueError: oh no", 6, "failed with an error"],
    ["timeout", "while True: pass", "200 ms", 6, "answered too late"],
    ["memory", "hoard = bytearray(200_000_000)", "128 MB", 6, "ran out of memory"],
    ["illegal", "return 8", '"8" is not a column from 1 to 7', null, "made an illegal move"],
    ["illegal", "return", '"null" is not a column', null, "made an illegal move"],
  ])("%s by `%s` loses, and says where", async (kind, statement, message, line, words) => {
    const arcade = await open();
    await handIn(arcade, "mini", failing(statement), PYTHON);
    const more = `--games 2 ${kind === "timeout" ? "--timeout 200" : ""}`;
    expect(await play(arcade, { more })).toMatchObject([
      { wins: 0, faults: 2 },
      { wins: 2, faults: 0 },
    ]);
    const [game] = await gamesOf(arcade);
    expect(game).toMatchObject({
      result: "loss",
      fault: { kind, message: expect.stringContaining(message), move: 3, line },
    });
    const { stdout } = await arcade.run(`bot log mini ${game.id}`, OWNER);
    expect(stdout).toContain("Move 3\nmy secret plan\n");
    expect(stdout).toContain(`Fault: ${kind} on move 3: ${line ? "line 6: " : ""}`);
    if (kind === "error") expect(stdout).toContain('File "bot.py", line 6, in move');
    await arcade.ssh(`replay ${game.replay}`, { width: 100 }).sees(`mini ${words}`);
  });

  test("a snake's fault loses the game, and nobody wins if both fail at once", async () => {
    const arcade = await open();
    await handIn(arcade, "mini", failing("1 / 0", '["up", "left"][count - 1]'), { ...PYTHON, game: "snake" });
    const game = "snake";
    expect(await play(arcade, { game, against: "greedy" })).toMatchObject([{ wins: 0, faults: 2 }, { wins: 2 }]);
    await arcade.ssh("replay 1").sees("failed with an error");
    const both = { wins: 0, draws: 2, faults: 2 };
    expect(await play(arcade, { game, against: "mini" })).toMatchObject([both, both]);
    const drawn = { result: "draw", fault: { kind: "error", line: 6 } };
    expect((await gamesOf(arcade)).slice(0, 4)).toMatchObject([drawn, drawn, drawn, drawn]);
  });

  test("another player reads neither source, output, message nor line", async () => {
    const arcade = await open();
    const raise = 'raise ValueError("secret")';
    await handIn(arcade, "mini", failing(raise), PYTHON);
    await handIn(arcade, "viper", failing(raise, '["up", "left"][count - 1]'), {
      ...PYTHON,
      game: "snake",
      owner: OWNER.name,
    });
    const lines = [
      "bot play --game connect4 --bot mini --bot random --games 1",
      "connect4 --rows 4 --columns 4 bot --bot mini --bot random --games 2",
      "snake battle --bot viper --bot greedy --games 1",
      "bot games mini",
      "bot games viper --json",
      "bot log mini 1",
      "bot source mini",
    ];
    const told = async (command, options) => /secret|line\W+6/.test(JSON.stringify(await arcade.run(command, options)));
    for (const line of lines) {
      expect([line, await told(line, OWNER), await told(line, { name: "eve" })]).toEqual([line, true, false]);
      expect(await told(line.split(" "))).toBe(true);
    }
    for (const line of ["replay export 1", "bot list --json", "ladder connect4 --json", "my-data export"])
      expect(await told(line, { name: "eve" })).toBe(false);
    for (const line of ["snake battle --bot viper --bot greedy --seed 1", "snake --bot viper --seed 1"]) {
      await arcade.ssh(line, OWNER).sees("line 6: ValueError: secret");
      const eve = arcade.ssh(line, { name: "eve" });
      await eve.sees(/viper .*: it failed with an error/);
      await eve.press(KEYS.escape);
    }
    await admin(arcade, "grant", "eve");
    expect(await told("bot source mini", { name: "eve" })).toBe(true);
  });
});
