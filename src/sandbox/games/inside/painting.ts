// Carries out a game's calls of the canvas, on a grid of its own. The game may have written the calls itself.

import * as z from "zod/mini";
import { causeOf } from "../../../base/failure.ts";
import type { Canvas, Cells, Color } from "../../../game/api.ts";
import { PaneCanvas } from "../../../runtime/canvas.ts";
import { COLORS } from "../../../runtime/canvas-checks.ts";
import { CLUSTER, Grid } from "../../../terminal/grid.ts";
import { Pane } from "../../../terminal/pane.ts";
import type { DrawOperation, Frame } from "../messages.ts";
import { MOVE } from "./answers.ts";

const DRAWING = new Set(["text", "centre", "paragraph", "bigText", "measureBigText", "fill", "status"]);
const MAKING = new Set(["box", "part", "centred", "cells"]);
const COLOR_NAMES = Object.keys(COLORS) as Color[];
/** Longer text is cut, and a longer list of calls is refused. */
const MAX_TEXT = 8000;
const MAX_CALLS = 2 ** 21;
const MAX_PARTS = 200_000;
const MAX_TARGETS = 5000;
/** Code points in one cell: enough for any emoji or syllable, but not for a letter with thousands of accents. */
const MAX_CLUSTER = 10;

/** A canvas's number, or a board's with a column and a row. */
const PLACE = z.union([z.int(), z.tuple([z.int(), z.int(), z.int()])]);
type Place = z.infer<typeof PLACE>;

const DRAWN = z.object({
  targets: z
    .array(z.tuple([PLACE, z.nullable(MOVE)]))
    .check(z.maxLength(MAX_TARGETS, "it has over 5,000 places to click")),
  prompt: z.optional(z.string()),
  timed: z.boolean(),
});

export class Painting {
  readonly #grid: Grid;
  readonly #parts: (Canvas | Cells)[];

  constructor({ width, height, theme, paper }: DrawOperation) {
    this.#grid = new Grid(width, height);
    this.#grid.clear(paper);
    this.#parts = [new PaneCanvas(new Pane(this.#grid), theme)];
  }

  /** Takes a list of calls, and gives the last one's answer or an error. Both are JSON. */
  readonly ask = (json: string): string => {
    try {
      if (json.length > MAX_CALLS || this.#parts.length > MAX_PARTS) throw new Error("it draws too much");
      let value: unknown;
      for (const call of JSON.parse(json)) value = this.#call(call);
      return JSON.stringify({ value });
    } catch (error) {
      return JSON.stringify({ error: causeOf(error) });
    }
  };

  finish(answer: unknown): Frame {
    const { targets, prompt, timed } = z.parse(DRAWN, answer);
    const { clusters, glyphs } = this.#grid;
    for (const [index, text] of clusters) {
      if (glyphs[index] !== CLUSTER) clusters.delete(index);
      else if (text.length > MAX_CLUSTER) clusters.set(index, [...text].slice(0, MAX_CLUSTER).join(""));
    }
    return {
      grid: this.#grid,
      timed,
      prompt: prompt?.slice(0, 200),
      targets: targets.map(([place, move]) => {
        const { left, top, width, height } = PaneCanvas.unwrap(this.#canvasAt(place)).pane;
        return { area: [left, top, width, height], move: move ?? undefined };
      }),
    };
  }

  #canvasAt(place: Place): Canvas {
    if (typeof place === "number") return this.#parts[place] as Canvas;
    return (this.#parts[place[0] | 0] as Cells).at(place[1], place[2]);
  }

  #call(call: [Place, string, ...unknown[]]): unknown {
    const [canvas, method, given] = [this.#canvasAt(call[0]), call[1], call.slice(2)];
    if (method === "size") return [canvas.width, canvas.height];
    if (method === "pixels") {
      const [width, height, codes] = [Number(given[0]), Number(given[1]), String(given[2])];
      return canvas.pixels(width, height, (x, y) => COLOR_NAMES[codes.charCodeAt(y * width + x) - 65]);
    }
    if (!DRAWING.has(method) && !MAKING.has(method)) throw new Error("a canvas has no such function");
    const args = given.map((value) => (typeof value === "string" ? value.slice(0, MAX_TEXT) : value));
    const answer = Reflect.apply(Reflect.get(canvas, method), canvas, args);
    return MAKING.has(method) ? void this.#parts.push(answer as Canvas) : answer;
  }
}
