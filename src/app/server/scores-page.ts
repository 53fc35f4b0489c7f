import { UsageFailure } from "../../base/failure.ts";
import { formatNumber } from "../../base/numbers.ts";
import { printable, printableJson } from "../../base/text.ts";
import type { Routes } from "../../base/web.ts";
import type { Store } from "../../db/store.ts";
import { formatPage, type Markup, markup } from "../../formats/html.ts";
import type { Game } from "../../play/game.ts";
import type { Score, TableQuery } from "../../services/scores.ts";
import { bestOfTables, tableTitle } from "../scores-command.ts";

const ROWS = 10;
const TABLES_ON_PAGE = 24;
const TABLES_IN_JSON = 200;

function section(games: readonly Game[], scores: readonly Score[]): Markup {
  const [first] = scores;
  const rows = scores.map(
    ({ rank, name, score, time }) =>
      markup`<tr><td>${rank}</td><td><bdi>${name}</bdi></td><td>${formatNumber(score)}</td><td>${time.slice(0, 10)}</td></tr>`,
  );
  return markup`<section><h2><a href="${first?.game ?? "."}">${first ? tableTitle(games, first) : ""}</a></h2>
<table><tr><th>#</th><th>Name</th><th>Score</th><th>Date</th></tr>${rows}</table></section>`;
}

type Query = Readonly<Record<string, string>>;

function pageOf({ page = "1" }: Query): number {
  if (!/^[1-9]\d{0,5}$/.test(page)) throw new UsageFailure("The page is a number from 1.");
  return Number(page);
}

function selectTables(query: Query, order: TableQuery["order"], limit: number): TableQuery {
  const { game, search } = query;
  return {
    game: game && printable(game).toLowerCase(),
    search: search && printable(search),
    order,
    limit,
    offset: (pageOf(query) - 1) * limit,
  };
}

function scoresPage(games: readonly Game[], lists: readonly Score[][], query: Query): string {
  const page = pageOf(query);
  const link = (label: string, target: number): Markup =>
    markup` <a href="scores?${String(new URLSearchParams({ ...query, page: String(target) }))}">${label}</a>`;
  const links = [
    ...(page > 1 ? [link("Newer", page - 1)] : []),
    ...(lists.length === TABLES_ON_PAGE ? [link("Older", page + 1)] : []),
  ];
  const content =
    lists.length > 0
      ? lists.map((list) => section(games, list))
      : markup`<p>${Object.keys(query).length > 0 ? "No scores here." : "No scores yet. Be the first!"}</p>`;
  const body = markup`<h1>High scores</h1><nav><a href=".">Play</a> <a href="scores.json">JSON</a>${links}</nav><main>${content}</main>`;
  return formatPage("High scores", body);
}

export function addScoreRoutes(routes: Routes, store: Store, games: readonly Game[]): void {
  routes.get("/scores", async (context) => {
    const query = context.req.query();
    // The tables that were played last come first, so that today's are on the first page.
    const lists = await bestOfTables(store, games, selectTables(query, "last played", TABLES_ON_PAGE), ROWS);
    return context.html(scoresPage(games, lists, query));
  });
  routes.get("/scores.json", async (context) => {
    context.var.charge(10);
    const tables = selectTables(context.req.query(), "most played", TABLES_IN_JSON);
    const lists = await bestOfTables(store, games, tables, ROWS);
    return context.body(printableJson(lists.flat()), 200, { "content-type": "application/json" });
  });
}
