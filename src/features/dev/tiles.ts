// The pictures of a match side by side, one for each seat and one for a spectator.

import { Grid } from "../../terminal/grid.ts";
import { Pane } from "../../terminal/pane.ts";
import { columns, FLEX, rows } from "../../ui/layout.ts";
import type { Theme } from "../../ui/theme.ts";

/** What a game may count on, with a row for the heading. */
const LEAST = { width: 39, height: 15 };

/** Whose eyes a picture is for. A spectator has no seat. */
export type Eyes = number | undefined;

/** As many as fit, with the one that has the keyboard. The last of all is among them if three or more fit. */
export function placeTiles(pane: Pane, theme: Theme, all: readonly Eyes[], focus: number): [Eyes, Pane][] {
  const across = Math.max(1, Math.floor((pane.width + 1) / (LEAST.width + 1)));
  const count = Math.min(all.length, across * Math.max(1, Math.floor(pane.height / LEAST.height)));
  const pinned = count > 2 ? 1 : 0;
  const start = Math.max(0, Math.min(focus + 1, all.length - pinned) - count + pinned);
  const shown = [...all.slice(start, start + count - pinned), ...all.slice(all.length - pinned)];
  const bands = rows(pane, new Array(Math.ceil(count / across)).fill(FLEX));
  const places = bands.flatMap((band) => columns(band, new Array(Math.ceil(count / bands.length)).fill(FLEX), 1));
  return shown.map((eyes, index) => {
    const place = places[index] as Pane;
    if (place.left > pane.left)
      pane.part(place.left - pane.left - 1, place.top - pane.top, 1, place.height).fill("│", { fg: theme.faint });
    return [eyes, place];
  });
}

/** Keeps the last good picture for each pair of eyes. */
export class Pictures {
  readonly #last = new Map<Eyes, Grid>();

  /** Without `paint`, or if it throws or has nothing yet, the last picture stays. */
  draw(pane: Pane, eyes: Eyes, paint: (() => void) | undefined, failed: (error: unknown) => void): void {
    const { grid } = pane;
    const { late } = grid;
    let painted = false;
    grid.late = undefined;
    try {
      paint?.();
      painted = !!paint && !(grid.late as Grid["late"])?.missing;
    } catch (error) {
      failed(error);
    }
    if (late) grid.expect(late.ready, late.missing);
    if (painted) this.#last.set(eyes, new Grid(pane.width, pane.height));
    const kept = this.#last.get(eyes);
    if (kept && painted) new Pane(kept).copyPane(pane);
    else if (kept) pane.centred(kept.width, kept.height).copyPane(new Pane(kept));
  }
}
