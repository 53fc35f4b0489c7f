import { UsageFailure } from "../../base/failure.ts";
import { formatNumber } from "../../base/numbers.ts";
import { PERIOD_NAMES, PERIODS, type Period } from "../../base/periods.ts";
import { printable, printableJson } from "../../base/text.ts";
import type { Routes } from "../../base/web.ts";
import type { Store } from "../../db/store.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { cards, pageLinks, pageOf, type Query, ranking, sendPage } from "../../formats/page.ts";
import { type GameEntry, listedGames } from "../catalog/game-entry.ts";
import { nameLink, replayLink } from "../profiles/page.ts";
import { scoresWithProfiles } from "../profiles/store/achievements.ts";
import { bestOfTables, missingGameNote, tableTitle } from "./command.ts";
import type { Score } from "./store/score-types.ts";
import type { TableQuery } from "./store/scores.ts";

const ROWS = 10;
const TABLES_ON_PAGE = 24;
const TABLES_IN_JSON = 200;

function section(games: readonly GameEntry[], scores: readonly Score[], linked: ReadonlySet<number>): Markup {
  const [first] = scores;
  if (!first) return markup``;
  const note = missingGameNote(games, first);
  const rows = scores.map(({ id, rank, name, score, time, game, replay }) => [
    rank,
    nameLink(name, linked.has(id)),
    formatNumber(score),
    markup`<time>${time.slice(0, 10)}</time>`,
    note ? "" : replayLink(game, replay, name),
  ]);
  const title = tableTitle(games, first);
  return markup`<section><h2>${note ? title : markup`<a href="${first.game}">${title}</a>`}</h2>
${ranking(["#", "Name", "Score", "Date", ""], rows)}${note ? markup`<p class="note">${note}</p>` : ""}</section>`;
}

function filters(games: readonly GameEntry[], query: Query): Markup {
  const { game = "", search = "" } = query;
  const period = periodOf(query) ?? "all";
  const link = (label: string, current: boolean, fields: Query): Markup => {
    const given = Object.entries(fields).filter(([name, value]) => value && !(name === "period" && value === "all"));
    const address = given.length > 0 ? `scores?${new URLSearchParams(given)}` : "scores";
    return markup`<a href="${address}"${current ? markup` aria-current="true"` : ""}>${label}</a>`;
  };
  const gameLinks = [{ id: "", title: "All" }, ...listedGames(games, game).filter(({ unscored }) => !unscored)].map(
    ({ id, title }) => link(title, id === game.toLowerCase(), { game: id, period }),
  );
  const periodLinks = PERIODS.map((one) =>
    link(
      PERIOD_NAMES[one].replace(/^./, (first) => first.toUpperCase()),
      one === period,
      { game, search, period: one },
    ),
  );
  return markup`<div class="tools"><nav class="links" aria-label="Games">${gameLinks}</nav>
<nav class="links" aria-label="Periods">${periodLinks}</nav><form action="scores">
${game && markup`<input type="hidden" name="game" value="${game}">`}<input type="hidden" name="period" value="${period}">
<input type="search" name="search" value="${search}"
aria-label="Words of a table's name" placeholder="A map or a date"><button>Search</button></form></div>`;
}

function periodOf({ period }: Query): Period | undefined {
  const known = PERIODS.find((one) => one === period);
  if (period !== undefined && !known) throw new UsageFailure(`The period is one of ${PERIODS.join(", ")}.`);
  return known;
}

function selectTables(query: Query, order: TableQuery["order"], limit: number): TableQuery {
  const { game, search } = query;
  return {
    game: game && printable(game).toLowerCase(),
    search: search && printable(search),
    period: periodOf(query),
    order,
    limit,
    offset: (pageOf(query) - 1) * limit,
  };
}

function scoresPage(
  games: readonly GameEntry[],
  lists: readonly Score[][],
  linked: ReadonlySet<number>,
  query: Query,
): Markup {
  const links = pageLinks("scores", query, lists.length === TABLES_ON_PAGE);
  const empty = Object.keys(query).length > 0 ? "No scores here." : "No scores yet. Be the first!";
  const sections = lists.map((list) => section(games, list, linked));
  return markup`${filters(games, query)}${cards(sections, empty)}<nav class="links">${links}<a href="scores.json">JSON</a></nav>`;
}

export function addScoreRoutes(routes: Routes, store: Store, games: readonly GameEntry[]): void {
  routes.get("/scores", async (context) => {
    const query = context.req.query();
    // The tables that were played last come first, so that today's are on the first page.
    const lists = await bestOfTables(
      store,
      games,
      selectTables({ period: "all", ...query }, "last played", TABLES_ON_PAGE),
      ROWS,
    );
    const ids = lists.flat().map(({ id }) => id);
    const linked = await store.read((database) => scoresWithProfiles(database, ids));
    return sendPage(context, { title: "High scores", body: scoresPage(games, lists, linked, query) });
  });
  routes.get("/scores.json", async (context) => {
    context.var.charge(10);
    const tables = selectTables(context.req.query(), "most played", TABLES_IN_JSON);
    const lists = await bestOfTables(store, games, tables, ROWS);
    return context.body(printableJson(lists.flat()), 200, { "content-type": "application/json" });
  });
}
