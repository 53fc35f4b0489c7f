import { ART_ATTRIBUTES, COLOR_NAMES } from "../../art/cell.ts";
import { drawPicture, sheetColors } from "../../art/sheet.ts";
import { PlacedFailure } from "../../base/failure.ts";
import { textWidth, truncate } from "../../base/text.ts";
import { DEFAULT_COLOR, indexed } from "../../terminal/color.ts";
import { INVERSE, type Size } from "../../terminal/grid.ts";
import type { Point } from "../../terminal/input.ts";
import type { Pane, Style } from "../../terminal/pane.ts";
import type { Camera } from "../../ui/camera.ts";
import { drawFooter } from "../../ui/frame.ts";
import type { Theme } from "../../ui/theme.ts";
import { type Editor, TOOLS } from "./editor.ts";
import type { OpenDrawing } from "./open-drawing.ts";

export const PAINTS = [
  { label: "default", color: DEFAULT_COLOR },
  ...COLOR_NAMES.map((label, index) => ({ label, color: indexed(index) })),
];

/** The drawing's first column is the window's, so that the mouse's numbers are the drawing's. */
export function sheetOf(pane: Pane): Pane {
  return pane.part(0, 1, pane.width, pane.height - 3);
}

export function zoomOf({ mapEditor }: OpenDrawing): number {
  return mapEditor?.square ? 2 : 1;
}

/** In cells of the drawing. */
export function windowOf(pane: Pane, doc: OpenDrawing): Size {
  return { width: Math.floor(pane.width / zoomOf(doc)), height: sheetOf(pane).height };
}

/** Something to click on. `alternate` is the right button. */
interface Button extends Point {
  readonly text: string;
  readonly style: Style;
  press(alternate: boolean): void;
}

function inRow(y: number, gap: number, buttons: readonly Omit<Button, "x" | "y">[]): Button[] {
  let x = 0;
  return buttons.map((button) => {
    x += textWidth(button.text) + gap;
    return { ...button, x: x - textWidth(button.text) - gap, y };
  });
}

/** The tools above the drawing, and the colours or tiles below it. */
export function buttonsOf(pane: Pane, theme: Theme, doc: OpenDrawing, editor: Editor, openMenu: () => void): Button[] {
  const wide = pane.width >= 74;
  const tools = TOOLS.map((tool) => ({
    text: wide ? ` ${tool} ` : `${tool.slice(0, 3)} `,
    style: {
      fg: tool === editor.tool ? theme.accent : theme.text,
      bg: theme.background,
      bold: tool === editor.tool,
      inverse: tool === editor.tool,
    },
    press: () => (editor.tool = tool),
  }));
  const menu = { text: wide ? " Menu " : "Menu", style: { fg: theme.cyan, bold: true }, press: openMenu };
  const { mapEditor } = doc;
  const tiles = mapEditor?.tiles.map(({ letter }) => {
    const [text, style] = mapEditor.sprite(letter, theme) ?? [letter, { fg: theme.text }];
    return {
      text,
      style: { ...style, underline: letter === editor.brush.text },
      press: () => (editor.brush.text = letter),
    };
  });
  const paints = PAINTS.map(({ color }) => ({
    text: color === editor.brush.ink ? "[]" : color === editor.brush.paper ? "__" : "  ",
    style: { fg: color || sheetColors(theme).fg, bg: theme.background, inverse: theme.depth > 0 },
    press: (alternate: boolean) => (editor.brush[alternate ? "paper" : "ink"] = color),
  }));
  return [...inRow(0, 0, [...tools, menu]), ...inRow(pane.height - 2, tiles && wide ? 1 : 0, tiles ?? paints)];
}

/**
 * Dragging on the sheet draws, so these buttons scroll by half a window. They stand at the end of the status line, for
 * each axis that overflows.
 */
export function scrollButtonsOf(pane: Pane, theme: Theme, camera: Camera): Button[] {
  const [sheet, window] = [camera.sheet(), camera.window()];
  const button = (text: string, across: number, down: number): Omit<Button, "x" | "y"> => ({
    text: ` ${text} `,
    style: { fg: theme.cyan, bold: true },
    press: () => camera.pan(-across * (window.width >> 1), -down * (window.height >> 1)),
  });
  const buttons = inRow(pane.height - 1, 0, [
    ...(sheet.width > window.width ? [button("◂", -1, 0), button("▸", 1, 0)] : []),
    ...(sheet.height > window.height ? [button("▲", 0, -1), button("▼", 0, 1)] : []),
  ]);
  return buttons.map((one) => ({ ...one, x: one.x + pane.width - 3 * buttons.length }));
}

function drawSheet(sheet: Pane, theme: Theme, doc: OpenDrawing, corner: Point): void {
  const { grid } = doc.drawing;
  const { mapEditor } = doc;
  const zoom = zoomOf(doc);
  sheet.part(zoom * (grid.width - corner.x), 0).fill("░", { fg: theme.faint });
  sheet.part(0, grid.height - corner.y).fill("░", { fg: theme.faint });
  if (zoom === 1) drawPicture(sheet, theme, grid, corner.x, corner.y);
  for (let y = 0; mapEditor && y < Math.min(sheet.height, grid.height - corner.y); y++) {
    for (let x = 0; x < Math.min(sheet.width / zoom, grid.width - corner.x); x++) {
      const letter = grid.textAt((corner.y + y) * grid.width + corner.x + x);
      const [text, style] =
        mapEditor.sprite(letter, theme) ?? (zoom === 2 ? [`${letter} `, { fg: theme.red }] : ["", {}]);
      sheet.text(zoom * x, y, text, style);
    }
  }
}

function invert({ grid, left, top, width, height }: Pane): void {
  for (let y = top; y < top + height; y++)
    for (let x = left; x < left + width; x++)
      grid.inks[y * grid.width + x] = (grid.inks[y * grid.width + x] ?? 0) ^ INVERSE;
}

export function drawEditor(
  pane: Pane,
  theme: Theme,
  doc: OpenDrawing,
  editor: Editor,
  camera: Camera,
  note: string,
): void {
  const { corner, cursor } = camera;
  const sheet = sheetOf(pane);
  const zoom = zoomOf(doc);
  const { problem, mapEditor } = doc;
  const { brush, selection } = editor;
  const area = (x: number, y: number, width = 1, height = 1): Pane =>
    sheet.part(
      zoom * (x - corner.x),
      y - corner.y,
      zoom * (width + Math.min(0, x - corner.x)),
      height + Math.min(0, y - corner.y),
    );
  drawSheet(sheet, theme, doc, corner);
  if (problem instanceof PlacedFailure)
    area(problem.x, problem.y).fill("!", { fg: theme.red, bold: true, inverse: true });
  if (selection) invert(area(selection.x, selection.y, selection.width, selection.height));
  const under = doc.drawing.grid.textAt(cursor.y * doc.drawing.grid.width + cursor.x);
  // Inverting a full block would leave no cursor to see.
  if (zoom === 2 || under === "█")
    area(cursor.x, cursor.y).text(0, 0, zoom === 2 ? "><" : "+", {
      fg: theme.accent,
      bg: theme.background,
      bold: true,
      inverse: true,
    });
  else invert(area(cursor.x, cursor.y));

  const buttons = buttonsOf(pane, theme, doc, editor, () => {});
  for (const { x, y, text, style } of buttons) pane.text(x, y, text, style);
  const strip = pane.part((buttons.at(-1)?.x ?? 0) + 3, pane.height - 2);
  const sample = { fg: brush.ink & ~ART_ATTRIBUTES || sheetColors(theme).fg, bg: brush.paper || sheetColors(theme).bg };
  const x = strip.text(0, 0, brush.text.repeat(mapEditor ? 1 : 3), sample);
  const tile = mapEditor?.tiles.find(({ letter }) => letter === brush.text)?.label;
  strip.text(x + 1, 0, tile ?? (strip.width < 17 ? editor.stroke : `lines: ${editor.stroke}`), { fg: theme.muted });

  const scrollButtons = scrollButtonsOf(pane, theme, camera);
  const status = pane.part(0, pane.height - 1, scrollButtons[0]?.x);
  const { width, height } = doc.drawing.grid;
  const place = `${cursor.x}, ${cursor.y} of ${width}x${height}`;
  const message = note || doc.status || problem?.message;
  if (message)
    drawFooter(
      pane.part(0, 0, status.width),
      theme,
      message,
      { fg: message === doc.status ? theme.green : theme.red, bold: true },
      "left",
    );
  else
    status.text(
      0,
      0,
      truncate(
        `${doc.title || `New ${mapEditor?.noun ?? "drawing"}`}${doc.unsaved ? " (unsaved)" : ""}`,
        status.width - place.length - 1,
      ),
      { fg: theme.text },
    );
  if (textWidth(message ?? "") + place.length < status.width) status.right(0, place, { fg: theme.muted });
  for (const { x, y, text, style } of scrollButtons) pane.text(x, y, text, style);
}
