// Every call of a game from outside goes through here. Its answers are checked, in words for its author.

import type { Game, GeneralResult } from "../game/api.ts";
import type { GameDefinition } from "./definition.ts";
import { mostSeats } from "./definition.ts";
import { asStored } from "./log.ts";
import { FUNCTIONS } from "./shape.ts";
import { definitionOf } from "./short-forms.ts";

/** Runs one of the game's functions, whose name is `step`, so that its errors can be told by that name. */
export type Guard = <Value>(step: string, call: () => Value, given: readonly unknown[]) => Value;

/** It fits the column in both databases. */
const MAX_SCORE = 2_000_000_000;

function expect<Value>(holds: boolean, wanted: string, given: Value): Value {
  if (holds) return given;
  throw new TypeError(`it must return ${wanted}, not ${JSON.stringify(given) ?? String(given)}`);
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const asMove = (move: unknown): unknown => asStored(move);

/** A beginner may return a changed copy of the state, which would do nothing. */
function inPlace(answer: unknown, state: object): unknown {
  const keys = isObject(answer) && answer !== state && !Array.isArray(answer) ? Object.keys(state) : [];
  if (keys.length > 0 && keys.every((key) => key in (answer as object)))
    throw new TypeError("it returns a new state, but must change the one that it is given, as in state.score += 1");
  return answer;
}

/** `isOver` may give nothing while the game goes on, as in `state => state.lost`. But a body without `return` always does. */
function returns(game: Game): boolean {
  const text = String(Reflect.get(game, "isOver"));
  return /\breturn\b/.test(text) || /^[^{]*=>\s*[^{\s]|=>\s*[^{\s][^;]*$/.test(text);
}

/** For each function whose answer is used: what becomes of it. */
function answerChecks(game: Game): Readonly<Record<string, (answer: never, state: never) => unknown>> {
  const seats = game.kind === "general" ? mostSeats(game) : 2;
  const isSeat = (seat: unknown): boolean => Number.isInteger(seat) && Number(seat) >= 0 && Number(seat) < seats;
  const results =
    game.kind === "general"
      ? "nothing, { winner: SEAT }, or {}"
      : "nothing, { winner: 0 }, { winner: 1 }, or {} for a draw";
  return {
    start: (state: unknown) => expect(isObject(state), "an object", state),
    move: inPlace,
    tick: inPlace,
    isOver: (over: unknown) => expect(over !== undefined || returns(game), "true or false", over),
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
export function guardedDefinition<State, Move>(
  game: Game<State, Move>,
  guard: Guard = (_step, call) => call(),
): GameDefinition<State, Move> {
  const checks = answerChecks(game as Game);
  const guarded = Object.create(game);
  for (const step of FUNCTIONS) {
    const own = Reflect.get(game, step);
    if (typeof own !== "function") continue;
    guarded[step] = (...given: unknown[]) =>
      guard(
        step,
        () => {
          // The game gets a copy of a move, which it may keep and change.
          const answer = own.apply(game, step === "move" ? given.with(1, asStored(given[1])) : given);
          return checks[step] ? checks[step](answer as never, given[0] as never) : answer;
        },
        given,
      );
  }
  return definitionOf<State, Move>(guarded);
}
