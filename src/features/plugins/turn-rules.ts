// The match service replays a match's log at every change, in places that serve all games. So these rules never throw a
// game's fault: they keep it in the state, where the screen finds it, and still take the forfeit that ends the match.
import type { Random, Seat, TurnGame } from "../../game/api.ts";
import type { Rules } from "../../game/rules.ts";
import type { Forfeit, Outcome } from "../matches/store/types.ts";
import { asStored, expectAnswer, GameFault, type Guard, randomFrom, startState } from "./calls.ts";

export interface TurnSetup {
  /** The game's version when the match was made. */
  readonly version: number;
  /** Seconds for each move, or 0 for no limit. */
  readonly clock: number;
  readonly names: readonly string[];
}

/**
 * A move is tried before it is sent, and says how many came before it. So one that was overtaken is refused, and one that
 * the game refuses in its place shows that the rules have changed since.
 */
export type TurnMove<Move> =
  { readonly after: number; readonly move: Move } | { readonly ending: Forfeit; readonly seat: number };

/** The game's own state after some moves, and what it says of that. */
export interface Position<State> {
  readonly own: State;
  readonly random: Random;
  turn: Seat;
  outcome?: Outcome;
}

export interface TurnState<State, Move> {
  readonly setup: TurnSetup;
  readonly seed: number;
  readonly moves: Move[];
  position: Position<State> | GameFault;
  turnStart: number;
  /** Set by a forfeit or the clock. */
  cutShort?: Outcome;
}

function judge<State, Move>(game: TurnGame<State, Move>, guard: Guard, position: Position<State>): void {
  position.outcome = guard("result", () => {
    const result = game.result(position.own);
    if (result === undefined || result === null) return undefined;
    const { winner, reason } = result;
    const fits = typeof result === "object" && [0, 1, undefined].includes(winner);
    expectAnswer(fits, "nothing, { winner: 0 }, { winner: 1 }, or {} for a draw", result);
    return { ending: "played", winner, reason: reason && String(reason) };
  });
  if (position.outcome) return;
  position.turn = guard("turn", () => {
    const turn = game.turn(position.own);
    expectAnswer(turn === 0 || turn === 1, "0 or 1", turn);
    return turn;
  });
}

/** Returns whether the game accepted the move. */
function advance<State, Move>(
  game: TurnGame<State, Move>,
  guard: Guard,
  position: Position<State>,
  move: Move,
): boolean {
  if (position.outcome) return false;
  if (guard("move", () => game.move(position.own, asStored(move) as Move, position.random)) === false) return false;
  judge(game, guard, position);
  return true;
}

/** The position after these moves, unless the game refuses one. */
export function positionAfter<State, Move>(
  game: TurnGame<State, Move>,
  guard: Guard,
  seed: number,
  moves: readonly Move[],
): Position<State> | undefined {
  const random = randomFrom(seed);
  const position: Position<State> = { own: startState(game, random, guard), random, turn: 0 };
  judge(game, guard, position);
  return moves.every((move) => advance(game, guard, position, move)) ? position : undefined;
}

/** Returns the game's fault instead of throwing it. */
export function catchFault<Value>(work: () => Value): Value | GameFault {
  try {
    return work();
  } catch (error) {
    if (error instanceof GameFault) return error;
    throw error;
  }
}

export function turnOf({ position }: TurnState<unknown, unknown>): Seat {
  return position instanceof GameFault ? 0 : position.turn;
}

export function outcomeOf({ position, cutShort }: TurnState<unknown, unknown>): Outcome | undefined {
  return cutShort ?? (position instanceof GameFault ? undefined : position.outcome);
}

export function turnRules<State, Move>(
  game: TurnGame<State, Move>,
  guard: Guard,
): Rules<TurnSetup, TurnState<State, Move>, TurnMove<Move>> {
  const { id, title, version } = game;
  const changed = (): GameFault =>
    new GameFault(
      `${title} now refuses a move of this match: its rules changed without a new version, or use chance of their own.`,
    );
  return {
    id,
    version,
    start(setup, seed) {
      const position =
        setup.version === version
          ? catchFault(() => positionAfter(game, guard, seed, []) ?? changed())
          : new GameFault(
              `This match needs version ${setup.version} of ${title}, and this arcade has version ${version}.`,
            );
      return { setup, seed, moves: [], position, turnStart: 0 };
    },
    move(state, entry, time) {
      if ("ending" in entry) {
        state.cutShort = { ending: entry.ending, winner: entry.ending === "abandoned" ? undefined : 1 - entry.seat };
        return true;
      }
      if (entry.after !== state.moves.length) return false;
      const { position } = state;
      if (!(position instanceof GameFault))
        state.position = catchFault(() => (advance(game, guard, position, entry.move) ? position : changed()));
      state.moves.push(entry.move);
      state.turnStart = time;
      return true;
    },
    nextTick: ({ setup, position, turnStart }) =>
      setup.clock === 0 || position instanceof GameFault || position.outcome
        ? Infinity
        : turnStart + 1000 * setup.clock,
    tick(state) {
      state.cutShort = { ending: "time", winner: 1 - turnOf(state) };
    },
    // After the game's own ending no move is sent. One that is in the log all the same must reach `move`, to be a fault.
    isOver: (state) => state.cutShort !== undefined,
  };
}
