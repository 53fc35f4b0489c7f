// A room has a code, people, a leader and options, and makes one match after another.
import { Failure } from "../../../base/failure.ts";
import type { Listeners } from "../../../base/listeners.ts";
import { countOf } from "../../../base/numbers.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { leastSeats, levelsOf, mostSeats } from "../../../runtime/definition.ts";
import type { Refusal } from "../../../runtime/instance.ts";
import type { Who } from "../../../runtime/log.ts";
import { isSame } from "../../../runtime/log.ts";
import type { Match } from "../../../runtime/match.ts";
import { settingOf } from "../../../runtime/options.ts";
import type { ScoreTable } from "../../scores/store/score-types.ts";
import type { MatchOptions } from "./records.ts";

/** One terminal that comes to a room. */
export interface Visitor {
  readonly name: string;
  readonly playerId: number;
  /** How many play at its keyboard: 0 to watch. */
  readonly players: number;
  /** False for a guest. */
  readonly rated: boolean;
  /** Whether it gets seats of its own, beside those that its player has from another terminal. */
  readonly meetsSelf?: boolean;
}

/** A terminal's hold on a room. */
export interface Visit<Move = unknown> {
  /** Its people. It has none if it only watches. */
  readonly who: readonly Who[];
  readonly refusals: Listeners<Refusal>;
  /** It is ignored unless the seat is one of this visit's. */
  send(seat: number, move: Move): void;
  /** It is ignored unless the room is waiting, and this player leads it. */
  arrange(arrangement: Arrangement): void;
  /** Says whether its link is up. */
  attend(here: boolean): void;
}

/** The seats of these people, in their order. */
export function seatsOf(match: Match, people: readonly Who[]): number[] {
  return people.map((who) => match.seats.findIndex((seat) => isSame(seat.who, who))).filter((seat) => seat >= 0);
}

/** A room between matches. */
export interface Waiting {
  readonly people: readonly string[];
  readonly bots: readonly string[];
  /** How many more the game needs. */
  readonly missing: number;
  /** Whoever opened the room or, while they are away, the player who has been there longest. Some rooms start by themselves. */
  readonly leader?: Pick<Visitor, "name" | "playerId">;
}

/** What a leader asks for: these terms in place of the present ones, or the round. */
export type Arrangement = { readonly terms: MatchOptions } | "start";

export interface RoomConfig {
  readonly code: string;
  /** A public room is listed. A private one is found by its code, from any node. */
  readonly listed: boolean;
  /** With the term `waits`, each round waits to be started. `bots` is how many bots may play. */
  readonly terms: MatchOptions;
  /** One round for named players, whose result somebody waits for. */
  readonly heat?: boolean;
}

/** What a game may add for its rooms. */
export interface RoomGame<State = unknown, Move = unknown> extends GameDefinition<State, Move> {
  /** The name of the score table. */
  setting?(terms: MatchOptions, listed: boolean): string;
}

/** How many bots play unless the room says otherwise. */
export function usualBots(game: GameDefinition): number {
  return levelsOf(game).length === 0
    ? 0
    : (game.standIns ?? game.botNames?.length ?? Math.min(mostSeats(game) - 1, Math.max(3, leastSeats(game) - 1)));
}

export function tableOf(
  game: RoomGame,
  { terms, listed }: Pick<RoomConfig, "terms" | "listed">,
): ScoreTable | undefined {
  const bots = (terms.bots ?? usualBots(game)) === usualBots(game) ? "" : `, ${countOf(Number(terms.bots), "bot")}`;
  const setting =
    game.setting?.(terms, listed) ?? settingOf(game, listed ? "public rooms" : `private rooms${bots}`, terms);
  return game.score && { game: game.game, setting };
}

/** The room is no longer where it was. Looking for its code again finds it, or opens it here. */
export class RoomMoved extends Failure {
  constructor() {
    super("The server that this room was on has gone; join it again.");
  }
}

/** A room as its players and spectators use it, whether it runs in this process or another. */
export interface LiveRoom<State = unknown, Move = unknown> {
  readonly game: GameDefinition<State, Move>;
  readonly config: RoomConfig;
  /** It has one of these two. A match stays for some seconds after its end. */
  readonly match: Match<State, Move> | undefined;
  readonly waiting: Waiting | undefined;
  /** The match's time. It is undefined while the board stands still before the start, so that players can find themselves. */
  readonly time: number | undefined;
  readonly changes: Listeners;
  readonly faults: Listeners<unknown>;
  /** Told why a round could not be stored. */
  readonly troubles: Listeners<string>;
  /** Gives its people places until the signal aborts. Without room for all, they get none, and watch. */
  enter(visitor: Visitor | undefined, signal: AbortSignal): Promise<Visit<Move>>;
}
