// Shows a moderator a picture at full size, one window at a time, and tracks whether they have seen every part.
import { clamp } from "../../base/numbers.ts";
import { truncate } from "../../base/text.ts";
import type { Screens } from "../../session/screens.ts";
import type { Size } from "../../terminal/grid.ts";
import { arrowOf, keyName, type Point, STEPS, wheelOf } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Picture } from "../../ui/picture.ts";
import type { ScreenMaker } from "../../ui/screen.ts";

/** Neighbouring parts share this many columns, so that a word on the border can be read. */
const OVERLAP = 8;

/** Where each part begins, along a side of that length. */
function startsAlong(length: number, window: number, overlap: number): number[] {
  const stride = Math.max(1, window - overlap);
  const rest = Math.max(0, length - window);
  return Array.from({ length: Math.ceil(rest / stride) + 1 }, (_, index) => Math.min(index * stride, rest));
}

/** A picture divided into window-sized parts, numbered in reading order. */
class PictureTiles {
  current = 0;
  readonly seen = new Set<number>();
  readonly #lefts: number[];
  readonly #tops: number[];

  constructor(
    picture: Size,
    readonly window: Size,
  ) {
    this.#lefts = startsAlong(picture.width, window.width, OVERLAP);
    this.#tops = startsAlong(picture.height, window.height, 0);
  }

  get count(): number {
    return this.#lefts.length * this.#tops.length;
  }

  get corner(): Point {
    const across = this.#lefts.length;
    return { x: this.#lefts[this.current % across] ?? 0, y: this.#tops[Math.floor(this.current / across)] ?? 0 };
  }

  /** The first part that has not been shown. */
  get next(): number | undefined {
    for (let part = 0; part < this.count; part++) if (part !== this.current && !this.seen.has(part)) return part;
    return undefined;
  }

  move({ x, y }: Point): void {
    const across = this.#lefts.length;
    const row = clamp(Math.floor(this.current / across) + y, 0, this.#tops.length - 1);
    this.current = row * across + clamp((this.current % across) + x, 0, across - 1);
  }
}

function sheetOf(pane: Pane): Pane {
  return pane.part(0, 1);
}

/** `decide` offers the actions, and returns whether one was taken. Taps on the picture do nothing. */
export function reviewScreen(
  screens: Screens,
  title: string,
  picture: Picture,
  decide: (seenWhole: boolean) => Promise<boolean>,
): ScreenMaker<void> {
  return (view) => {
    let parts = new PictureTiles(picture, sheetOf(screens.body));
    let seenWhole = false;
    /** A resize changes the parts, so the count of seen parts starts again. */
    const partsNow = (): PictureTiles => {
      const sheet = sheetOf(screens.body);
      const same = sheet.width === parts.window.width && sheet.height === parts.window.height;
      return same ? parts : new PictureTiles(picture, sheet);
    };
    const unseen = (): number | undefined => (seenWhole ? undefined : partsNow().next);
    return {
      mouse: "clicks",
      help: [
        "Enter shows the next part, and the arrows go to any. A work can be approved once all of it has been shown.",
      ],
      get hints() {
        const back = ["Esc", "back"] as const;
        return unseen() === undefined
          ? [["Enter", "decide"] as const, back]
          : [["Enter", "next"] as const, ["D", "decide"] as const, back];
      },
      input(input) {
        const [key, arrow] = [keyName(input), arrowOf(input)];
        parts = partsNow();
        parts.seen.add(parts.current);
        const next = unseen();
        seenWhole = next === undefined;
        if (key === "escape") view.close();
        else if (key === "enter" && next !== undefined) parts.current = next;
        else if (key === "enter" || key === "d")
          view.run(() => screens.attempt(async () => (await decide(seenWhole)) && view.close()));
        else parts.move(arrow ? STEPS[arrow] : { x: 0, y: wheelOf(input) });
      },
      draw(pane, theme) {
        const { current, count, corner } = partsNow();
        const place = count > 1 ? `Part ${current + 1} of ${count}` : "All of it";
        const sheet = sheetOf(pane);
        pane.text(0, 0, truncate(title, pane.width - place.length - 1), { fg: theme.text, bold: true });
        pane.right(0, place, { fg: count > 1 ? theme.yellow : theme.muted, bold: true });
        sheet.part(picture.width - corner.x, 0).fill("░", { fg: theme.faint });
        sheet.part(0, picture.height - corner.y).fill("░", { fg: theme.faint });
        picture.draw(sheet, theme, corner);
      },
    };
  };
}
