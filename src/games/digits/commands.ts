import { type Command, Option } from "commander";
import { parseSeed } from "../../features/commands/options.ts";
import { defineRaceCommands } from "../../features/matches/races.ts";
import { drawResult } from "../../features/solo/game-over-screen.ts";
import { playRound } from "../../features/solo/play.ts";
import { requireSaved } from "../../features/solo/solo-matches.ts";
import type { Session } from "../../session/session.ts";
import type { DigitsDefinition, DigitsResult, DigitsRound } from "./definition.ts";
import { dailyRound, digitsDefinition, digitsRound, enduranceDefinition, enduranceRound } from "./definition.ts";
import { playOnLine } from "./line.ts";
import { raceDefinition } from "./race/definition.ts";
import { accuracy } from "./rules.ts";

const RESULT_TIME = 2000;

interface Options {
  readonly line?: boolean;
  readonly endurance?: boolean;
  readonly daily?: boolean;
  readonly seed?: number;
}

/** One game, then the high scores for a moment, which also keeps the last digits typed out of the shell. */
function playOnce(session: Session, mode: DigitsDefinition, round: DigitsRound): Promise<DigitsResult | undefined> {
  return session.screens.fullScreen(async () => {
    const result = await playRound(session, mode, round);
    if (!result) return undefined;
    await session.screens.show<void>((view) => {
      view.after(RESULT_TIME, view.close);
      return {
        hints: [],
        takesText: true,
        pad: mode.pad,
        input: (input) => !result.viewer.plays(input) && view.close(),
        draw: (pane, theme) => void drawResult(pane, theme, result, 0),
      };
    });
    return result;
  });
}

export function defineDigitsCommands(command: Command, session: Session): void {
  command
    .option("--line", "play on a single line instead of the full screen")
    .option("--endurance", "play the long game, in which a miss costs")
    .addOption(new Option("--daily", "play today's challenge").conflicts("seed"))
    .option("--seed <n>", "the same seed gives the same digits", parseSeed)
    .action(async ({ line, endurance, daily, seed }: Options) => {
      const mode = endurance || daily ? enduranceDefinition : digitsDefinition;
      const round = daily ? dailyRound() : endurance ? enduranceRound(seed) : digitsRound(seed);
      const result = await (line ? playOnLine : playOnce)(session, mode, round);
      if (!result) return;
      const state = result.match.state;
      session.console.print(`Removed: ${state.removed}\nGuesses: ${state.guesses}\nAccuracy: ${accuracy(state)}%`);
      requireSaved(result);
    });
  defineRaceCommands(command, session, raceDefinition);
}
