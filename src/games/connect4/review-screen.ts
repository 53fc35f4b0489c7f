import { clamp } from "../../base/numbers.ts";
import type { Match } from "../../runtime/match.ts";
import { directionOf, keyName, wheelOf } from "../../terminal/input.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { Analysis, type Mistake } from "./analysis.ts";
import { type Board, COLUMN_KEYS } from "./board.ts";
import { minSizeFor } from "./board-screen.ts";
import { isSolvable, movesToWin, outcomeOf, type Range } from "./solver/scores.ts";
import { drawMatch } from "./view.ts";

const HELP = [
  "Under each column is what playing it was worth, with best play afterwards: W5 wins in five more moves, L5 loses in five, and = draws. W or L alone does not yet say how soon, and ? is not yet known.",
  "A board too large for the solver only gets the wins and losses that are a few moves away.",
];

function labelOf(board: Board, range: Range): string {
  const outcome = outcomeOf(range);
  if (!outcome) return outcome === 0 ? "=" : "?";
  return (outcome > 0 ? "W" : "L") + (range[0] === range[1] ? movesToWin(board, range[0]) : "");
}

function describeMistake({ before, after }: Mistake, board: Board): string {
  if (before > 0) return after < 0 ? "turns a win into a loss" : "lets the win slip";
  return isSolvable(board) ? "turns a draw into a loss" : "loses by force";
}

export function reviewScreen(match: Match<Board>, watchReplay: () => Promise<void>): ScreenMaker<void> {
  return (view) => {
    const final = match.state;
    const analysis = new Analysis(final);
    const last = analysis.boards.length;
    let ply = last;
    let steered = false;
    const go = (target: number): void => {
      ply = clamp(target, 0, last);
      analysis.focus = ply;
    };
    go(last);
    view.run(() =>
      analysis.run(view.signal, () => {
        if (!steered) go(analysis.turningPoint?.ply ?? last);
        view.redraw();
      }),
    );
    const message = (): string => {
      const point = analysis.turningPoint;
      if (ply === last) {
        if (point) return `The game was thrown away on move ${point.ply + 1}`;
        if (analysis.progress < 1)
          return `Looking for the move that decided it: ${Math.floor(100 * analysis.progress)}%`;
        return analysis.verdict?.progress === 1 ? "No move threw it away" : "No move was found that threw it away";
      }
      const mistake = analysis.mistakeAt(ply);
      const move = `Move ${ply + 1}`;
      if (mistake && ply === point?.ply) return `${move} threw it away: it ${describeMistake(mistake, final)}`;
      if (mistake) return `${move} ${describeMistake(mistake, final)}`;
      const played = `${move} of ${last}: column ${COLUMN_KEYS[final.played[ply] ?? 0]}`;
      return analysis.isExact(ply) ? played : `${played} (not ${isSolvable(final) ? "yet " : ""}exact)`;
    };
    return {
      hints: [
        ["←→", "step"],
        ["M", "next mistake"],
        ["P", "replay"],
        ["Esc", "back"],
      ],
      help: HELP,
      mouse: "clicks",
      minSize: minSizeFor(final, 1),
      input(input) {
        const key = keyName(input);
        const direction = directionOf(input);
        const mistakes = [...analysis.boards.keys()].filter((index) => analysis.mistakeAt(index));
        if (input.type === "mouse" && wheelOf(input) === 0) return;
        steered = true;
        if (key === "escape") view.close();
        else if (wheelOf(input) !== 0) go(ply + wheelOf(input));
        else if (direction) go(ply + (direction === "left" || direction === "up" ? -1 : 1));
        else if (key === "home" || key === "end") go(key === "home" ? 0 : last);
        else if (key === "m") go(mistakes.find((index) => index > ply) ?? mistakes[0] ?? ply);
        else if (key === "p") view.run(watchReplay);
        if (!analysis.running) view.run(() => analysis.run(view.signal, view.redraw));
      },
      draw(pane, theme) {
        const board = analysis.boards[ply];
        const state = board ? { state: board, names: match.names } : match;
        const above = pane.part(0, 0, pane.width, Math.max(pane.height - 1, final.rows + 3));
        const placed = drawMatch(above, theme, state, { message: message(), aim: final.played[ply] });
        const { pitch, height } = placed.layout;
        const y = placed.board.top - pane.top + height;
        // The highest board leaves no row under it, so there the values take the place of the columns' keys.
        const line = pane.part(
          placed.board.left - pane.left,
          y < pane.height ? y : placed.board.top - pane.top - 1,
          placed.board.width,
          1,
        );
        for (const [column, range] of (analysis.values[ply] ?? []).entries()) {
          if (!board || !range) continue;
          const label = labelOf(board, range).slice(0, pitch - 1);
          const fg = { W: theme.green, L: theme.red, "=": theme.text }[label.charAt(0)] ?? theme.muted;
          line.text(column * pitch + ((pitch + 1 - label.length) >> 1), 0, label, {
            fg,
            bold: true,
            inverse: column === final.played[ply],
          });
        }
      },
    };
  };
}
