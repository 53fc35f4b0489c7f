// Every game keeps the model's promises, whether it is built in, an example or a starter.

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { GAMES } from "../src/app/games.ts";
import { definitionsOf } from "../src/features/catalog/arcade-session.ts";
import { probe } from "../src/features/plugins/testing.ts";
import { formatReplay } from "../src/features/replays/replay-file.ts";
import { randomFrom } from "../src/game/random.ts";
import { STARTER_MAPS } from "../src/games/coinfall/starter-maps.ts";
import { USUAL } from "../src/games/snake/levels/definition.ts";
import { leastSeats, mostSeats } from "../src/runtime/definition.ts";
import { guardedDefinition } from "../src/runtime/guard.ts";
import { Match } from "../src/runtime/match.ts";
import { Playback } from "../src/runtime/playback.ts";
import { Viewer } from "../src/runtime/viewer.ts";
import { WallClock } from "../src/runtime/wall-clock.ts";
import { useArcade } from "./support/kit.ts";
import { pictureOf, sandboxed } from "./support/outside.ts";
import { parseReplay } from "./support/replay-text.ts";

const { clock: time } = useArcade();

const FILES = readdirSync("examples")
  .filter((name) => /(?<!bot)\.mjs$/.test(name))
  .map((name) => `examples/${name}`)
  .concat(["", "-two-player", "-party"].map((kind) => `src/game/template${kind}.mjs`));
const examples = [];
for (const file of FILES) examples.push((await import(`../${file}`)).default);

/** For the games whose setup is more than options. */
const SETUPS = {
  snake: { board: "B5x5|E5|E1S1G3|E5|E5|E5", grows: true },
  "snake-level": { board: "B5x8|S1T1L1R1P1H1E2|E8|E2I2M2F2|E7N1|E8", goal: 0, ...USUAL, foods: 3, pickups: true },
  "snake-battle": { ruleset: "wrapped", width: 11, height: 11 },
  coinfall: { name: "map", lines: STARTER_MAPS[0].lines, speed: "fast" },
  "connect4-puzzle": { position: "4455", length: 2, replies: { 3: 1 } },
};

/** For the games that neither list their moves nor turn keys into them. */
const MOVES = { "snake-arena": [..."UDLR"], "snake-battle": [..."UDLR"] };

const KEYS = ["up", "down", "left", "right", "enter", "space", "r", ..."0123456789"];

const games = [...definitionsOf(GAMES), ...examples.map((game) => guardedDefinition(game))].map((game) =>
  MOVES[game.id] ? { ...game, key: (key) => MOVES[game.id][KEYS.indexOf(key) % 4] } : game,
);

/** The fewest seats and the most. A game for several always has names. */
function matchesOf(game, seed) {
  return [...new Set([Math.max(1, leastSeats(game)), mostSeats(game)])].map((count) => {
    const alone = count === 1 && leastSeats(game) === 1 && !game.botsOnly;
    const seats = alone ? undefined : Array.from({ length: count }, (_, seat) => ({ name: `Player ${seat}` }));
    return new Match(game, { setup: SETUPS[game.id] ?? {}, seed, seats });
  });
}

/** A body keeps its cells private, where a comparison would miss them. */
const flatten = (state) =>
  JSON.stringify(
    state,
    (_, value) => value?.toArray?.() ?? (value instanceof Map || value instanceof Set ? [...value] : value),
  );

describe.each(games.map((game) => [`${game.id} ${game.version}`, game]))("%s", (_, game) => {
  test("a refused move, draw, key and view change nothing, each legal move is accepted, and the replay equals the game", async () => {
    let moves = 0;
    for (const match of [1, 2].flatMap((seed) => matchesOf(game, seed))) {
      probe(match, KEYS, 60);
      moves += match.entries.length;
      const { replay } = await parseReplay([...formatReplay(match.replay)].join(""), "file", [game]);
      const playback = new Playback(game, replay).seek(replay.duration);
      expect([flatten(playback.match.state), playback.refused]).toEqual([flatten(match.state), undefined]);
      expect(playback.match.outcome).toEqual(match.outcome);
    }
    expect(moves).toBeGreaterThan(3);
  });

  test("a move takes as many calls of the game late as early", () => {
    let calls = 0;
    const counted = Object.entries(game).map(([name, value]) => [
      name,
      typeof value === "function" ? (...given) => ++calls && value(...given) : value,
    ]);
    const match = matchesOf(Object.fromEntries(counted), 3).at(-1);
    const costs = [];
    const apply = match.apply.bind(match);
    match.apply = (...given) => {
      const before = calls;
      const refusal = apply(...given);
      if (refusal === undefined) costs.push(calls - before);
      return refusal;
    };
    probe(match, KEYS, 120);
    // One call each of move, result, turn and interval, and one of score for each seat.
    expect(costs.length).toBeGreaterThan(0);
    expect(Math.max(...costs)).toBeLessThanOrEqual(4 + match.seats.length);
  });
});

describe.each(FILES)("%s in the sandbox", (file) => {
  test("played in real time, it gives the match and the picture that it gives in Node, and so does its replay", async () => {
    const game = await sandboxed(readFileSync(file, "utf8"));
    const native = guardedDefinition((await import(`../${file}`)).default);
    const match = matchesOf(game, 5)[0];
    const clock = new WallClock(match);
    const viewer = new Viewer(game);
    const chance = randomFrom(5);
    await match.settled();
    clock.resume();
    for (let step = 0; step < 80 && !match.outcome; step++) {
      const seat = match.turn[0] ?? 0;
      await pictureOf(match, seat);
      const moves = await match.instance.legal(seat);
      const name = viewer.isTyping(match, seat) ? chance.pick(["a", "enter"]) : chance.pick(KEYS);
      const input = { type: "key", name, ...(name.length === 1 && { text: name }) };
      const move = moves.length > 0 ? chance.pick(moves) : await viewer.moveFor(match, seat, input);
      if (move !== undefined) clock.send({ seat, move });
      await time.advance(chance.int(400));
    }
    clock.stop();
    await match.settled();
    expect(match.entries.length).toBeGreaterThan(0);
    for (const rules of [game, native]) {
      const playback = new Playback(rules, match.replay).seek(match.time);
      await playback.match.settled();
      expect([playback.match.instance.status, playback.refused]).toEqual([match.instance.status, undefined]);
      expect(await pictureOf(playback.match, 0)).toEqual(await pictureOf(match, 0));
    }
  });
});
