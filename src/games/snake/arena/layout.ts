import type { Pane } from "../../../terminal/pane.ts";
import { HEIGHT, SEATS, WIDTH } from "./rules.ts";

export const SIDE_WIDTH = 18;
const MAX_SIDE_WIDTH = 36;
/** What the title and the clock keep of the top line. */
const TITLE_WIDTH = 29;
const CLOCK_WIDTH = 14;

/** It follows from the window alone. */
export interface ArenaLayout {
  /** The columns that a cell of the field fills, and the half rows. It is 1 or even. */
  readonly scale: number;
  readonly all: Pane;
  readonly title: Pane;
  readonly clock: Pane;
  /** In a small window, it has only a part of the field. */
  readonly board: Pane;
  readonly side: Pane | undefined;
  /** A crash on each row. */
  readonly feed: Pane;
}

export function layOut(pane: Pane): ArenaLayout {
  const fitting = Math.floor(Math.min((pane.width - SIDE_WIDTH) / WIDTH, (2 * (pane.height - 1)) / HEIGHT));
  const scale = Math.max(1, fitting - (fitting % 2));
  const width = scale * WIDTH;
  const height = (scale * HEIGHT) / 2;
  const sideWidth = pane.width < width + SIDE_WIDTH ? 0 : Math.min(MAX_SIDE_WIDTH, pane.width - width);
  const area = pane.centred(width + sideWidth, height + (sideWidth > 0 ? 1 : 2));
  const clock = area.part(area.width - CLOCK_WIDTH, 0, CLOCK_WIDTH, 1);
  const title = area.part(0, 0, Math.min(TITLE_WIDTH, area.width - CLOCK_WIDTH), 1);
  if (sideWidth === 0) {
    const board = area.part(0, 1, width, area.height - 2);
    return { scale, all: area, title, clock, board, side: undefined, feed: area.part(0, area.height - 1) };
  }
  const side = area.part(width, 1);
  const feed =
    sideWidth === MAX_SIDE_WIDTH
      ? side.part(2, 2 * SEATS + 2, sideWidth - 3, Math.min(SEATS, side.height - 2 * SEATS - 3))
      : area.part(TITLE_WIDTH, 0, area.width - TITLE_WIDTH - CLOCK_WIDTH, 1);
  return { scale, all: area, title, clock, board: area.part(0, 1, width, height), side, feed };
}
