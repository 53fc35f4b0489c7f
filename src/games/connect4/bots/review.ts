import { Failure, UsageFailure } from "../../../base/failure.ts";
import { formatTable } from "../../../formats/table.ts";
import { refuseHelp } from "../../../play/event-game.ts";
import type { Session } from "../../../session/session.ts";
import { Board, type BoardSize, formatMoves, parseMoves } from "../board.ts";
import { parsePositionLine } from "../position-line.ts";
import { REMOTE_NODES, requireSolvable } from "../solve.ts";
import { positionOf, solverPool } from "../solver/pool.ts";

const WORDS = ["loss", "draw", "win"] as const;

/** Its number and column count from 1. The outcomes are those of perfect play, for the one who made it. */
export interface ReviewedMove {
  readonly move: number;
  readonly column: number;
  readonly before: (typeof WORDS)[number];
  readonly after: (typeof WORDS)[number];
}

/** Remembers the positions that it has solved, since a series of games shares its openings. */
export class Reviewer {
  readonly #known = new Map<string, number>();

  constructor(readonly session: Session) {}

  async review(game: Board): Promise<ReviewedMove[]> {
    const moves = await this.reviewEnd(game);
    if (moves.length < game.played.length)
      throw new Failure("This game takes too long for a shared server; review it on your own machine.");
    return moves;
  }

  /**
   * From the end backwards, since later positions are cheaper and tell much about earlier ones. For a remote player, it stops
   * at the first that takes too long.
   */
  async reviewEnd(game: Board): Promise<ReviewedMove[]> {
    const moves: ReviewedMove[] = [];
    let next = game.won ? -1 : await this.#outcome(game, -1);
    for (let ply = game.played.length - 1; ply >= 0 && next !== undefined; ply--) {
      const after = 0 - next;
      next = await this.#outcome(new Board(game, game.played.slice(0, ply)), after);
      if (next === undefined) break;
      moves.unshift({
        move: ply + 1,
        column: (game.played[ply] ?? 0) + 1,
        before: WORDS[next + 1] ?? "draw",
        after: WORDS[after + 1] ?? "draw",
      });
    }
    return moves;
  }

  /** 1, 0 or -1 for the mover, who is known to get `least` at least. */
  async #outcome(board: Board, least: number): Promise<number | undefined> {
    const { session } = this;
    if (least === 1 || board.empties === 0) return Math.max(0, least);
    refuseHelp(session);
    const key = formatMoves(board.played);
    const job = { ...positionOf(board), least, budget: session.principal.limited ? REMOTE_NODES : Infinity };
    const outcome = this.#known.get(key) ?? (await solverPool.run("solveOutcome", job, session.signal));
    if (outcome !== undefined) this.#known.set(key, outcome);
    return outcome;
  }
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
  const moves = await new Reviewer(session).review(parseGame(size, text));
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
