import type { Command } from "commander";
import { drawResult } from "../../play/game-over.ts";
import { parseSeed } from "../../play/options.ts";
import { playRound } from "../../play/solo.ts";
import { requireSaved } from "../../play/solo-games.ts";
import type { Session } from "../../session/session.ts";
import { playOnLine } from "./line.ts";
import { type DigitsResult, type DigitsRound, digitsMode, digitsRound } from "./mode.ts";
import { accuracy } from "./rules.ts";

const RESULT_TIME = 2000;

/** One game, then the high scores for a moment, which also keeps the last digits typed out of the shell. */
function playOnce(session: Session, round: DigitsRound): Promise<DigitsResult | undefined> {
  return session.screens.fullScreen(async () => {
    const result = await playRound(session, digitsMode, round);
    if (!result) return undefined;
    await session.screens.show<void>((view) => {
      view.after(RESULT_TIME, view.close);
      return {
        hints: [],
        takesText: true,
        pad: digitsMode.pad,
        input: (input) => digitsMode.moveFor(input) === undefined && view.close(),
        draw: (pane, theme) => void drawResult(pane, theme, result, 0),
      };
    });
    return result;
  });
}

export function defineDigitsCommands(command: Command, session: Session): void {
  command
    .option("--line", "play on a single line instead of the full screen")
    .option("--seed <n>", "the same seed gives the same digits", parseSeed)
    .action(async ({ line, seed }: { line?: boolean; seed?: number }) => {
      const result = await (line ? playOnLine : playOnce)(session, digitsRound(seed));
      if (!result) return;
      const state = result.state.own;
      session.console.print(`Removed: ${state.removed}\nGuesses: ${state.guesses}\nAccuracy: ${accuracy(state)}%`);
      requireSaved(result);
    });
}
