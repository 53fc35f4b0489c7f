import type { MatchRow } from "../../services/matches.ts";
import type { Seat } from "./board.ts";
import type { Sheet } from "./referee.ts";
import type { Setup } from "./rules.ts";
import { LEVELS, type Level } from "./solver/levels.ts";

export function levelOf(row: MatchRow): Level | undefined {
  return LEVELS.find((level) => level === row.level);
}

export function isHotSeat(row: MatchRow): boolean {
  return row.level === "hot seat";
}

export function setupOf(row: MatchRow): Setup {
  const name = (seat: Seat): string =>
    isHotSeat(row) ? `Player ${seat + 1}` : (row.players[seat]?.name ?? `Computer (${row.level})`);
  return { rows: row.height, columns: row.width, clock: row.clock, names: [name(0), name(1)] };
}

export function sheetOf(row: MatchRow): Sheet {
  return { revision: row.revision, time: row.played_time, moves: JSON.parse(row.moves) };
}

/** A player who is on both seats, from two terminals, gets one that is empty. */
export function seatOf(row: MatchRow, playerId: number): Seat | undefined {
  if (row.second_id !== playerId) return row.first_id === playerId ? 0 : undefined;
  return row.first_id === playerId && row.first_until <= row.second_until ? 0 : 1;
}

/** `7x6, 30 s a move`. */
export function describeTerms({ height, width, clock }: Pick<MatchRow, "height" | "width" | "clock">): string {
  return `${width}x${height}, ${clock > 0 ? `${clock} s a move` : "no clock"}`;
}
