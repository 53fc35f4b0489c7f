import { formatZonedTime } from "../base/dates.ts";
import { formatNumber } from "../base/numbers.ts";
import { HOMEWORK_TITLE } from "../features/assignments/route.ts";
import type { GameEntry } from "../features/catalog/game-entry.ts";
import type { Preview } from "../features/catalog/preview.ts";
import { describeProgress } from "../features/events/labels.ts";
import { drawStandings } from "../features/events/standings-view.ts";
import type { EventState } from "../features/events/store/state.ts";
import { isHandedIn } from "../features/gallery/listing.ts";
import { GALLERY_TITLE } from "../features/gallery/route.ts";
import type { Panel } from "../features/lobby/lobby.ts";
import type { Score } from "../features/scores/store/score-types.ts";
import type { Pane } from "../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../ui/big-text.ts";
import { drawBox, drawCentred, wrapAtMost } from "../ui/frame.ts";
import { columns, FLEX, page, rows } from "../ui/layout.ts";
import type { Menu } from "../ui/menu.ts";
import type { ColorName, Theme } from "../ui/theme.ts";

export const WORKSHOP_TITLE = "Workshop";

export function previewPanel(
  game: GameEntry,
  preview: Preview,
  best: () => Score | undefined,
  own: () => string,
): Panel {
  return {
    title: game.title,
    draw(pane, theme) {
      const [picture, words] = rows(drawBox(pane, theme, game.title, theme[game.color]), [FLEX, 3]);
      const record = best();
      preview.draw(picture, theme);
      words.centre(0, game.tagline, { fg: theme.text });
      if (record)
        words.centre(1, `★ ${formatNumber(record.score)} by ${record.name} in ${record.setting}`, { fg: theme.yellow });
      words.centre(record ? 2 : 1, own(), { fg: theme.accent });
    },
  };
}

export function eventPanel(state: EventState, playerId: number): Panel {
  return {
    title: state.event.name,
    draw(pane, theme) {
      const [head, table] = rows(drawBox(pane, theme, state.event.name, theme.yellow).inset(1, 0), [3, FLEX]);
      head.centre(0, `${state.event.title}, ${state.event.format}`, { fg: theme.text, bold: true });
      head.centre(1, describeProgress(state), { fg: theme.muted });
      drawStandings(table, theme, state, playerId);
    },
  };
}

export function homeworkPanel(deadlines: readonly number[], timeZone: string | undefined): Panel {
  const next = Math.min(...deadlines.filter((due) => due >= Date.now()));
  return {
    title: HOMEWORK_TITLE,
    draw(pane, theme) {
      const inside = drawBox(pane, theme, HOMEWORK_TITLE, theme.yellow).inset(1, 0);
      const due = next < Infinity ? `Due ${formatZonedTime(next, timeZone)}` : "See your marks and your games.";
      const y = drawCentred(inside, (inside.height >> 1) - 1, "Write a bot that meets the goals.", { fg: theme.text });
      drawCentred(inside, y + 1, due, { fg: theme.yellow });
    },
  };
}

export const WORKSHOP_PANEL: Panel = {
  title: WORKSHOP_TITLE,
  draw(pane, theme) {
    const inside = drawBox(pane, theme, WORKSHOP_TITLE, theme.accent).inset(1, 0);
    const y = drawCentred(inside, (inside.height >> 1) - 2, "Write a bot or a game of your own.", { fg: theme.text });
    drawCentred(inside, y + 1, "You need only a browser, and begin with code that already plays.", { fg: theme.muted });
  },
};

/** The newest of the players' games. */
export function galleryPanel(games: readonly GameEntry[]): Panel {
  const newest = games.filter(isHandedIn).reverse();
  return {
    title: GALLERY_TITLE,
    draw(pane, theme) {
      const inside = drawBox(pane, theme, GALLERY_TITLE, theme.accent).inset(1, 0);
      const [list, words] = rows(inside, [FLEX, 3]);
      if (newest.length === 0) list.centre(list.height >> 1, "No games yet. Be the first!", { fg: theme.muted });
      for (const [y, { title, color, handedIn }] of newest.slice(0, list.height - 2).entries()) {
        const end = list.text(0, y + 1, title, { fg: theme[color], bold: true });
        list.text(end + 1, y + 1, `by ${handedIn.author}`, { fg: theme.muted });
      }
      words.centre(0, "Play them, remix them, make your own.", { fg: theme.text });
    },
  };
}

const LOGO_COLORS: readonly ColorName[] = ["red", "orange", "yellow", "green", "cyan", "blue", "accent"];

/** Draws the title in the largest letters that fit into `spare` rows, and returns the row below it. */
function drawLogo(pane: Pane, theme: Theme, top: number, title: string, spare: number): number {
  const name = title.toUpperCase();
  const scales = pane.height >= 22 ? (["large", "small"] as const) : (["small"] as const);
  const scale = scales.find((size) => bigWidth(name, size) <= pane.width && bigHeight(size, theme) <= spare);
  if (!scale || !/^[A-Z0-9 !?.:+-]+$/.test(name)) {
    pane.centre(top, title, { fg: theme.accent, bold: true });
    return top + 1;
  }
  const place = pane.part((pane.width - bigWidth(name, scale)) >> 1, top);
  drawBig(place, theme, name, scale, (index) => ({ fg: theme[LOGO_COLORS[index % LOGO_COLORS.length] ?? "text"] }));
  return top + bigHeight(scale, theme);
}

export function drawMenu(
  window: Pane,
  theme: Theme,
  header: readonly string[],
  menu: Menu,
  panel: Panel | undefined,
  ownBest: string,
): void {
  const wide = window.width >= 74;
  const pane = wide ? page(window) : window.centred(48, 36);
  const [title = "", welcome = "", greeting = ""] = header;
  const lines = welcome === "" ? [] : wrapAtMost(welcome, pane.width - 2, pane.height >= 30 ? 5 : 2);
  // The title gives way to the menu. Beside them stand the greeting and two empty rows.
  const spare = pane.height - menu.height - lines.length - 3;
  const [, words, body] = rows(pane, [drawLogo(pane, theme, 1, title, spare) + 1, lines.length + 1, FLEX]);
  for (const [y, line] of lines.entries()) words.centre(y, line, { fg: theme.text });
  words.inset(1, 0).centre(lines.length, greeting, { fg: theme.muted });
  const [list, side] = wide
    ? columns(body.inset(Math.min(3, (body.width - 74) >> 1), 0), [{ flex: 27 }, { flex: 45 }], 2)
    : rows(body, [menu.height + 2, FLEX]);
  menu.draw(list.inset(Number(!wide), 0).part(0, Number(menu.height < list.height)), theme);
  if (side.height >= 12) panel?.draw(wide ? side : side.part(0, 0, side.width, 15), theme);
  else side.centre(0, ownBest, { fg: theme.accent });
}
