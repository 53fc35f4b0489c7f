import { memo } from "../../../base/memo.ts";
import { type Color, DEFAULT_COLOR, indexed } from "../../../terminal/color.ts";
import { type Theme, themeFor } from "../../../ui/theme.ts";
import { terrainColors } from "../colors.ts";
import { BRICK, FRUIT, isHead, isNeck, isSnake, isSoft, PIXEL_KINDS, seatOf, snakePixel, WRECK } from "./pixel.ts";

/**
 * Blue, yellow, green, pink, cyan, orange, purple and olive, in shades that also differ for those who lack any one kind of
 * cone. The board is dark in every theme, since no eight such colours all show on white.
 */
const SEAT_COLORS = [33, 220, 29, 211, 81, 202, 92, 58].map(indexed);
/** The terminal's own 16 cannot be relied on to differ, so there each head shows its number too. */
const BASIC_SEAT_COLORS = [12, 3, 2, 13, 6, 1, 5, 4].map(indexed);
const YELLOW_SEAT = 1;
/** From the terminal's own 16, whose codes are half as long as the others'. */
const BLACK = indexed(0);
const WHITE = indexed(15);
const GREY = indexed(8);
const RED = indexed(9);

/** The colours of one viewer, who plays in the seats `own`. */
export interface Inks {
  readonly paper: Color;
  readonly text: Color;
  readonly title: Color;
  /** For each value of a pixel. */
  readonly pixels: readonly Color[];
  /** For each seat. */
  readonly bodies: readonly Color[];
}

function mixInks(theme: Theme, own: readonly number[]): Inks {
  const paper = theme.depth < 8 ? DEFAULT_COLOR : BLACK;
  const white = theme.depth < 8 ? DEFAULT_COLOR : WHITE;
  const colors = theme.depth < 8 ? BASIC_SEAT_COLORS : SEAT_COLORS;
  const [first, second] = own;
  // A second player at this keyboard trades colours with the yellow seat.
  const colorOf = (seat: number): Color =>
    colors[seat === second ? YELLOW_SEAT : seat === YELLOW_SEAT ? (second ?? seat) : seat] ?? white;
  const inkOf = (pixel: number): Color => {
    if (!isSnake(pixel)) return { [BRICK]: terrainColors(theme).wall, [FRUIT]: RED, [WRECK]: white }[pixel] ?? paper;
    const seat = seatOf(pixel);
    const tip = isHead(pixel) || (isNeck(pixel) && theme.depth >= 8);
    if (seat === first) return tip ? colorOf(seat) : white;
    if (isSoft(pixel) && seat !== second) return tip ? colorOf(seat) : GREY;
    return tip ? white : colorOf(seat);
  };
  const pixels = Array.from({ length: PIXEL_KINDS }, (_, pixel) => inkOf(pixel));
  return {
    paper,
    text: white,
    title: themeFor("dark", theme.depth, false).green,
    pixels,
    bodies: colors.map((_, seat) => inkOf(snakePixel(seat))),
  };
}

const knownInks = memo((_theme: Theme) => new Map<string, Inks>());

/** All viewers who have this theme and these seats share the result. */
export function inksFor(theme: Theme, own: readonly number[]): Inks {
  const known = knownInks(theme);
  const inks = known.get(own.join()) ?? mixInks(theme, own);
  known.set(own.join(), inks);
  return inks;
}
