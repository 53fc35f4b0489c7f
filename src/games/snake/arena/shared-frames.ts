// A step of a round is drawn and encoded once, as a spectator sees it, for all viewers who have the same window and theme.
// A player draws for themselves only what shows their own seat.
import { memo } from "../../../base/memo.ts";
import type { Grid } from "../../../terminal/grid.ts";
import type { Point } from "../../../terminal/input.ts";
import type { Pane } from "../../../terminal/pane.ts";
import type { Patch } from "../../../terminal/patch.ts";
import { SharedCells } from "../../../terminal/shared-cells.ts";
import type { Theme } from "../../../ui/theme.ts";
import { drawPair, type Viewpoint } from "./cells.ts";
import { type Inks, inksFor } from "./colors.ts";
import { type Area, changedAreas } from "./figures.ts";
import { type ArenaLayout, layOut } from "./layout.ts";
import type { ArenaPicture, Figures } from "./picture.ts";
import { EMPTY, isSnake, seatOf } from "./pixel.ts";
import { SEATS, WIDTH } from "./rules.ts";

export const ORIGIN: Point = { x: 0, y: 0 };
const EVERYBODY = ~0;

/** A key of the picture's `changed`, or an area of figures. */
type Change = number | Area;

/** What differs from the picture's version before, in which it had those figures. */
export function changesOf(layout: ArenaLayout, { changed, figures }: ArenaPicture, before: Figures): readonly Change[] {
  return figures === before ? changed : [...changed, ...changedAreas(layout, before, figures)];
}

export function drawChange(
  patch: Patch,
  from: Viewpoint,
  picture: { readonly pixels: Uint8Array; readonly figures: Figures },
  change: Change,
): void {
  if (typeof change === "number") drawPair(patch, from, picture.pixels, change % WIDTH, Math.floor(change / WIDTH));
  else patch.area(change.pane, from.inks.paper, (pane) => change.draw(pane, from, picture.figures));
}

const bitOf = (pixel: number): number => (isSnake(pixel) ? 1 << seatOf(pixel) : 0);

/** Takes the place of a patch, so that two drawings can be compared. */
class RecordedCells {
  readonly #values: number[] = [];
  #length = 0;

  restart(): this {
    this.#length = 0;
    return this;
  }

  cell(_x: number, _y: number, glyph: number, ink: number, paper: number): void {
    this.#values[this.#length++] = glyph;
    this.#values[this.#length++] = ink;
    this.#values[this.#length++] = paper;
  }

  /** For two drawings of the same cells. */
  equals(other: RecordedCells): boolean {
    for (let index = 0; index < this.#length; index++) if (this.#values[index] !== other.#values[index]) return false;
    return true;
  }
}

/** The viewers with one window and theme, in all rooms. A room serves its viewers in one go, so one step is kept at a time. */
export class SharedFrameCache implements Viewpoint {
  readonly corner = ORIGIN;
  readonly own: readonly number[] = [];
  readonly inks: Inks;
  readonly layout: ArenaLayout;
  readonly #cells: SharedCells;
  readonly #old = new RecordedCells();
  readonly #new = new RecordedCells();
  /** The rounds that more than one of these viewers has looked at. For a single viewer, sharing would be double work. */
  readonly #crowded = new WeakSet<ArenaPicture>();
  #picture: ArenaPicture | undefined;
  #version = 0;
  #changes: readonly Change[] | undefined;
  /** For each change, the seats that must draw it themselves, as bits. */
  readonly #seats: number[] = [];
  /** For each change and one more, how many cells come before it. */
  readonly #starts: number[] = [0];

  constructor(
    pane: Pane,
    readonly theme: Theme,
  ) {
    this.inks = inksFor(theme, this.own);
    this.layout = layOut(pane);
    this.#cells = new SharedCells(pane.grid.width, theme.depth, theme.ascii);
  }

  /** Brings a viewer on from the picture's version before, or returns false, having drawn nothing. */
  draw(patch: Patch, viewer: Viewpoint, picture: ArenaPicture, before: Figures): boolean {
    if (picture !== this.#picture || picture.version !== this.#version) {
      this.#picture = picture;
      this.#version = picture.version;
      this.#changes = undefined;
      if (!this.#crowded.has(picture)) return false;
    } else if (!this.#changes) this.#crowded.add(picture);
    this.#changes ??= this.#encode(picture, before);
    const changes = this.#changes;
    const seats = this.#seats;
    // A spectator has the bit after the seats'.
    const bit = 1 << (viewer.own[0] ?? SEATS);
    let sent = 0;
    for (let index = 0; index < changes.length; index++) {
      if (((seats[index] ?? 0) & bit) === 0) continue;
      patch.shared(this.#cells, sent, this.#starts[index] ?? 0);
      drawChange(patch, viewer, picture, changes[index] ?? 0);
      sent = this.#starts[index + 1] ?? 0;
    }
    patch.shared(this.#cells, sent, this.#cells.count);
    return true;
  }

  #encode(picture: ArenaPicture, before: Figures): readonly Change[] {
    const changes = changesOf(this.layout, picture, before);
    this.#cells.clear();
    for (let index = 0; index < changes.length; index++) {
      const change = changes[index] ?? 0;
      this.#seats[index] =
        typeof change === "number"
          ? this.#encodePair(picture, change)
          : this.#encodeArea(change, before, picture.figures);
      this.#starts[index + 1] = this.#cells.count;
    }
    return changes;
  }

  /** A pair that has changed may look the same, as when a neck becomes body. Then only its own players have to draw it. */
  #encodePair({ pixels, previous }: ArenaPicture, key: number): number {
    const x = key % WIDTH;
    const y = Math.floor(key / WIDTH);
    const top = 2 * y * WIDTH + x;
    drawPair(this.#old.restart(), this, previous, x, y);
    drawPair(this.#new.restart(), this, pixels, x, y);
    const seats = bitOf(pixels[top] ?? EMPTY) | bitOf(pixels[top + WIDTH] ?? EMPTY);
    if (this.#new.equals(this.#old))
      return seats | bitOf(previous[top] ?? EMPTY) | bitOf(previous[top + WIDTH] ?? EMPTY);
    drawPair(this.#cells, this, pixels, x, y);
    return seats;
  }

  /** Only what differs is sent, so whoever saw the old figures otherwise cannot share it either. */
  #encodeArea(area: Area, before: Figures, after: Figures): number {
    const drawing = (figures: Figures) => (pane: Pane) => area.draw(pane, this, figures);
    const narrow = this.#cells.difference(area.pane, this.inks.paper, drawing(before), drawing(after));
    return narrow ? area.seats(before) | area.seats(after) : EVERYBODY;
  }
}

const audiences = memo((_grid: Grid) => memo((_theme: Theme) => new Map<string, SharedFrameCache>()));

/** Windows of one size are drawn on one grid, so that stands for the size. */
export function frameCacheFor(pane: Pane, theme: Theme): SharedFrameCache {
  const known = audiences(pane.grid)(theme);
  const place = `${pane.left} ${pane.top} ${pane.width} ${pane.height}`;
  const audience = known.get(place) ?? new SharedFrameCache(pane, theme);
  known.set(place, audience);
  return audience;
}
