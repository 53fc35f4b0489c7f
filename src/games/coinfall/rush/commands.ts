import { type Command, Option } from "commander";
import { parseSeed } from "../../../features/commands/options.ts";
import { defineRaceCommands } from "../../../features/matches/races.ts";
import { playRounds, printScore } from "../../../features/solo/play.ts";
import type { Session } from "../../../session/session.ts";
import { dailyRush, raceGame, rushGame, rushRound } from "./definition.ts";

export function defineRushCommands(command: Command, session: Session): void {
  command
    .command("rush")
    .description("play the endless fall")
    .addOption(new Option("--daily", "play today's challenge").conflicts("seed"))
    .option("--seed <n>", "the same seed gives the same shaft", parseSeed)
    .action(async ({ daily, seed }: { daily?: boolean; seed?: number }) =>
      printScore(session, await playRounds(session, rushGame, daily ? dailyRush : rushRound(seed))),
    );
  defineRaceCommands(command, session, raceGame);
}
