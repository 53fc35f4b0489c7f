import { Argument, type Command, Option } from "commander";
import { UsageFailure } from "../../base/failure.ts";
import { PERIOD_NAMES, PERIODS, type Period } from "../../base/periods.ts";
import { quote } from "../../base/text.ts";
import type { Store } from "../../db/store.ts";
import { formatTable } from "../../formats/table.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { type GameEntry, listedGames } from "../catalog/game-entry.ts";
import { wholeNumber } from "../commands/options.ts";
import { tellOfMore } from "../commands/table-command.ts";
import { topPlayers } from "./store/best-scores.ts";
import type { Score, ScoreTable } from "./store/score-types.ts";
import { scoreTables, type TableQuery, topScores } from "./store/scores.ts";

export function tableTitle(games: readonly GameEntry[], { game, setting }: ScoreTable): string {
  const { title = game, handedIn } = games.find(({ id }) => id === game) ?? {};
  const hasNamesake = handedIn && games.some((other) => other.id !== game && other.title === title);
  return `${title}${hasNamesake ? ` (${game})` : ""}: ${setting}`;
}

/** A plugin that is gone still has its scores, but nothing can play their replays. */
export function missingGameNote(games: readonly GameEntry[], { game }: ScoreTable): string | undefined {
  return games.some(({ id }) => id === game) ? undefined : `These replays need --plugin with the game ${quote(game)}.`;
}

/**
 * A list of top scores for each table that the query finds, with the games in menu order. With a period, a list has
 * each player once; without a period, it has every score.
 */
export async function bestOfTables(
  store: Store,
  games: readonly GameEntry[],
  query: TableQuery,
  rows: number,
): Promise<Score[][]> {
  const place = ({ game }: ScoreTable): number => games.findIndex(({ id }) => id === game) >>> 0;
  const lists: Score[][] = [];
  for (const table of (await scoreTables(store, query, games)).sort((a, b) => place(a) - place(b)))
    lists.push(await (query.period ? topPlayers(store, table, query.period, rows) : topScores(store, table, rows)));
  return lists.filter((list) => list.length > 0);
}

function formatScores(games: readonly GameEntry[], scores: readonly Score[]): string {
  const rows = scores.map(({ rank, name, score, time, replay, id }) => [
    rank,
    name,
    score,
    time.slice(0, 10),
    replay,
    `id:${id}`,
  ]);
  const [first] = scores;
  const table = formatTable(["RANK", "NAME", "SCORE", "DATE", "REPLAY", "ID"], rows);
  return [first && tableTitle(games, first), table, first && missingGameNote(games, first)].filter(Boolean).join("\n");
}

/** Whether it is a handed-in game that this player can open, or a plugin that is gone and has scores. */
async function hasScores(
  { catalog, games, principal, services: { store } }: ArcadeSession,
  game: string,
): Promise<boolean> {
  // A query would create the database file, which a mistyped game name must not do.
  const local = !principal.limited && !store.isPostgres;
  if (local && (await principal.requireFiles().stampOf(store.sqlitePath)) === undefined) return false;
  await catalog.admit(principal, game);
  if (games.some(({ id }) => id === game)) return true;
  return (await scoreTables(store, { game, order: "most played", limit: 1 }, games)).length > 0;
}

const MOST_ROWS = 1000;

interface Options {
  readonly limit: number;
  readonly search?: string;
  readonly period?: Period;
  readonly json?: boolean;
}

export function defineScoresCommand(program: Command, session: ArcadeSession): void {
  const ids = listedGames(session.games).map(({ id }) => id);
  // The choices are for the help and for completion. A plugin that is gone still has its scores.
  const subject = new Argument("[game]", "only this game").choices(ids).argParser(String);
  program
    .command("scores")
    .description("list each player's best in each game and setting")
    .addArgument(subject)
    .option("--search <words>", "only the tables whose names have these words")
    .option("--limit <n>", "rows of each table", wholeNumber(1, MOST_ROWS), 10)
    .addOption(new Option("--period <period>", "only the scores of that time (default: all)").choices(PERIODS))
    .option("--json", "print JSON; without --period, of all scores and not only each player's best")
    .action(async (game: string | undefined, { limit, search, period, json }: Options) => {
      if (game !== undefined && !ids.includes(game) && !(await hasScores(session, game)))
        throw new UsageFailure(`There is no game ${quote(game)}; the games are ${ids.join(", ")}.`);
      await session.catalog.start();
      const found = await bestOfTables(
        session.services.store,
        session.games,
        { game, search, period: json ? period : (period ?? "all"), order: "most played" },
        limit + 1,
      );
      const lists = found.map((list) => list.slice(0, limit));
      const none =
        session.games.find(({ id }) => id === game)?.unscored ??
        (period && period !== "all"
          ? `No scores ${search ? "with those words " : ""}${PERIOD_NAMES[period]}.`
          : search
            ? "No table has those words."
            : "No scores yet.");
      if (json) session.console.printJson(lists.flat());
      else
        session.console.print(
          lists.length === 0 ? none : lists.map((list) => formatScores(session.games, list)).join("\n\n"),
        );
      if (found.some((list) => list.length > limit)) tellOfMore(session.console, limit, MOST_ROWS);
    });
}
