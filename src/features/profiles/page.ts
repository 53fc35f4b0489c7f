import { Missing } from "../../base/failure.ts";
import { formatNumber } from "../../base/numbers.ts";
import { formatRoute } from "../../base/route.ts";
import type { Routes } from "../../base/web.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { cards, sendPage } from "../../formats/page.ts";
import type { Services } from "../../session/services.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { viewerOf } from "../hosting/page-gate.ts";
import {
  describeRecord,
  describeStreak,
  formatRank,
  loadProfile,
  MEDAL_NAMES,
  type Profile,
  type TitledRating,
} from "./profile.ts";

const CHART = { width: 400, height: 130, left: 44, margin: 10 };
/** A profile's cost against the rate limit. It takes some dozens of small queries. */
const COST = 4;

const SEARCH = markup`<form action="profile"><input type="search" name="name" required aria-label="A player's name"
placeholder="A player's name"><button>Find</button></form>`;

/** A name, which leads to its profile if it has one. */
export function nameLink(name: string, linked: boolean): Markup {
  const text = markup`<bdi>${name}</bdi>`;
  return linked ? markup`<a class="name" href="profile?${String(new URLSearchParams({ name }))}">${text}</a>` : text;
}

export function replayLink(game: string, replay: number, of: string): Markup {
  return markup`<a class="play" href="${formatRoute({ game, replay })}" title="Watch the replay" aria-label="Replay of ${of}">▶&#xfe0e;</a>`;
}

export function ratingChart(history: readonly number[]): Markup {
  const { width, height, left, margin } = CHART;
  const low = Math.min(...history);
  const high = Math.max(...history);
  const points = history.map((rating, index) => {
    const x = left + (index * (width - left - margin)) / (history.length - 1);
    const y = margin + ((high - rating) * (height - 2 * margin)) / Math.max(1, high - low);
    return `${x.toFixed(1)},${y.toFixed(1)}`;
  });
  const level = (rating: number, y: number): Markup =>
    markup`<text x="0" y="${y + 4}">${rating}</text><path d="M${left} ${y}H${width - margin}"/>`;
  return markup`<svg class="chart" viewBox="0 0 ${width} ${height}" role="img"
aria-label="The rating match by match, from ${history[0] ?? 0} to ${history.at(-1) ?? 0}">
${level(high, margin)}${low < high ? level(low, height - margin) : ""}<polyline points="${points.join(" ")}"/></svg>`;
}

function ratingSection(record: TitledRating): Markup {
  const { game, title, rating, rank, history } = record;
  return markup`<section><h2><a href="${game}">${title}</a> rating</h2>
<p><b>${rating}</b>, rank ${formatRank(rank)} <small>${describeRecord(record)}</small></p>${history.length > 1 ? ratingChart(history) : ""}</section>`;
}

type Cell = string | Markup;

export function listSection(title: string, headings: readonly string[], rows: readonly (readonly Cell[])[]): Markup[] {
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`);
  const head = headings.map((text) => markup`<th>${text}</th>`);
  return rows.length === 0
    ? []
    : [
        markup`<section><h2>${title}</h2><table class="listing"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></section>`,
      ];
}

function profileBody({ since, streak, bests, ratings, medals, replays }: Profile): Markup {
  const sections = [
    ...listSection(
      "Bests",
      ["Table", "Score", "Rank", ""],
      bests.map(({ title, score, rank, game, replay }) => [
        title,
        formatNumber(score),
        formatRank(rank),
        replayLink(game, replay, title),
      ]),
    ),
    ...listSection(
      "Latest games",
      ["Game", "Result", "Date", ""],
      replays.map(({ title, result, time, game, replay }) => [
        title,
        result,
        markup`<time>${time.slice(0, 10)}</time>`,
        replayLink(game, replay, title),
      ]),
    ),
    ...ratings.map(ratingSection),
    ...listSection(
      "Medals",
      ["Event", "Medal"],
      medals.map(({ event, rank }) => [
        markup`<a class="name" href="events/${encodeURIComponent(event)}"><bdi>${event}</bdi></a>`,
        markup`<span class="medal${rank}">★ ${MEDAL_NAMES[rank - 1] ?? ""}</span>`,
      ]),
    ),
  ];
  return markup`<div class="tools"><p>${describeStreak(streak)} <small>· here since ${since.slice(0, 10)}</small></p>${SEARCH}</div>
${cards(sections, "No games yet.")}`;
}

/** Without a name, the page shows the visitor's own profile. */
export function addProfileRoutes(routes: Routes, services: Services, games: readonly GameEntry[]): void {
  const { store, settings } = services;
  routes.get("/profile", async (context) => {
    context.var.charge(COST);
    const open = games.filter(({ id }) => settings.isOpen(id));
    const who = context.req.query("name") || (await viewerOf(services, context))?.id;
    if (!who) {
      const body = markup`${SEARCH}<p class="empty">Play a game, and your own profile is here.</p>`;
      return sendPage(context, { title: "Profile", body });
    }
    try {
      const profile = await loadProfile(store, who, open);
      return sendPage(context, { title: profile.name, body: profileBody(profile) });
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      const body = markup`${SEARCH}<p class="empty">${error.message}</p>`;
      return sendPage(context, { title: "Profile", body, status: 404 });
    }
  });
}
