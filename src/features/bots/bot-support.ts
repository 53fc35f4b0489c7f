import { Option } from "commander";
import { levelsOf } from "../../runtime/definition.ts";
import { optionsOf } from "../../runtime/options.ts";
import { wholeNumber } from "../commands/options.ts";
import { type EventGame, plainEvent } from "../events/event-game.ts";
import type { MatchOptions } from "../matches/store/records.ts";
import { LONGEST_ANSWER_TIME } from "./store/client.ts";
import type { BotGame } from "./store/protocol.ts";

/** What a game declares so that players can write bots for it. */
export interface BotSupport {
  readonly definition: BotGame;
  /** The names of its own bots, weakest first. */
  readonly builtIn: readonly string[];
  /** Their fixed ratings on the ladder, from their games against each other. */
  readonly ratings?: Readonly<Record<string, number>>;
  /** What is played unless an event or a command says otherwise. */
  readonly terms: MatchOptions;
  /** Small whole bots to start from, as their files in examples/. */
  readonly starters: Readonly<Record<"server" | "python" | "javascript", string>>;
  /** For the workshop's help: what `move` returns, and the state's fields by their paths. */
  readonly guide: { readonly answer: string; readonly state: Readonly<Record<string, string>> };
  /** Its contest. The setup is the terms of its games, and perhaps a `timeout`. */
  readonly event: EventGame;
  /** A command with which to try the bot that has this name, as it would be typed. */
  practice(name: string): string;
  /** Moves that are made for the bots, to vary the games of those that always answer alike. */
  opening?(terms: MatchOptions, seed: number): readonly unknown[];
}

export function eventTimeoutOption(): Option {
  return new Option("--timeout <ms>", "a bot's time to answer").argParser(wholeNumber(1, LONGEST_ANSWER_TIME));
}

/** For any game that lists its legal moves. `fixed` goes into the setup of its events. */
export function botSupportOf(definition: BotGame, fixed = {}): BotSupport {
  return {
    definition,
    builtIn: [...new Set(["random", ...levelsOf(definition)])],
    terms: optionsOf(definition),
    starters: { server: "bots/any-server.mjs", python: "bots/any.py", javascript: "bots/any.mjs" },
    guide: {
      answer: "One of the moves in legal. In a game that runs in real time, null or None is no move.",
      state: {
        legal: "The list of the moves that you can make now.",
        state: "The game as your seat sees it. Print it to see what it has.",
        you: "Your seat, counted from 0.",
        seats: "How many play.",
        options: "The game's options, by their names.",
      },
    },
    event: plainEvent(definition, fixed, () => [eventTimeoutOption()]),
    practice: (name) => `bot play --game ${definition.game} --bot ${name} --bot random`,
  };
}
