import type { Command } from "commander";
import { formatTime } from "../../base/dates.ts";
import { UsageFailure } from "../../base/failure.ts";
import { listUpTo } from "../../base/listing.ts";
import { quote } from "../../base/text.ts";
import { findPlayer } from "../accounts/store/player-directory.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { defineLimitedCommand } from "../commands/table-command.ts";
import { latestMatches, type MatchRecord, namesOf } from "./store/records.ts";

interface Options {
  readonly player?: string;
  readonly game?: string;
}

function pointsOf({ status, seats }: MatchRecord): number[] | null {
  return status === "over" ? seats.map(({ score, points }) => score ?? points ?? 0) : null;
}

export function defineMatchList(admin: Command, { console, services }: ArcadeSession): void {
  const { matches, store } = services;
  const gameOf = (record: MatchRecord): string => matches.typeOf(record)?.game ?? record.type;
  const typesOf = (game: string): string[] => {
    const types = matches.types().filter((type) => type.game === game || type.id === game);
    if (types.length > 0) return types.map(({ id }) => id);
    const known = new Set(matches.types().map((type) => type.game));
    throw new UsageFailure(
      `There are no matches in ${quote(game)}; the games that have them are ${[...known].join(", ")}.`,
    );
  };
  const command = admin
    .command("matches")
    .description("list everybody's matches, newest first")
    .option("--player <player>", "only this player's: a name, or an ID such as id:7")
    .option("--game <game>", "only this game's");
  defineLimitedCommand(command, console, {
    limit: { usual: 50, most: 10_000 },
    async list(limit, { player, game }: Options) {
      const types = game === undefined ? undefined : typesOf(game);
      const playerId = player === undefined ? undefined : (await findPlayer(store, player)).id;
      return listUpTo(limit, (count) => latestMatches(store, { types, playerId }, count));
    },
    toJson: (record) => ({
      id: record.id,
      game: gameOf(record),
      players: namesOf(record),
      revisions: record.seats.some(({ bot_revision }) => bot_revision)
        ? record.seats.map(({ bot_revision }) => bot_revision)
        : undefined,
      points: pointsOf(record),
      ending: record.ending,
      time: new Date(record.changed_at).toISOString(),
      replay: record.replay_id,
    }),
    columns: {
      "TIME (UTC)": (record) => formatTime(record.changed_at),
      GAME: gameOf,
      PLAYERS: (record) => namesOf(record).join(record.seats.length === 2 ? " v " : ", "),
      POINTS: (record) => pointsOf(record)?.join(" ") ?? "playing",
      ENDING: ({ ending }) => ending ?? "",
      REPLAY: ({ replay_id }) => replay_id ?? "",
    },
    empty: "No matches.",
  });
}
