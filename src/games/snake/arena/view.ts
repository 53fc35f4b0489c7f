import { clamp } from "../../../base/numbers.ts";
import { truncate } from "../../../base/text.ts";
import { BOLD, INVERSE } from "../../../terminal/grid.ts";
import type { Point } from "../../../terminal/input.ts";
import type { Pane } from "../../../terminal/pane.ts";
import type { Patch } from "../../../terminal/patch.ts";
import type { Theme } from "../../../ui/theme.ts";
import { NO_OVERLAY, overlaid } from "./ahead.ts";
import { drawPair, type Viewpoint } from "./cells.ts";
import { type Inks, inksFor } from "./colors.ts";
import { changedAreas } from "./figures.ts";
import type { ArenaLayout } from "./layout.ts";
import type { ArenaPicture, Figures } from "./picture.ts";
import { HEIGHT, WIDTH } from "./rules.ts";
import { changesOf, drawChange, frameCacheFor, ORIGIN, type SharedFrameCache } from "./shared-frames.ts";

const ROWS = HEIGHT / 2;
/** In a small window, the view moves on when the head comes this near to its edge. */
const MARGIN = 7;

/** Words over the board. The place is in cells of the terminal, from the field's corner. */
interface Label extends Point {
  readonly text: string;
}

const NO_LABELS: readonly Label[] = [];

function sameLabels(some: readonly Label[], others: readonly Label[]): boolean {
  const same = ({ x, y, text }: Label, index: number): boolean =>
    x === others[index]?.x && y === others[index].y && text === others[index].text;
  return some.length === others.length && some.every(same);
}

/** One viewer's picture of a round. Their own snake is white, and is pointed out whenever it starts. */
export class ArenaView implements Viewpoint {
  readonly inks: Inks;
  readonly layout: ArenaLayout;
  corner = ORIGIN;
  /** Those who see a part of the field, or other colours because two share the keyboard, get frames of their own. */
  readonly #audience: SharedFrameCache | undefined;
  #version = 0;
  #overlay = NO_OVERLAY;
  #labels = NO_LABELS;
  #figures: Figures;

  constructor(
    readonly picture: ArenaPicture,
    readonly own: readonly number[],
    readonly caption: string,
    pane: Pane,
    readonly theme: Theme,
    previous?: ArenaView,
  ) {
    const audience = frameCacheFor(pane, theme);
    const { width, height } = audience.layout.board;
    this.inks = inksFor(theme, own);
    this.layout = audience.layout;
    this.#audience = width >= WIDTH && height >= ROWS && own.length <= 1 ? audience : undefined;
    this.#figures = picture.figures;
    if (previous?.layout.board.width === width && previous.layout.board.height === height)
      this.corner = previous.corner;
  }

  /** The pane must be the one that this view was made for. */
  draw(patch: Patch, overlay = NO_OVERLAY): void {
    const { inks, picture, layout } = this;
    const { all, title } = layout;
    all.fill(" ", { bg: inks.paper });
    this.corner = this.#follow();
    this.#labels = this.#labelsNow();
    const pixels = overlaid(picture.pixels, overlay);
    for (let y = 0; y < ROWS; y++) for (let x = 0; x < WIDTH; x++) drawPair(patch, this, pixels, x, y);
    this.#overlay = overlay;
    this.#drawLabels(patch);
    const start = title.text(0, 0, "ARENA", { fg: inks.title, bold: true }) + 2;
    title.text(start, 0, truncate(this.caption, title.width - start), { fg: inks.text });
    for (const area of changedAreas(layout, undefined, picture.figures)) drawChange(patch, this, picture, area);
    this.#figures = picture.figures;
    this.#version = picture.version;
  }

  /** Draws only what has changed, or returns false if that cannot be done. */
  update(patch: Patch, overlay = NO_OVERLAY): boolean {
    const pixels = overlaid(this.picture.pixels, overlay);
    if (!this.#step(patch, pixels)) return false;
    if (overlay === NO_OVERLAY && this.#overlay === NO_OVERLAY) return true;
    for (const cell of [...this.#overlay.keys(), ...overlay.keys()])
      drawPair(patch, this, pixels, cell % WIDTH, Math.floor(cell / WIDTH) >> 1);
    this.#overlay = overlay;
    this.#drawLabels(patch);
    return true;
  }

  #step(patch: Patch, pixels: Uint8Array): boolean {
    const { picture } = this;
    if (picture.version === this.#version) return true;
    if (picture.version !== this.#version + 1 || this.#follow() !== this.corner) return false;
    if (pixels !== picture.pixels || !this.#audience?.draw(patch, this, picture, this.#figures)) {
      for (const change of changesOf(this.layout, picture, this.#figures))
        drawChange(patch, this, { pixels, figures: picture.figures }, change);
    }
    const labels = this.#labelsNow();
    if (labels !== this.#labels && !sameLabels(labels, this.#labels)) {
      this.#eraseLabels(patch);
      this.#labels = labels;
    }
    if (labels !== NO_LABELS) this.#drawLabels(patch);
    this.#figures = picture.figures;
    this.#version = picture.version;
    return true;
  }

  #follow(): Point {
    const { width, height } = this.layout.board;
    const corner = this.corner;
    if (width >= WIDTH && height >= ROWS) return corner;
    const head =
      this.picture.state.seats[this.own[0] ?? this.picture.figures.standings[0]?.seat ?? 0]?.snake?.body.head;
    if (head === undefined) return corner;
    const along = (at: number, from: number, shown: number, all: number, margin: number): number =>
      at - from < margin || from + shown - at <= margin ? clamp(at - (shown >> 1), 0, all - shown) : from;
    const x = along(head % WIDTH, corner.x, width, WIDTH, MARGIN);
    const y = along(Math.floor(head / WIDTH) >> 1, corner.y, height, ROWS, MARGIN >> 1);
    return x === corner.x && y === corner.y ? corner : { x, y };
  }

  #labelsNow(): readonly Label[] {
    const { seats, steps } = this.picture.state;
    const { scale } = this.layout;
    let labels = NO_LABELS;
    for (const seat of this.own) {
      const snake = seats[seat]?.snake;
      if (!snake || steps >= snake.starts) continue;
      const name = this.own.length === 1 ? "YOU" : seat === this.own[0] ? "ARROWS" : "LETTERS";
      const x = scale * (snake.body.head % WIDTH) - 4;
      const y = ((scale * Math.floor(snake.body.head / WIDTH)) >> 1) - 1;
      labels = [...labels, { x, y, text: snake.heading === "R" ? ` ${name} > ` : ` < ${name} ` }];
    }
    return labels;
  }

  #drawLabels(patch: Patch): void {
    const { board } = this.layout;
    for (const { x, y, text } of this.#labels) {
      const row = board.top + y - this.corner.y;
      for (let offset = 0; offset < text.length; offset++) {
        const column = board.left + x + offset - this.corner.x;
        if (board.contains(column, row))
          patch.cell(column, row, text.charCodeAt(offset), this.inks.text | BOLD | INVERSE, this.inks.paper);
      }
    }
  }

  #eraseLabels(patch: Patch): void {
    const { scale } = this.layout;
    for (const { x, y, text } of this.#labels) {
      for (let column = x; column < x + text.length; column++)
        drawPair(patch, this, this.picture.pixels, Math.floor(column / scale), Math.floor(y / scale));
    }
  }
}
