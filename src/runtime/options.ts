// A game declares each option once. These functions give its defaults, its words and its check.

import * as z from "zod/mini";
import type { Options, OptionValue } from "../game/api.ts";
import type { GameDefinition, OptionDefinition } from "./definition.ts";
import { hasMoveClock } from "./definition.ts";

type Declared = Pick<GameDefinition, "options">;

export function defaultOf({ values, default: chosen }: OptionDefinition): OptionValue {
  return chosen ?? (values[0] as OptionValue);
}

/** As it is typed after a flag. */
export function wordFor(value: OptionValue): string {
  return typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
}

export function showOption(option: OptionDefinition, value: OptionValue): string {
  return option.show?.(value) ?? wordFor(value);
}

/** The game's own options out of all that was given, with the defaults for the rest. */
export function optionsOf({ options = {} }: Declared, given: Options = {}): Options {
  return Object.fromEntries(Object.entries(options).map(([name, option]) => [name, given[name] ?? defaultOf(option)]));
}

/** Those that differ from their defaults, each as in "size 20". */
export function unusualOptions({ options = {} }: Declared, given: Options): string[] {
  return Object.entries(options).flatMap(([name, option]) => {
    const value = given[name] ?? defaultOf(option);
    return value === defaultOf(option) ? [] : `${name} ${wordFor(value)}`;
  });
}

/** What a match is played on, such as "7x6, 30 s a move". */
export function describeOptions(game: GameDefinition, given: Options): string {
  const clock = given.clock ? `${given.clock} s a move` : "no clock";
  return [game.describe?.(given) ?? unusualOptions(game, given), hasMoveClock(game) ? clock : []].flat().join(", ");
}

/** Scores are compared only under the same rules and options, so all that differs is in the name of their table. */
export function settingOf(game: GameDefinition, name: string, given: Options, seed?: number): string {
  const version = game.version > 1 ? `version ${game.version}` : [];
  return [name, unusualOptions(game, given), version, seed === undefined ? [] : `seed ${seed}`].flat().join(", ");
}

export function optionsShape({ options = {} }: Declared): z.ZodMiniType<Options> {
  const shapeOf = ({ range, values }: OptionDefinition): z.ZodMiniType<OptionValue> =>
    range ? z.int().check(z.gte(range[0]), z.lte(range[1])) : z.literal(values);
  return z.object(Object.fromEntries(Object.entries(options).map(([name, option]) => [name, shapeOf(option)])));
}
