// Contests and challenges with bots of both kinds, and what may happen in the middle of their games.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import cycles from "../examples/light-cycles.mjs";
import reversi from "../examples/reversi.mjs";
import { GAMES } from "../src/app/games.ts";
import { enteredBot, handIn, hungrySnake, LEFTMOST_FILE, leftmost } from "./support/bots.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { outside } from "./support/outside.ts";
import { sandboxProcesses } from "./support/sandbox.ts";

const { open, restart, clock } = useArcade({ ladders: false });
const event = "cup";
const OWNER = { name: "mini-owner" };

/** It plays the columns 1, 2, 3 and so on, so it shows whether its variables have lasted. */
const WALKER = "let count = 0;\nexport function move() {\n  console.log(++count);\n  return count;\n}\n";

async function create(arcade, game, ...options) {
  const words = ["event", "create", event, "--game", game, "--bots", "--break", "0", ...options];
  expect((await admin(arcade, ...words)).stderr).toBe("");
}

async function finish(arcade) {
  await clock.until(async () => {
    await clock.advance(1000);
    return arcade.services.events.current[0].event.status === "over";
  });
  return arcade.json("event standings cup");
}

async function playContest(arcade) {
  await admin(arcade, "event", "start", event);
  return finish(arcade);
}

function killSandbox() {
  const ids = sandboxProcesses();
  expect(ids).not.toEqual([]);
  for (const id of ids) process.kill(id, "SIGKILL");
}

/** A bot that plays as `brain` does, but keeps its second move back until it is released. */
function hesitant(brain) {
  let release = () => {};
  const promise = new Promise((resolve) => (release = resolve));
  let asked = 0;
  const move = async (request) => {
    if (++asked === 2) await promise;
    return brain(request);
  };
  return { move, release, reached: () => clock.until(() => asked === 2) };
}

const gamesOf = (arcade, name = "mini") => arcade.json(["bot", "games", name]);

describe("contests", () => {
  const firstLegal = ({ legal }) => ({ move: legal[0] });
  const PLAYERS = {
    connect4: { game: "connect4", server: leftmost, file: "connect4.mjs" },
    "snake-battle": { game: "snake", server: hungrySnake(20), file: "snake.mjs" },
    reversi: { game: "reversi", server: firstLegal, file: "any.mjs" },
    [cycles.id]: { game: cycles.id, server: firstLegal, file: "any.mjs" },
  };

  test.each([
    ["connect4", "swiss"],
    ["connect4", "knockout"],
    ["snake-battle", "heats"],
    ["reversi", "swiss"],
    ["reversi", "knockout"],
    [cycles.id, "heats"],
  ])("files and servers meet in %s as %s, and the file that fails comes last", async (id, format) => {
    const arcade = await open({
      games: [
        ...GAMES,
        ...[reversi, { ...cycles, legal: () => ["up", "down", "left", "right"] }].map((one) => outside(one)),
      ],
    });
    const { game, server, file } = PLAYERS[id];
    await create(arcade, id, "--format", format);
    const source = readFileSync(`examples/bots/${file}`, "utf8");
    const failing = `${source}\nexport function start({ game }) {\n  if (game.id !== "trial") throw new Error("no");\n}\n`;
    await handIn(arcade, "broken", failing, { game, event });
    await handIn(arcade, "mini", source, { game, event });
    for (const name of ["near", "far"]) await enteredBot(arcade, name, game, server, { event });
    const standings = await playContest(arcade);
    expect(standings.find(({ name }) => name === "broken")).toMatchObject({ points: 0, rank: standings.at(-1).rank });
    expect(standings[0].points).toBeGreaterThan(0);
    for (const name of ["mini", "near", "far"])
      expect(new Set((await gamesOf(arcade, name)).map(({ fault }) => fault))).toEqual(new Set([null]));
    expect((await gamesOf(arcade, "broken"))[0]).toMatchObject({
      result: "loss",
      revision: 1,
      fault: { kind: "error" },
    });
  });

  test("a snake that fails has not drawn with the one that it leaves alive", async () => {
    const arcade = await open();
    await create(arcade, "snake-battle");
    await handIn(arcade, "mini", 'export const move = ({ turn }) => ["up"][turn];', { game: "snake", event });
    await enteredBot(arcade, "viper", "snake", hungrySnake(), { event });
    expect(await playContest(arcade)).toMatchObject([
      { name: "viper", rank: 1, points: 1 },
      { name: "mini", rank: 2, points: 0 },
    ]);
  });

  /** A contest of two games between the file `mini` and the server `far`, held up in the first. */
  async function heldContest(...options) {
    const arcade = await open();
    await create(arcade, "connect4", "--format", "round-robin", ...options);
    await handIn(arcade, "mini", LEFTMOST_FILE, { event });
    const brain = hesitant(leftmost);
    const far = await enteredBot(arcade, "far", "connect4", brain.move, { event });
    await admin(arcade, "event", "start", event);
    await brain.reached();
    return { arcade, far, release: brain.release };
  }

  const EVEN = [{ points: 0.5 }, { points: 0.5 }];

  test("a new revision plays from the next game on", async () => {
    const { arcade, release } = await heldContest();
    await handIn(arcade, "mini", `${LEFTMOST_FILE}\n`);
    release();
    expect(await finish(arcade)).toMatchObject(EVEN);
    expect(await gamesOf(arcade)).toMatchObject([{ revision: 2 }, { revision: 1 }]);
  });

  test("a killed sandbox is nobody's loss", async () => {
    const { arcade, release } = await heldContest();
    killSandbox();
    release();
    expect(await finish(arcade)).toMatchObject(EVEN);
    expect(await gamesOf(arcade)).toMatchObject([{ fault: null }, { fault: null }]);
  });

  test("a game waits for a server that has left, and goes on from the same position", async () => {
    const { arcade, far } = await heldContest();
    far.hangUp();
    await clock.advance(60_000);
    const back = await enteredBot(arcade, "far", "connect4", leftmost);
    expect(await finish(arcade)).toMatchObject(EVEN);
    expect(back.requests.find(({ game }) => game)).toEqual(far.requests.at(-1));
    expect(await gamesOf(arcade, "far")).toMatchObject([{ fault: null }, { fault: null }]);
  });

  test("one that stays away loses, and is waited for only once", async () => {
    const { arcade, far } = await heldContest("--grace", "20");
    const left = Date.now();
    far.hangUp();
    expect(await finish(arcade)).toMatchObject([{ name: "mini", points: 1 }, { points: 0 }]);
    expect(Date.now() - left).toBeLessThan(30_000);
    expect(await gamesOf(arcade, "far")).toMatchObject([{ result: "loss", fault: { kind: "offline", move: 2 } }]);
  });

  test("one that keeps leaving a game to think loses it", async () => {
    let { arcade, far } = await heldContest();
    for (let returns = 0; returns < 2; returns++) {
      far.hangUp();
      await clock.advance(2000);
      far = await enteredBot(arcade, "far", "connect4", () => new Promise(() => {}));
      await clock.until(() => far.requests.at(-1).path === "move");
    }
    far.hangUp();
    await clock.advance(2000);
    expect(await gamesOf(arcade, "far")).toMatchObject([{ result: "loss", fault: { kind: "offline" } }]);
  });

  test.each([
    [["bot", "remove", "mini"]],
    [["admin", "ban", "--hide", "mini-owner"]],
    [["admin", "erase", "mini-owner", "--yes"]],
  ])("it ends although %s comes in the middle of a game", async (words) => {
    const { arcade, release } = await heldContest();
    expect((await arcade.run(words, { name: "host" })).status).toBe(0);
    release();
    expect((await finish(arcade))[0]).toMatchObject({ name: "far", points: 1 });
  });
});

describe("a series", () => {
  async function heldSeries() {
    const arcade = await open();
    await handIn(arcade, "mini", LEFTMOST_FILE);
    const brain = hesitant(leftmost);
    const far = await enteredBot(arcade, "far", "connect4", brain.move);
    const tty = arcade.ssh("bot play --game connect4 --bot mini --bot far --games 2 --json", { interactive: false });
    await brain.reached();
    return { arcade, far, tty, release: brain.release };
  }

  test("plays a game again whose sandbox is killed", async () => {
    const { arcade, tty, release } = await heldSeries();
    killSandbox();
    release();
    expect(await tty.exit()).toBe(0);
    expect(JSON.parse(tty.output)).toMatchObject([
      { wins: 1, faults: 0 },
      { wins: 1, faults: 0 },
    ]);
    expect(await gamesOf(arcade)).toHaveLength(2);
  });

  test("does not count a game in which a server loses its connection", async () => {
    const { arcade, tty, far } = await heldSeries();
    far.hangUp();
    expect([await tty.exit(), tty.errors]).toEqual([1, expect.stringContaining("not counted")]);
    expect(await gamesOf(arcade, "far")).toEqual([]);
  });

  test.each([
    [["bot", "remove", "mini"]],
    [["admin", "ban", "--hide", "mini-owner"]],
    [["admin", "erase", "mini-owner", "--yes"]],
  ])("stops after the game in which %s comes, and keeps no name", async (words) => {
    const { arcade, tty, release } = await heldSeries();
    await arcade.run(words, { name: "host" });
    release();
    expect([await tty.exit(), tty.errors]).toEqual([1, expect.stringContaining("removed or hidden")]);
    expect(await gamesOf(arcade, "far")).toMatchObject([{ opponents: [expect.stringMatching(/^\(\w+ bot/)] }]);
    expect((await arcade.run("replay export 1")).stdout).toMatch(/"names":\["\(\w+ bot/);
  });

  test("a watched battle starts again when its sandbox is killed", async () => {
    const arcade = await open();
    await handIn(arcade, "mini", readFileSync("examples/bots/snake.mjs", "utf8"), { game: "snake" });
    const brain = hesitant(hungrySnake(3));
    await enteredBot(arcade, "far", "snake", brain.move);
    const ada = arcade.ssh("snake battle --bot mini --bot far --seed 1");
    await brain.reached();
    killSandbox();
    brain.release();
    await ada.sees("Replay 1");
    expect(await gamesOf(arcade)).toMatchObject([{ result: "win", fault: null }]);
  });
});

describe("a person's challenge", () => {
  /** Ada plays column 7, and waits for the answer. */
  async function playOn(ada, moves) {
    for (let move = 0; move < moves; move++) {
      await ada.sees("Your move");
      await ada.press("7");
      await clock.advance(2000);
    }
  }

  async function challenged() {
    const arcade = await open();
    await handIn(arcade, "mini", WALKER);
    const ada = arcade.ssh("connect4", { name: "ada" });
    await ada.choose("Challenge a bot");
    await ada.sees("by mini-owner");
    await ada.press(KEYS.enter);
    await playOn(ada, 2);
    return { arcade, ada };
  }

  async function expectWholeGame(arcade, ada) {
    await playOn(ada, 2);
    await ada.sees("You win: four in a row");
    const [game] = await gamesOf(arcade);
    expect(game).toMatchObject({ revision: 1, opponents: ["ada"], result: "loss", fault: null });
    const { output } = await arcade.json(`bot log mini ${game.id}`, OWNER);
    expect(output.map(({ move, text }) => `${move}: ${text}`)).toEqual(["1: 1\n", "2: 2\n", "3: 3\n"]);
  }

  test("keeps its revision, and the rematch has the newest", async () => {
    const { arcade, ada } = await challenged();
    await handIn(arcade, "mini", 'export const move = ({ game }) => (game.id === "trial" ? 1 : 0);');
    await expectWholeGame(arcade, ada);
    await ada.press("r");
    await ada.sees("mini made an illegal move");
    expect((await gamesOf(arcade))[0]).toMatchObject({ revision: 2, fault: { kind: "illegal", move: 1 } });
  });

  test("goes on with the bot's variables after its sandbox is killed", async () => {
    const { arcade, ada } = await challenged();
    killSandbox();
    await expectWholeGame(arcade, ada);
  });

  test.each(["SIGTERM", "SIGKILL"])("goes on with the bot's variables after a restart by %s", async (signal) => {
    const { arcade } = await challenged();
    const again = await restart(arcade, signal);
    const ada = again.ssh("connect4", { name: "ada" });
    await ada.choose("Finish your match");
    await expectWholeGame(again, ada);
  });

  test("works in an outside game", async () => {
    const arcade = await open({ games: [outside(reversi)] });
    await handIn(arcade, "mini", readFileSync("examples/bots/any.mjs", "utf8"), { game: "reversi" });
    const ada = arcade.ssh("reversi", { name: "ada" });
    await ada.choose("Challenge a bot");
    await ada.sees("by mini-owner");
    await ada.press(KEYS.enter);
    await ada.sees("Your move");
    await ada.press(KEYS.enter);
    await clock.advance(2000);
    await ada.sees("Your move");
    await ada.press(KEYS.escape);
    await ada.choose("Resign");
    await ada.sees("resigned");
    const { result, output } = await arcade.json("bot log mini 1", OWNER);
    expect([result, output]).toMatchObject(["win", [{ move: 1, text: expect.stringContaining("moves to choose") }]]);
  });

  test("is played out if the bot is removed, and has no rematch", async () => {
    const { arcade, ada } = await challenged();
    await arcade.run("bot remove mini", OWNER);
    await playOn(ada, 2);
    await ada.sees("You win");
    await ada.press("r");
    await ada.sees("No result");
  });
});
