import { UsageFailure } from "../../base/failure.ts";
import { formatNumber } from "../../base/numbers.ts";
import type { Reply } from "../../base/reply.ts";
import { printable, printableJson } from "../../base/text.ts";
import type { Store } from "../../db/store.ts";
import { formatPage, type Markup, markup } from "../../formats/html.ts";
import type { Game } from "../../play/game.ts";
import type { Score } from "../../services/scores.ts";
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

/** `/scores` and `/scores.json`. The page has the tables that were played last, so that today's are on its first. */
export async function scoresPage(
  store: Store,
  games: readonly Game[],
  query: URLSearchParams,
  json: boolean,
): Promise<Reply> {
  if (!/^[1-9]\d{0,5}$/.test(query.get("page") ?? "1")) throw new UsageFailure("The page is a number from 1.");
  const page = Number(query.get("page") ?? 1);
  const limit = json ? TABLES_IN_JSON : TABLES_ON_PAGE;
  const game = query.has("game") ? printable(query.get("game") ?? "").toLowerCase() : undefined;
  const search = query.get("search") ?? undefined;
  const order = json ? "most played" : "last played";
  const lists = await bestOfTables(store, games, { game, search, order, limit, offset: (page - 1) * limit }, ROWS);
  if (json) return { type: "application/json", body: printableJson(lists.flat()) };
  const link = (label: string, target: number): Markup =>
    markup` <a href="scores?${String(new URLSearchParams({ ...Object.fromEntries(query), page: String(target) }))}">${label}</a>`;
  const turns = [
    ...(page > 1 ? [link("Newer", page - 1)] : []),
    ...(lists.length === limit ? [link("Older", page + 1)] : []),
  ];
  const content =
    lists.length > 0
      ? lists.map((list) => section(games, list))
      : markup`<p>${query.size > 0 ? "No scores here." : "No scores yet. Be the first!"}</p>`;
  const body = markup`<h1>High scores</h1><nav><a href=".">Play</a> <a href="scores.json">JSON</a>${turns}</nav><main>${content}</main>`;
  return { type: "text/html", body: formatPage("High scores", body) };
}
