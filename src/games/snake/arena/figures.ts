// The words beside the board.
import { truncate } from "../../../base/text.ts";
import type { Pane } from "../../../terminal/pane.ts";
import { type Brush, markOf } from "./cells.ts";
import { SIDE_WIDTH } from "./layout.ts";
import type { Standing } from "./picture.ts";
import { type Crash, KILL_POINTS } from "./rules.ts";

/** The name is in the colour of text, which unlike some of the snakes' is light enough to read. */
export function drawStanding(line: Pane, brush: Brush, { seat, name, score }: Standing): void {
  const { inks, own } = brush;
  const mark = markOf(brush, seat);
  const swatch = mark === undefined ? "█" : String.fromCharCode(mark);
  const style = { fg: inks.text, inverse: own.includes(seat) };
  const room = line.width - 3 - String(score).length;
  line.text(0, 0, swatch, { fg: inks.bodies[seat], inverse: mark !== undefined });
  line.text(2, 0, truncate(line.width < SIDE_WIDTH ? name.replace(" (guest)", " (g)") : name, room), style);
  line.right(0, String(score), { fg: inks.text });
}

/** Who ran into whom. */
export function drawCrash(line: Pane, { inks, own }: Brush, { name, seat, other, headOn }: Crash): void {
  const rival = other?.seat === seat ? undefined : other;
  const verb = rival ? (headOn ? " met " : " ran into ") : other ? " bit its tail" : " hit the wall";
  const sequel = rival ? (headOn ? " head on" : ` +${KILL_POINTS}`) : "";
  const names = rival ? 2 : 1;
  const room = Math.floor((line.width - verb.length - sequel.length) / names) - 1;
  const drawName = (x: number, whole: string, whose: number): number => {
    const start = line.text(x, 0, "▌", { fg: inks.bodies[whose] });
    const short = truncate(whole.replace(/ \((bot|guest)\)/, ""), room);
    return line.text(start, 0, short, { fg: inks.text, inverse: own.includes(whose) });
  };
  const middle = line.text(drawName(0, name, seat), 0, verb, { fg: inks.text });
  if (rival) line.text(drawName(middle, rival.name, rival.seat), 0, sequel, { fg: inks.text });
}
