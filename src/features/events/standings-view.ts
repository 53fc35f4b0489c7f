import { countOf } from "../../base/numbers.ts";
import { pad, truncate } from "../../base/text.ts";
import type { Pane } from "../../terminal/pane.ts";
import { FLEX, rows } from "../../ui/layout.ts";
import { drawPodium, type Medallist } from "../../ui/podium.ts";
import type { Theme } from "../../ui/theme.ts";
import type { EventState, Standing } from "./store/state.ts";

const PODIUM_ROWS = 8;
const STEPS = 3;

/** The leaders. The viewer takes the last row if they would otherwise not be shown. */
function visibleOf(standings: readonly Standing[], height: number, own: Standing | undefined): readonly Standing[] {
  const top = standings.slice(0, height);
  return own && !top.includes(own) ? [...top.slice(0, -1), own] : top;
}

/**
 * A knock-out shows no points, since they do not decide it. The last step counts any further entrants of the same rank.
 */
function medallistsOf({ event, standings }: EventState): Medallist[] {
  const placed = standings.filter(({ medal }) => medal);
  return placed.slice(0, STEPS).map(({ medal = 0, points, entrant }, index) => {
    const equals = index === STEPS - 1 ? placed.slice(STEPS).filter((other) => other.medal === medal).length : 0;
    const score = event.format === "knockout" ? "" : countOf(points, "point");
    return { rank: medal, name: entrant.name, detail: equals > 0 ? `and ${equals} more` : score };
  });
}

/** The text at the right end of an entrant's row. */
export function figureOf(state: EventState, { id, points, tieBreak, entrant }: Standing): string {
  const { format, status } = state.event;
  if (status === "open") return "";
  const note = !entrant.active
    ? "left"
    : status !== "over" && state.isOut(id)
      ? "out"
      : state.missedLastGame(id)
        ? "absent"
        : "";
  if (format === "knockout") return note;
  return `${note} ${points}${tieBreak === undefined ? "" : pad(`(${tieBreak})`, 7, "right")}`.trimStart();
}

export function drawStandings(window: Pane, theme: Theme, state: EventState, playerId: number): void {
  const { event, standings } = state;
  const medallists = event.status === "over" && window.height >= PODIUM_ROWS + 3 ? medallistsOf(state) : [];
  const [top, pane] = rows(window, [medallists.length > 0 ? PODIUM_ROWS + 1 : 0, FLEX]);
  drawPodium(top, theme, medallists);
  if (standings.length === 0) pane.centre(0, "Nobody has joined yet.", { fg: theme.muted });
  const own = standings.find(({ entrant }) => entrant.playerId === playerId);
  for (const [y, standing] of visibleOf(standings, pane.height, own).entries()) {
    const { rank, points, entrant } = standing;
    const begun = event.status !== "open";
    const color =
      standing === own
        ? theme.accent
        : !entrant.active
          ? theme.muted
          : begun && rank === 1 && points > 0
            ? theme.yellow
            : theme.text;
    const style = { fg: color, bold: standing === own };
    const figure = figureOf(state, standing);
    pane.text(
      0,
      y,
      `${standing === own ? "▸" : " "}${pad(begun ? String(rank) : "", 3, "right")}  ${truncate(entrant.name, pane.width - 7 - figure.length)}`,
      style,
    );
    pane.right(y, figure, style);
  }
}
