import { formatAge, formatNumber, modulo } from "../../base/numbers.ts";
import { textWidth, truncate, wrap } from "../../base/text.ts";
import { directionOf, isClick, keyName } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import { drawChart } from "../../ui/chart.ts";
import { drawBox, drawCentred } from "../../ui/frame.ts";
import { columns, FLEX, page, rows } from "../../ui/layout.ts";
import { Menu, type MenuItem } from "../../ui/menu.ts";
import type { Hint } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import { showEvent } from "../events/event-screen.ts";
import { describeRecord, describeStreak, formatRank, loadProfile, MEDAL_NAMES, type Profile } from "./profile.ts";

const MEDAL_COLORS = ["yellow", "text", "orange"] as const;
const TALLEST_CHART = 12;
const NO_RATINGS = "No rated matches yet.";

/** The least width at which the ratings stand beside the lists. */
const WIDE = 74;
/** From this height, all the lists show at once. */
const TALL = 45;

interface Section {
  readonly title: string;
  readonly empty: string;
  /** Absent for the ratings, which are drawn as charts. */
  readonly menu?: Menu;
}

function drawRatings(pane: Pane, theme: Theme, { ratings }: Profile): void {
  if (ratings.length === 0) drawCentred(pane, 0, NO_RATINGS, { fg: theme.muted });
  const height = Math.min(TALLEST_CHART + 3, Math.max(3, Math.floor((pane.height + 1) / ratings.length)));
  for (const [index, rating] of ratings.entries()) {
    const [head, chart] = rows(pane.part(0, index * height, pane.width, height - 1), [2, FLEX]);
    const figures = `${rating.rating}  #${formatRank(rating.rank)}`;
    head.text(0, 0, truncate(rating.title, head.width - figures.length - 1), { fg: theme.text, bold: true });
    head.right(0, figures, { fg: theme.accent, bold: true });
    head.text(0, 1, truncate(describeRecord(rating), head.width), { fg: theme.muted });
    if (chart.height >= 2 && rating.history.length > 1) drawChart(chart, theme, rating.history, theme.cyan);
  }
}

function describeMedals({ medals }: Profile): string {
  return MEDAL_NAMES.flatMap((name, index) => {
    const count = medals.filter(({ rank }) => rank === index + 1).length;
    return count > 0 ? `${count} ${name.toLowerCase()}` : [];
  }).join(", ");
}

/** A profile in short, for a panel. */
export function drawSummary(pane: Pane, theme: Theme, profile: Profile): void {
  let y = 0;
  const line = (label: string, figures: string): void => {
    const lines = wrap(label, pane.width - figures.length - 1);
    if (y + lines.length > pane.height) return;
    for (const text of lines) pane.text(0, y++, text, { fg: theme.text });
    pane.right(y - 1, figures, { fg: theme.muted });
  };
  line(describeStreak(profile.streak), "");
  if (profile.medals.length > 0) line("Medals", describeMedals(profile));
  for (const { title, rating, rank } of profile.ratings) line(`${title} rating`, `${rating}  #${formatRank(rank)}`);
  for (const { title, score, rank } of profile.bests) line(title, `${formatNumber(score)}  #${formatRank(rank)}`);
}

export async function showProfile(session: ArcadeSession, playerId: number): Promise<void> {
  const { screens, services } = session;
  const profile = await loadProfile(services.store, playerId, openGames(session));
  await screens.show<void>((view) => {
    const visit = (work: () => Promise<void>) => (): void => view.run(() => screens.attempt(() => screens.visit(work)));
    const watch = (game: string, replay: number): (() => void) =>
      visit(() => session.openRoute(session, { game, replay }));
    const listOf = (items: readonly MenuItem[]): Menu => new Menu(() => items);
    const bests = profile.bests.map(({ title, score, rank, game, replay }) => ({
      label: title,
      detail: `${formatNumber(score)}  #${formatRank(rank)}`,
      choose: watch(game, replay),
    }));
    const replays = profile.replays.map(({ title, result, time, game, replay }) => ({
      label: title,
      get detail() {
        return screens.body.width < WIDE ? result : `${result} · ${formatAge(Date.now() - Date.parse(time))}`;
      },
      choose: watch(game, replay),
    }));
    const medals = profile.medals.map(({ event, rank }) => ({
      label: `★ ${event}`,
      detail: MEDAL_NAMES[rank - 1],
      color: MEDAL_COLORS[rank - 1],
      choose: visit(() => showEvent(session, event)),
    }));
    const all: Section[] = [
      { title: "Bests", empty: "No scores yet.", menu: listOf(bests) },
      { title: "Replays", empty: "No games yet.", menu: listOf(replays) },
      { title: "Medals", empty: "The first three of an event get one.", menu: listOf(medals) },
      { title: "Ratings", empty: NO_RATINGS },
    ];
    const together = all.flatMap(({ title, menu }, index) =>
      menu?.height ? [{ label: title.toUpperCase(), color: "muted", apart: index > 0 } as const, ...menu.items()] : [],
    );
    const whole: Section = { title: "All", empty: "No games yet.", menu: new Menu(() => together, 1) };
    const sections = (): Section[] => {
      const { width, height } = screens.body;
      return width < WIDE ? all : height >= TALL ? [whole] : all.filter(({ menu }) => menu);
    };
    let turned = 0;
    const current = (): Section | undefined => sections()[modulo(turned, sections().length)];
    /** Where the tabs were last drawn, for the mouse. */
    let tabs: Pane[] = [];
    const drawTabs = (pane: Pane, theme: Theme): void => {
      let x = 0;
      tabs = sections().map((section) => {
        const label = ` ${section.title} `;
        const tab = pane.part(x, 0, textWidth(label), 1);
        const chosen = section === current();
        x += tab.width;
        tab.text(0, 0, label, { fg: chosen ? theme.accent : theme.muted, bold: chosen, inverse: chosen });
        return tab;
      });
    };
    return {
      get hints(): Hint[] {
        return [sections().length > 1 ? ["←→", "list"] : ["↑↓", "choose"], ["Enter", "watch"], ["Esc", "back"]];
      },
      mouse: "clicks",
      help: [
        "Each best has its rank among all players' bests. The streak counts the days in a row with a daily challenge of any game, and a day ends at midnight UTC.",
      ],
      input(input) {
        const direction = directionOf(input);
        const clicked = isClick(input) ? tabs.findIndex((tab) => tab.contains(input.x, input.y)) : -1;
        if (keyName(input) === "escape") view.close();
        else if (clicked >= 0) turned = clicked;
        else if (direction === "left" || direction === "right") turned += direction === "left" ? -1 : 1;
        else current()?.menu?.input(input);
      },
      draw(window, theme) {
        const wide = window.width >= WIDE;
        const [, head, body] = rows((wide ? page(window) : window).inset(Number(wide), 0), [1, 4, FLEX]);
        const { days } = profile.streak;
        head.centre(0, profile.name, { fg: theme.accent, bold: true });
        head.centre(1, describeStreak(profile.streak), { fg: days > 0 ? theme.orange : theme.muted, bold: days > 0 });
        if (profile.medals.length > 0) head.centre(2, `★ ${describeMedals(profile)}`, { fg: theme.yellow });
        else head.centre(2, `Here since ${profile.since.slice(0, 10)}`, { fg: theme.muted });
        const [main, side] = wide ? columns(body, [{ flex: 3 }, { flex: 2 }], 1) : [body];
        if (side) drawRatings(drawBox(side, theme, "Ratings").inset(1, 0).part(0, 1), theme, profile);
        const inside = drawBox(main, theme).part(0, 1);
        drawTabs(main.part(2, 0, main.width - 4, Number(sections().length > 1)), theme);
        const { menu, empty = "" } = current() ?? {};
        if (!menu) drawRatings(inside.inset(1, 0), theme, profile);
        else if (menu.height === 0) drawCentred(inside.inset(1, 0), 0, empty, { fg: theme.muted });
        else menu.draw(inside, theme);
      },
    };
  });
}
