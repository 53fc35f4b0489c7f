import { formatClock } from "../../../base/numbers.ts";
import { truncate } from "../../../base/text.ts";
import type { Size } from "../../../terminal/grid.ts";
import type { Pane } from "../../../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../../../ui/big-text.ts";
import { drawBox } from "../../../ui/frame.ts";
import { drawStatus } from "../../../ui/status-line.ts";
import type { ColorName, Theme } from "../../../ui/theme.ts";
import { COIN, GEM, HEART, LANES, SPIKE, WORTH } from "./course.ts";
import type { Faller, State } from "./rules.ts";
import { isFalling, isShielded, LIVES, RACE_STEPS, ROW, rowOf, SIGHT, TICK } from "./rules.ts";
import { CRASH, drawSprite, PARACHUTE, THINGS } from "./sprites.ts";

interface Sight {
  readonly seat?: number;
  readonly names: readonly string[];
  readonly best?: number;
}

const SIDE_WIDTH = 22;
/** The sizes of one lane of one row. */
const CELLS: readonly Size[] = [
  { width: 10, height: 4 },
  { width: 5, height: 2 },
  { width: 3, height: 2 },
];
const SMALLEST: Size = { width: 3, height: 1 };
const SEAT_COLORS: readonly ColorName[] = ["orange", "blue", "purple", "green", "text", "cyan"];
const LEGEND = {
  [COIN]: `${WORTH[COIN]} point`,
  [GEM]: `${WORTH[GEM]} points`,
  [HEART]: "a life",
  [SPIKE]: "costs a life",
};

function shaftSize({ width, height }: Size): Size {
  return { width: LANES * width + 2, height: (SIGHT + 1) * height + 2 };
}

function cellFor(room: Size, theme: Theme): Size {
  const fits = (cell: Size): boolean => shaftSize(cell).width <= room.width && shaftSize(cell).height <= room.height;
  return CELLS.find((cell) => fits(cell) && (cell.width === 3 || !theme.ascii)) ?? SMALLEST;
}

function rankingOf({ fallers }: State): [seat: number, faller: Faller][] {
  return fallers
    .map((faller, seat): [number, Faller] => [seat, faller])
    .sort((one, other) => other[1].score - one[1].score);
}

function heartsOf({ lives }: Faller): string {
  return "♥".repeat(lives).padEnd(LIVES, "·");
}

function colorOf(theme: Theme, seat: number): number {
  return theme[SEAT_COLORS[seat % SEAT_COLORS.length] ?? "text"];
}

/** Of those who share a lane, the best is drawn, and named on the border above it. The viewer is always in front. */
export function drawShaft(
  pane: Pane,
  theme: Theme,
  state: State,
  { seat, names }: Sight = { seat: 0, names: [] },
): void {
  const own = state.fallers[seat ?? -1];
  const playing = own !== undefined && (isFalling(own) || own.hitAt === rowOf(state));
  const hurt = playing && isShielded(state, own);
  const cell = cellFor(pane, theme);
  const frame = pane.centred(shaftSize(cell).width, shaftSize(cell).height);
  const shaft = drawBox(frame, theme, "", hurt ? theme.red : theme.orange);
  // A plumb line, which shows where the fall leads.
  if (playing) shaft.part(own.x * cell.width, 0, cell.width).fill(" ", { bg: theme.panel });
  // A row is reached at the moment when it touches the parachute, and then slides past it.
  const top = (1 - (state.depth % ROW) / ROW) * cell.height - Number(cell.width === 3);
  for (let y = 0; y <= SIGHT; y++) {
    for (let x = 0; x < LANES; x++) {
      const thing = state.rows[y]?.[x] ?? "";
      const sprite = THINGS[thing];
      if (!sprite || (y === 0 && playing && thing !== SPIKE && own.visited.includes(x))) continue;
      drawSprite(shaft, cell, sprite, x, top + y * cell.height, { fg: theme[sprite.color] });
    }
  }
  const taken = new Set(playing ? [own.x] : []);
  for (const [other, faller] of rankingOf(state)) {
    if (taken.has(faller.x) || !(isFalling(faller) || isShielded(state, faller))) continue;
    taken.add(faller.x);
    const fg = colorOf(theme, other);
    const crashed = faller.hitAt === rowOf(state) || !isFalling(faller);
    drawSprite(shaft, cell, crashed ? CRASH : PARACHUTE, faller.x, 0, { fg: playing ? theme.faint : fg });
    frame.part(1 + faller.x * cell.width, 0, cell.width).text(0, 0, names[other] ?? "", { fg });
  }
  if (!playing) return;
  const scoring = own.visited.some((x) => WORTH[state.rows[0]?.[x] ?? ""]);
  const fg = hurt && (state.steps % 2 === 0 || !isFalling(own)) ? theme.red : scoring ? theme.yellow : theme.accent;
  const style = { fg, bold: true, inverse: cell.width === 3 };
  drawSprite(shaft, cell, own.hitAt === rowOf(state) ? CRASH : PARACHUTE, own.x, 0, style);
  if (state.fallers.length > 1)
    frame.part(1 + own.x * cell.width, 0, cell.width).centre(0, "YOU", { fg, bold: true, inverse: true });
}

/** The leaders. A viewer who is not among them has the last row. */
function drawStandings(pane: Pane, theme: Theme, state: State, { seat, names }: Sight): void {
  const ranking = rankingOf(state);
  const own = ranking.findIndex((entry) => entry[0] === seat);
  const gap = 2 * ranking.length <= pane.height + 1 ? 2 : 1;
  for (let y = 0; y < Math.min(ranking.length, pane.height); y++) {
    const [other, faller] = ranking[y === pane.height - 1 ? Math.max(y, own) : y] as [number, Faller];
    const rank = 1 + ranking.findIndex((entry) => entry[1].score === faller.score);
    const color = other === seat ? theme.accent : colorOf(theme, other);
    const style = { fg: isFalling(faller) || other === seat ? color : theme.muted, bold: other === seat };
    pane.text(0, gap * y, `${String(rank).padStart(2)} ${truncate(names[other] ?? "", pane.width - 12)}`, style);
    pane.text(pane.width - 8, gap * y, heartsOf(faller), { fg: theme.red });
    pane.text(pane.width - 4, gap * y, String(faller.score).padStart(4), style);
  }
}

function drawSide(pane: Pane, theme: Theme, state: State, sight: Sight, title: string, clock: string): void {
  const own = state.fallers[sight.seat ?? -1];
  const figure = own ? String(own.score) : clock;
  const size = bigWidth(own ? "000" : figure, "large") <= pane.width && figure.length < 4 ? "large" : "small";
  pane.centre(0, title, { fg: theme.yellow, bold: true });
  drawBig(pane.part((pane.width - bigWidth(figure, size)) >> 1, 2), theme, figure, size, () => ({ fg: theme.yellow }));
  const rest = pane.part(0, 3 + bigHeight(size, theme));
  if (own) {
    rest.text(1, 0, isFalling(own) ? [...heartsOf(own)].join(" ") : "OUT", { fg: theme.red, bold: true });
    rest.right(0, clock, { fg: theme.text });
  }
  const list = rest.part(0, own ? 2 : 0);
  if (state.fallers.length > 1) drawStandings(list, theme, state, sight);
  else drawLegend(list, theme, sight);
}

function drawLegend(list: Pane, theme: Theme, { best }: Sight): void {
  if (best !== undefined) list.right(0, `Best ${best}`, { fg: theme.muted });
  for (const [y, [thing, words]] of Object.entries(LEGEND).entries()) {
    const sprite = THINGS[thing] ?? CRASH;
    const cell = list.height >= 12 && !theme.ascii ? (CELLS[1] as Size) : SMALLEST;
    const row = list.part(1, 1 + y * (cell.height + 1));
    drawSprite(row, cell, sprite, 0, 0, { fg: theme[sprite.color] });
    row.text(7, 0, words, { fg: theme.muted });
  }
}

export function drawRush(pane: Pane, theme: Theme, state: State, given: Sight): void {
  const racing = state.fallers.length > 1;
  const sight = racing ? given : { ...given, seat: 0 };
  const own = state.fallers[sight.seat ?? -1];
  const clock = racing ? formatClock((RACE_STEPS - state.steps) * TICK) : `${rowOf(state)} m`;
  const wide = pane.width >= shaftSize(SMALLEST).width + SIDE_WIDTH + 1;
  const room = wide ? { width: pane.width - SIDE_WIDTH - 1, height: pane.height } : pane.part(0, 1);
  const { width, height } = shaftSize(cellFor(room, theme));
  if (wide) {
    const area = pane.centred(width + SIDE_WIDTH + 10, Math.max(height, 22));
    drawShaft(area.part(0, 0, width), theme, state, sight);
    const side = area.part(width, 0).inset(1, 0);
    drawSide(side, theme, state, sight, racing ? "COINFALL RACE" : "COINFALL RUSH", clock);
    return;
  }
  const area = pane.centred(width, height + 1 + (racing ? 6 : 0));
  const rank = own && 1 + state.fallers.filter(({ score }) => score > own.score).length;
  drawStatus(area, theme, own ? (isFalling(own) ? heartsOf(own) : "OUT") : "COINFALL RACE", "red", [
    ["Score", own?.score],
    racing ? ["Rank", rank] : ["Best", sight.best],
    [racing ? "Time" : "Depth", clock],
  ]);
  drawShaft(area.part(0, 1, width, height), theme, state, sight);
  if (racing) drawStandings(area.part(0, height + 1), theme, state, sight);
}
