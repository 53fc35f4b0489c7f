import { parse } from "node:path";
import { type Command, Option } from "commander";
import { UsageFailure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { quote } from "../../base/text.ts";
import { MAP_LIMITS, readCoinMap } from "../../formats/coin-map.ts";
import { formatTable } from "../../formats/table.ts";
import { playRounds, requireSaved } from "../../play/solo.ts";
import { uploadLimit } from "../../session/publishing.ts";
import type { Session } from "../../session/session.ts";
import { checkMapName } from "../../store/maps.ts";
import { Library } from "./library.ts";
import { coinfallMode, coinfallRound } from "./mode.ts";
import { SPEEDS, type Speed } from "./rules.ts";

async function upload(session: Session, file: string, options: { name?: string; replace?: boolean }): Promise<void> {
  if (file === "-" && options.name === undefined) throw new UsageFailure("A map from standard input needs a --name.");
  const name = checkMapName(options.name ?? parse(file).name);
  const map = await readCoinMap(await session.open(file), uploadLimit(session, MAP_LIMITS.bytes));
  const { width, height, coins } = await (await Library.open(session)).save(name, map, options.replace ?? false);
  session.print(
    `Stored ${quote(name)}: ${countOf(width, "column")}, ${countOf(height, "line")}, ${countOf(coins, "coin")}.`,
  );
}

async function list(session: Session, json: boolean): Promise<void> {
  const maps = await (await Library.open(session)).list();
  if (json) return session.printJson(maps);
  if (maps.length === 0) return session.print('There are no maps; add one with "arcade coinfall upload FILE".');
  const rows = maps.map(({ name, width, height, coins }) => [name, width, height, coins]);
  session.print(formatTable(["NAME", "WIDTH", "HEIGHT", "COINS"], rows));
}

function* inPieces(lines: readonly string[]): Generator<string> {
  for (let top = 0; top < lines.length; top += 200) yield `${lines.slice(top, top + 200).join("\n")}\n`;
}

async function play(session: Session, name: string, speed: Speed): Promise<void> {
  const lines = await (await Library.open(session)).lines(name);
  const result = await playRounds(session, coinfallMode, coinfallRound({ name: checkMapName(name), lines, speed }));
  if (result) session.print(`Score: ${result.score}`);
  requireSaved(result);
}

export function defineMapCommands(command: Command, session: Session): void {
  command
    .command("upload")
    .description("store a text file as a map; each o in it is a coin")
    .argument("<file>", "the file, or - for standard input")
    .option("--name <name>", "the map's name (default: the file's, without its extension)")
    .option("--replace", "replace a map of that name")
    .action((file: string, options: { name?: string; replace?: boolean }) => upload(session, file, options));
  command
    .command("list")
    .description("list the maps")
    .option("--json", "print JSON")
    .action(({ json = false }: { json?: boolean }) => list(session, json));
  command
    .command("export")
    .description("print a map as text")
    .argument("<name>", "the map")
    .action(async (name: string) => session.printAll(inPieces(await (await Library.open(session)).lines(name))));
  command
    .command("play")
    .description("play a map")
    .argument("<name>", "the map")
    .addOption(new Option("--speed <speed>", "how fast you fall").choices(SPEEDS).default("normal"))
    .action((name: string, { speed }: { speed: Speed }) => play(session, name, speed));
  command
    .command("remove")
    .description("remove a map; its scores and replays stay")
    .argument("<name>", "the map")
    .action(async (name: string) => {
      await (await Library.open(session)).remove(name);
      session.print(`Removed ${quote(name)}.`);
    });
}
