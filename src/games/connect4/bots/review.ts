import { Failure, UsageFailure } from "../../../base/failure.ts";
import { refuseHelp } from "../../../features/events/event-game.ts";
import { formatTable } from "../../../formats/table.ts";
import type { Session } from "../../../session/session.ts";
import { type Board, type BoardSize, parseMoves } from "../board.ts";
import { parsePositionLine } from "../position-line.ts";
import { requireSolvable } from "../solve.ts";
import { Verdict } from "../solver/verdict.ts";

const WORDS = ["loss", "draw", "win"] as const;

/** Its number and column count from 1. The outcomes are those of perfect play, for the one who made it. */
export interface ReviewedMove {
  readonly move: number;
  readonly column: number;
  readonly before: (typeof WORDS)[number];
  readonly after: (typeof WORDS)[number];
}

/** For a remote player, one position may take this many nodes, which is enough for any on the standard board. */
const REMOTE_NODES = 30_000_000;

/** For a remote player, it leaves out the moves up to the last one that takes too long. */
export async function reviewGame(
  session: Pick<Session, "principal" | "services" | "signal">,
  game: Board,
  progressed?: (share: number) => void,
): Promise<ReviewedMove[]> {
  refuseHelp(session);
  const verdict = new Verdict(game);
  await verdict.work(session.principal.limited ? REMOTE_NODES : Infinity, session.signal, () =>
    progressed?.(verdict.progress),
  );
  return game.played.flatMap((column, ply) => {
    const effect = verdict.effectOf(ply);
    if (!effect) return [];
    return {
      move: ply + 1,
      column: column + 1,
      before: WORDS[effect.before + 1] ?? "draw",
      after: WORDS[effect.after + 1] ?? "draw",
    };
  });
}

function parseGame(size: BoardSize, text: string): Board {
  try {
    const { moves, doubtful = "" } = parsePositionLine(size, text);
    return parseMoves(size, moves + doubtful);
  } catch (error) {
    throw error instanceof Failure ? new UsageFailure(`In that game, ${error.message}.`) : error;
  }
}

/** `arcade connect4 review`. */
export async function reviewCommand(session: Session, size: BoardSize, text: string, json = false): Promise<void> {
  requireSolvable(size);
  const game = parseGame(size, text);
  const positions = game.played.length + 1;
  const moves = await reviewGame(session, game, (share) =>
    session.console.showProgress("Positions", Math.round(share * positions), positions),
  );
  if (moves.length < game.played.length)
    throw new Failure("This game takes too long for a shared server; review it on your own machine.");
  if (json) return session.console.printJson(moves);
  const rows = moves.map(({ move, column, before, after }) => [
    move,
    move % 2 === 1 ? "first" : "second",
    column,
    before,
    after,
    before === after ? "" : "mistake",
  ]);
  session.console.print(formatTable(["MOVE", "PLAYER", "COLUMN", "BEFORE", "AFTER", ""], rows));
}
