import { clamp } from "../../../base/numbers.ts";
import { truncate } from "../../../base/text.ts";
import { BOLD, INVERSE } from "../../../terminal/grid.ts";
import type { Point } from "../../../terminal/input.ts";
import type { Pane } from "../../../terminal/pane.ts";
import type { Patch } from "../../../terminal/patch.ts";
import type { Theme } from "../../../ui/theme.ts";
import { type Brush, drawHalves, drawSquare } from "./cells.ts";
import { type Inks, inksFor } from "./colors.ts";
import { drawCrash, drawStanding } from "./figures.ts";
import { type ArenaLayout, layOut } from "./layout.ts";
import type { Picture, Standing } from "./picture.ts";
import { EMPTY } from "./pixel.ts";
import { type Crash, HEIGHT, WIDTH } from "./rules.ts";

const ROWS = HEIGHT / 2;
/** In a small window, the view moves on when the head comes this near to its edge. */
const MARGIN = 7;

/** Words over the board. The place is in cells of the terminal, from the field's corner. */
interface Label extends Point {
  readonly text: string;
}

const NO_LABELS: readonly Label[] = [];

/** One viewer's picture of a round. Their own snake is white, and is pointed out whenever it starts. */
export class ArenaView implements Brush {
  readonly inks: Inks;
  readonly #layout: ArenaLayout;
  #corner: Point = { x: 0, y: 0 };
  #version = 0;
  #labels: readonly Label[] = [];
  #standings: readonly Standing[] = [];
  #news: readonly Crash[] | undefined;
  #clock = "";

  constructor(
    readonly picture: Picture,
    readonly own: readonly number[],
    readonly caption: string,
    pane: Pane,
    readonly theme: Theme,
    previous?: ArenaView,
  ) {
    this.inks = inksFor(theme, own);
    this.#layout = layOut(pane);
    const { width, height } = this.#layout.board;
    if (previous && previous.#layout.board.width === width && previous.#layout.board.height === height)
      this.#corner = previous.#corner;
  }

  /** The pane must be the one that this view was made for. */
  draw(patch: Patch): void {
    const { inks } = this;
    const { all, title } = this.#layout;
    all.fill(" ", { bg: inks.paper });
    this.#corner = this.#follow();
    this.#labels = this.#labelsNow();
    for (let y = 0; y < ROWS; y++) for (let x = 0; x < WIDTH; x++) this.#drawPair(patch, x, y);
    this.#drawLabels(patch);
    const start = title.text(0, 0, "ARENA", { fg: inks.title, bold: true }) + 2;
    title.text(start, 0, truncate(this.caption, title.width - start), { fg: inks.text });
    this.#standings = [];
    this.#news = undefined;
    this.#clock = "";
    this.#version = this.picture.version;
    this.#drawFigures(patch);
  }

  /** Draws only what has changed, or returns false if that cannot be done. */
  update(patch: Patch): boolean {
    const { picture } = this;
    const { scale } = this.#layout;
    if (picture.version === this.#version) return true;
    if (picture.version !== this.#version + 1 || this.#follow() !== this.#corner) return false;
    const old = this.#labels;
    this.#labels = this.#labelsNow();
    for (const key of picture.changed) this.#drawPair(patch, key % WIDTH, Math.floor(key / WIDTH));
    for (const { x, y, text } of old) {
      for (let column = x; column < x + text.length; column++)
        this.#drawPair(patch, Math.floor(column / scale), Math.floor(y / scale));
    }
    this.#drawLabels(patch);
    this.#version = picture.version;
    if (picture.standings !== this.#standings || picture.clock !== this.#clock || picture.news !== this.#news)
      this.#drawFigures(patch);
    return true;
  }

  #follow(): Point {
    const { width, height } = this.#layout.board;
    const corner = this.#corner;
    if (width >= WIDTH && height >= ROWS) return corner;
    const head = this.picture.state.seats[this.own[0] ?? this.picture.standings[0]?.seat ?? 0]?.snake?.body.head;
    if (head === undefined) return corner;
    const along = (at: number, from: number, shown: number, all: number, margin: number): number =>
      at - from < margin || from + shown - at <= margin ? clamp(at - (shown >> 1), 0, all - shown) : from;
    const x = along(head % WIDTH, corner.x, width, WIDTH, MARGIN);
    const y = along(Math.floor(head / WIDTH) >> 1, corner.y, height, ROWS, MARGIN >> 1);
    return x === corner.x && y === corner.y ? corner : { x, y };
  }

  #labelsNow(): readonly Label[] {
    const { seats, steps } = this.picture.state;
    const { scale } = this.#layout;
    let labels = NO_LABELS;
    for (const seat of this.own) {
      const snake = seats[seat]?.snake;
      if (!snake || steps >= snake.starts) continue;
      const name = this.own.length === 1 ? "YOU" : seat === this.own[0] ? "ARROWS" : "WASD";
      const x = scale * (snake.body.head % WIDTH) - 4;
      const y = ((scale * Math.floor(snake.body.head / WIDTH)) >> 1) - 1;
      labels = [...labels, { x, y, text: snake.heading === "R" ? ` ${name} > ` : ` < ${name} ` }];
    }
    return labels;
  }

  #drawLabels(patch: Patch): void {
    const { board } = this.#layout;
    for (const { x, y, text } of this.#labels) {
      const row = board.top + y - this.#corner.y;
      for (let offset = 0; offset < text.length; offset++) {
        const column = board.left + x + offset - this.#corner.x;
        if (board.contains(column, row))
          patch.cell(column, row, text.charCodeAt(offset), this.inks.text | BOLD | INVERSE, this.inks.paper);
      }
    }
  }

  /** The two cells of the field that share a cell of the terminal at the smallest scale. */
  #drawPair(patch: Patch, x: number, y: number): void {
    const { board, scale } = this.#layout;
    const column = board.left + scale * x - this.#corner.x;
    const row = board.top + scale * y - this.#corner.y;
    if (!board.contains(column, row)) return;
    const top = this.picture.pixels[2 * y * WIDTH + x] ?? EMPTY;
    const bottom = this.picture.pixels[(2 * y + 1) * WIDTH + x] ?? EMPTY;
    const target = this.#labels.length > 0 ? this.#sparingLabels(patch) : patch;
    if (scale === 1) drawHalves(target, this, column, row, top, bottom);
    else {
      drawSquare(target, this, column, row, top, scale);
      drawSquare(target, this, column, row + scale / 2, bottom, scale);
    }
  }

  #sparingLabels(patch: Patch): Pick<Patch, "cell"> {
    const { board } = this.#layout;
    return {
      cell: (column, row, glyph, ink, paper) => {
        const x = column - board.left + this.#corner.x;
        const y = row - board.top + this.#corner.y;
        const covered = this.#labels.some((label) => label.y === y && x >= label.x && x < label.x + label.text.length);
        if (!covered) patch.cell(column, row, glyph, ink, paper);
      },
    };
  }

  #drawFigures(patch: Patch): void {
    const { own, inks } = this;
    const { standings, clock, news } = this.picture;
    const { side, ...layout } = this.#layout;
    if (clock !== this.#clock || !side) {
      const place = standings.findIndex(({ seat }) => seat === own[0]);
      const standing = side || place < 0 ? "" : `#${place + 1} ${String(standings[place]?.score).padStart(3)}  `;
      patch.area(layout.clock, inks.paper, (pane) => pane.right(0, `${standing}${clock} `, { fg: inks.text }));
    }
    for (let place = 0; side && place < Math.max(standings.length, this.#standings.length); place++) {
      const standing = standings[place];
      if (standing === this.#standings[place]) continue;
      const line = side.part(0, 1 + 2 * place, side.width, 1);
      const room = layout.news.height > 1 ? line.part(2, 0, line.width - 4) : line.part(1, 0);
      patch.area(room, inks.paper, (pane) => standing && drawStanding(pane, this, standing));
    }
    if (news !== this.#news) {
      patch.area(layout.news, inks.paper, (pane) => {
        for (const [y, crash] of news.slice(0, pane.height).entries()) drawCrash(pane.part(0, y), this, crash);
      });
    }
    this.#standings = standings;
    this.#news = news;
    this.#clock = clock;
  }
}
