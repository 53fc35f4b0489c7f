import { Failure } from "../../base/failure.ts";
import { countOf, formatNumber } from "../../base/numbers.ts";
import { Postponed } from "../../runtime/shutdown.ts";
import { directionOf, type Input, isClick, keyName } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import { drawDialog, drawParagraph, wrapAtMost } from "../../ui/frame.ts";
import { Menu } from "../../ui/menu.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import { PERIOD_HINT, PeriodTabs } from "../scores/period-tabs.ts";
import { drawScores, TABLE_ROWS } from "../scores/score-table.ts";
import type { PersonalBest } from "../scores/store/best-scores.ts";
import type { ShownResult, SoloResult } from "./solo-config.ts";

const RELEASE_TIME = 400;
/** A player has stopped playing once they have made no move for this long. */
const QUIET_TIME = 800;

/** Tells a steering key that is still held from the game from a new press: it has to be let go for a moment first. */
export function heldKeyFilter(): (input: Input) => boolean {
  let heldUntil = performance.now() + RELEASE_TIME;
  return (input) => {
    if (!directionOf(input) || performance.now() >= heldUntil) return false;
    heldUntil = performance.now() + RELEASE_TIME;
    return true;
  };
}

function describeStanding({ rank, id, score }: PersonalBest, savedId: number, beaten: number | undefined): string {
  if (id !== savedId) return `Rank ${rank} · your best is ${formatNumber(score)}`;
  return beaten === undefined ? `Rank ${rank}` : `Rank ${rank} · new best, up from ${formatNumber(beaten)}`;
}

function describeUnsaved(failure: Failure): string {
  return `This score ${failure instanceof Postponed ? "is not saved yet" : "was not saved"}. ${failure.message}`;
}

interface Extras {
  readonly name?: string;
  /** Without them, the scores are those of all time. */
  readonly tabs?: PeriodTabs;
}

/** Draws how a game went and its high scores, and returns `rows` free rows below them. */
export function drawResult(
  pane: Pane,
  theme: Theme,
  result: SoloResult,
  rows: number,
  { name, tabs }: Extras = {},
): Pane {
  const { saved, score, verdict, table, rankings, formerBest, streak } = result;
  const period = tabs?.period ?? "all";
  const { top = [], own } = rankings?.[period] ?? {};
  const listed = saved instanceof Failure ? TABLE_ROWS : (rankings?.all.top.length ?? 0);
  const width = Math.min(44, pane.width - 4);
  const heading = wrapAtMost(`High scores: ${table.setting}`, width - 2, 3);
  const inside = drawDialog(
    pane,
    theme,
    "",
    44,
    (name === undefined ? 7 : 8) + heading.length + Number(tabs !== undefined) + listed + rows,
  );
  let y = 0;
  inside.centre(y++, verdict[0], { fg: theme.accent, bold: true });
  if (streak) inside.centre(y++, `Streak: ${countOf(streak, "day")}`, { fg: theme.orange, bold: true });
  else if (inside.height > 15 || listed < TABLE_ROWS) y++;
  if (name !== undefined) inside.centre(y++, name, { fg: theme.text });
  inside.centre(y++, `SCORE: ${score}`, { fg: theme.text, bold: true });
  inside.centre(y++, verdict[1], { fg: theme.muted });
  const scores = inside.part(0, y + 2 + heading.length, inside.width, inside.height - y - 3 - heading.length - rows);
  if (saved instanceof Failure) {
    drawParagraph(inside.part(0, y + 1), 0, describeUnsaved(saved), { fg: theme.red });
  } else {
    const record = period === "all" && own?.rank === 1 && own.id === saved.id && score > 0;
    const beaten = score > (formerBest ?? Infinity) ? formerBest : undefined;
    const rise = beaten === undefined ? "" : ` up from ${formatNumber(beaten)}`;
    const standing = record ? `★ NEW HIGH SCORE ★${rise}` : own ? describeStanding(own, saved.id, beaten) : "";
    const color = record ? theme.yellow : beaten === undefined ? theme.muted : theme.green;
    inside.centre(y, standing, { fg: color, bold: record || beaten !== undefined });
    inside.part(0, y + 2, inside.width, 1).fill("─", { fg: theme.faint });
    for (const [row, line] of heading.entries()) inside.centre(y + 2 + row, ` ${line} `, { fg: theme.muted });
    tabs?.draw(scores, theme);
    drawScores(scores.part(0, Number(tabs !== undefined)), theme, top, own?.id);
  }
  return inside.part(0, inside.height - rows);
}

export function gameOverScreen(result: ShownResult, onwards: string): ScreenMaker<"again" | "replay" | "leave"> {
  return (view) => {
    const isHeld = heldKeyFilter();
    // Until the player stops, the game's own pad stays, so that no tap lands on a button that has just appeared.
    let playing = true;
    let cancel = (): void => {};
    const awaitQuiet = (): void => {
      cancel();
      cancel = view.after(QUIET_TIME, () => (playing = false));
    };
    awaitQuiet();
    const isLeftOver = (input: Input): boolean =>
      playing && !directionOf(input) && (isClick(input) || result.viewer.plays(input));
    const tabs = new PeriodTabs();
    const menu = new Menu(() => [
      ...(result.last ? [] : [{ label: onwards, choose: () => view.close("again") }]),
      { label: "Watch the replay", choose: () => view.close("replay") },
      { label: "Leave", choose: () => view.close("leave") },
    ]);
    return {
      hints: [["↑↓", "choose"], ["Enter", "confirm"], PERIOD_HINT, ["Esc", "leave"]],
      mouse: "clicks",
      get pad() {
        return playing ? result.viewer.pad : undefined;
      },
      input(input) {
        if (keyName(input) === "escape") view.close("leave");
        else if (isLeftOver(input)) awaitQuiet();
        else if (!tabs.input(input) && !isHeld(input)) menu.input(input);
      },
      draw: (pane, theme) => menu.draw(drawResult(pane, theme, result, menu.height, { tabs }), theme),
    };
  };
}
