// Between bots, a built-in level's moves follow from the seed and the position alone.
import { setMaxListeners } from "node:events";
import { expect, test, vi } from "vitest";
import { playBotMatch } from "../../src/features/bots/bot-match.ts";
import { parseMoves, STANDARD } from "../../src/games/connect4/board.ts";
import { connect4Bots } from "../../src/games/connect4/bots/support.ts";
import { chooseMove, perfectMove } from "../../src/games/connect4/solver/connect4-worker.ts";
import { computerMove, solverPool } from "../../src/games/connect4/solver/pool.ts";
import { snakeBots } from "../../src/games/snake/battle/support.ts";

const { signal } = new AbortController();
setMaxListeners(0, signal);

async function movesOf(support, ...contenders) {
  return (await playBotMatch({ support, terms: support.terms, contenders, seed: 7 }, signal)).replay.moves;
}

test("a seed gives the same game alone and in a crowd, and takes no thread from people", async () => {
  const run = vi.spyOn(solverPool, "run");
  const play = () =>
    Promise.all([
      movesOf(connect4Bots, "medium", "hard"),
      movesOf(connect4Bots, "easy", "perfect"),
      movesOf(snakeBots, "smart", "greedy"),
    ]);
  const alone = await play();
  expect(run).not.toHaveBeenCalled();
  run.mockRestore();
  const crowd = Array.from({ length: 200 }, () => computerMove(parseMoves(STANDARD, "44"), "hard", signal));
  expect(await play()).toEqual(alone);
  await Promise.all(crowd);
});

test("hard's move depends neither on the time nor on what its thread has solved", () => {
  const games = ["44444326", "12345671", "4344333455", "2252576253", "444441566"];
  const positions = games.map((moves) => ({ ...STANDARD, played: parseMoves(STANDARD, moves).played }));
  const moves = () => positions.map((position) => chooseMove({ ...position, level: "hard", seed: 7 }));
  const first = moves();
  for (const position of positions) perfectMove({ ...position, budget: 5e6 });
  let now = 0;
  const slow = vi.spyOn(performance, "now").mockImplementation(() => (now += 1000));
  const again = moves();
  slow.mockRestore();
  expect(again).toEqual(first);
});
