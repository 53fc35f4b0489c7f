import type { Command } from "commander";
import { Missing } from "../../base/failure.ts";
import { parseJson } from "../../formats/json.ts";
import { readText } from "../../formats/text-file.ts";
import { openInput } from "../../session/session.ts";
import { type ArcadeSession, definitionsOf } from "../catalog/arcade-session.ts";
import { encodingOption } from "../commands/options.ts";
import { wasHandedIn } from "../gallery/store/games.ts";
import { dailyTable, dayOf } from "../solo/daily.ts";
import { formatCast } from "./asciicast.ts";
import { checkReplay, formatReplay, MAX_REPLAY_BYTES, type Recording, verifyReplay } from "./replay-file.ts";
import { showReplay } from "./replay-link.ts";
import { loadPublicReplay, refuseDailyReplay, requireReplayAccess } from "./store/replay-access.ts";

/** The refusal does not name a handed-in game that the viewer cannot open. */
async function requireShownGame(
  { catalog, games, principal, services }: ArcadeSession,
  replay: number,
  game: string,
): Promise<void> {
  await catalog.admit(principal, game);
  if (!games.some(({ id }) => id === game) && (await services.store.read((database) => wasHandedIn(database, game))))
    throw new Missing(`Replay ${replay} is of a game that is not public.`);
}

async function storedRecording(session: ArcadeSession, id: number, key?: string): Promise<Recording> {
  await requireReplayAccess(session.services.store, session.principal, id, key);
  const document = await loadPublicReplay(session.services.store, id);
  if ("source" in document && "rules" in document) await requireShownGame(session, id, String(document.rules));
  const recording = await checkReplay(document, `Replay ${id}`, definitionsOf(session.games));
  const { game } = recording;
  if (game.daily?.attempts)
    await refuseDailyReplay(
      session.services.store,
      session.principal,
      id,
      dailyTable(game.game, dayOf(), game.version),
    );
  return recording;
}

/** Plays a stored replay, at an address that plays it again. */
export async function watchReplay(session: ArcadeSession, game: string, replay: number, key?: string): Promise<void> {
  await showReplay(session, await storedRecording(session, replay, key), game, replay);
}

interface SourceOptions {
  readonly encoding?: string;
  readonly key?: string;
}

function isNumber(idOrFile: string): boolean {
  return /^\d{1,15}$/.test(idOrFile);
}

async function findRecording(
  session: ArcadeSession,
  idOrFile: string,
  { encoding, key }: SourceOptions,
): Promise<Recording> {
  if (isNumber(idOrFile)) return storedRecording(session, Number(idOrFile), key);
  // A replay can ask for any amount of work, so only the host may bring one, even on standard input.
  session.principal.requireFiles();
  const source = { ...(await openInput(session, idOrFile)), encoding };
  const json = parseJson(await readText(source, MAX_REPLAY_BYTES), source.name);
  const recording = await checkReplay(json, source.name, definitionsOf(session.games));
  await verifyReplay(recording, source.name, session.signal);
  return recording;
}

interface ExportOptions {
  readonly cast?: boolean;
  readonly output?: string;
  readonly replace?: boolean;
}

async function exportReplay(
  session: ArcadeSession,
  idOrFile: string,
  { cast, output, replace }: ExportOptions,
  source: SourceOptions,
): Promise<void> {
  const recording = await findRecording(session, idOrFile, source);
  const asCast = cast ?? output?.endsWith(".cast");
  const pieces = asCast ? formatCast(recording, session.screens.forceAscii) : formatReplay(recording.replay);
  if (output === undefined || output === "-") await session.console.printAll(pieces);
  else await session.principal.requireFiles().save(output, pieces, replace ?? false);
}

export function defineReplayCommand(program: Command, session: ArcadeSession): void {
  const subject = ["<id|file>", 'a number from "arcade scores", or a replay file'] as const;
  const keyOption = ["--key <key>", "for a private match of others: the key in its link"] as const;
  program
    .command("replay")
    .description("watch or export the replay of a finished game")
    .argument(...subject)
    .option(...keyOption)
    .addOption(encodingOption())
    .action(async (idOrFile: string, source: SourceOptions) => {
      const recording = await findRecording(session, idOrFile, source);
      await showReplay(session, recording, recording.game.game, isNumber(idOrFile) ? Number(idOrFile) : undefined);
    })
    .command("export")
    .description("print a replay as a replay file, or as an asciinema cast")
    .argument(...subject)
    .option("--cast", "an asciinema cast (also chosen by an --output that ends in .cast)")
    .option("-o, --output <file>", "write to this file")
    .option("--replace", "replace the file if it exists")
    .option(...keyOption)
    .addOption(encodingOption())
    .action((idOrFile: string, options: ExportOptions, command: Command) =>
      exportReplay(session, idOrFile, options, command.optsWithGlobals<SourceOptions>()),
    );
}
