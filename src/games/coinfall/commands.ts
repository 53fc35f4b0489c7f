import { type Command, Option } from "commander";
import { defineMapLibraryCommands, MapLibrary } from "../../features/maps/map-library.ts";
import { checkMapName } from "../../features/maps/store/maps.ts";
import { playRounds, printScore } from "../../features/solo/play.ts";
import type { Session } from "../../session/session.ts";
import { dailyRound } from "./daily.ts";
import { coinfallGame, coinfallRound } from "./definition.ts";
import { MAPS } from "./map-type.ts";
import { SPEEDS, type Speed } from "./rules.ts";

export function speedOption(): Option {
  return new Option("--speed <speed>", "how fast you fall").choices(SPEEDS).default("normal");
}

export function defineMapCommands(command: Command, session: Session): void {
  defineMapLibraryCommands(command, session, MAPS);
  command
    .command("play")
    .description("play a map")
    .argument("<name>", "the map")
    .addOption(speedOption())
    .action(async (name: string, { speed }: { speed: Speed }) => {
      const lines = await (await MapLibrary.open(session, MAPS)).lines(name);
      printScore(
        session,
        await playRounds(session, coinfallGame, coinfallRound({ name: checkMapName(name), lines, speed })),
      );
    });
  command
    .command("daily")
    .description("play today's challenge")
    .action(async () => printScore(session, await playRounds(session, coinfallGame, dailyRound)));
}
