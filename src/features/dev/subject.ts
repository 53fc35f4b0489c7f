// What an author tries out: one saved version of a game or of a bot.

import type { Options } from "../../game/api.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import type { LogEntry } from "../../runtime/log.ts";
import type { Match } from "../../runtime/match.ts";
import type { Program } from "../../sandbox/sandbox.ts";
import type { MenuItem } from "../../ui/menu.ts";
import type { Journal } from "./journal.ts";

/** The author's wishes, which outlast a save. What a version of the game does not offer is left out for that version. */
export interface Choices {
  readonly seed: number;
  readonly seats?: number;
  readonly options?: Options;
  /** In a game: how many of the last seats its own bots fill, and which. */
  readonly bots?: number;
  readonly level?: string;
  /** For a bot: its opponent, and its own seat. */
  readonly against?: string;
  readonly seat?: number;
}

/** A new match, and whoever plays in it beside the author. */
export interface Cast {
  readonly match: Match;
  /** The seat of the author's bot. Only its moves are then counted. */
  readonly own?: number;
  ask(seat: number): Promise<LogEntry | undefined>;
  ended?(): Promise<void>;
  /** What it means that the game has refused a bot's move. It may throw. */
  refused(entry: LogEntry, reason: string): LogEntry | undefined;
}

export interface Subject {
  readonly game: GameDefinition;
  /** A bot's moves are asked for again after a save, where a game's are played as they were. */
  readonly isBot: boolean;
  cast(choices: Choices, journal: Journal, signal: AbortSignal): Promise<Cast>;
  /** Its rows of the menu. */
  rows(choices: Choices, change: (changes: Partial<Choices>) => void): MenuItem[];
}

/** Makes the subject of each saved version. It throws if the program cannot be loaded. */
export type Loader = (program: Program) => Promise<Subject>;

/** Those of the options that the game offers. */
export function offeredOptions({ options = {} }: GameDefinition, chosen: Options = {}): Options {
  const offered = Object.entries(chosen).filter(([name, value]) => options[name]?.values.includes(value));
  return Object.fromEntries(offered);
}

export function numbersBetween(least: number, most: number): number[] {
  return Array.from({ length: most - least + 1 }, (_, index) => least + index);
}
