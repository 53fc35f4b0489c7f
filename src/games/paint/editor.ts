import { stripVTControlCharacters } from "node:util";
import { formatRows, parseAnsi, sizeProblem } from "../../art/ansi.ts";
import { crop, overlay, putText, type Rectangle, widthAt } from "../../art/cell.ts";
import { Failure } from "../../base/failure.ts";
import { graphemeWidth } from "../../base/text.ts";
import { CONTINUATION, Grid, SPACE } from "../../terminal/grid.ts";
import type { Point } from "../../terminal/input.ts";
import type { Drawing } from "./drawing.ts";
import { box, characterFor, type Dab, ellipse, line, rectangleOf, region, type Stroke } from "./shapes.ts";

export const TOOLS = ["Pen", "Text", "Line", "Rectangle", "Ellipse", "Fill", "Eraser", "Pick", "Select"] as const;
export type Tool = (typeof TOOLS)[number];

interface Gesture {
  readonly start: Point;
  last: Point;
  /** The selection that the gesture is moving. */
  readonly carried?: Rectangle;
}

function inside({ x, y, width, height }: Rectangle, point: Point): boolean {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

/** The tools. Keys and the mouse both come down to `press`, `drag` and `release`, and each gesture is one step to undo. */
export class Editor {
  brush = { text: "#", ink: 0, paper: 0 };
  stroke: Stroke = "ascii";
  selection: Rectangle | undefined;
  #tool: Tool = "Pen";
  #gesture: Gesture | undefined;
  #clipboard: Grid | undefined;

  constructor(
    readonly drawing: Drawing,
    readonly maxCells: number,
  ) {}

  get tool(): Tool {
    return this.#tool;
  }

  set tool(tool: Tool) {
    this.release();
    this.selection = undefined;
    this.#tool = tool;
  }

  get active(): boolean {
    return this.#gesture !== undefined;
  }

  press(point: Point): void {
    this.release();
    const { grid } = this.drawing;
    if (this.#tool === "Fill") {
      for (const index of region(grid, point))
        this.#paint({ x: index % grid.width, y: Math.floor(index / grid.width) });
      this.drawing.commit();
    } else if (this.#tool === "Pick") {
      const index = point.y * grid.width + point.x;
      const narrow = widthAt(grid, index) === 1 && grid.glyphs[index] !== CONTINUATION;
      this.brush = {
        text: narrow ? grid.textAt(index) : this.brush.text,
        ink: grid.inks[index] ?? 0,
        paper: grid.papers[index] ?? 0,
      };
      this.#tool = "Pen";
    } else if (this.#tool !== "Text") {
      this.#gesture = {
        start: point,
        last: point,
        carried: this.selection && inside(this.selection, point) ? this.selection : undefined,
      };
      this.drag(point);
    }
  }

  drag(point: Point): void {
    const gesture = this.#gesture;
    const tool = this.#tool;
    const { drawing } = this;
    if (!gesture) return;
    const { start, last, carried } = gesture;
    gesture.last = point;
    if (tool === "Pen" || tool === "Eraser") {
      for (const dab of line(last, point))
        tool === "Pen" ? this.#paint(dab) : putText(drawing.grid, dab.x, dab.y, " ", 1, 0, 0);
      return;
    }
    drawing.revert();
    if (carried) {
      this.selection = { ...carried, x: carried.x + point.x - start.x, y: carried.y + point.y - start.y };
      this.#clear(carried);
      overlay(drawing.grid, crop(drawing.committed, carried), this.selection.x, this.selection.y);
    } else if (tool === "Select") this.selection = rectangleOf(start, point);
    else {
      const unbroken = this.stroke === "box" || this.stroke === "double";
      for (const dab of tool === "Line"
        ? line(start, point)
        : tool === "Rectangle"
          ? box(start, point)
          : ellipse(start, point, unbroken))
        this.#trace(dab);
    }
  }

  release(): void {
    if (!this.#gesture) return;
    this.#gesture = undefined;
    this.drawing.commit();
  }

  /** Backs out of a gesture or a selection, and returns whether there was one. What a pen has drawn stays. */
  cancel(): boolean {
    const busy = this.active || this.selection !== undefined;
    if (this.active && this.#tool !== "Pen" && this.#tool !== "Eraser") this.drawing.revert();
    this.release();
    this.selection = undefined;
    return busy;
  }

  /** Puts a character in the brush's colours, and returns its width. A combining mark joins the character before. */
  write({ x, y }: Point, text: string): number {
    const { grid } = this.drawing;
    const width = graphemeWidth(text);
    const before = x > 0 ? grid.textAt(y * grid.width + x - 1) : "";
    if (width > 0) putText(grid, x, y, text, width, this.brush.ink, this.brush.paper);
    else if (/\p{M}/u.test(text) && before.trim() !== "" && before.length < 8 && graphemeWidth(before + text) === 1) {
      putText(grid, x - 1, y, (before + text).normalize("NFC"), 1, this.brush.ink, this.brush.paper);
    }
    if (!this.active) this.drawing.commit();
    return width;
  }

  /** Clears the selection or, if there is none, that cell. */
  erase(point: Point): void {
    this.release();
    this.#clear(this.selection ?? { ...point, width: 1, height: 1 });
    this.drawing.commit();
  }

  copy(): boolean {
    this.release();
    if (this.selection) this.#clipboard = crop(this.drawing.grid, this.selection);
    return this.selection !== undefined;
  }

  /** What was copied, without its colours. */
  get copiedText(): string | undefined {
    return this.#clipboard && stripVTControlCharacters(formatRows(this.#clipboard).join("\n"));
  }

  /** Pastes text from the terminal or, without any, what was copied. The drawing grows to take all of it. */
  paste({ x, y }: Point, text?: string): void {
    const picture =
      text === undefined
        ? this.#clipboard
        : parseAnsi(text.replace(/\r\n?/g, "\n"), { name: "The pasted text", cells: this.maxCells }).grid;
    if (!picture) throw new Failure("Nothing has been copied; select something and press C.");
    for (const [index, glyph] of text === undefined ? [] : picture.glyphs.entries())
      if (glyph !== SPACE) picture.inks[index] ||= this.brush.ink;
    this.cancel();
    this.#setSize(
      Math.max(this.drawing.grid.width, x + picture.width),
      Math.max(this.drawing.grid.height, y + picture.height),
    );
    overlay(this.drawing.grid, picture, x, y);
    this.drawing.commit();
  }

  resize(width: number, height: number): void {
    this.cancel();
    this.#setSize(width, height);
    this.drawing.commit();
  }

  #setSize(width: number, height: number): void {
    const problem = sizeProblem({ width, height }, this.maxCells);
    if (problem) throw new Failure(`A drawing of ${width} x ${height} ${problem}.`);
    this.drawing.resize(width, height);
  }

  #clear({ x, y, width, height }: Rectangle): void {
    overlay(this.drawing.grid, new Grid(width, height), x, y);
  }

  #paint({ x, y }: Point, text = this.brush.text): void {
    putText(this.drawing.grid, x, y, text, 1, this.brush.ink, this.brush.paper);
  }

  #trace(dab: Dab): void {
    const { committed } = this.drawing;
    this.#paint(
      dab,
      this.stroke === "brush"
        ? undefined
        : characterFor(dab, this.stroke, committed.textAt(dab.y * committed.width + dab.x)),
    );
  }
}
