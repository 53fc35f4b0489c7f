import { Failure, UsageFailure } from "../../base/failure.ts";
import { refuseHelp } from "../../features/events/event-game.ts";
import { readLines } from "../../formats/text-file.ts";
import { Quit } from "../../session/ending.ts";
import { openInput, type Session } from "../../session/session.ts";
import { type BoardSize, parseMoves } from "./board.ts";
import { type PositionLine, parsePositionLine } from "./position-line.ts";
import { solverPool } from "./solver/pool.ts";
import { isSolvable } from "./solver/scores.ts";

const MAX_LINE = 100_000;
const BATCH = 250;
/** A remote player's line may visit this many nodes, which takes about half a second. */
const REMOTE_NODES = 5_000_000;

interface Question extends PositionLine {
  readonly line: number;
  readonly played: readonly number[];
}

export function requireSolvable(size: BoardSize): void {
  if (isSolvable(size)) return;
  throw new UsageFailure(
    `The solver needs (rows + 1) x columns to be at most 64, and here it is ${(size.rows + 1) * size.columns}.`,
  );
}

/** `arcade connect4 solve`. */
export async function solveLines(
  session: Session,
  { rows, columns }: BoardSize,
  useBook: boolean,
  encoding?: string,
): Promise<void> {
  const size = { rows, columns };
  requireSolvable(size);
  const budget = session.principal.limited ? REMOTE_NODES : Infinity;
  const waiting: Question[] = [];
  let line = 0;
  let asked = 0;
  let failed = false;
  const refuse = (number: number, cause: string): void => {
    session.console.printError(`Line ${number}: ${cause}.`);
    failed = true;
  };
  const answerWaiting = async (): Promise<void> => {
    while (waiting.length > 0) {
      refuseHelp(session);
      const games = waiting.map(({ played }) => played);
      const ranges = await solverPool.run("solveSome", { ...size, games, useBook, budget }, session.signal);
      let answers = "";
      for (const [index, question] of waiting.splice(0, ranges.length).entries()) {
        const [low, high] = ranges[index] ?? [];
        const { moves, doubtful } = question;
        if (low !== high)
          refuse(question.line, "this position takes too long for a shared server; solve it on your own machine");
        else if (doubtful === undefined || Number(doubtful) === low) answers += `${moves} ${low}\n`;
        else
          refuse(
            question.line,
            `${doubtful} is not the score of ${moves}; if it is more moves, write ${moves}${doubtful}`,
          );
      }
      await session.console.printAll([answers]);
    }
  };
  const source = { ...(await openInput(session, "-")), encoding };
  for await (const lines of readLines(source, Infinity, MAX_LINE)) {
    for (const text of lines) {
      line++;
      if (text.length > MAX_LINE) {
        await answerWaiting();
        throw new Failure(`Line ${line} is far too long for a game; it and the rest were not read.`);
      }
      const { moves, doubtful } = parsePositionLine(size, text);
      // A blank line is the empty board, the slowest of all. Those that only end a file do not ask for it.
      if (moves === "" && line > 1) continue;
      while (++asked < line) if (waiting.push({ line: asked, moves: "", played: [] }) >= BATCH) await answerWaiting();
      try {
        const { played, won } = parseMoves(size, moves);
        if (won) throw new Failure(`the game was won on move ${played.length}, so nobody is to move`);
        waiting.push({ line, moves, doubtful, played });
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        await answerWaiting();
        refuse(line, error.message);
        await session.console.drained();
      }
      if (waiting.length >= BATCH) await answerWaiting();
    }
    await answerWaiting();
  }
  if (failed) throw new Quit(1);
}
