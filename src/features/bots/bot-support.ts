import { Option } from "commander";
import type { Match } from "../../runtime/match.ts";
import { wholeNumber } from "../commands/options.ts";
import type { EventGame } from "../events/event-game.ts";
import type { MatchOptions } from "../matches/store/records.ts";
import { ANSWER_TIME, type HttpBot, LONGEST_ANSWER_TIME } from "./http-bot.ts";

/** What a game declares so that players can enter bots for it. */
export interface BotSupport {
  /** The names that its own bots have. */
  readonly builtIn: readonly string[];
  /** A small whole bot to start from, as its file in examples/. */
  readonly starter: string;
  /** Its contest. The setup is the terms of its games, with `timeout`. */
  readonly event: EventGame;
  /** A command with which to try the bot that has this name, as it would be typed. */
  practice(name: string): string;
  /** Asks for the first move of a game with this ID, between its start and its end. The bot's stats tell how that went. */
  tryOut(bot: HttpBot, id: string, signal: AbortSignal): Promise<void>;
  /** Plays one game of a contest, as fast as the bots answer. Both games of a pair get the same seed. */
  play(terms: MatchOptions, bots: readonly HttpBot[], seed: number, signal: AbortSignal): Promise<Match>;
  /** How a finished game went for that seat, for the owner of its bot. */
  describeResult(match: Match, seat: number): string;
}

export function eventTimeoutOption(): Option {
  return new Option("--timeout <ms>", "a bot's time to answer")
    .argParser(wholeNumber(1, LONGEST_ANSWER_TIME))
    .default(ANSWER_TIME);
}
