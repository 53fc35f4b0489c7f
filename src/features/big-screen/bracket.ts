import { type Markup, markup } from "../../formats/html.ts";
import { roundName } from "../events/labels.ts";
import { totalOf } from "../events/store/formats/format.ts";
import { tiesOf, winnersOf } from "../events/store/formats/knockout.ts";
import type { EventState } from "../events/store/state.ts";
import { formatPoints, nameTag, type SlideContent } from "./slide.ts";

/** How many ties the first column shows. */
const TIES_ON_PAGE = 8;
const ROUNDS_ON_PAGE = 3;

/** A round's ties from `firstSlot` on. A tie that is not yet paired shows the entrants who have qualified for it. */
function column(state: EventState, round: number, firstSlot: number, count: number): Markup {
  const ties = tiesOf(state.fixtures, round, state.tournament.rounds);
  const winners = winnersOf(state.tournament, round);
  const arriving = winnersOf(state.tournament, round - 1);
  const cards = Array.from({ length: count }, (_, index) => {
    const slot = firstSlot + index;
    const games = ties[slot] ?? [];
    const winner = winners[slot];
    const ids = round > 1 ? arriving.slice(2 * slot, 2 * slot + 2) : (games[0]?.entrants ?? []);
    const bye = games[0]?.entrants.length === 1;
    const sides = [0, 1].map((side) => {
      const id = ids[side];
      if (typeof id !== "number") return markup`<p class="lost">${bye ? "bye" : markup`&nbsp;`}</p>`;
      const figure = !bye && games.some(({ points }) => points) ? formatPoints(totalOf(games, id)) : "";
      const lost = winner !== undefined && winner !== id;
      return markup`<p class="${lost ? "lost" : ""}">${nameTag(state.entrant(id)?.name ?? "")}<b>${figure}</b></p>`;
    });
    const status = winner !== undefined ? "done" : games.length > 0 ? "playing" : "";
    return markup`<li><div class="card ${status}">${sides}</div></li>`;
  });
  return markup`<section><h3>${roundName(state.event, round)}</h3><ol>${cards}</ol></section>`;
}

/** From the present round on, or from the quarter-finals once they have been reached. A wide round is shown in parts. */
export function bracket(state: EventState, turn: number): SlideContent {
  const rounds = state.event.rounds ?? 1;
  const first = Math.max(1, Math.min(state.event.round, rounds - ROUNDS_ON_PAGE + 1));
  const ties = 2 ** (rounds - first);
  const pages = Math.ceil(ties / TIES_ON_PAGE);
  const page = turn % pages;
  const shown = Math.min(ties, TIES_ON_PAGE);
  const columns = Array.from({ length: Math.min(ROUNDS_ON_PAGE, rounds - first + 1) }, (_, index) =>
    column(state, first + index, (page * shown) >> index, shown >> index),
  );
  const size = shown > 4 ? "small" : shown > 2 ? "medium" : "large";
  return {
    name: "bracket",
    title: "Bracket",
    note: pages > 1 ? `${page + 1} / ${pages}` : "",
    body: markup`<div class="bracket ${size}">${columns}</div>`,
  };
}
