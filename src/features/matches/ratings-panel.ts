import { truncate } from "../../base/text.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";
import type { Panel } from "../lobby/lobby.ts";
import type { Rating } from "./store/ratings.ts";

export const RATINGS_SHOWN = 40;

function drawRatings(pane: Pane, theme: Theme, ratings: readonly Rating[], own: string): void {
  if (ratings.length === 0) pane.centre(0, "No rated matches yet.", { fg: theme.muted });
  for (const [y, { rank, name, rating, wins, draws, losses }] of ratings.entries()) {
    const style = { fg: name === own ? theme.accent : rank === 1 ? theme.yellow : theme.text, bold: name === own };
    const record = `${wins}-${draws}-${losses} ${String(rating).padStart(5)}`;
    pane.text(0, y, `${String(rank).padStart(2)}  ${truncate(name, pane.width - 5 - record.length)}`, style);
    pane.right(y, record, style);
  }
}

export function ratingsPanel(ratings: readonly Rating[], own: string): Panel {
  return {
    title: "Ratings",
    heightAt: () => Math.max(1, ratings.length),
    leastRows: 3,
    draw: (pane, theme) => drawRatings(pane, theme, ratings, own),
  };
}
