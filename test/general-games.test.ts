// Games of the general kind, as their players meet them: the examples, and a small game for each thing that they lack.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import battleship from "../examples/battleship.mjs";
import cycles from "../examples/light-cycles.mjs";
import quiz from "../examples/quiz.mjs";
import reversi from "../examples/reversi.mjs";
import { simulate } from "../src/features/plugins/testing.ts";
import { playOut } from "../src/runtime/agent-pace.ts";
import { guardedDefinition } from "../src/runtime/guard.ts";
import { trialMatch } from "../src/runtime/match.ts";
import { watchScreen } from "./support/big-screen.ts";
import { admin, KEYS, SIZES, useArcade } from "./support/kit.ts";
import { outside } from "./support/outside.ts";
import { COMMON } from "./support/small-games.ts";
import { tap } from "./support/walk.ts";

const { open, clock } = useArcade();

const DAY = 86_400_000;
const GENERAL = { ...COMMON, kind: "general" };

const host = (game, options) => open({ games: [outside(game)], ...options });
const say = (tty, line) => tty.press(line, KEYS.enter);

/** The first of the names opens a private room. The others join it, each through their node, and the round starts. */
async function startRoom(id, nodes) {
  const [[name, node], ...others] = Object.entries(nodes);
  const leader = node.ssh(`${id} private`, { name });
  const [, code] = await leader.sees(/Code: (\w+)/);
  const players = [leader];
  for (const [other, through] of others) {
    players.push(through.ssh(`${id} join ${code}`, { name: other }));
    await leader.sees(`● ${other}`);
  }
  await leader.choose("Start");
  for (const player of players) await player.loses("waiting room");
  return { code, players };
}

/** The winner's seat in a match between the game's own bots. */
async function winnerOf(game, levels, seed) {
  const match = trialMatch(guardedDefinition(game), seed);
  for (const [seat, level] of levels.entries()) match.seatBot(seat, level, seed, new AbortController().signal);
  const playing = playOut(match, async () => {});
  await clock.until(() => match.outcome);
  await playing;
  expect(match.outcome.ending).toBe("played");
  return match.outcome.winner;
}

describe.each([
  ["light-cycles", cycles, 8],
  ["battleship", battleship, 2],
  ["quiz", quiz, 60],
])("the example %s", (id, game, seats) => {
  test("is short, and imports nothing", () => {
    const source = readFileSync(`examples/${id}.mjs`, "utf8");
    expect(source.split("\n").length).toBeLessThanOrEqual(160);
    expect(source).not.toMatch(/^import /m);
  });

  test("draws a full match in any window", () => {
    const match = simulate(game, 1, { seats });
    for (let step = 0; step < 16; step++) {
      match.press("8", "down", "enter");
      match.wait(2000);
      for (const size of [0, 1, 7, 20]) match.text(size, size);
      for (const { width, height } of SIZES) expect(match.text(width, height)).toMatch(/\w/);
    }
  });
});

describe("light cycles", () => {
  test("two quick keys make a U-turn, and a cycle cannot reverse", () => {
    const game = simulate(cycles);
    game.wait(3000);
    const { at } = game.state.cycles[0];
    expect(game.move("left")).toBe(false);
    game.press("up", "left");
    game.wait(260);
    expect(game.state.cycles[0]).toMatchObject({ at: at - 41, alive: true });
  });

  test("a quick match of two people and bots is played to its end, rated and stored", async () => {
    const arcade = await host(cycles);
    const [ada, bob] = ["ada", "bob"].map((name) => arcade.ssh("light-cycles --length 1 quick", { name }));
    await ada.sees("● bob");
    await clock.advance(8000);
    await ada.sees(/0 YOU +■ +0 bob +■ +0 Bot 1/);
    await clock.advance(6000);
    await bob.press(KEYS.up);
    while (!ada.text.includes("Round over")) await clock.advance(1000);
    const ratings = await arcade.json("light-cycles ratings");
    expect(ratings.map(({ name }) => name)).toEqual(["ada", "bob"]);
    expect(ratings[0].rating).toBeGreaterThan(ratings[1].rating);
    const [best] = await arcade.json("scores light-cycles");
    expect(best.setting).toBe("public rooms, length 1");
  });
});

describe("Battleship", () => {
  const placeFleet = (tty) => tty.press(...Array(5).fill([KEYS.enter, KEYS.down]).flat());

  async function pair() {
    const arcade = await host(battleship);
    const ada = arcade.ssh("battleship private", { name: "ada", depth: 0 });
    const [, code] = await ada.sees(/Code: (\w+)/);
    const bob = arcade.ssh(`battleship join ${code}`, { name: "bob", depth: 0 });
    for (const player of [ada, bob]) await player.sees("Place a ship");
    return { arcade, code, ada, bob };
  }

  test("both place at once, and a fleet shows only to its owner until the match is over", async () => {
    const { arcade, code, ada, bob } = await pair();
    const watcher = arcade.ssh(`battleship join ${code}`, { name: "cy", depth: 0 });
    await placeFleet(ada);
    for (const tty of [ada, bob, watcher]) await tty.sees("5 afloat");
    expect([ada, bob, watcher].map(({ text }) => text.includes("██"))).toEqual([true, false, false]);
    await placeFleet(bob);
    await watcher.sees(/5 afloat +5 afloat/);
    expect(watcher.output).not.toContain("██");
    await bob.press(KEYS.escape);
    await bob.choose("Resign");
    await watcher.sees("██");
  });

  test("the reason for a refused move goes away by itself", async () => {
    const { ada } = await pair();
    await ada.press(KEYS.enter, KEYS.enter);
    await ada.sees("Another ship lies there");
    await clock.advance(3000);
    expect(ada.text).toContain("Your move");
  });

  test("a tap places a ship, and the pad has a button to rotate it", async () => {
    const ada = (await host(battleship)).web("battleship", { name: "ada", depth: 0, ...SIZES[0] });
    await ada.choose("Computer");
    await ada.sees("Place a ship");
    expect(ada.pad.extras).toContainEqual(["Rotate", "r"]);
    await ada.press("r");
    await tap(ada, "· ·");
    expect(ada.lines.filter((line) => line.includes("│██·"))).toHaveLength(4);
  });

  test("a large window has larger cells", async () => {
    const { ada } = await pair();
    const views = await ada.atSizes();
    expect(views.map(({ text }) => /▒+/.exec(text)[0].length)).toEqual([8, 16, 24]);
  });

  test("its own bot beats the random one", async () => {
    expect(await winnerOf(battleship, ["random", "smart"], 1)).toBe(1);
    expect(await winnerOf(battleship, ["smart", "random"], 2)).toBe(0);
  });
});

describe("the quiz", () => {
  /** The same game with one known question, three times. */
  const known = {
    ...quiz,
    start: (...given) => ({ ...quiz.start(...given), questions: Array(3).fill(["Capital?", "Buenos Aires"]) }),
  };

  async function firstQuestion() {
    const arcade = await host(known);
    const room = await startRoom("quiz", { ada: arcade, bob: arcade });
    await clock.advance(5000);
    return { arcade, ...room };
  }

  test("takes spaces and pasted text, shows nothing early, lets a latecomer in, and stores the scores", async () => {
    const { arcade, code, players } = await firstQuestion();
    const [ada, bob] = players;
    await say(ada, "\x1b[200~buenos  AIRES\n\x1b[201~");
    await bob.sees("1 of 2 answered");
    expect(bob.output).not.toMatch(/aires/i);
    expect(ada.text).toContain("Score 0");
    await say(bob, "La Paz?");
    await ada.sees("Right! +100 · 1 of 2 knew");
    await bob.sees('Not "La Paz?"');
    const cy = arcade.ssh(`quiz join ${code}`, { name: "cy" });
    await cy.sees("0 of 3 answered");
    await clock.advance(10_000);
    await say(cy, "Buénos Aires");
    await clock.advance(40_000);
    await cy.sees("You came #2 with 75");
    expect(await arcade.json("scores quiz")).toMatchObject([
      { name: "ada", score: 100 },
      { name: "cy", score: 75 },
    ]);
  });

  test.each([
    ["keeps their score", 10_000, 100],
    ["starts again after half a minute", 31_000, 0],
  ])("somebody whose link drops %s", async (_name, away, score) => {
    const { arcade, code, players } = await firstQuestion();
    await say(players[0], "Buenos Aires");
    await clock.advance(20_000);
    await players[0].sees("Score 100");
    players[0].hangUp();
    await clock.advance(away);
    await arcade.ssh(`quiz join ${code}`, { name: "ada" }).sees(`Score ${score}`);
  });

  test("its preview gives no answer away", async () => {
    const ada = (await host(known)).ssh("quiz", { name: "ada", ...SIZES[2] });
    await ada.sees("Get ready");
    await clock.advance(40_000);
    expect(ada.output).not.toMatch(/Capital|Buenos/);
  });

  test("ranks sixty, and the last still sees their own place", () => {
    const game = simulate(known, 1, { seats: 60 });
    game.wait(5000);
    for (let seat = 0; seat < 60; seat++) {
      game.sit(seat);
      game.move(seat < 59 ? "Buenos Aires" : "Lima");
    }
    game.wait(1000);
    expect(game.text()).toMatch(/59 of 60 knew.*▸60 Player 60/s);
  });
});

describe("options", () => {
  const dice = {
    ...GENERAL,
    id: "dice",
    title: "Dice",
    seats: 1,
    options: {
      sides: { label: "Sides", values: [4, 6, 20], default: 6 },
      loaded: { label: "Loaded", values: [false, true] },
    },
    start: (_random, { options }) => ({ ...options, thrown: false }),
    move: (state) => void Object.assign(state, { thrown: true }),
    result: ({ thrown }) => (thrown ? {} : undefined),
    score: ({ sides }) => sides,
    draw: (canvas, { sides, loaded }) => canvas.centre(1, `d${sides} ${loaded}`),
  };

  test("are flags, and name the table", async () => {
    const arcade = await host(dice);
    const ada = arcade.ssh("dice --sides 20 --loaded yes", { name: "ada" });
    await ada.sees("d20 true");
    await ada.press(KEYS.enter);
    await ada.sees("GAME OVER");
    expect(await arcade.json("scores dice")).toMatchObject([{ setting: "classic, sides 20, loaded yes", score: 20 }]);
    const refused = await arcade.run("dice --sides 7");
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("4, 6, 20") });
  });

  test("are rows of the lobby", async () => {
    const ada = (await host(dice)).web("dice", { name: "ada" });
    await ada.sees(/Sides +◂ 6 ▸/);
    await ada.press(KEYS.down, KEYS.left);
    await ada.sees("classic, sides 4");
    await ada.press(KEYS.up, KEYS.enter);
    await ada.sees("d4 false");
  });
});

describe("a daily word game", () => {
  const word = {
    ...GENERAL,
    id: "word",
    title: "Word",
    seats: 1,
    daily: { attempts: 2 },
    start: (random) => ({ puzzle: random.int(1e9), secret: "crane", guess: "" }),
    ask: () => "Guess",
    move: (state, guess) => (guess.length === 5 ? void Object.assign(state, { guess }) : "It needs five letters"),
    view: ({ puzzle, guess }) => ({ puzzle, guess }),
    result: ({ guess, secret }) => (guess === secret ? { winner: 0 } : undefined),
    score: ({ guess, secret }) => Number(guess === secret),
    draw: (canvas, { puzzle, secret = "?????" }) => canvas.centre(1, `Puzzle ${puzzle} ${secret}`),
  };

  /** Returns the number of the puzzle. */
  async function solve(arcade, name) {
    const tty = arcade.ssh("word daily", { name });
    const [, puzzle] = await tty.sees(/Puzzle (\d+) \?{5}/);
    await say(tty, "crane");
    await tty.sees("YOU WIN");
    await tty.press(KEYS.interrupt);
    return puzzle;
  }

  /** What the lobby says an hour later, when nobody is brought back to where they were. */
  async function record(arcade) {
    clock.set(Date.now() + DAY / 24);
    const lobby = arcade.ssh(undefined, { name: "ada" });
    await lobby.choose("Word");
    const [line] = await lobby.sees(/\d left( · streak \d)?/);
    await lobby.press(KEYS.interrupt);
    return line;
  }

  test("is the same for everybody, has only so many attempts, and counts a streak", async () => {
    const arcade = await host(word);
    const puzzle = await solve(arcade, "ada");
    expect([await solve(arcade, "bob"), await solve(arcade, "ada")]).toEqual([puzzle, puzzle]);
    await arcade.ssh("word daily", { name: "ada" }).sees("no attempt left");
    expect(await record(arcade)).toBe("0 left · streak 1");
    clock.set(Date.now() + DAY);
    expect(await solve(arcade, "ada")).not.toBe(puzzle);
    expect(await record(arcade)).toBe("1 left · streak 2");
    clock.set(Date.now() + 2 * DAY);
    expect(await record(arcade)).toBe("2 left");
  });

  test("counts an attempt that is given up, and gives a second terminal none of its own", async () => {
    const arcade = await host(word);
    await solve(arcade, "ada");
    const first = arcade.ssh("word daily", { name: "ada" });
    await first.sees("Puzzle");
    await say(first, "slate");
    const second = arcade.ssh("word daily", { name: "ada" });
    await second.sees(/PAUSED|attempt/);
    for (const tty of [first, second]) tty.hangUp();
    await clock.leap(3_600_000);
    expect(await record(arcade)).toBe("0 left · streak 1");
  });

  test("gives a refused word back with the reason, to be corrected", async () => {
    const ada = (await host(word)).ssh("word", { name: "ada" });
    await ada.sees("Guess");
    await say(ada, "cran");
    await ada.sees(/It needs five letters\s+Guess cran/);
    await say(ada, "e");
    await ada.sees("YOU WIN");
  });
});

describe("a room that takes turns", () => {
  /** Each has a secret card, and counts on in turn. Whoever says 6 wins. */
  const count = {
    ...GENERAL,
    id: "count",
    title: "Count",
    seats: [2, 4],
    start: (_random, { seats }) => ({ total: 0, order: [...Array(seats).keys()], cards: ["ace", "king", "queen"] }),
    turn: ({ order }) => order[0],
    key: (key) => Number(key) || undefined,
    move(state, number) {
      if (number !== state.total + 1) return `${number} does not follow ${state.total}`;
      if (++state.total < 6) state.order.push(state.order.shift());
    },
    leave: (state, seat) => void Object.assign(state, { order: state.order.filter((one) => one !== seat) }),
    result: ({ total, order }) => (total === 6 ? { winner: order[0] } : undefined),
    view: (state, seat) => ({ ...state, cards: state.cards.map((card, owner) => (owner === seat ? card : "hidden")) }),
    draw: (canvas, { total, cards }) => canvas.centre(1, `Total ${total} ${cards.join(" ")}`),
  };

  test("goes on without somebody who runs out of time, and ends when only one is left", async () => {
    const arcade = await host(count);
    const [ada, bob, cy] = (await startRoom("count", { ada: arcade, bob: arcade, cy: arcade })).players;
    await ada.sees("Your move 1:00");
    await ada.press("1");
    await clock.advance(59_000);
    expect(cy.text).toContain("bob to move 0:01");
    await clock.advance(1000);
    await bob.sees("You are out");
    await cy.press("2");
    await ada.sees(/Total 2.*Your move/s);
    ada.hangUp();
    await clock.advance(29_000);
    expect(cy.text).toContain("ada to move");
    await cy.sees("cy wins: ada left.");
  });

  test("tells only the mover why a move was refused, on whichever node they are", async () => {
    const near = await host(count);
    const far = await host(count, { beside: near });
    const [ada, bob] = (await startRoom("count", { ada: near, bob: far })).players;
    await ada.press("3");
    await ada.sees("3 does not follow 0");
    await ada.press("1");
    await bob.sees("Your move");
    await bob.press("4");
    await bob.sees("4 does not follow 1");
    expect([bob.output.includes("follow 0"), ada.text.includes("follow")]).toEqual([false, false]);
  });

  test("shows a secret to no other seat and no spectator, on either node", async () => {
    const near = await host(count);
    const far = await host(count, { beside: near });
    const { code, players } = await startRoom("count", { ada: near, bob: far });
    const watchers = [near, far].map((node, index) => node.ssh(`count join ${code} --watch`, { name: `cy${index}` }));
    await players[0].press("1");
    for (const tty of [...players, ...watchers]) await tty.sees("Total 1");
    const seen = [...players, ...watchers].map(({ output }) => output.match(/\b(ace|king|queen)\b/g)?.join() ?? "");
    expect(seen).toEqual(["ace", "king", "", ""]);
  });

  test("shows no secret on the big screen of an event", async () => {
    const arcade = await host(count);
    await admin(arcade, "event", "create", "cup", "--game", "count");
    const players = ["ada", "bob"].map((name) => arcade.ssh(undefined, { name }));
    for (const name of ["ada", "bob"]) await arcade.run("event join cup", { name });
    const screen = watchScreen(arcade, clock);
    await admin(arcade, "event", "start", "cup");
    await players[0].sees(/ace|king/);
    await screen.shows("boards");
    expect(JSON.stringify(screen.parts.picture0)).toContain("Total 0 hidden hidden hidden");
    screen.close();
  });
});

describe("the computer", () => {
  test("beats the random bot from either seat, by looking ahead", async () => {
    const nim = {
      ...GENERAL,
      id: "nim",
      title: "Nim",
      seats: 2,
      start: () => ({ left: 14, turn: 0 }),
      turn: ({ turn }) => turn,
      legal: ({ left }) => [1, 2, 3].slice(0, left),
      move: (state, count) => void Object.assign(state, { left: state.left - count, turn: 1 - state.turn }),
      result: ({ left, turn }) => (left === 0 ? { winner: 1 - turn } : undefined),
      draw() {},
    };
    for (const seed of [1, 2]) {
      expect(await winnerOf(nim, ["smart", "random"], seed)).toBe(0);
      expect(await winnerOf(nim, ["random", "smart"], seed)).toBe(1);
    }
  });

  test("plays Reversi, which only lists its legal moves", async () => {
    const ada = (await host(reversi)).ssh("reversi computer --level random", { name: "ada" });
    await ada.sees("Your move");
    await ada.press(KEYS.enter);
    await ada.sees("The computer is thinking");
    await ada.sees("Your move");
  });
});
