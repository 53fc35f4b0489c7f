import { memo } from "../../../base/memo.ts";
import type { Size } from "../../../terminal/grid.ts";
import type { Pane, Style } from "../../../terminal/pane.ts";
import type { ColorName } from "../../../ui/theme.ts";
import { COIN, GEM, HEART, SPIKE } from "./course.ts";

export interface Sprite {
  readonly color: ColorName;
  /** Five pixels by four. */
  readonly pixels: string;
  /** In place of the pixels, at their smallest. */
  readonly lines?: readonly string[];
  /** For a lane that is three columns wide. */
  readonly text: string;
}

export const PARACHUTE: Sprite = {
  color: "accent",
  pixels: ".###. ##### .#.#. ..#..",
  lines: ["▄███▄", " \\V/"],
  text: "\\V/",
};
export const CRASH: Sprite = { color: "red", pixels: "#.#.# .###. .###. #.#.#", text: ">X<" };
export const THINGS: Readonly<Record<string, Sprite>> = {
  [COIN]: { color: "yellow", pixels: ".##.. ####. ####. .##..", text: " ● " },
  [GEM]: { color: "cyan", pixels: ".###. ##### .###. ..#..", text: "<◆>" },
  [HEART]: { color: "green", pixels: "##.## ##### .###. ..#..", text: "(♥)" },
  [SPIKE]: { color: "red", pixels: "..#.. ..#.. .###. #####", text: "▲▲▲" },
};

/** Its lines of half blocks at scale 1 and 2, each from the top of a line and from its middle. */
const linesOf = memo(({ pixels }: Sprite): string[][][] =>
  [1, 2].map((scale) =>
    [0, 1].map((shift) => {
      const rows = pixels.split(" ");
      const at = (x: number, y: number): number =>
        Number(rows[Math.floor((y - shift) / scale)]?.[Math.floor(x / scale)] === "#");
      return Array.from({ length: 2 * scale + shift }, (_, line) =>
        Array.from({ length: 5 * scale }, (_, x) => " ▄▀█"[2 * at(x, 2 * line) + at(x, 2 * line + 1)]).join(""),
      );
    }),
  ),
);

/** `top` is in lines, and need not be whole. What is blank in the sprite leaves the picture as it is. */
export function drawSprite(shaft: Pane, cell: Size, sprite: Sprite, lane: number, top: number, style: Style): void {
  const halves = Math.round(2 * top);
  const lines = (cell.width === 5 ? sprite.lines : undefined) ?? linesOf(sprite)[cell.width / 5 - 1]?.[halves & 1];
  if (!lines) return void shaft.text(lane * cell.width, Math.round(top) + cell.height - 1, sprite.text, style);
  for (const [y, line] of lines.entries()) {
    const rest = line.trimStart();
    shaft.text(lane * cell.width + line.length - rest.length, (halves >> 1) + y, rest.trimEnd(), style);
  }
}
