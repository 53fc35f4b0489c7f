import type { Mistake } from "../../../features/matches/board.ts";
import type { Playback } from "../../../runtime/playback.ts";
import type { Session } from "../../../session/session.ts";
import { type Board, COLUMN_KEYS } from "../board.ts";
import { isSolvable } from "../solver/scores.ts";
import { reviewGame } from "./review.ts";

/** The last move with which a seat made its result worse for good. */
export async function findMistake(
  session: Pick<Session, "principal" | "services" | "signal">,
  playback: Playback<Board, number>,
  seat: number,
): Promise<Mistake | undefined> {
  const times: number[] = [];
  while (playback.step()) times[playback.match.state.played.length - 1] ??= playback.time;
  const board = playback.match.state;
  if (!isSolvable(board)) return undefined;
  const moves = await reviewGame(session, board);
  const point = moves.findLast(({ before, after }) => before !== after);
  // A mistake that the opponent handed back threw nothing away.
  if (!point || (point.move - 1) % 2 !== seat) return undefined;
  const { move, column, before, after } = point;
  const key = COLUMN_KEYS[column - 1];
  return {
    time: times[move - 1] ?? 0,
    move: `its move ${Math.ceil(move / 2)}`,
    text: `Column ${key} turns a ${before} into a ${after}, with best play from here on.`,
  };
}
