import type { Command } from "commander";
import { listUpTo } from "../../base/listing.ts";
import type { TimedMove } from "../../runtime/replay.ts";
import type { Session } from "../../session/session.ts";
import { wholeNumber } from "../commands/options.ts";
import { defineLimitedCommand } from "../commands/table-command.ts";
import { type Choices, resultFor, termsFor } from "./lobby.ts";
import { joinByCode, playMatch } from "./play.ts";
import { topRatings } from "./store/ratings.ts";
import { finishedMatches, type MatchRecord, storedOutcome } from "./store/records.ts";
import { namesOf } from "./store/turn-log.ts";
import type { MatchType } from "./store/types.ts";
import type { TurnMode } from "./turn-mode.ts";

const LIMIT = { usual: 20, most: 1000 };

export function defineRatingsCommand(
  parent: Command,
  { console, services }: Pick<Session, "console" | "services">,
  type: MatchType,
): void {
  defineLimitedCommand(parent.command("ratings").description("list the best players"), console, {
    limit: LIMIT,
    list: (limit) => listUpTo(limit, (count) => topRatings(services.store, type.rules.id, count)),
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

function historyEntry(mode: TurnMode, record: MatchRecord): Record<string, unknown> {
  const moves: TimedMove<unknown>[] = JSON.parse(record.moves);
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

/** `--clock`, `quick`, `private`, `join`, `ratings` and `history`. The command's own options are the terms of a match. */
export function defineMatchCommands(command: Command, session: Session, mode: TurnMode): void {
  const { console, principal, services } = session;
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
      .action(() => playMatch(session, mode, termsFor(command.opts<Choices>(), opponent), opponent));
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
      return listUpTo(limit, (count) => finishedMatches(services.store, mode.rules.id, id, count));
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
