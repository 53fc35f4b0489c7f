// How the ladder's screen and a bot's are drawn: a heading, a list, and a panel about one bot.

import { truncate, wrap } from "../../base/text.ts";
import type { Pane } from "../../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../../ui/big-text.ts";
import { drawChart } from "../../ui/chart.ts";
import { drawBox, drawCentred, drawParagraph, wrapAtMost } from "../../ui/frame.ts";
import { columns, FLEX, page, rows } from "../../ui/layout.ts";
import type { Menu } from "../../ui/menu.ts";
import type { Theme } from "../../ui/theme.ts";
import type { LobbyHeading, Panel } from "../lobby/lobby.ts";
import { describePlace, describeResults, faultSentence, type Overview } from "./overview.ts";
import type { PlayedGame } from "./store/games.ts";

/** The least width at which the panel stands beside the list. */
const WIDE = 74;
/** The least height for a heading in big letters. */
const TALL = 30;
const TALLEST_CHART = 14;
const FAULT_ROWS = 4;

export const RESULT_COLORS = { win: "green", draw: "text", loss: "red" } as const;

export function drawListAndPanel(
  window: Pane,
  theme: Theme,
  { title, tagline, color }: LobbyHeading,
  menu: Menu,
  panel: Panel | undefined,
): void {
  const wide = window.width >= WIDE;
  const pane = wide ? page(window).inset(1, 0) : window;
  const name = title.toUpperCase();
  const big = pane.height >= TALL && /^[A-Z\d -]+$/.test(name) && bigWidth(name, "large") <= pane.width;
  const taglines = wrapAtMost(tagline, pane.width, 2).length;
  const [banner, words, body] = rows(pane, [big ? bigHeight("large", theme) + 1 : 1, taglines + Number(wide), FLEX]);
  const style = { fg: theme[color], bold: true };
  if (big) drawBig(banner.centred(bigWidth(name, "large"), banner.height), theme, name, "large", () => style);
  else banner.centre(0, truncate(title, banner.width), style);
  drawCentred(words, 0, tagline, { fg: theme.muted });
  const [list, side] = wide
    ? columns(body, [{ flex: 4 }, { flex: 3 }], 1)
    : rows(body, [FLEX, Math.max(5, Math.floor(body.height / 3))]);
  menu.draw(drawBox(list, theme, "", theme[color]), theme);
  panel?.draw(drawBox(side, theme, panel.title).inset(1, 0), theme);
}

/** A letter for each of the latest games, the newest last. */
function drawForm(pane: Pane, theme: Theme, games: readonly PlayedGame[]): void {
  for (const [x, { result, fault }] of games.slice(0, pane.width).toReversed().entries())
    pane.text(x, 0, result.charAt(0).toUpperCase(), { fg: theme[RESULT_COLORS[result]], inverse: !!fault });
}

/** A bot's place, its rating over time and its latest results. The fault is that of `chosen`, or else its last. */
export function overviewPanel(title: string, overview: Overview, chosen?: PlayedGame): Panel {
  const { history, games, bot } = overview;
  const { fault } = chosen ?? games.find((game) => game.fault && (game.revision ?? 0) === bot.revision) ?? {};
  return {
    title,
    draw(pane, theme) {
      const trouble = fault ? wrapAtMost(faultSentence(fault), pane.width, Math.min(FAULT_ROWS, pane.height - 1)) : [];
      const roomy = pane.height >= 12;
      let y = drawParagraph(pane, 0, describePlace(overview), { fg: theme.yellow, bold: true });
      const chartRows = Math.min(TALLEST_CHART, pane.height - y - trouble.length - (roomy ? 7 : Number(!fault)));
      if (history.length > 1 && chartRows >= 3) {
        drawChart(pane.part(0, y + Number(roomy), pane.width, chartRows), theme, history, theme.cyan);
        y += chartRows + 2 * Number(roomy);
      }
      if (games.length > 0 && (roomy || !fault)) drawForm(pane.part(0, y++), theme, games);
      const results = describeResults(overview);
      if (y + wrap(results, pane.width).length + (fault ? trouble.length + 1 : 0) <= pane.height)
        y = drawParagraph(pane, y, results, { fg: theme.muted }) + 1;
      for (const line of trouble) pane.text(0, y++, line, { fg: theme.orange });
    },
  };
}
