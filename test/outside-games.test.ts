import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import reversi from "../examples/reversi.mjs";
import { ownerProgram } from "../src/app/cli/commands.ts";
import { arcadeProgram } from "../src/app/program.ts";
import { takenNames } from "../src/features/catalog/taken-names.ts";
import { entryOf } from "../src/features/plugins/entry.ts";
import { checkDeterminism, simulate } from "../src/features/plugins/testing.ts";
import template from "../src/game/template.mjs";
import { GameFault } from "../src/runtime/definition.ts";
import { KEYS, useArcade } from "./support/kit.ts";
import { outside, sandboxed, sourceOf } from "./support/outside.ts";
import { pagesOf } from "./support/pages.ts";
import { COMMON, tapper } from "./support/small-games.ts";
import { PHONE, tap } from "./support/walk.ts";

const { open, clock } = useArcade();

/** Whoever makes the third move wins. */
const race = {
  ...COMMON,
  kind: "turn-based",
  id: "race",
  title: "Race",
  start: () => ({ steps: 0 }),
  turn: (state) => state.steps % 2,
  move: (state) => void state.steps++,
  result: (state) => (state.steps === 3 ? { winner: 0, reason: "three steps" } : undefined),
  draw: (canvas, state) => canvas.centre(1, `Steps ${state.steps}`),
};
const boom = () => {
  throw new Error("secret cause");
};

async function host(game, { before, ...options } = {}) {
  const log = [];
  const fail = ({ step, message }) => {
    log.push(`The game ${game.title} failed in ${step}: ${message.replace("Error: ", "")}.`);
    return new GameFault(`The game ${game.title} failed, and the host's log says why.`);
  };
  const entry =
    game === reversi ? outside(game) : entryOf(await sandboxed(sourceOf(game, before), { fail }), game.tagline);
  return Object.assign(await open({ games: [entry], ...options }), { log });
}

/** Returns the one who moves first, and the other. */
async function pair(arcade, command = "race quick") {
  const ada = arcade.ssh(command, { name: "ada" });
  await ada.sees("Waiting");
  const bob = arcade.ssh(command, { name: "bob" });
  for (const player of [ada, bob]) await player.sees(/Your move|to move/);
  return ada.text.includes("Your move") ? [ada, bob] : [bob, ada];
}

describe("the test helpers", () => {
  test("play by keys and clicks, and draw as text", () => {
    const game = simulate(reversi);
    expect(game.move({ x: 0, y: 0 })).toBe(false);
    game.press("enter");
    expect(game.state).toMatchObject({ turn: 1, last: { x: 2, y: 1 } });
    const lines = game.text().split("\n");
    const y = lines.findIndex((line) => line.includes("··"));
    game.click(lines[y].indexOf("··"), y);
    expect(game.state).toMatchObject({ turn: 0, last: { x: 1, y: 1 } });
  });

  test("pass the two games that we ship, and catch chance, shared variables and a draw that changes things", () => {
    checkDeterminism(template);
    checkDeterminism(reversi);
    expect(readFileSync("examples/reversi.mjs", "utf8").split("\n").length).toBeLessThanOrEqual(150);
    let shared = 0;
    for (const tick of [(state) => (state.taps = Math.random()), (state) => (state.taps = shared++)])
      expect(() => checkDeterminism({ ...tapper, score: () => 0, tick })).toThrow("differ");
    expect(() => checkDeterminism({ ...tapper, draw: (_canvas, state) => state.taps++ })).toThrow("changes its state");
  });

  test("a game's text cannot steer the terminal", () => {
    const game = simulate({ ...tapper, draw: (canvas) => canvas.text(0.5, 0, "\x1b[2Ja") });
    expect(game.text(10, 1)).toBe("\ufffd[2Ja");
  });
});

describe("a solo game", () => {
  test("takes clicks where it asks for them, in a test and in play, and they are in its replay", async () => {
    const simulation = simulate(template);
    simulation.text();
    simulation.click(3, 5);
    expect(simulation.state.basket).toBe(3);

    const draw = (canvas, state, { onClick }) => {
      const button = canvas.part(10 * state.taps, 3, 6, 1);
      button.text(0, 0, "Button");
      onClick(button, 1);
      canvas.text(0, 0, `Taps ${state.taps}`);
    };
    const arcade = await host({ ...tapper, draw });
    const ada = arcade.ssh("tapper --seed 5", { name: "ada" });
    await ada.sees("Taps 0");
    await tap(ada, "Button");
    await ada.sees("Taps 1");
    await tap(ada, "Taps");
    await tap(ada, "Button");
    await clock.advance(5000);
    await ada.sees("GAME OVER");
    const [{ replay, score }] = await arcade.json("scores tapper");
    expect(score).toBe(2);
    await arcade.ssh(`replay ${replay}`).sees("Taps 2");
  });

  test("gets the keys that its hints name, and the other steering letters as arrows", async () => {
    const typist = {
      ...tapper,
      hints: { "←→": "move", IJKL: "aim", P: "push", Space: "jump" },
      start: () => ({ keys: [], ticks: 0, taps: 0 }),
      key: (key) => key,
      move: (state, key) => void state.keys.push(key),
      tick() {},
      draw: (canvas, state) => canvas.text(0, 0, `Keys ${state.keys}.`),
    };
    const ada = (await host(typist)).ssh("tapper", { name: "ada" });
    await ada.sees("Keys .");
    await ada.press("j", "k", "a", "p", " ");
    await ada.sees("Keys j,k,left,p,space.");
  });

  test("is scored and replayed, and both say what they need once it has changed or gone", async () => {
    const arcade = await host(tapper);
    const ada = arcade.ssh("tapper --seed 5", { name: "ada" });
    await ada.sees("Taps 0");
    await ada.press(KEYS.enter, KEYS.enter);
    await clock.advance(5000);
    await ada.sees("GAME OVER");
    const [{ replay, ...score }] = await arcade.json("scores tapper");
    expect(score).toMatchObject({ name: "ada", score: 2, setting: "classic, seed 5" });
    await arcade.ssh(`replay ${replay}`).sees("Taps 2");

    const changed = await host({ ...tapper, version: 2 }, { beside: arcade });
    expect((await changed.run(`replay export ${replay}`)).stderr).toContain('needs version 1 of the game "tapper"');
    const gone = await open({ beside: arcade });
    for (const command of ["scores", "scores tapper"])
      expect((await gone.run(command)).stdout).toMatch(/ada +2.*need --plugin with the game "tapper"/s);
    expect((await pagesOf(gone).get("/scores")).text).toMatch(/ada.*need --plugin with the game &#34;tapper/s);
    const phone = gone.web("", { ...PHONE, name: "bob" });
    await tap(phone, "High scores");
    await phone.sees(/ada +2.*need --plugin with the game\s+"tapper"/s);
    expect((await gone.run(`replay export ${replay}`)).stderr).toContain("needs --plugin with version 1");
  });

  test.each(["start", "key", "move", "interval", "tick", "isOver", "score", "summary", "draw"])(
    "that throws in %s ends, and leaves its player in the menu",
    async (step) => {
      const arcade = await host({ ...tapper, [step]: boom });
      const ada = arcade.web("tapper", { name: "ada" });
      await ada.choose("Play");
      await ada.sees(/Taps 0|Tapper failed/);
      if (ada.text.includes("Taps 0")) await ada.press(KEYS.enter);
      await clock.advance(5000);
      await ada.sees("The game Tapper failed");
      await ada.press(KEYS.enter);
      await ada.sees("▸ Play");
      expect(ada.output).not.toContain("secret");
      expect(arcade.log[0]).toBe(`The game Tapper failed in ${step}: secret cause.`);
    },
  );

  test.each(["start", "demo", "tick", "draw"])("that throws in %s spoils only its preview", async (step) => {
    const arcade = await host({ ...tapper, [step]: boom });
    const ada = arcade.web("", { name: "ada" });
    await ada.sees("High scores");
    await clock.advance(3000);
    await ada.sees("The game Tapper failed");
    expect(arcade.log).toEqual([`The game Tapper failed in ${step}: secret cause.`]);
    await ada.choose("Settings");
    await ada.sees("Theme");
  });
});

describe("a turn-based game", () => {
  test("has a clock, and resigning", async () => {
    const arcade = await host(race);
    const [first, second] = await pair(arcade, "race --clock 5 quick");
    await first.press(KEYS.enter);
    await second.sees("Your move");
    await clock.advance(5500);
    await second.sees("You lose: you ran out of time.");
    await first.press("r");
    await second.press("r");
    await second.sees("Your move");
    await first.press(KEYS.escape);
    await first.choose("Resign");
    await second.sees(/You win: \w+ resigned/);
  });

  test("gives each of two at one keyboard a cursor, and fits every size", async () => {
    const ada = (await host(reversi)).web("reversi", { name: "ada" });
    await ada.choose("Two at this keyboard");
    await ada.sees("Player 1 to move");
    await ada.press(KEYS.left, KEYS.enter);
    await ada.sees("That move is not allowed");
    await ada.press(KEYS.down, KEYS.enter);
    await ada.sees("Player 2 to move");
    await ada.press(KEYS.left, KEYS.enter);
    await ada.sees("Player 1 to move");
    for (const { text } of await ada.atSizes()) expect(text).toMatch(/▸Player 1 +Player 2.*╭.*╯.*to move/s);
  });

  test.each(["key", "move", "turn", "result", "draw"])("that throws in %s is abandoned, unrated", async (step) => {
    const usual = race[step];
    const failing = (...args) => (args.some((arg) => arg?.steps >= 1) ? boom() : usual(...args));
    const arcade = await host({ ...race, [step]: failing }, { before: `const usual = ${usual}, boom = ${boom};` });
    const [first, second] = await pair(arcade);
    await first.press(KEYS.enter);
    if (step === "key" || step === "move") {
      await second.sees("Your move");
      await second.press(KEYS.enter);
    }
    await clock.until(() => (first.output + first.errors + second.output + second.errors).includes("Race failed, and"));
    expect(await arcade.json("race history", { name: "ada" })).toMatchObject([{ ending: "abandoned", rated: false }]);
    expect(arcade.log[0]).toContain(`failed in ${step}`);
  });

  test.each([
    ["has another version", { version: 2 }, "needs version 1 of Race"],
    ["refuses its moves", { move: () => false }, "Race now refuses"],
    ["throws", { start: boom }, "Race failed"],
  ])("that now %s lets a stored match end, and says why", async (_name, change, words) => {
    const arcade = await host(race);
    const [first, second] = await pair(arcade);
    await first.press(KEYS.enter);
    await second.sees("Steps 1");
    arcade.crash();
    const changed = await host({ ...race, ...change }, { beside: arcade });
    const back = changed.ssh("race", { name: "ada" });
    await back.sees(words);
    await back.press(KEYS.enter);
    await back.sees("Quick match");
    expect(await changed.json("race history", { name: "ada" })).toMatchObject([{ ending: "abandoned" }]);
  });
});

test("no game can take the name of a page or a command", async () => {
  const arcade = await open();
  const pages = pagesOf(arcade).paths.flatMap((path) => /^\/([a-z]+)$/.exec(path)?.[1] ?? []);
  const programs = [arcadeProgram(arcade.session().session), ownerProgram(arcade.session({ owner: true }).session)];
  const names = [
    ...pages,
    "bots",
    ...programs.flatMap(({ commands }) => commands.flatMap((one) => [one.name(), ...one.aliases()])),
  ];
  expect(names).toEqual(expect.arrayContaining(["ratings", "serve", "report"]));
  expect(names.filter((name) => !takenNames(arcade.games).has(name))).toEqual([]);
});
