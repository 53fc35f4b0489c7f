import { findMatches, type MatchRow } from "../../services/matches.ts";
import type { Session } from "../../session/session.ts";
import { formatMoves } from "./board.ts";
import { isHotSeat, seatOf, setupOf, sheetOf } from "./record.ts";
import { stateOf } from "./referee.ts";
import { describeResult } from "./rules.ts";

export async function finishedMatches(session: Session, limit: number): Promise<MatchRow[]> {
  return findMatches(session.store, { playerId: (await session.player()).id, status: "over" }, limit);
}

/** How a match went for one of its players, with the reason. */
export function resultFor(row: MatchRow, playerId: number): string {
  return describeResult(stateOf(setupOf(row), sheetOf(row)), isHotSeat(row) ? undefined : seatOf(row, playerId));
}

/** A finished match as `--json` prints it. */
export function historyEntry(row: MatchRow): Record<string, unknown> {
  const setup = setupOf(row);
  const { board, result } = stateOf(setup, sheetOf(row));
  return {
    players: setup.names,
    rows: setup.rows,
    columns: setup.columns,
    moves: formatMoves(board.played),
    winner: result?.winner ?? null,
    ending: result?.ending,
    rated: row.gain !== null,
    time: new Date(row.changed_at).toISOString(),
    replay: row.replay_id,
  };
}
