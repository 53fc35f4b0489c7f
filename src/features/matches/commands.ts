import { type Command, Option } from "commander";
import { listUpTo } from "../../base/listing.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { levelsOf, usualLevel } from "../../runtime/definition.ts";
import type { TimedEntry } from "../../runtime/log.ts";
import { optionsOf } from "../../runtime/options.ts";
import type { Session } from "../../session/session.ts";
import { optionFlags } from "../catalog/option-controls.ts";
import { wholeNumber } from "../commands/options.ts";
import { defineLimitedCommand } from "../commands/table-command.ts";
import type { DuelGame, RoomsGame } from "./board.ts";
import type { Choices } from "./duel-lobby.ts";
import { resultFor, termsFor } from "./duel-lobby.ts";
import { joinByCode, playMatch } from "./duels.ts";
import { joinRoom, playPrivate, playPublic } from "./rooms.ts";
import { topRatings } from "./store/ratings.ts";
import type { MatchOptions } from "./store/records.ts";
import { finishedMatches, type MatchRecord, namesOf, storedOutcome } from "./store/records.ts";

const LIMIT = { usual: 20, most: 1000 };

export function defineRatingsCommand(
  parent: Command,
  { console, services }: Pick<Session, "console" | "services">,
  type: GameDefinition,
): void {
  defineLimitedCommand(parent.command("ratings").description("list the best players"), console, {
    limit: LIMIT,
    list: (limit) => listUpTo(limit, (count) => topRatings(services.store, type.id, count)),
    columns: {
      RANK: ({ rank }) => rank,
      NAME: ({ name }) => name,
      RATING: ({ rating }) => rating,
      WINS: ({ wins }) => wins,
      DRAWS: ({ draws }) => draws,
      LOSSES: ({ losses }) => losses,
    },
    empty: "No rated matches yet.",
  });
}

function historyEntry(mode: DuelGame, record: MatchRecord): Record<string, unknown> {
  const moves: TimedEntry[] = JSON.parse(record.moves);
  return {
    players: namesOf(record),
    ...mode.historyFields?.(
      moves.map(([, move]) => move),
      record.terms,
    ),
    winner: storedOutcome(record)?.winner ?? null,
    ending: record.ending,
    rated: record.seats.some(({ gain }) => gain !== null),
    time: new Date(record.changed_at).toISOString(),
    replay: record.replay_id,
  };
}

/** The game's options and `--clock`, which are the terms of a match, and `quick`, `private`, `join`, `ratings` and `history`. */
export function defineDuelCommands(command: Command, session: Session, mode: DuelGame): void {
  const { console, principal, services } = session;
  for (const flag of optionFlags(mode)) command.addOption(flag);
  command.option(
    "--clock <seconds>",
    "the time for each move; 0 for no limit (default: 60 online, else 0)",
    wholeNumber(0, 600),
  );
  for (const [opponent, description] of [
    ["quick", "play whoever comes"],
    ["private", "start a match that is joined by a code or link"],
  ] as const) {
    command
      .command(opponent)
      .description(description)
      .action(() => playMatch(session, mode, termsFor(mode, command.opts<Choices>(), opponent), opponent));
  }
  command
    .command("join")
    .description("join or watch a private match, or take a guest's seat again")
    .argument("<code>", "the code that its maker sees, or the seat's")
    .action((code: string) => joinByCode(session, mode, code));
  defineRatingsCommand(command, session, mode);
  defineLimitedCommand(command.command("history").description("list your finished matches, newest first"), console, {
    limit: LIMIT,
    async list(limit) {
      const { id } = await principal.player();
      return listUpTo(limit, (count) => finishedMatches(services.store, mode.id, id, count));
    },
    toJson: (record) => historyEntry(mode, record),
    columns: {
      DATE: (record) => new Date(record.changed_at).toISOString().slice(0, 10),
      FIRST: (record) => namesOf(record)[0] ?? "",
      SECOND: (record) => namesOf(record)[1] ?? "",
      RESULT: (record) => resultFor(record, principal.id),
      REPLAY: (record) => record.replay_id ?? 0,
    },
    empty: "No matches yet.",
  });
}

/** `levelOn` gives the level that can really play on those terms. */
export function defineComputerCommand(
  command: Command,
  session: Session,
  game: DuelGame,
  levelOn = (_terms: MatchOptions, level: string): string => level,
): void {
  if (!usualLevel(game)) return;
  command
    .command("computer")
    .description("play the computer")
    .addOption(
      new Option("--level <level>", "how well the computer plays").choices(levelsOf(game)).default(usualLevel(game)),
    )
    .action(({ level }: { level: string }) => {
      const opponent = { bot: levelOn(command.opts(), level) };
      return playMatch(session, game, termsFor(game, command.opts(), opponent), opponent);
    });
}

export function defineJoinCommand(command: Command, session: Session, game: RoomsGame): void {
  command
    .command("join")
    .description("join or watch a private room")
    .argument("<code>", "the code that its maker sees")
    .option("--watch", "only watch")
    .action((code: string, { watch }: { watch?: boolean }) => joinRoom(session, game, code, Number(!watch)));
}

/** `quick`, `private`, `computer`, `join` and `ratings`. The command's own options are the terms of a room. */
export function defineRoomCommands(command: Command, session: Session, game: RoomsGame): void {
  const choices = (): MatchOptions => optionsOf(game, command.opts());
  command
    .command("quick")
    .description("play whoever comes")
    .action(() => playPublic(session, game, 1, choices()));
  command
    .command("private")
    .description("open a waiting room that is joined by a code or link")
    .action(() => playPrivate(session, game, 1, { ...choices(), waits: 1 }));
  if (usualLevel(game))
    command
      .command("computer")
      .description("play the computer")
      .action(() => playPrivate(session, game, 1, { ...choices(), clock: 0 }));
  defineJoinCommand(command, session, game);
  defineRatingsCommand(command, session, game);
}
