import fc from "fast-check";
import { expect, test } from "vitest";
import { formatAnsi, formatRows } from "../../art/ansi.ts";
import { Grid } from "../../terminal/grid.ts";
import { Drawing } from "./drawing.ts";
import { Editor, TOOLS } from "./editor.ts";

function editorOf(width, height) {
  const editor = new Editor(new Drawing(new Grid(width, height), 1e6), 10_000);
  const use = (tool, x, y, toX = x, toY = y) => {
    if (tool) editor.tool = tool;
    editor.press({ x, y });
    editor.drag({ x: toX, y: toY });
    editor.release();
  };
  return { editor, use, rows: () => formatRows(editor.drawing.grid), whole: () => formatAnsi(editor.drawing.grid) };
}

test("lines, rectangles and ellipses in ASCII", () => {
  const { use, rows } = editorOf(20, 5);
  use("Line", 0, 4, 4, 0);
  use("Rectangle", 5, 0, 9, 3);
  use("Ellipse", 11, 0, 19, 4);
  use("Line", 7, 2, 7, 4);
  expect(rows()).toEqual([
    "    /+---+   /---\\",
    "   / |   | /-     -\\",
    "  /  | | | |       |",
    " /   +-+-+ \\-     -/",
    "/      |     \\---/",
  ]);
});

test("box lines join, and fill stays inside them", () => {
  const { editor, use, rows } = editorOf(7, 3);
  editor.stroke = "box";
  use("Rectangle", 6, 2, 0, 0);
  use("Line", 3, 0, 3, 2);
  use("Fill", 1, 1);
  expect(rows()).toEqual(["┌──┬──┐", "│##│  │", "└──┴──┘"]);
});

test("a selection is moved, copied and pasted, and pick takes a cell for the brush", () => {
  const { editor, use, rows } = editorOf(6, 2);
  editor.paste({ x: 0, y: 0 }, "a漢");
  use("Select", 0, 0, 2, 0);
  use(undefined, 1, 0, 2, 1);
  editor.copy();
  editor.paste({ x: 3, y: 0 });
  use("Pick", 1, 1);
  use(undefined, 5, 1);
  use("Eraser", 5, 0);
  expect(rows()).toEqual(["   a", " a漢 a"]);
});

test.each(["a\r\nb\tc", "a\rb\tc", `${"#".repeat(80)}\r`.repeat(24)])(
  "a paste is complete, and one step (%#)",
  (text) => {
    const { editor, rows, whole } = editorOf(5, 2);
    const before = whole();
    editor.paste({ x: 0, y: 0 }, text);
    expect(rows()).toEqual(text.includes("a") ? ["a", "b       c"] : new Array(24).fill("#".repeat(80)));
    editor.drawing.undo();
    expect(whole()).toBe(before);
  },
);

test("undo and redo go through every state of any series of edits, shrinking included", () => {
  const edit = fc.tuple(fc.constantFrom(...TOOLS, "resize", "paste"), fc.nat(), fc.nat(), fc.nat(), fc.nat());
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 20 }), (edits) => {
      const { editor, use, whole } = editorOf(8, 6);
      const states = [whole()];
      editor.drawing.changes.add(() => states.push(whole()));
      for (const [tool, a, b, c, d] of edits) {
        const { width, height } = editor.drawing.grid;
        if (tool === "resize") editor.resize(1 + (a % 9), 1 + (b % 9));
        else if (tool === "paste") editor.paste({ x: a % width, y: b % height }, c % 2 ? "漢x́\n\x1b[31my" : "q̈");
        else use(tool, a % width, b % height, c % width, d % height);
      }
      const made = [...states];
      for (const _ of made) editor.drawing.undo();
      for (const _ of made) editor.drawing.redo();
      expect(states).toEqual([...made, ...made.toReversed().slice(1), ...made.slice(1)]);
    }),
  );
});
