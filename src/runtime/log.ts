// The log of a match is its replay, and the only truth: the rules, the setup, the seed, and what each seat did.

/** A match ends at either limit, so that every replay can be stored and checked in bounded time. */
export const MAX_DURATION = 24 * 60 * 60 * 1000;
export const MAX_MOVES = 1_000_000;

/** A player or a player's bot. `twin` counts from 2, for one who has several seats. */
export interface Who {
  readonly player?: number;
  readonly twin?: number;
  readonly bot?: number;
  /** Of a bot that was handed in. */
  readonly revision?: number;
}

/** Who is in a seat. A vacant seat has an empty name. */
export interface Occupant {
  readonly name: string;
  readonly who?: Who;
  /** For one of the game's own bots. */
  readonly level?: string;
}

export function isSame(one: Who | undefined, other: Who): boolean {
  return !!one && one.player === other.player && one.twin === other.twin && one.bot === other.bot;
}

export function twinName(name: string, { twin }: Who): string {
  return twin ? `${name} ${twin}` : name;
}

const BOT_FAULTS = ["error", "timeout", "memory", "illegal", "offline"] as const;
export type BotFault = (typeof BOT_FAULTS)[number];

/** The ways for a seat to end early. A match that is abandoned is nobody's fault, and has no result. */
export const FORFEITS = ["resigned", "left", "time", "abandoned", ...BOT_FAULTS] as const;
export type Forfeit = (typeof FORFEITS)[number];

/** What can happen at a seat: a move, a new occupant, or an early end. A move without a seat is for whoever's turn it is. */
export type LogEntry<Move = unknown> =
  | { readonly seat: number | undefined; readonly move: Move }
  | { readonly seat: number; readonly name: string; readonly who?: Who }
  | { readonly ending: Forfeit; readonly seat: number };

/** An entry as it is stored, after its time in milliseconds of play. */
export type TimedEntry = readonly [time: number, entry: unknown];

/** Ticks are not listed: they follow from the rules, and precede an entry of their time. */
export interface Replay<Setup = unknown> {
  readonly rules: string;
  readonly version: number;
  /** A match for several has `names` here, and may have a `clock` in seconds. */
  readonly setup: Setup;
  /** Parallel to the names. */
  readonly who?: readonly (Who | null)[];
  /** In a file, in place of `who`: the revision of each bot that was handed in. */
  readonly revisions?: readonly (number | null)[];
  readonly seed: number;
  /** For a game from outside: the hash of its file, and the start of the day that its `Date` shows. */
  readonly source?: string;
  readonly date?: number;
  readonly duration: number;
  readonly moves: readonly TimedEntry[];
}

/** A move is stored as `[seat, move]`, or else `bare`. */
export function writeEntry(entry: LogEntry, bare: boolean): unknown {
  return "move" in entry ? (bare ? entry.move : [entry.seat, entry.move]) : entry;
}

/** In a game played `alone`, every entry is a move. Release 0.2.0 stored a plugin's move as `{ after, move }`, with no seat. */
export function readEntry(stored: unknown, alone: boolean): LogEntry {
  if (alone || typeof stored !== "object") return { seat: undefined, move: stored };
  return Array.isArray(stored) ? { seat: stored[0], move: stored[1] } : (stored as LogEntry);
}

/** The move as a replay will have it, so that the game and its replay cannot differ by it. Null, too, is no move. */
export function asStored<Move>(move: Move | undefined): Move | undefined {
  return JSON.parse(JSON.stringify(move) ?? "null") ?? undefined;
}

export const FORMAT = "ttycade-replay";
export const FORMAT_VERSION = 1;

/** The content of a replay file. */
export function replayDocument(replay: Replay): Replay & { format: string; formatVersion: number } {
  return { format: FORMAT, formatVersion: FORMAT_VERSION, ...replay };
}
