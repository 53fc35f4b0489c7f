// The one model of a game: the published `GeneralGame`, with the few additions that built-in games need.

import type * as z from "zod/mini";
import { Failure } from "../base/failure.ts";
import type { Canvas, GeneralGame, Option, Options, OptionValue, Random, Setup } from "../game/api.ts";
import type { Pad } from "../terminal/web-page.ts";
import type { Hint } from "../ui/screen.ts";
import type { Agent } from "./agent.ts";
import type { GameResult, Instance, InstanceSetup, MatchScene } from "./instance.ts";

export const MAX_SEATS = 60;

/** A game cannot go on, through a fault of its own. */
export class GameFault extends Failure {}

export interface OptionDefinition extends Option {
  /** Its flag takes any whole number from the first to the second. The lobby still offers only `values`. */
  readonly range?: readonly [least: number, most: number];
  /** For the help of its flag. */
  readonly description?: string;
  show?(value: OptionValue): string;
}

type Published<State, Move, Chosen> = Omit<GeneralGame<State, Move, unknown, Chosen>, "kind" | "tagline" | "pad">;

/** `id` names the rules in replays, matches and ratings. */
export interface GameDefinition<State = unknown, Move = unknown, Chosen = unknown>
  extends Published<State, Move, Chosen> {
  /** The ID of the entry in the menu that it belongs to. */
  readonly game: string;
  readonly pad?: Pad;
  readonly options?: Readonly<Record<string, OptionDefinition>>;
  /** Rules that keep their generator in the state, so that a copy plays on alike, start it from the seed. */
  start(random: Random, setup: Setup<Chosen> & { readonly seed: number }): State;
  result(state: State): GameResult | undefined;
  draw(canvas: Canvas, state: State, scene: MatchScene<Move>): void;

  /** For a game whose setup is more than options, such as a map: what a replay's setup must look like. */
  readonly setupShape?: z.ZodMiniType<Chosen>;
  /** What a replay's move must look like. By default, any JSON but null. */
  readonly moveShape?: z.ZodMiniType<Move>;
  /** Its log leaves out the seat of a move, which is whoever's turn it was. */
  readonly bareMoves?: boolean;
  /** Its seeds have 48 bits. Any other game has the 32 bits of the C library's generator. */
  readonly wideSeed?: boolean;
  /** A state that plays on by itself, leaving this one as it is. With it, a game can be drawn ahead for a slow link. */
  copy?(state: State): State;

  /** Whether `draw` shows the players' names and the result, which the arcade otherwise adds for a duel. */
  readonly ownFrame?: boolean;
  /** Whether a move changes the picture only at the next tick. */
  readonly movesWaitForTick?: boolean;
  /** Whether the bell rings when the score rises. */
  readonly chimes?: boolean;
  /** How a game for one ended: a heading, and a line of figures. */
  verdict?(state: State): readonly [heading: string, detail: string];
  /** Its options in a few words, such as "7x6". */
  describe?(options: Options): string;

  /** Its own bots, weakest first. `agent` makes them, or leaves one to the search and the legal moves. */
  readonly levels?: readonly string[];
  /** `betweenBots`, no person waits for a move, and it must not depend on the time that it takes. */
  agent?(
    level: string,
    seat: number,
    seed: number,
    signal: AbortSignal,
    betweenBots: boolean,
  ): Agent<State, Move> | undefined;
  /** For each seat of a room, the name of the bot that fills it. */
  readonly botNames?: readonly string[];
  /** How many bots a person who is alone in a room meets. Each further person takes the place of one. */
  readonly standIns?: number;
  /** Whether the seat can do nothing more in this round. Once that holds for every person, the bots finish in a hurry. */
  hasFinished?(state: State, seat: number): boolean;
  /** No person plays it. */
  readonly botsOnly?: boolean;

  /** For a game from outside: the hash of its file. Its functions then only show what it has, and are never called. */
  readonly source?: string;
  /** For such a game: itself as it was in another file. */
  revise?(origin: Origin): Promise<GameDefinition<State, Move, Chosen>>;
  /** Starts a game that does not run in this thread. */
  launch?(setup: InstanceSetup): Instance<State, Move>;
}

/** Which rules a match or replay was played by. Those of release 0.2.0 have no `source`. */
export interface Origin {
  readonly source?: string | null;
  readonly version: number;
}

/** The game as it was for that match, replay or event. It is a `GameFault` if the arcade no longer has that. */
export async function asPlayed<Game extends GameDefinition>(game: Game, origin: Origin): Promise<Game> {
  const same = origin.source ? origin.source === game.source : origin.version === game.version;
  return same || !game.revise ? game : ((await game.revise(origin)) as Game);
}

/** What a `rules.ts` exports. */
export type Rules<State, Move, Chosen> = Omit<GameDefinition<State, Move, Chosen>, "game" | "title" | "draw">;

type Seats = Pick<GameDefinition, "seats">;

export function leastSeats({ seats }: Seats): number {
  return typeof seats === "number" ? seats : seats[0];
}

export function mostSeats({ seats }: Seats): number {
  return typeof seats === "number" ? seats : seats[1];
}

/** Two who take turns. Such a match is stored at each move, so it needs no owner and outlasts a restart. */
export function isDuel(game: GameDefinition): boolean {
  return leastSeats(game) === 2 && mostSeats(game) === 2 && !game.tick && !game.join;
}

/** Any other game for several people runs in a room, and is stored at its end. */
export function hasRooms(game: GameDefinition): boolean {
  return mostSeats(game) > 1 && !isDuel(game) && !game.botsOnly;
}

/** A game with ticks keeps its own time. */
export function hasMoveClock(game: GameDefinition): boolean {
  return isDuel(game) || (hasRooms(game) && !!game.turn && !game.tick);
}

/** Whether a search of its moves is an honest opponent. */
export function isSearchable(game: GameDefinition): boolean {
  return !!game.legal && !game.view && !game.tick;
}

/** The names of its bots, weakest first. */
export function levelsOf(game: GameDefinition): readonly string[] {
  return game.levels ?? [...(game.legal ? ["random"] : []), ...(game.bot || isSearchable(game) ? ["smart"] : [])];
}

/** The bot that plays unless another is chosen: the weakest that tries to win. */
export function usualLevel(game: GameDefinition): string | undefined {
  const [weakest, next] = levelsOf(game);
  return next ?? weakest;
}

export function hintsOf({ hints = {} }: GameDefinition): Hint[] {
  return Object.entries(hints);
}
