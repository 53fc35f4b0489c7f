// A game's declared options as flags and as rows of a lobby.

import { InvalidArgumentError, Option } from "commander";
import type { Options, OptionValue } from "../../game/api.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { defaultOf, showOption, wordFor } from "../../runtime/options.ts";
import type { MenuItem } from "../../ui/menu.ts";
import { optionItem } from "../../ui/menu.ts";
import { wholeNumber } from "../commands/options.ts";

type Declared = Pick<GameDefinition, "options">;

export function optionFlags({ options = {} }: Declared): Option[] {
  return Object.entries(options).map(([name, option]) => {
    const { label, values, range, description = label.toLowerCase() } = option;
    const words = values.map(wordFor).join(", ");
    const parse = (text: string): OptionValue => {
      const value = values.find((one) => wordFor(one).toLowerCase() === text.toLowerCase());
      if (value === undefined) throw new InvalidArgumentError(`It must be one of ${words}.`);
      return value;
    };
    return new Option(`--${name} <${range ? "n" : "value"}>`, range ? description : `${description}: ${words}`)
      .argParser<OptionValue>(range ? wholeNumber(...range) : parse)
      .default(defaultOf(option), wordFor(defaultOf(option)));
  });
}

export function optionRows(
  { options = {} }: Declared,
  chosen: Options,
  change: (name: string, value: OptionValue) => void,
): MenuItem[] {
  return Object.entries(options).map(([name, option]) =>
    optionItem(
      option.label,
      option.values,
      chosen[name] ?? defaultOf(option),
      (value) => change(name, value),
      (value) => showOption(option, value),
    ),
  );
}
