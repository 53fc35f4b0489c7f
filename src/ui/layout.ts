import type { Pane } from "../terminal/pane.ts";

/** A share of the room that the fixed sizes leave. */
interface Flex {
  readonly flex: number;
}

export const FLEX: Flex = { flex: 1 };

type Sizes = readonly (number | Flex)[];
type Panes<Given extends Sizes> = { -readonly [Index in keyof Given]: Pane };

function split(total: number, sizes: Sizes, gap: number, part: (start: number, length: number) => Pane): Pane[] {
  let spare = total - gap * (sizes.length - 1);
  let shares = 0;
  for (const size of sizes) {
    if (typeof size === "number") spare -= size;
    else shares += size.flex;
  }
  let start = 0;
  return sizes.map((size) => {
    const length = typeof size === "number" ? size : Math.max(0, Math.round((spare * size.flex) / shares));
    if (typeof size !== "number") {
      spare -= length;
      shares -= size.flex;
    }
    start += length + gap;
    return part(start - length - gap, length);
  });
}

/** Splits a pane from top to bottom. Where the fixed sizes do not fit, the last are cut. */
export function rows<const Given extends Sizes>(pane: Pane, sizes: Given, gap = 0): Panes<Given> {
  return split(pane.height, sizes, gap, (top, height) => pane.part(0, top, pane.width, height)) as Panes<Given>;
}

/** Splits a pane from left to right. */
export function columns<const Given extends Sizes>(pane: Pane, sizes: Given, gap = 0): Panes<Given> {
  return split(pane.width, sizes, gap, (left, width) => pane.part(left, 0, width, pane.height)) as Panes<Given>;
}

/** The part of a window that a screen of text uses: all of it up to 80 x 24, and half of what it has beyond that. */
export function page(window: Pane): Pane {
  return window.centred(
    Math.min(window.width, (window.width + 80) >> 1),
    Math.min(window.height, (window.height + 23) >> 1),
  );
}
