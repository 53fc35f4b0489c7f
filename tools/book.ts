// Makes the opening book. The perfect player's moves are fixed, so the positions that it can meet form a tree. This
// walks that tree, and keeps the positions that an empty table does not solve within the limit.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import { Piscina } from "piscina";
import { formatProgress } from "../src/base/numbers.ts";
import { Board, formatMoves, STANDARD } from "../src/games/connect4/board.ts";
import { canonical, formatEntry, positionKey } from "../src/games/connect4/solver/book.ts";
import { Solver } from "../src/games/connect4/solver/solver.ts";

const BOOK = "src/games/connect4/solver/book.txt";
const JOURNAL = ".cache/book-journal.jsonl";
/** A hall of 300 can then all be answered within a few seconds. */
const NODE_LIMIT = 150_000;
/** Later positions are quick, with few exceptions. */
const LAST_PLY = 11;
/** Below a position that is this cheap, none takes over two million nodes. The search has already been through a win's replies. */
const settled = ({ score, nodes }) => nodes < (score > 0 ? NODE_LIMIT : NODE_LIMIT / 3);

const [cold, warm] = isMainThread ? [] : [new Solver(STANDARD), new Solver(STANDARD)];

export default function survey(played) {
  const board = new Board(STANDARD, played);
  cold.forget();
  cold.budget = NODE_LIMIT;
  const quick = cold.best(board);
  return { ...(quick ?? warm.best(board)), nodes: quick ? NODE_LIMIT - cold.budget : NODE_LIMIT };
}

function readJournal() {
  const lines = existsSync(JOURNAL) ? readFileSync(JOURNAL, "utf8").split("\n") : [];
  return new Map(lines.filter((line) => line.endsWith("}]")).map((line) => JSON.parse(line)));
}

function replies(board) {
  return board.won ? [] : board.openColumns.map((column) => board.after(column)).filter(({ won }) => !won);
}

async function makeBook(threads) {
  const pool = new Piscina({ filename: import.meta.url, maxThreads: threads, minThreads: threads });
  const journal = readJournal();
  const start = new Board(STANDARD);
  const entries = [];
  const plies = [[start], replies(start)];
  for (let ply = 0; ply <= LAST_PLY; ply++) {
    const boards = [...new Map(plies[ply].map(canonical).map((board) => [positionKey(board), board])).values()];
    let done = 0;
    const visit = async (board) => {
      const moves = formatMoves(board.played);
      const result = journal.get(moves) ?? (await pool.run(board.played));
      if (!journal.has(moves)) appendFileSync(JOURNAL, `\n${JSON.stringify([moves, result])}`);
      process.stderr.write(`\r${formatProgress(`Ply ${ply} of ${LAST_PLY}`, ++done, boards.length)}\x1b[K`);
      if (result.nodes === NODE_LIMIT) entries.push(formatEntry(board, result));
      return settled(result) ? [] : replies(board.after(result.column));
    };
    plies[ply + 2] = (await Promise.all(boards.map(visit))).flat();
  }
  writeFileSync(BOOK, `${entries.sort().join("\n")}\n`);
  console.error(`\nWrote ${entries.length} positions to ${BOOK}.`);
  await pool.destroy();
}

if (isMainThread) await makeBook(Number(process.argv[2] ?? 1));
