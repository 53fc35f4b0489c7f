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
const MAKING = new Set(["box", "part", "centred", "cells", "at"]);
const COLOR_NAMES = Object.keys(COLORS) as Color[];
/** Longer text is cut, and a longer list of calls is refused. */
const MAX_TEXT = 8000;
const MAX_CALLS = 2 ** 21;
const MAX_PARTS = 200_000;
const MAX_TARGETS = 5000;
/** Code points in one cell: enough for any emoji or syllable, but not for a letter with thousands of accents. */
const MAX_CLUSTER = 10;

const DRAWN = z.object({
  targets: z.array(z.tuple([z.int(), z.nullable(MOVE)])).check(z.maxLength(MAX_TARGETS)),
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
      targets: targets.map(([id, move]) => {
        const { left, top, width, height } = PaneCanvas.unwrap(this.#parts[id] as Canvas).pane;
        return { area: [left, top, width, height], move: move ?? undefined };
      }),
    };
  }

  #call([id, method, ...given]: [number, string, ...unknown[]]): unknown {
    const canvas = this.#parts[id | 0] as Canvas;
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
