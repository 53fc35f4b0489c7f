import { clamp } from "../../base/numbers.ts";
import { graphemes, graphemeWidth, isSimple } from "../../base/text.ts";
import type { Size } from "../../terminal/grid.ts";
import type { Pane } from "../../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../../ui/big-text.ts";
import { drawBox, drawMeter, wrapAtMost } from "../../ui/frame.ts";
import { FLEX, rows } from "../../ui/layout.ts";
import { drawStatus } from "../../ui/status-line.ts";
import { palette, type Theme } from "../../ui/theme.ts";
import { scrollTo } from "../../ui/viewport.ts";
import { type CoinMap, coinColumns } from "./coin-map.ts";
import { coinsOn, LOOKAHEAD, placeOf, type State } from "./rules.ts";
import { drawCoin, drawPlayer, drawScenery } from "./sprites.ts";

const MAX_ZOOM = 5;
/** Rows besides the shaft: the figures, the meter, and three for the map's name. */
const OTHER_ROWS = 5;

const mapColors = palette({ scenery: [61, 103, 245, -1, -1, -1] });

/** One line of a map, starting at column `left`: dim scenery, bright coins, and a sparkle where one was taken. */
function drawMapLine(row: Pane, theme: Theme, line: string, left: number, taken?: (x: number) => boolean): void {
  const style = { fg: mapColors(theme).scenery, dim: theme.depth < 8 };
  // Each grapheme starts at the map's own column, where the coins are counted.
  let column = -left;
  for (const piece of isSimple(line) ? [line] : graphemes(line)) {
    row.text(column, 0, piece, style);
    column += graphemeWidth(piece);
  }
  for (const x of coinColumns(line)) {
    const glyph = taken?.(x) ? "+" : theme.ascii ? "o" : "●";
    row.text(x - left, 0, glyph, { fg: taken?.(x) ? theme.orange : theme.yellow, bold: true });
  }
}

/** The cells of the terminal for one character of the map, which keeps its shape unless it is a single column. */
function zoomOf(map: CoinMap, room: Size): Size {
  const tallest = clamp(Math.floor((room.height - 2) / (LOOKAHEAD + 1)), 1, MAX_ZOOM);
  const width = clamp(Math.floor((room.width - 2) / map.width), 1, tallest);
  return { width, height: Math.max(width, Math.min(2, tallest)) };
}

/** The same at any zoom, on a row that is as high as a character of the map. */
export function drawZoomedLine(
  row: Pane,
  theme: Theme,
  line: string,
  left: number,
  zoom: Size,
  taken?: (x: number) => boolean,
): void {
  if (zoom.height === 1) {
    drawMapLine(row, theme, line, left, taken);
    return;
  }
  const style = { fg: mapColors(theme).scenery, dim: theme.depth < 8 };
  const coins = new Set(coinColumns(line));
  let x = 0;
  for (const character of graphemes(line)) {
    const width = graphemeWidth(character);
    const place = row.part((x - left) * zoom.width, 0, width * zoom.width);
    if (x >= left && coins.has(x)) drawCoin(place, theme, taken?.(x) ?? false);
    else if (x >= left && character !== " ") drawScenery(place, character, style);
    x += width;
    if ((x - left) * zoom.width >= row.width) break;
  }
}

/** The player's line and the five below it, in a frame that points at coins beyond its sides. */
function drawShaft(pane: Pane, theme: Theme, state: State): void {
  const { map, x, y } = state;
  const zoom = zoomOf(map, pane);
  const frame = pane.centred(zoom.width * map.width + 2, zoom.height * (LOOKAHEAD + 1) + 2);
  const shaft = drawBox(frame, theme, "", theme.orange);
  const shown = Math.floor(shaft.width / zoom.width);
  const left = scrollTo(x, shown, map.width);
  const lane = shaft.part((x - left) * zoom.width, 0, zoom.width);
  shaft.fill(" ", { bg: theme.panel });
  // A plumb line, which shows where the fall leads.
  lane.fill(" ", { bg: theme.background });
  for (let ahead = 0; ahead <= LOOKAHEAD; ahead++) {
    const row = shaft.part(0, ahead * zoom.height, shaft.width, zoom.height);
    const middle = 1 + ahead * zoom.height + (zoom.height >> 1);
    const taken = (column: number): boolean => state.taken.has(placeOf(column, y + ahead));
    drawZoomedLine(row, theme, map.lines[y + ahead] ?? "", left, zoom, taken);
    if (y + ahead === map.lines.length) row.part(0, row.height - 1).fill("═", { fg: theme.green });
    const waiting = coinsOn(state, y + ahead).filter((column) => !taken(column));
    const pointer = { fg: theme.yellow, bold: true };
    if (waiting.some((column) => column < left)) frame.text(0, middle, "◂", pointer);
    if (waiting.some((column) => column >= left + shown)) frame.right(middle, "▸", pointer);
  }
  drawPlayer(lane.part(0, 0, zoom.width, zoom.height), theme, state.taken.has(placeOf(x, y)));
}

export function drawCoinfall(pane: Pane, theme: Theme, state: State, { best }: { readonly best?: number }): void {
  const { map, taken, streak } = state;
  const zoom = zoomOf(map, { width: pane.width, height: pane.height - OTHER_ROWS });
  const shaftHeight = zoom.height * (LOOKAHEAD + 1) + 2;
  const spare = pane.height - OTHER_ROWS - shaftHeight;
  const size = (["huge", "large", "small"] as const).find(
    (scale) => bigHeight(scale, theme) < spare && (scale !== "huge" || zoom.width > 3),
  );
  const banner = size ? bigHeight(size, theme) + 1 : 0;
  const area = pane.centred(Math.max(zoom.width * map.width + 2, 44), banner + shaftHeight + OTHER_ROWS + 1);
  const [top, status, shaft, bottom] = rows(area, [banner, 1, shaftHeight, FLEX]);
  if (size) {
    const score = String(taken.size);
    drawBig(top.part((top.width - bigWidth(score, size)) >> 1, 0), theme, score, size, () => ({ fg: theme.yellow }));
  }
  drawStatus(status.inset(1, 0), theme, "COINFALL", "yellow", [
    ["Score", `${taken.size}/${map.coins}`],
    ["Best", best],
  ]);
  drawShaft(shaft, theme, state);
  const footer = bottom.inset(1, 0);
  drawMeter(footer, theme, (state.y + LOOKAHEAD) / (map.lines.length + LOOKAHEAD), theme.orange);
  for (const [y, line] of wrapAtMost(state.name, footer.width - 18, footer.height - 1).entries())
    footer.text(0, 1 + y, line, { fg: theme.muted });
  if (streak >= 3) footer.right(1, `${streak} in a row!`, { fg: theme.yellow, bold: true });
}
