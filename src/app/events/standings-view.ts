import { countOf } from "../../base/numbers.ts";
import { pad, truncate } from "../../base/text.ts";
import type { EventState, Standing } from "../../services/events/records.ts";
import type { Pane } from "../../terminal/pane.ts";
import { FLEX, rows } from "../../ui/layout.ts";
import { drawPodium } from "../../ui/podium.ts";
import type { Theme } from "../../ui/theme.ts";

const PODIUM_ROWS = 8;

/** The leaders, and in the last row the viewer, if they would not be in sight. */
function visibleOf(standings: readonly Standing[], height: number, own: Standing | undefined): readonly Standing[] {
  const top = standings.slice(0, height);
  return own && !top.includes(own) ? [...top.slice(0, -1), own] : top;
}

export function drawStandings(window: Pane, theme: Theme, state: EventState, playerId: number): void {
  const { event, standings } = state;
  const podium =
    event.status === "over" && window.height >= PODIUM_ROWS + 3 && standings.some(({ played }) => played > 0);
  const [top, pane] = rows(window, [podium ? PODIUM_ROWS + 1 : 0, FLEX]);
  if (podium)
    drawPodium(
      top,
      theme,
      standings
        .slice(0, 3)
        .map(({ rank, points, entrant }) => ({ rank, name: entrant.name, detail: countOf(points, "point") })),
    );
  if (standings.length === 0) pane.centre(0, "Nobody has joined yet.", { fg: theme.muted });
  const own = standings.find(({ entrant }) => entrant.playerId === playerId);
  for (const [y, standing] of visibleOf(standings, pane.height, own).entries()) {
    const { rank, points, tieBreak, entrant } = standing;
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
    const figure = begun
      ? `${entrant.active ? "" : "left "}${points}${tieBreak === undefined ? "" : pad(`(${tieBreak})`, 7, "right")}`
      : "";
    pane.text(
      0,
      y,
      `${standing === own ? "▸" : " "}${pad(begun ? String(rank) : "", 3, "right")}  ${truncate(entrant.name, pane.width - 7 - figure.length)}`,
      style,
    );
    pane.right(y, figure, style);
  }
}
