import { clamp } from "../../base/numbers.ts";
import { wrap } from "../../base/text.ts";
import type { Pane } from "../../terminal/pane.ts";
import { drawBox, wrapAtMost } from "../../ui/frame.ts";
import { columns, FLEX, rows } from "../../ui/layout.ts";
import { codeRows, drawRows, type Row, readerScreen } from "../../ui/reader.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import type { Commentary, Note } from "./commentary.ts";

/** The least width at which the notes stand beside the board. */
const WIDE = 76;
const WIDEST = 160;
/** Notes below the board leave it this many rows. */
const BOARD_ROWS = 15;
const LEAST_BOX = 4;

/** Notes as rows of one width. `starts` has each note's first row, and then the number of rows. */
interface Sheet {
  readonly width: number;
  readonly rows: readonly Row[];
  readonly starts: readonly number[];
}

function sheetOf(notes: readonly Note[], width: number): Sheet {
  const starts = [0];
  const all = notes.flatMap(({ heading, text, color }) => {
    const body = codeRows(text, width);
    const own = [
      ...wrap(heading, width).map((row) => ({ text: row, color, bold: true })),
      ...body.map((row) => ({ text: row })),
    ];
    starts.push((starts.at(-1) ?? 0) + own.length);
    return own;
  });
  return { width, rows: all, starts };
}

/** Draws a commentary around a replay's board. */
export class CommentaryView {
  #sheet: Sheet | undefined;

  constructor(readonly commentary: Commentary) {}

  get #title(): string {
    return `Log of ${this.commentary.readable.join(", ")}`;
  }

  /** The notes of the latest moment up to that time, as indexes from `first` to before `end`. */
  #current(time: number): { readonly first: number; readonly end: number } {
    const { notes } = this.commentary;
    const end = notes.findLastIndex((note) => note.time <= time) + 1;
    const moment = notes[end - 1]?.time;
    const decisive = notes.findIndex((note) => note.time === moment && note.decisive);
    return {
      first:
        decisive >= 0
          ? decisive
          : Math.max(
              0,
              notes.findIndex((note) => note.time === moment),
            ),
      end,
    };
  }

  /** The next time at which the game was lost, going round to the first. */
  nextDecisive(time: number): number | undefined {
    const times = this.commentary.notes.flatMap((note) => (note.decisive ? note.time : []));
    return times.find((one) => one > time) ?? times[0];
  }

  /** All the notes, from those of that time on. */
  reader(time: number): ScreenMaker<void> {
    const { notes } = this.commentary;
    const top = (columns: number): number => sheetOf(notes, columns).starts[this.#current(time).first] ?? 0;
    return readerScreen({ title: this.#title, rows: (columns) => sheetOf(notes, columns).rows, top });
  }

  /** Returns the room that is left for the board. */
  draw(window: Pane, theme: Theme, time: number): Pane {
    const { remarks, notes } = this.commentary;
    const lines = remarks.length > 0 ? wrapAtMost(remarks.join(" "), window.width, 2) : [];
    const [rest, foot] = rows(window, [FLEX, lines.length]);
    const pane = rest.centred(WIDEST, rest.height);
    const wide = pane.width >= WIDE;
    const below = Math.min(pane.height - BOARD_ROWS, pane.height >> 1);
    if (notes.length > 0 && !wide && below < LEAST_BOX) {
      // The notes say all that the remarks do, and there is no room for both.
      const [board, strip] = rows(window, [FLEX, clamp(window.height - BOARD_ROWS, 2, LEAST_BOX + 1)]);
      this.#drawNotes(strip, theme, time);
      return board;
    }
    for (const [y, line] of lines.entries()) foot.centre(y, line, { fg: theme.orange, bold: true });
    if (notes.length === 0) return rest;
    const [board, box] = wide ? columns(pane, [FLEX, Math.floor(0.45 * pane.width)]) : rows(pane, [FLEX, below]);
    this.#drawNotes(drawBox(box, theme, this.#title).inset(1, 0), theme, time);
    return board;
  }

  /** The notes so far, with the earlier ones dimmed. If the latest are too long, their beginning shows. */
  #drawNotes(pane: Pane, theme: Theme, time: number): void {
    if (this.#sheet?.width !== pane.width) this.#sheet = sheetOf(this.commentary.notes, pane.width);
    const { rows: all, starts } = this.#sheet;
    const { first, end } = this.#current(time);
    const [start = 0, last = 0] = [starts[first], starts[end]];
    const top = Math.min(start, Math.max(0, last - pane.height));
    const shown = all
      .slice(top, Math.min(last, top + pane.height))
      .map((row, y): Row => (top + y < start ? { text: row.text, color: "muted" } : row));
    drawRows(pane, theme, shown, 0);
    if (last > top + pane.height) pane.right(pane.height - 1, " ▼", { fg: theme.accent });
  }
}
