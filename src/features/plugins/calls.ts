// What the two kinds of outside game are handed, and how they are called.

import { Failure } from "../../base/failure.ts";
import type { Key, Random } from "../../game/api.ts";
import { nextRandom, type RandomState, seedRandom } from "../../game/random.ts";
import { directionOf, type Input, keyName } from "../../terminal/input.ts";
import { namesArrow, namesKey } from "../../ui/hint-keys.ts";
import type { Hint } from "../../ui/screen.ts";

/** A game cannot go on, through a fault of its own. */
export class GameFault extends Failure {}

/** Every call of a game's code goes through this. `step` is the name of the function in the game. */
export type Guard = <Value>(step: string, call: () => Value) => Value;

/** Lets errors through as they are: for a game of our own, and in a test. */
export const unguarded: Guard = (_step, call) => call();

export function randomFrom(seed: number): Random {
  return randomOf(seedRandom(seed));
}

export function randomOf(source: RandomState, drawn?: () => void): Random {
  const int = (count: number): number => {
    if (!Number.isInteger(count) || count < 1) throw new RangeError(`there is nothing to choose among ${count} things`);
    drawn?.();
    return nextRandom(source) % count;
  };
  return { int, pick: <Item>(items: readonly Item[]) => items[int(items.length)] as Item };
}

/** A game whose hints name an arrow gets the player's steering letters as arrows, but for those that its hints name too. */
export function keyOf(input: Input, hints: readonly Hint[]): Key | undefined {
  if (input.type !== "key") return undefined;
  const letter = input.name.length === 1 && namesArrow(hints) && !namesKey(hints, keyName(input));
  return (letter && directionOf(input)) || input.name.toLowerCase().replace(" ", "space");
}

/** The move as a replay will have it, so that the game and its replay cannot differ by it. Null, too, is no move. */
export function asStored<Move>(move: Move | undefined): Move | undefined {
  return JSON.parse(JSON.stringify(move) ?? "null") ?? undefined;
}

/** Refuses what a game's function returned, in words for its author. */
export function expectAnswer(holds: boolean, wanted: string, given: unknown): void {
  if (!holds) throw new TypeError(`it must return ${wanted}, not ${JSON.stringify(given) ?? String(given)}`);
}

export function startState<State>(game: { start(random: Random): State }, random: Random, guard: Guard): State {
  return guard("start", () => {
    const state = game.start(random);
    expectAnswer(typeof state === "object" && state !== null, "an object", state);
    return state;
  });
}
