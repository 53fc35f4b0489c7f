import { type Command, Option } from "commander";
import { defineLibraryCommands, Library } from "../../play/library.ts";
import { playRounds, requireSaved } from "../../play/solo.ts";
import type { Session } from "../../session/session.ts";
import { checkMapName } from "../../store/maps.ts";
import { coinfallMode, coinfallRound } from "./mode.ts";
import { SPEEDS, type Speed } from "./rules.ts";
import { MAPS } from "./shelf.ts";

export function defineMapCommands(command: Command, session: Session): void {
  defineLibraryCommands(command, session, MAPS);
  command
    .command("play")
    .description("play a map")
    .argument("<name>", "the map")
    .addOption(new Option("--speed <speed>", "how fast you fall").choices(SPEEDS).default("normal"))
    .action(async (name: string, { speed }: { speed: Speed }) => {
      const lines = await (await Library.open(session, MAPS)).lines(name);
      const result = await playRounds(session, coinfallMode, coinfallRound({ name: checkMapName(name), lines, speed }));
      if (result) session.print(`Score: ${result.score}`);
      requireSaved(result);
    });
}
