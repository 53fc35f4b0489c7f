// Every call of a game from outside goes through here. Its answers are checked, in words for its author.

import type { Game, GeneralResult } from "../../game/api.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { mostSeats } from "../../runtime/definition.ts";
import { asStored } from "../../runtime/log.ts";
import { definitionOf } from "../../runtime/short-forms.ts";
import { FUNCTIONS } from "./shape.ts";

/** Runs one of the game's functions, whose name is `step`, and decides what its errors become. */
export type Guard = <Value>(step: string, call: () => Value) => Value;

/** Lets errors through as they are, for a test. */
export const unguarded: Guard = (_step, call) => call();

/** It fits the column in both databases. */
const MAX_SCORE = 2_000_000_000;

function expect<Value>(holds: boolean, wanted: string, given: Value): Value {
  if (holds) return given;
  throw new TypeError(`it must return ${wanted}, not ${JSON.stringify(given) ?? String(given)}`);
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const asMove = (move: unknown): unknown => asStored(move);

/** For each function whose answer is used: what becomes of it. */
function answerChecks(game: Game): Readonly<Record<string, (answer: never) => unknown>> {
  const seats = game.kind === "general" ? mostSeats(game) : 2;
  const isSeat = (seat: unknown): boolean => Number.isInteger(seat) && Number(seat) >= 0 && Number(seat) < seats;
  const results =
    game.kind === "general"
      ? "nothing, { winner: SEAT }, or {}"
      : "nothing, { winner: 0 }, { winner: 1 }, or {} for a draw";
  return {
    start: (state: unknown) => expect(isObject(state), "an object", state),
    view: (view: unknown) => expect(isObject(view), "an object", view),
    turn: (turn: unknown) =>
      game.kind === "general"
        ? expect([turn].flat().every(isSeat), "a seat's number or a list of them", turn)
        : expect(isSeat(turn), "0 or 1", turn),
    interval: (time: unknown) =>
      expect(typeof time === "number" && !Number.isNaN(time), "a number of milliseconds", time),
    score: (score: number) =>
      expect(
        Number.isInteger(score) && score >= 0 && score <= MAX_SCORE,
        "a whole number from 0 to two thousand million",
        score,
      ),
    result(result: GeneralResult | null | undefined) {
      if (result === undefined || result === null) return undefined;
      const { winner, reason } = expect(
        isObject(result) && (result.winner === undefined || isSeat(result.winner)),
        results,
        result,
      );
      return { winner, reason: reason ? String(reason) : undefined };
    },
    legal: (moves: unknown) => expect(Array.isArray(moves), "a list of moves", moves),
    ask: (prompt: unknown) => (typeof prompt === "string" ? prompt : undefined),
    key: asMove,
    bot: asMove,
    demo: asMove,
  };
}

/** The definition of a game whose shape has been checked. */
export function guardedDefinition<State, Move>(game: Game<State, Move>, guard: Guard): GameDefinition<State, Move> {
  const checks = answerChecks(game as Game);
  const guarded = Object.create(game);
  for (const step of FUNCTIONS) {
    const own = Reflect.get(game, step);
    if (typeof own !== "function") continue;
    guarded[step] = (...given: unknown[]) =>
      guard(step, () => {
        // The game gets a copy of a move, which it may keep and change.
        const answer = own.apply(game, step === "move" ? given.with(1, asStored(given[1])) : given);
        return checks[step] ? checks[step](answer as never) : answer;
      });
  }
  return { ...definitionOf<State, Move>(guarded), guard };
}
