import { formatCsv } from "../../formats/csv.ts";
import type { EventState } from "./store/state.ts";

export interface StandingRow {
  readonly rank: number;
  readonly name: string;
  readonly points: number;
  readonly played: number;
  readonly tieBreak?: number;
  /** False for somebody who has left. */
  readonly active: boolean;
  /** True for somebody who did not come to their last game. */
  readonly absent: boolean;
  readonly fullName?: string;
}

interface MatchRow {
  readonly id: number;
  readonly round: number;
  readonly players: readonly string[];
  readonly points: readonly number[] | null;
  /** Those who did not come, if any. */
  readonly absent?: readonly string[];
  readonly replay: number | null;
  /** The second game's replay, where a result consists of two games. */
  readonly secondReplay?: number | null;
}

/** Full names from the class list are only for viewers who may see that list. */
export function standingRows(state: EventState, withFullNames: boolean): StandingRow[] {
  return state.standings.map(({ id, rank, points, played, tieBreak, entrant: { name, active, fullName } }) => ({
    rank,
    name,
    points,
    played,
    tieBreak,
    active,
    absent: state.missedLastGame(id),
    fullName: (withFullNames && fullName) || undefined,
  }));
}

export function hasTieBreak(rows: readonly StandingRow[]): boolean {
  return rows.some(({ tieBreak }) => tieBreak !== undefined);
}

export function remarkOn({ active, absent }: StandingRow): string {
  return !active ? "left" : absent ? "absent" : "";
}

export function matchRows(state: EventState): MatchRow[] {
  return state.results.map((fixture) => ({
    id: fixture.id,
    round: fixture.round,
    players: state.namesOf(fixture),
    points: fixture.points,
    absent: fixture.absent.length > 0 ? state.namesOf({ entrants: fixture.absent }) : undefined,
    replay: fixture.replayId,
    secondReplay: state.gamesOf(fixture)[1]?.replayId,
  }));
}

export function standingsCsv(rows: readonly StandingRow[]): string {
  const columns = (["rank", "name", "points", "played", "tieBreak", "fullName"] as const).filter(
    (column, index) => index < 4 || rows.some((row) => row[column] !== undefined),
  );
  return formatCsv([columns, ...rows.map((row) => columns.map((column) => row[column]))]);
}

/** A line for each match, with two columns for each seat. */
export function matchesCsv(rows: readonly MatchRow[]): string {
  const seats = [...Array(rows.reduce((most, { players }) => Math.max(most, players.length), 2)).keys()];
  const paired = rows.some(({ secondReplay }) => secondReplay !== undefined);
  const replays = paired ? (["replay", "secondReplay"] as const) : (["replay"] as const);
  return formatCsv([
    ["id", "round", ...seats.flatMap((seat) => [`player${seat + 1}`, `points${seat + 1}`]), ...replays],
    ...rows.map((row) => [
      row.id,
      row.round,
      ...seats.flatMap((seat) => [row.players[seat], row.points?.[seat]]),
      ...replays.map((column) => row[column]),
    ]),
  ]);
}
