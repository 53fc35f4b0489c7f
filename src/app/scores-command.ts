import { Argument, type Command } from "commander";
import { UsageFailure } from "../base/failure.ts";
import { quote } from "../base/text.ts";
import type { Store } from "../db/store.ts";
import { formatTable } from "../formats/table.ts";
import type { Game } from "../play/game.ts";
import { wholeNumber } from "../play/options.ts";
import { type Score, type ScoreTable, scoreTables, type TableQuery, topScores } from "../services/scores.ts";
import type { ArcadeSession } from "./arcade.ts";

export function tableTitle(games: readonly Game[], { game, setting }: ScoreTable): string {
  return `${games.find(({ id }) => id === game)?.title ?? game}: ${setting}`;
}

/** The best of each table that the query finds, a list for each, with the games in the order of the menu. */
export async function bestOfTables(
  store: Store,
  games: readonly Game[],
  query: TableQuery,
  rows: number,
): Promise<Score[][]> {
  const place = ({ game }: ScoreTable): number => games.findIndex(({ id }) => id === game) >>> 0;
  const lists: Score[][] = [];
  for (const table of (await scoreTables(store, query)).sort((a, b) => place(a) - place(b)))
    lists.push(await topScores(store, table, rows));
  return lists;
}

function formatScores(games: readonly Game[], scores: readonly Score[]): string {
  const rows = scores.map(({ rank, name, score, time, replay, id }) => [
    rank,
    name,
    score,
    time.slice(0, 10),
    replay,
    `id:${id}`,
  ]);
  const [first] = scores;
  const gone = first && !games.some(({ id }) => id === first.game);
  const note = gone ? `\nThese replays need --plugin with the game ${quote(first.game)}.` : "";
  return `${first ? tableTitle(games, first) : ""}\n${formatTable(["RANK", "NAME", "SCORE", "DATE", "REPLAY", "ID"], rows)}${note}`;
}

async function hasScores({ principal, services: { store } }: ArcadeSession, game: string): Promise<boolean> {
  // Asking would create the database, which a mistyped name must not do.
  const local = !principal.limited && !store.isPostgres;
  if (local && (await principal.requireFiles().stampOf(store.sqlitePath)) === undefined) return false;
  return (await scoreTables(store, { game, order: "most played", limit: 1 })).length > 0;
}

interface Options {
  readonly limit: number;
  readonly search?: string;
  readonly json?: boolean;
}

export function defineScoresCommand(program: Command, session: ArcadeSession): void {
  const ids = session.games.map(({ id }) => id);
  // The choices are for the help and for completion. A plugin that is gone still has its scores.
  const subject = new Argument("[game]", "only this game").choices(ids).argParser(String);
  program
    .command("scores")
    .description("list the high scores of each game and setting")
    .addArgument(subject)
    .option("--search <words>", "only the tables whose names have these words")
    .option("--limit <n>", "rows of each table", wholeNumber(1, 1000), 10)
    .option("--json", "print JSON")
    .action(async (game: string | undefined, { limit, search, json }: Options) => {
      if (game !== undefined && !ids.includes(game) && !(await hasScores(session, game)))
        throw new UsageFailure(`There is no game ${quote(game)}; the games are ${ids.join(", ")}.`);
      const lists = await bestOfTables(
        session.services.store,
        session.games,
        { game, search, order: "most played" },
        limit,
      );
      const none =
        session.games.find(({ id }) => id === game)?.unscored ??
        (search ? "No table has those words." : "No scores yet.");
      if (json) session.console.printJson(lists.flat());
      else
        session.console.print(
          lists.length === 0 ? none : lists.map((list) => formatScores(session.games, list)).join("\n\n"),
        );
    });
}
