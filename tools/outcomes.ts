// Makes the book of outcomes. It solves every position after eight moves, and works out the earlier ones from those.
// Each result goes into a journal at once, so a run that is stopped resumes.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { formatProgress } from "../src/base/numbers.ts";
import { Board, formatMoves, STANDARD } from "../src/games/connect4/board.ts";
import { canonical, positionKey } from "../src/games/connect4/solver/book.ts";
import { LAST_BOOK_PLY, OutcomeBook } from "../src/games/connect4/solver/outcomes.ts";
import { outcomeOf } from "../src/games/connect4/solver/scores.ts";
import { Solver } from "../src/games/connect4/solver/solver.ts";

const BOOK = "src/games/connect4/solver/outcomes.txt";
const JOURNAL = ".cache/outcomes-journal.txt";

/** The canonical positions after each number of moves up to `last`, without those in which somebody has won. */
function openings(last: number): Board[][] {
  const plies = [[new Board(STANDARD)]];
  for (let ply = 0; ply < last; ply++) {
    const next = (plies[ply] ?? []).flatMap((board) => board.openColumns.map((column) => board.after(column)));
    const open = next.filter(({ won }) => !won).map(canonical);
    plies.push([...new Map(open.map((board) => [positionKey(board), board])).values()]);
  }
  return plies;
}

const journal = existsSync(JOURNAL) ? readFileSync(JOURNAL, "utf8") : "";
const solved = new Map([...journal.matchAll(/^(\d+) (-?\d);/gm)].map(([, moves, outcome]) => [moves, Number(outcome)]));
const solver = new Solver(STANDARD);
const book = new OutcomeBook();
const plies = openings(LAST_BOOK_PLY);
// Neighbours in this order share most of their moves, and so much of their search.
const last = plies.pop();
for (const [done, board] of last.entries()) {
  const moves = formatMoves(board.played);
  const outcome = solved.get(moves) ?? outcomeOf(solver.outcome(board));
  if (!solved.has(moves)) appendFileSync(JOURNAL, `\n${moves} ${outcome};`);
  book.set(board, outcome);
  if (done % 100 === 0) process.stderr.write(`\r${formatProgress("Solving", done, last.length)}\x1b[K`);
}
for (const board of plies.reverse().flat()) {
  const next = board.openColumns.map((column) => board.after(column));
  book.set(board, Math.max(...next.map((after) => (after.won ? 1 : 0 - book.get(after)))));
}
writeFileSync(BOOK, String(book));
console.error(`\nWrote ${BOOK}.`);
