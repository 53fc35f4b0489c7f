import { sheetColors } from "../../../art/sheet.ts";
import { clamp } from "../../../base/numbers.ts";
import { textWidth, truncate } from "../../../base/text.ts";
import { type Color, DEFAULT_COLOR, indexed } from "../../../terminal/color.ts";
import { BOLD, INVERSE } from "../../../terminal/grid.ts";
import type { Point } from "../../../terminal/input.ts";
import type { Pane } from "../../../terminal/pane.ts";
import type { Patch } from "../../../terminal/patch.ts";
import { drawDialog } from "../../../ui/frame.ts";
import type { Theme } from "../../../ui/theme.ts";
import { terrainColors } from "../colors.ts";
import { BRICK, EMPTY, FRUIT, type Picture, SIDE_WIDTH, SOFT, SOLID, type Standing } from "./picture.ts";
import { HEIGHT, rankingOf, type State, WIDTH } from "./rules.ts";

const ROWS = HEIGHT / 2;
/** From the terminal's own 16, whose codes are half as long as the others'. */
const RIVALS = [2, 12, 5, 6, 3, 13, 10, 4].map(indexed);
const YELLOW = indexed(3);
const [BLANK, UPPER, LOWER, FULL] = [..." ▀▄█"].map((glyph) => glyph.charCodeAt(0));
/** In a small window, the view moves on when the head comes this near to its edge. */
const MARGIN = 7;

/** Words over the board, in its cells. */
interface Label extends Point {
  readonly text: string;
}

const NO_LABELS: readonly Label[] = [];

/** One viewer's picture of a round. Their own snake is white, and is pointed out whenever it starts. */
export class ArenaView {
  readonly #colors: Color[];
  readonly #paper: Color;
  readonly #labelInk: number;
  readonly #top: Pane;
  readonly #board: Pane;
  readonly #side: Pane | undefined;
  #corner: Point = { x: 0, y: 0 };
  #version = 0;
  #labels: readonly Label[] = [];
  #standings: readonly Standing[] = [];
  #clock = "";

  constructor(
    readonly picture: Picture,
    readonly own: readonly number[],
    readonly caption: string,
    pane: Pane,
    readonly theme: Theme,
    previous?: ArenaView,
  ) {
    const wide = pane.width >= WIDTH + SIDE_WIDTH;
    const area = pane.centred(WIDTH + (wide ? SIDE_WIDTH : 0), ROWS + 1);
    const mine = [theme.depth < 8 ? DEFAULT_COLOR : indexed(15), indexed(11)];
    // A second player at this keyboard is yellow, so the yellow rival takes that seat's colour.
    const rivals = RIVALS.map((color) => (color === YELLOW ? (RIVALS[own[1] ?? -1] ?? color) : color));
    const snakes = (rival: (color: Color) => Color): Color[] =>
      rivals.map((color, seat) => mine[own.indexOf(seat)] ?? rival(color));
    this.#labelInk = sheetColors(theme).fg | BOLD | INVERSE;
    this.#paper = sheetColors(theme).bg;
    const { wall } = terrainColors(theme);
    this.#colors = [this.#paper, wall, indexed(9), ...snakes((color) => color), ...snakes(() => indexed(8))];
    if (previous && previous.#board.width === Math.min(area.width, WIDTH) && previous.#board.height === area.height - 1)
      this.#corner = previous.#corner;
    this.#top = area.part(0, 0, area.width, 1);
    this.#board = area.part(0, 1, WIDTH, ROWS);
    this.#side = wide ? area.part(WIDTH, 1) : undefined;
  }

  /** The pane must be the one that this view was made for. */
  draw(patch: Patch): void {
    this.#corner = this.#follow();
    this.#labels = this.#labelsNow();
    for (let y = 0; y < this.#board.height; y++)
      for (let x = 0; x < this.#board.width; x++) this.#drawCell(patch, this.#corner.x + x, this.#corner.y + y);
    this.#side?.fill(" ", { bg: this.#paper });
    this.#standings = [];
    this.#clock = "";
    this.#version = this.picture.version;
    this.#drawFigures(patch);
  }

  /** Draws only what has changed, or returns false if that cannot be done. */
  update(patch: Patch): boolean {
    const { picture } = this;
    if (picture.version === this.#version) return true;
    if (picture.version !== this.#version + 1 || this.#follow() !== this.#corner) return false;
    const old = this.#labels;
    const labels = this.#labelsNow();
    this.#labels = labels;
    for (const cell of picture.changed) this.#drawCell(patch, cell % WIDTH, Math.floor(cell / WIDTH));
    for (const { x, y, text } of old.length + labels.length > 0 ? [...old, ...labels] : old) {
      for (let offset = 0; offset < text.length; offset++) this.#drawCell(patch, x + offset, y);
    }
    this.#version = picture.version;
    if (picture.standings !== this.#standings || picture.clock !== this.#clock) this.#drawFigures(patch);
    return true;
  }

  #follow(): Point {
    const { width, height } = this.#board;
    const corner = this.#corner;
    if (width === WIDTH && height === ROWS) return corner;
    const head = this.picture.state.seats[this.own[0] ?? this.picture.standings[0]?.seat ?? 0]?.snake?.body.head;
    if (head === undefined) return corner;
    const along = (at: number, from: number, shown: number, all: number, margin: number): number =>
      at - from < margin || from + shown - at <= margin ? clamp(at - (shown >> 1), 0, all - shown) : from;
    const x = along(head % WIDTH, corner.x, width, WIDTH, MARGIN);
    const y = along(Math.floor(head / WIDTH) >> 1, corner.y, height, ROWS, MARGIN >> 1);
    return x === corner.x && y === corner.y ? corner : { x, y };
  }

  #labelsNow(): readonly Label[] {
    const labels: Label[] = [];
    const { seats, steps } = this.picture.state;
    for (const seat of this.own) {
      const snake = seats[seat]?.snake;
      if (!snake || (steps >= snake.starts && this.theme.depth > 0)) continue;
      const index = this.own.indexOf(seat);
      const x = snake.body.head % WIDTH;
      const y = Math.floor(snake.body.head / WIDTH) >> 1;
      const name = this.own.length === 1 ? "YOU" : index === 0 ? "ARROWS" : "WASD";
      if (steps < snake.starts)
        labels.push({ x: x - 4, y: y - 1, text: snake.heading === "R" ? ` ${name} > ` : ` < ${name} ` });
      // Without colour, the head is marked all the time.
      if (this.theme.depth === 0) labels.push({ x, y, text: index === 0 ? "@" : "&" });
    }
    return labels.length > 0 ? labels : NO_LABELS;
  }

  #drawCell(patch: Patch, x: number, y: number): void {
    const board = this.#board;
    const colors = this.#colors;
    const paper = this.#paper;
    const column = board.left + x - this.#corner.x;
    const row = board.top + y - this.#corner.y;
    if (!board.contains(column, row)) return;
    for (const label of this.#labels) {
      if (label.y !== y || x < label.x || x >= label.x + label.text.length) continue;
      patch.cell(column, row, label.text.charCodeAt(x - label.x), this.#labelInk, paper);
      return;
    }
    const top = this.picture.pixels[2 * y * WIDTH + x] ?? EMPTY;
    const bottom = this.picture.pixels[(2 * y + 1) * WIDTH + x] ?? EMPTY;
    const upper = colors[top] ?? 0;
    const lower = colors[bottom] ?? 0;
    if (top === EMPTY && bottom === EMPTY) patch.cell(column, row, BLANK ?? 0, 0, paper);
    else if (this.theme.depth === 0) patch.cell(column, row, plainGlyph(top, bottom), 0, paper);
    else if (top === bottom) patch.cell(column, row, FULL ?? 0, upper, paper);
    // The terminal's own foreground cannot be a background.
    else if (top === EMPTY || (bottom !== EMPTY && lower === DEFAULT_COLOR))
      patch.cell(column, row, LOWER ?? 0, lower, upper);
    else patch.cell(column, row, UPPER ?? 0, upper, lower);
  }

  #drawFigures(patch: Patch): void {
    const { picture, theme, own } = this;
    const { standings, clock } = picture;
    if (this.#clock === "")
      this.#top.text(
        this.#top.text(0, 0, "ARENA", { fg: theme.green, bold: true }) + 2,
        0,
        truncate(this.caption, this.#top.width - 22),
        { fg: theme.muted },
      );
    if (clock !== this.#clock || !this.#side) {
      const place = standings.findIndex(({ seat }) => seat === own[0]);
      const standing = this.#side || place < 0 ? "" : `#${place + 1} ${standings[place]?.text.slice(-3)}  `;
      patch.area(this.#top.part(this.#top.width - 14, 0), theme.background, (pane) =>
        pane.right(0, `${standing}${clock} `, { fg: theme.text, bold: true }),
      );
    }
    for (const [place, standing] of standings.entries()) {
      if (standing === this.#standings[place] || !this.#side) continue;
      const style = { fg: this.#colors[SOLID + standing.seat], inverse: own.includes(standing.seat) };
      patch.area(this.#side.part(1, 1 + 2 * place, SIDE_WIDTH, 1), this.#paper, (pane) =>
        pane.text(0, 0, standing.text, style),
      );
    }
    this.#standings = standings;
    this.#clock = clock;
  }
}

/** Without colour, food must not look like a piece of snake. */
function plainGlyph(top: number, bottom: number): number {
  const upper = top === BRICK || top >= SOLID;
  const lower = bottom === BRICK || bottom >= SOLID;
  if (!upper && !lower) return (top === FRUIT ? (bottom === FRUIT ? ":" : "'") : ".").charCodeAt(0);
  if (top >= SOFT && bottom >= SOFT) return "▒".charCodeAt(0);
  return (upper && lower ? FULL : upper ? UPPER : LOWER) ?? 0;
}

export function drawPodium(pane: Pane, theme: Theme, state: State, own: readonly number[], footer: string): void {
  const ranking = rankingOf(state);
  const width = Math.min(51, pane.width - 6);
  const inside = drawDialog(pane, theme, "Round over", width, 11);
  const third = Math.floor(inside.width / 3);
  const cramped = ranking.slice(0, 3).some((seat) => textWidth(state.seats[seat]?.name ?? "") > third);
  for (const [column, place] of [1, 0, 2].entries()) {
    const seat = state.seats[ranking[place] ?? -1];
    if (!seat) continue;
    const step = inside.part(column * third, 2 * place, third, 8 - 2 * place);
    const color = [theme.yellow, theme.text, theme.orange][place];
    if (cramped) {
      inside.centre(1 + 2 * place, `${place + 1}. ${seat.name}  ${seat.score}`, { fg: color, bold: true });
      continue;
    }
    step.centre(0, seat.name, { fg: color, bold: true });
    step.centre(1, String(seat.score), { fg: theme.muted });
    step.part(1, 2, third - 2).fill(" ", { fg: color, bg: theme.background, inverse: true });
    step.centre(2, String(place + 1), { fg: color, bg: theme.background, bold: true, inverse: true });
  }
  const places = own.map((seat) => `#${ranking.indexOf(seat) + 1} with ${state.seats[seat]?.score}`);
  if (own.length > 0) inside.centre(9, `You came ${places.join(", and ")}`, { fg: theme.accent, bold: true });
  inside.centre(10, footer, { fg: theme.muted });
}
