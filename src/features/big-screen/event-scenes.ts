// The scenes that show an event's records.

import { countOf } from "../../base/numbers.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { roundName } from "../events/labels.ts";
import { FORMATS } from "../events/store/formats/formats.ts";
import { qualifiersOf } from "../events/store/formats/heats.ts";
import type { FixtureRecord } from "../events/store/records.ts";
import type { EventState, Standing } from "../events/store/state.ts";
import { formatPoints, nameTag, pageOf, type SlideContent } from "./slide.ts";

export const STANDINGS_ON_PAGE = 20;
const PAIRINGS_ON_PAGE = 15;
const HEATS_ON_PAGE = 2;
const NAMES_IN_ROOM = 48;
const NAMES_ON_STEP = 3;
const CONFETTI = 24;

/** The newest come first, so that whoever has just joined finds their name. */
export function waitingRoom({ event, entrants }: EventState, welcome: string, howToEnter?: string): SlideContent {
  const shown = entrants.slice(-NAMES_IN_ROOM).reverse();
  const names = shown.map(
    ({ id, name }) => markup`<li data-key="entrant ${id}" data-hue="${id % 6}">${nameTag(name)}</li>`,
  );
  const words = howToEnter
    ? markup`<p class="words">Scan the code to enter a file, or for a server:</p><p class="words command">${howToEnter}</p>`
    : markup`<p class="words">${welcome || FORMATS[event.format].rules}</p>`;
  const noun = event.bots ? "bot" : "player";
  const size = shown.length > 18 ? "small" : shown.length > 8 ? "medium" : "large";
  const list =
    names.length > 0
      ? markup`<ul class="arrivals ${size}">${names}</ul>`
      : markup`<p class="arrivals nobody">Be the first to join</p>`;
  return {
    name: "waiting",
    title:
      entrants.length > 0 ? `${countOf(entrants.length, `${noun} is`, `${noun}s are`)} in` : `Waiting for ${noun}s`,
    body: markup`${list}${words}`,
  };
}

function pairing(state: EventState, fixture: FixtureRecord): Markup {
  const { points, matchId } = fixture;
  const sides = state.namesOf(fixture).map((name, seat) => {
    const lost = points && (points[seat] ?? 0) < Math.max(...points);
    const figure = fixture.entrants.length === 1 ? "bye" : points ? formatPoints(points[seat] ?? 0) : "";
    return markup`<p class="${lost ? "lost" : ""}">${nameTag(name)}<b>${figure}</b></p>`;
  });
  return markup`<li class="card ${points ? "done" : matchId === null ? "" : "playing"}">${sides}</li>`;
}

export function pairings(state: EventState, turn: number): SlideContent {
  const { items, note } = pageOf(
    state.results.filter(({ round }) => round === state.event.round),
    PAIRINGS_ON_PAGE,
    turn,
  );
  const size = items.length > 8 ? "small" : items.length > 3 ? "medium" : "large";
  const body = markup`<ul class="pairings ${size}">${items.map((fixture) => pairing(state, fixture))}</ul>`;
  return { name: "pairings", title: items.every(({ points }) => points) ? "Results" : "Pairings", note, body };
}

export function heats(state: EventState, turn: number): SlideContent {
  const { thisRound, tournament, event } = state;
  const { items, note } = pageOf(thisRound, HEATS_ON_PAGE, turn);
  const through = new Set(qualifiersOf(tournament, event.round));
  const cards = items.map(({ slot, entrants, points }) => {
    const rows = entrants
      .map((id, seat) => ({ id, score: points?.[seat] }))
      .sort((a, b) => (b.score ?? 0) - (a.score ?? 0))
      .map(
        ({ id, score }) =>
          markup`<p class="${points && !through.has(id) ? "lost" : ""}">${nameTag(state.entrant(id)?.name ?? "")}<b>${score ?? ""}</b></p>`,
      );
    return markup`<li class="card ${points ? "done" : "playing"}"><h3>${thisRound.length > 1 ? `Heat ${slot + 1}` : "Final"}</h3>${rows}</li>`;
  });
  const body = markup`<ul class="heats">${cards}</ul>`;
  return { name: "heats", title: "Heats", note, body };
}

/** Rows in one column or two, as large as they fit. */
export function ladder(rows: readonly Markup[]): Markup {
  const columns = rows.length > STANDINGS_ON_PAGE / 2 ? 2 : 1;
  const split = Math.ceil(rows.length / columns);
  const lists = [rows.slice(0, split), rows.slice(split)].slice(0, columns).map((list) => markup`<ol>${list}</ol>`);
  return markup`<div class="ladder ${rows.length > 6 ? "small" : "large"}">${lists}</div>`;
}

export function standings(state: EventState, turn: number): SlideContent {
  const { items, note } = pageOf(state.standings, STANDINGS_ON_PAGE, turn);
  const broken = state.standings.some(({ tieBreak }) => tieBreak);
  const rows = items.map(
    ({ rank, points, tieBreak, entrant }) =>
      markup`<li class="${entrant.active ? "" : "lost"}" data-rank="${points > 0 ? rank : ""}"><i>${rank}</i>${nameTag(entrant.name)}<b>${formatPoints(points)}</b>${broken ? markup`<small>${formatPoints(tieBreak ?? 0)}</small>` : ""}</li>`,
  );
  return {
    name: "standings",
    title: state.event.status === "over" ? "Final standings" : "Standings",
    note: [broken ? "Points and tie-break" : "", note].filter(Boolean).join(" · "),
    body: ladder(rows),
  };
}

export function countdown({ event, timeLeft }: EventState): SlideContent {
  const seconds = Math.max(1, Math.ceil((timeLeft ?? 0) / 1000));
  const words = event.format === "scores" ? "Last seconds!" : roundName(event, event.round + 1);
  const body = markup`<div class="notice"><p>${words}</p><strong data-key="second ${seconds}">${seconds}</strong></div>`;
  return { name: "countdown", title: "", body };
}

export function paused(): SlideContent {
  const body = markup`<div class="notice"><div class="pause"></div><p>Paused</p><small>The host will carry on shortly.</small></div>`;
  return { name: "paused", title: "", body };
}

function step(equals: readonly Standing[], place: number, scored: boolean, tied: boolean): Markup[] {
  const [first] = equals;
  if (!first) return [];
  const shown = equals.slice(0, equals.length > NAMES_ON_STEP ? NAMES_ON_STEP - 1 : NAMES_ON_STEP);
  const more = equals.length > shown.length ? markup`<small>and ${equals.length - shown.length} more</small>` : "";
  const points = scored
    ? `${formatPoints(first.points)} ${first.points > 0 && first.points <= 1 ? "point" : "points"}`
    : "";
  const tieBreak =
    tied && first.tieBreak !== undefined ? markup`<small>tie-break ${formatPoints(first.tieBreak)}</small>` : "";
  return [
    markup`<li data-rank="${place}" data-key="step ${place}"><div class="winners${shown.length > 1 ? " several" : ""}">${shown.map(({ entrant }) => nameTag(entrant.name))}${more}</div>
<div class="step"><strong>${place}</strong><small>${points}</small>${tieBreak}</div></li>`,
  ];
}

/** Equals share a step. There is no podium for an event that ended before anybody played. */
export function podium(state: EventState): SlideContent | undefined {
  // A knock-out is won by staying in, whatever the points.
  const scored = state.event.format !== "knockout";
  const placed = state.standings.filter(({ played }) => played > 0);
  const tied = placed.some(({ rank, points }, index) => {
    const next = placed[index + 1];
    return rank <= 3 && next?.points === points && next.rank > rank;
  });
  const steps = [2, 1, 3].flatMap((place) =>
    step(
      placed.filter(({ medal }) => medal === place),
      place,
      scored,
      tied,
    ),
  );
  if (steps.length === 0) return undefined;
  const confetti = Array.from({ length: CONFETTI }, (_, index) => markup`<i data-hue="${index % 6}"></i>`);
  return {
    name: "podium",
    title: "",
    body: markup`<div class="confetti">${confetti}</div><ol class="podium">${steps}</ol>`,
  };
}
