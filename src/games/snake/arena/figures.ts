// The words beside the board.

import { textWidth, truncate } from "../../../base/text.ts";
import type { Pane } from "../../../terminal/pane.ts";
import { type Brush, markOf } from "./cells.ts";
import { type ArenaLayout, SIDE_WIDTH } from "./layout.ts";
import type { Figures, NamedCrash, SeatScore } from "./picture.ts";
import { KILL_POINTS } from "./rules.ts";

/** The name is in the colour of text, which unlike some of the snakes' is light enough to read. */
function drawStanding(line: Pane, brush: Brush, { seat, name, score }: SeatScore): void {
  const { inks, own } = brush;
  const mark = markOf(brush, seat);
  const swatch = mark === undefined ? "█" : String.fromCharCode(mark);
  const style = { fg: inks.text, inverse: own.includes(seat) };
  const room = line.width - 3 - String(score).length;
  line.text(0, 0, swatch, { fg: inks.bodies[seat], inverse: mark !== undefined });
  line.text(2, 0, truncate(line.width < SIDE_WIDTH ? name.replace(" (guest)", " (g)") : name, room), style);
  line.right(0, String(score), { fg: inks.text });
}

const CRASHED = " crashed";

/** Who ran into whom. */
function drawCrash(line: Pane, { inks, own }: Brush, { name, seat, other, headOn }: NamedCrash): void {
  const rival = other?.seat === seat ? undefined : other;
  const verb = rival ? (headOn ? " met " : " ran into ") : other ? " bit its tail" : " hit the wall";
  const sequel = rival ? (headOn ? " head on" : ` +${KILL_POINTS}`) : "";
  const shown = (whole: string): string => whole.replace(/ \((bot|guest)\)/, "");
  const drawName = (x: number, text: string, whose: number): number => {
    const start = line.text(x, 0, "▌", { fg: inks.bodies[whose] });
    return line.text(start, 0, text, { fg: inks.text, inverse: own.includes(whose) });
  };
  // A shorter sentence is better than one whose names are cut.
  if (textWidth(`▌${shown(name)}${verb}${rival ? `▌${shown(rival.name)}` : ""}${sequel}`) > line.width) {
    const end = drawName(0, truncate(shown(name), line.width - 1 - CRASHED.length), seat);
    line.text(end, 0, CRASHED, { fg: inks.text });
    return;
  }
  const middle = line.text(drawName(0, shown(name), seat), 0, verb, { fg: inks.text });
  if (rival) line.text(drawName(middle, shown(rival.name), rival.seat), 0, sequel, { fg: inks.text });
}

/** A part of the window that has one of the figures. */
export interface Area {
  readonly pane: Pane;
  /** The seats whose players see it otherwise than a spectator does, as bits. */
  seats(figures: Figures): number;
  draw(pane: Pane, brush: Brush, figures: Figures): void;
}

const bitOf = (who: { readonly seat: number } | undefined): number => (who ? 1 << who.seat : 0);

/** Without a side, the viewer's own place stands beside the clock. */
function clockArea({ clock, side }: ArenaLayout): Area {
  return {
    pane: clock,
    seats: () => (side ? 0 : ~0),
    draw(pane, { own, inks }, { standings, clock: time }) {
      const place = side ? -1 : standings.findIndex(({ seat }) => seat === own[0]);
      const standing = place < 0 ? "" : `#${place + 1} ${String(standings[place]?.score).padStart(3)}  `;
      pane.right(0, `${standing}${time} `, { fg: inks.text });
    },
  };
}

function standingArea({ feed }: ArenaLayout, side: Pane, place: number): Area {
  const line = side.part(0, 1 + 2 * place, side.width, 1);
  return {
    pane: feed.height > 1 ? line.part(2, 0, line.width - 4) : line.part(1, 0),
    seats: ({ standings }) => bitOf(standings[place]),
    draw: (pane, brush, { standings }) => standings[place] && drawStanding(pane, brush, standings[place]),
  };
}

function feedArea(layout: ArenaLayout): Area {
  const shown = ({ feed }: Figures): readonly NamedCrash[] => feed.slice(0, layout.feed.height);
  return {
    pane: layout.feed,
    seats: (figures) => shown(figures).reduce((seats, crash) => seats | bitOf(crash) | bitOf(crash.other), 0),
    draw(pane, brush, figures) {
      for (const [y, crash] of shown(figures).entries()) drawCrash(pane.part(0, y), brush, crash);
    },
  };
}

/** The areas that differ between the two. Without figures before, that is all of them. */
export function changedAreas(layout: ArenaLayout, before: Figures | undefined, after: Figures): Area[] {
  const { side } = layout;
  const areas: Area[] = [];
  if (before?.clock !== after.clock || (!side && before.standings !== after.standings)) areas.push(clockArea(layout));
  for (let place = 0; side && place < Math.max(after.standings.length, before?.standings.length ?? 0); place++) {
    if (before?.standings[place] !== after.standings[place]) areas.push(standingArea(layout, side, place));
  }
  if (before?.feed !== after.feed) areas.push(feedArea(layout));
  return areas;
}
