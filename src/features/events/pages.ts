import { formatNumber } from "../../base/numbers.ts";
import { formatRoute } from "../../base/route.ts";
import { printableJson } from "../../base/text.ts";
import type { PageContext, Routes } from "../../base/web.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { cards, pageLinks, pageOf, type Query, ranking, rootOf, sendPage } from "../../formats/page.ts";
import type { Services } from "../../session/services.ts";
import { contestLine } from "../bots/ssh-lines.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { describeProgress, describeRules, roundName } from "./labels.ts";
import { hasTieBreak, matchRows, remarkOn, standingRows, standingsCsv } from "./result-tables.ts";
import { eventRoute } from "./route.ts";
import { closedBecause } from "./store/entrants.ts";
import { type FixtureRecord, listEvents, UNSHOWN } from "./store/records.ts";
import type { EventState } from "./store/state.ts";

/** Each this many games cost one more request against the rate limit. */
const GAMES_PER_REQUEST = 100;
const EVENTS_ON_PAGE = 30;
const GAMES_ON_PAGE = 200;

function pathOf(name: string): string {
  return `events/${encodeURIComponent(name)}`;
}

async function listPage({ store }: Services, query: Query): Promise<Markup> {
  const rows = (await listEvents(store, { limit: EVENTS_ON_PAGE, offset: (pageOf(query) - 1) * EVENTS_ON_PAGE }))
    .reverse()
    .map(({ name, game, format, status, entrants }) => [
      status,
      markup`<a href="${pathOf(name)}"><bdi>${name}</bdi></a> <small>${game}, ${format}</small>`,
      formatNumber(entrants),
    ]);
  const sections =
    rows.length > 0 ? [markup`<section>${ranking(["Status", "Event", "Entrants"], rows)}</section>`] : [];
  const links = pageLinks("events", query, rows.length === EVENTS_ON_PAGE);
  return markup`${cards(sections, "No events here.")}<nav class="links">${links}<a href="screen">The big screen</a></nav>`;
}

function standingsSection(state: EventState): Markup[] {
  const standings = standingRows(state, false);
  const ifTieBreak = <Cell>(cell: Cell): Cell[] => (hasTieBreak(standings) ? [cell] : []);
  const rows = standings.map((row) => [
    state.event.status === "open" ? "" : row.rank,
    markup`<bdi>${row.name}</bdi>${remarkOn(row) && markup` <small>${remarkOn(row)}</small>`}`,
    row.points,
    ...ifTieBreak(row.tieBreak ?? 0),
    row.played,
  ]);
  const table = ranking(["#", "Name", "Points", ...ifTieBreak("Tie-break"), "Played"], rows);
  return rows.length > 0 ? [markup`<section><h2>Standings</h2>${table}</section>`] : [];
}

/** `replays` is the address of the game that plays the event's replays, if this arcade has that game. */
function gameRow(state: EventState, fixture: FixtureRecord, replays: string | undefined): Markup {
  const { points, replayId } = fixture;
  const names = state.namesOf(fixture);
  const bye = names.length === 1 && !["scores", "heats"].includes(state.event.format);
  const players = names.map(
    (name, seat) => markup`<div><bdi>${name}</bdi> <b>${bye ? "bye" : (points?.[seat] ?? "")}</b></div>`,
  );
  const link =
    replays !== undefined && replayId !== null
      ? markup`<a class="play" href="${formatRoute({ game: replays, replay: replayId })}" title="Watch the replay"
aria-label="Replay of ${names.join(" and ")}">▶&#xfe0e;</a>`
      : markup`<small>${points ? (names.length > 1 && replayId === null ? "not played" : "") : "open"}</small>`;
  return markup`<tr><td class="players">${players}</td><td>${link}</td></tr>`;
}

/** The latest round first. */
function roundSections(state: EventState, fixtures: readonly FixtureRecord[], replays: string | undefined): Markup[] {
  const { event } = state;
  const rounds = new Map<number, Markup[]>();
  for (const fixture of fixtures) {
    const rows = rounds.get(fixture.round) ?? [];
    rows.push(gameRow(state, fixture, replays));
    rounds.set(fixture.round, rows);
  }
  return Array.from(rounds, ([round, rows]) => {
    const title = event.format === "scores" ? "Games" : roundName(event, round);
    return markup`<section><h2>${title}</h2><table class="games"><tbody>${rows}</tbody></table></section>`;
  }).reverse();
}

function eventPage(
  root: string,
  services: Services,
  games: readonly GameEntry[],
  state: EventState,
  query: Query,
): Markup {
  const { event, fixtures } = state;
  const end = Math.max(0, fixtures.length - (pageOf(query) - 1) * GAMES_ON_PAGE);
  const shown = fixtures.slice(Math.max(0, end - GAMES_ON_PAGE), end);
  const game = games.find(({ definitions }) => definitions.some(({ id }) => id === event.rules));
  const entry = markup`<a href="${root}${formatRoute(eventRoute(event.name))}">${closedBecause(event) ? "Watch" : event.bots ? "Enter a bot" : "Join"}</a>`;
  const howToEnter =
    event.bots && !closedBecause(event)
      ? markup`<p>“Enter a bot” takes a file, or a bot that you have handed in. For a server on your port 8000, type <code>${contestLine(services, games, event)}</code></p>`
      : "";
  const path = root + pathOf(event.name);
  const sections = [
    ...(pageOf(query) === 1 ? standingsSection(state) : []),
    ...roundSections(state, shown, game && root + game.id),
  ];
  return markup`<p>${event.title}, ${event.format}. <b>${describeProgress(state)}.</b></p>
<p><small>${describeRules(event)}</small></p>${howToEnter}
<nav class="links">${event.status === "over" ? "" : entry}<a href="${path}.csv">CSV</a><a href="${path}.json">JSON</a></nav>
${cards(sections, pageOf(query) === 1 ? "Nobody has joined yet." : "There are no older games.")}
<nav class="links">${pageLinks(path, query, end > GAMES_ON_PAGE)}</nav>`;
}

function sendJson(context: PageContext, state: EventState): Response {
  const { name, title, format, status } = state.event;
  const game = title === UNSHOWN ? UNSHOWN : state.event.game;
  const document = { name, game, format, status, standings: standingRows(state, false), matches: matchRows(state) };
  return context.body(printableJson(document), 200, { "content-type": "application/json" });
}

/** These pages are for all players, so they never have the full names of a class list. */
export function addEventRoutes(routes: Routes, services: Services, games: readonly GameEntry[]): void {
  routes.get("/events", async (context) =>
    sendPage(context, { title: "Events", body: await listPage(services, context.req.query()) }),
  );
  routes.get("/events/:file", async (context) => {
    const [, name = "", extension] = /^(.*?)(?:\.(json|csv))?$/s.exec(context.req.param("file")) ?? [];
    const state = await services.events.load(name);
    context.var.charge(Math.floor(state.fixtures.length / GAMES_PER_REQUEST));
    if (extension === "json") return sendJson(context, state);
    if (extension === "csv")
      return context.body(standingsCsv(standingRows(state, false)), 200, { "content-type": "text/csv; charset=utf-8" });
    return sendPage(context, {
      title: state.event.name,
      body: eventPage(rootOf(context), services, games, state, context.req.query()),
    });
  });
}
