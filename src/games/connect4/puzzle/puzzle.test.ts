import { describe, expect, onTestFinished, test, vi } from "vitest";
import { KEYS, useArcade } from "../../../../test/support/kit.ts";
import { dayOf } from "../../../features/solo/daily.ts";
import { trialMatch } from "../../../runtime/match.ts";
import { parseMoves, STANDARD } from "../board.ts";
import { puzzleOf } from "../solver/connect4-worker.ts";
import { solverPool } from "../solver/pool.ts";
import { Solver } from "../solver/solver.ts";
import { composePuzzle } from "./compose.ts";
import { puzzleGame } from "./definition.ts";

/** Whether this move forces a win with so many moves in all, by trying everything. */
function forces(board, column, moves) {
  const next = board.after(column);
  if (next.won || moves === 1) return next.won;
  const answers = next.openColumns.map((reply) => next.after(reply));
  if (answers.length === 0 || answers.some(({ won }) => won)) return false;
  return answers.every((after) =>
    [...new Set([1, moves - 1])].some((rest) => after.openColumns.some((one) => forces(after, one, rest))),
  );
}

/** Every line that the rules accept, each to its end. */
function solutions(puzzle, line = []) {
  return [0, 1, 2, 3, 4, 5, 6].flatMap((column) => {
    const match = trialMatch(puzzleGame, 0, puzzle);
    const { state } = match;
    for (const move of [...line, column]) {
      if (match.apply(match.time, { seat: 0, move }) !== undefined || state.misses > 0) return [];
      if (state.pending) match.advance(match.nextTick);
    }
    if (state.board.won) return [[...line, column]];
    const longer = solutions(puzzle, [...line, column]);
    expect(longer, "an accepted move leads to a win").not.toEqual([]);
    return longer;
  });
}

test("each day of a week has its own puzzle, with one first move that wins, and not sooner than it says", () => {
  const solver = new Solver(STANDARD);
  const puzzles = Array.from({ length: 7 }, (_, day) => composePuzzle(solver, 20_000 + day));
  expect(new Set(puzzles.map(({ position }) => position)).size).toBe(7);
  expect(composePuzzle(new Solver(STANDARD), 20_006)).toEqual(puzzles[6]);
  for (const puzzle of puzzles) {
    const lines = solutions(puzzle);
    const firsts = [...new Set(lines.map(([first]) => first))];
    expect([firsts.length, ...new Set(lines.map(({ length }) => length))]).toEqual([1, puzzle.length]);
    if (puzzle.length > 3) continue;
    const board = parseMoves(STANDARD, puzzle.position);
    expect(board.openColumns.filter((column) => forces(board, column, 3))).toEqual(firsts);
    expect(forces(board, firsts[0], 2)).toBe(false);
  }
});

describe("at a terminal", () => {
  const { open, restart, clock } = useArcade();

  test("while the puzzle is being found it says so, Esc goes back, and impatient keys are no moves", async () => {
    const ada = (await open()).ssh("connect4", { name: "ada" });
    let resolve = (_puzzle) => {};
    const promise = new Promise((given) => (resolve = given));
    const slow = vi.spyOn(solverPool, "run").mockReturnValue(promise);
    onTestFinished(() => slow.mockRestore());
    await ada.choose("Daily puzzle");
    await ada.sees("Finding today's puzzle");
    await ada.press(KEYS.escape);
    await ada.choose("Daily puzzle");
    await ada.sees("Finding today's puzzle");
    const puzzle = puzzleOf(dayOf());
    const [[first]] = solutions(puzzle);
    await ada.press(String(parseMoves(STANDARD, puzzle.position).openColumns.find((column) => column !== first) + 1));
    resolve(puzzle);
    await ada.sees(`Win in ${puzzle.length} moves`);
    await clock.advance(3000);
    expect(ada.text).not.toContain("try 2");
  });

  test("wrong moves count after a crash, and in a tab on another node that was open all along", async () => {
    const puzzle = puzzleOf(dayOf());
    const [line] = solutions(puzzle);
    const wrong = parseMoves(STANDARD, puzzle.position).openColumns.find((column) => column !== line[0]);
    const begin = async (node) => {
      const tab = node.ssh("connect4", { name: "ada" });
      await tab.choose("Daily puzzle");
      await tab.sees(`Win in ${puzzle.length} moves`);
      return tab;
    };
    const play = async (tab, columns) => {
      for (const column of columns) {
        await tab.press(String(column + 1));
        await clock.advance(1500);
      }
    };
    const first = await open();
    const second = await open({ beside: first });
    const waiting = await begin(second);
    await play(await begin(first), Array(15).fill(wrong));
    const later = await begin(await restart(first, "SIGKILL"));
    await later.sees("try 16");
    await play(waiting, [wrong, ...line]);
    await waiting.sees("at try 17");
    const [score] = await second.json("scores connect4");
    expect(score.score).toBe(10);
    await second.ssh(`replay ${score.replay}`).sees("try 16");
  });

  test("a wrong move costs points and starts it again, also after leaving; the solution is scored for the day, with a replay", async () => {
    const arcade = await open();
    const puzzle = puzzleOf(dayOf());
    const [line] = solutions(puzzle);
    const wrong = parseMoves(STANDARD, puzzle.position).openColumns.find((column) => column !== line[0]);
    const ada = arcade.ssh("connect4", { name: "ada" });
    await ada.choose("Daily puzzle");
    await ada.sees(`Win in ${puzzle.length} moves`);
    const y = ada.lines.findIndex((text) => /▼\d▼/.test(text));
    await ada.press(`\x1b[<0;${ada.lines[y].indexOf(String(wrong + 1)) + 1};${y + 4}M`);
    await ada.sees("That does not win in time");
    await clock.advance(1500);
    await ada.sees(`Win in ${puzzle.length} moves · try 2`);
    await ada.press(KEYS.escape);
    await ada.choose("Daily puzzle");
    await ada.sees(`Win in ${puzzle.length} moves · try 2`);
    const [aim] = parseMoves(STANDARD, puzzle.position).openColumns;
    await ada.press(KEYS.right.repeat((line[0] - aim + 7) % 7), "\r");
    for (const column of line.slice(1)) {
      await clock.advance(600);
      await ada.press(String(column + 1));
    }
    await clock.advance(1000);
    await ada.sees("at try 2");
    const [score] = await arcade.json("scores connect4");
    expect(score).toMatchObject({ name: "ada", score: 75, setting: expect.stringMatching(/^daily /) });
    await arcade.ssh(`replay ${score.replay}`).sees(`Win in ${puzzle.length} moves`);
  });
});
