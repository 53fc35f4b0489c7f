import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { GAMES } from "../src/app/games.ts";
import { definitionsOf } from "../src/features/catalog/arcade-session.ts";
import { formatReplay, verifyReplay } from "../src/features/replays/replay-file.ts";
import { STARTER_MAPS } from "../src/games/coinfall/starter-maps.ts";
import { Match } from "../src/runtime/match.ts";
import { Playback } from "../src/runtime/playback.ts";
import { WallClock } from "../src/runtime/wall-clock.ts";
import { parseReplay } from "./support/replay-text.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const gameOf = (id) => definitionsOf(GAMES).find((game) => game.id === id);
const OPEN_BOARD = { board: "B5x5|E5|E1S1G3|E5|E5|E4W1", grows: true };

test.each([
  ["snake", OPEN_BOARD, fc.constantFrom(..."UDLR")],
  ["digits", {}, fc.nat(9)],
  ["digits-endurance", {}, fc.nat(9)],
  ["coinfall", { ...STARTER_MAPS[2], speed: "fast" }, fc.constantFrom(..."LR")],
])("a replay of %s equals the live game, pauses and all", async (id, setup, move) => {
  const script = fc.array(fc.tuple(fc.oneof(fc.nat(400), fc.constant(100)), move, fc.nat(9)), {
    maxLength: 80,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(), script, async (seed, actions) => {
      const match = new Match(gameOf(id), { setup, seed });
      const clock = new WallClock(match);
      for (const [wait, next, chance] of actions) {
        chance === 0 ? clock.pause() : clock.resume();
        vi.advanceTimersByTime(wait);
        clock.send({ seat: 0, move: next });
      }
      clock.pause();
      const { game, replay } = await parseReplay(
        [...formatReplay(match.replay)].join(""),
        "file",
        definitionsOf(GAMES),
      );
      const playback = new Playback(game, replay);
      playback.seek(replay.duration);
      expect([playback.match.state, playback.refused]).toEqual([match.state, undefined]);
    }),
  );
});

test("a stalled process does not make the snake race to catch up", () => {
  const match = new Match(gameOf("snake"), { setup: { board: "B1x50|S1E49", grows: false }, seed: 1 });
  const clock = new WallClock(match);
  clock.resume();
  const now = performance.now.bind(performance);
  const stalled = vi.spyOn(performance, "now").mockImplementation(() => now() + 5000);
  vi.advanceTimersByTime(250);
  stalled.mockRestore();
  expect(match.state.steps).toBe(2);
});

const GOOD = {
  format: "ttycade-replay",
  formatVersion: 1,
  rules: "snake",
  version: 1,
  setup: OPEN_BOARD,
  seed: 1,
  duration: 300,
  moves: [[5, "U"]],
};

test.each([
  [{ format: "x" }, /not a ttycade replay/],
  [{ formatVersion: 2 }, /newer release/],
  [{ version: 2 }, /newer release/],
  [{ rules: "chess" }, /"chess", which this release does not have/],
  [{ seed: undefined }, /"seed" is missing/],
  [{ duration: 1e15 }, /"duration" is above the limit/],
  [
    {
      moves: [
        [5, "U"],
        [6, "X"],
      ],
    },
    /"moves.1.1" should be "U" or/,
  ],
  [
    {
      moves: [
        [5, "U"],
        [4, "L"],
      ],
    },
    /"moves.1" is out of time order/,
  ],
  [
    {
      moves: [
        [5, "U"],
        [6, "U"],
      ],
    },
    /"moves.1" breaks the rules/,
  ],
  [{ setup: { board: "B1x1|Z1", grows: true } }, /"setup" is wrong: BAD_CHAR: row 0/],
])("a replay with %j is refused", async (change, message) => {
  await expect(async () =>
    verifyReplay(
      await parseReplay(JSON.stringify({ ...GOOD, ...change }), "f", definitionsOf(GAMES)),
      "f",
      AbortSignal.any([]),
    ),
  ).rejects.toThrow(message);
});
