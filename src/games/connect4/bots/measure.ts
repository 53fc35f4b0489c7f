// `arcade connect4 bot`: a bot plays each level of the computer, and the solver judges its moves.
import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { UsageFailure } from "../../../base/failure.ts";
import { countOf } from "../../../base/numbers.ts";
import { quote } from "../../../base/text.ts";
import { formatTable } from "../../../formats/table.ts";
import { HttpBot, isBotAddress, meanLatency } from "../../../play/http-bot.ts";
import type { Session } from "../../../session/session.ts";
import { Board, type BoardSize, formatMoves, type Seat } from "../board.ts";
import { requireSolvable } from "../solve.ts";
import { LEVELS, type Level, levelOn } from "../solver/levels.ts";
import { computerMove } from "../solver/pool.ts";
import { type ReviewedMove, Reviewer } from "./review.ts";

const SHOWN_MISTAKES = 10;

export interface MeasureOptions {
  readonly bot: string;
  readonly games: number;
  readonly timeout: number;
  readonly json?: boolean;
}

/** `position` has the moves before it. */
interface Mistake extends ReviewedMove {
  readonly position: string;
}

function requestOf(game: { id: string; timeout: number }, board: Board, seat: Seat): string {
  const { rows, columns } = board;
  const cells = Array.from({ length: rows }, (_, top) =>
    Array.from({ length: columns }, (_cell, column) => (board.owner(column, rows - 1 - top) ?? -1) + 1),
  );
  return JSON.stringify({ game, rows, columns, moves: formatMoves(board.played), board: cells, you: seat + 1 });
}

/** An answer that is late or illegal loses. */
async function playGame(
  { signal }: Session,
  bot: HttpBot,
  size: BoardSize,
  level: Level,
  seat: Seat,
): Promise<{ board: Board; result: "wins" | "draws" | "losses" }> {
  const board = new Board(size);
  const game = { id: randomUUID(), timeout: bot.timeout };
  const answer = z.object({ column: z.int().check(z.refine((column) => board.hasRoom(column - 1))) });
  const ask = async (): Promise<number | undefined> => {
    const move = await bot.move(
      requestOf(game, board, seat),
      answer,
      `a "column" from 1 to ${size.columns} that has room`,
    );
    return move && move.column - 1;
  };
  await bot.tell("start", requestOf(game, board, seat));
  while (!board.won && board.empties > 0) {
    const column = await (board.turn === seat ? ask() : computerMove(board, level, signal));
    if (column === undefined) break;
    board.drop(column);
  }
  await bot.tell("end", requestOf(game, board, seat));
  return { board, result: !board.won && board.empties === 0 ? "draws" : board.turn === seat ? "losses" : "wins" };
}

export async function measureBot(
  session: Session,
  size: BoardSize,
  { bot: address, games, timeout, json }: MeasureOptions,
): Promise<void> {
  const { console } = session;
  requireSolvable(size);
  if (!isBotAddress(address))
    throw new UsageFailure(`${quote(address)} is not an address such as http://localhost:8000.`);
  const bot = await HttpBot.open(session, new URL(address), timeout);
  const reviewer = new Reviewer(session);
  const levels = LEVELS.filter((level) => levelOn(size, level) === level).map((level) => ({
    level,
    wins: 0,
    draws: 0,
    losses: 0,
  }));
  const mistakes: Mistake[] = [];
  let moves = 0;
  for (const [index, record] of levels.entries()) {
    for (let game = 0; game < games; game++) {
      console.showProgress("Games", index * games + game, levels.length * games);
      const seat = game % 2 === 0 ? 0 : 1;
      const { board, result } = await playGame(session, bot, size, record.level, seat);
      record[result]++;
      const own = (await reviewer.review(board)).filter(({ move }) => (move - 1) % 2 === seat);
      moves += own.length;
      for (const move of own.filter(({ before, after }) => before !== after))
        mistakes.push({ position: formatMoves(board.played.slice(0, move.move - 1)), ...move });
    }
  }
  console.showProgress("Games", 1, 1);
  const { tally } = bot;
  const kept = moves === 0 ? 0 : Math.round((1000 * (moves - mistakes.length)) / moves) / 1000;
  if (tally.fault)
    console.printError(`It lost ${countOf(tally.faults, "game")} by a bad answer. The last: ${tally.fault.cause}.`);
  if (json)
    return console.printJson({ levels, moves, kept, faults: tally.faults, meanLatency: meanLatency(tally), mistakes });
  console.print(formatTable(["LEVEL", "WINS", "DRAWS", "LOSSES"], levels.map(Object.values)));
  console.print(
    `\n${Math.round(100 * kept)}% of its ${countOf(moves, "move")} kept the position's outcome. Mean latency: ${meanLatency(tally)} ms.`,
  );
  const latest = [...new Map(mistakes.map((one) => [one.position, one])).values()]
    .sort((a, b) => b.move - a.move)
    .slice(0, SHOWN_MISTAKES);
  if (latest.length === 0) return;
  console.print("\nThe latest mistakes are the easiest to mend:");
  console.print(
    formatTable(
      ["AFTER THE MOVES", "IT PLAYED", "AND TURNED A", "INTO A"],
      latest.map(({ position, column, before, after }) => [position, column, before, after]),
    ),
  );
}
