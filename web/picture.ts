import { fillCells, fontFor, paintCharacter } from "../src/art/cell-painter.ts";
import { clamp } from "../src/base/numbers.ts";
import { graphemes } from "../src/base/text.ts";
import type { EncodedPicture } from "../src/features/big-screen/update.ts";
import { hexOf } from "../src/terminal/color.ts";

const TERMINAL_ROWS = 50;

/** Paints the picture centred, as large as fits, with cells of no more CSS pixels than `widestCell`. */
export function paint(
  canvas: HTMLCanvasElement,
  { width, height, paper, runs }: EncodedPicture,
  widestCell = Infinity,
): void {
  // A cell is twice as high as wide, but a picture with more rows than a terminal is flattened, to leave it some width.
  const shape = height > TERMINAL_ROWS ? clamp(width / height, 1, 2) : 2;
  canvas.style.aspectRatio = `${width} / ${shape * height}`;
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const scale = Math.min(canvas.width / width, canvas.height / height / shape, widestCell * devicePixelRatio);
  const cell = { width: scale, height: shape * scale };
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const family = getComputedStyle(canvas).fontFamily;
  context.translate((canvas.width - width * cell.width) >> 1, (canvas.height - height * cell.height) >> 1);
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = hexOf(paper);
  context.fillRect(0, 0, Math.round(width * cell.width), Math.round(height * cell.height));
  for (const [x, y, columns, text, fg, bg, bold] of runs) {
    context.fillStyle = hexOf(bg);
    fillCells(context, cell, x, y, columns);
    context.fillStyle = hexOf(fg);
    context.font = fontFor(cell, family, bold === 1);
    const characters = graphemes(text);
    if (characters.length !== columns) paintCharacter(context, cell, x, y, text, columns);
    else for (const [index, character] of characters.entries()) paintCharacter(context, cell, x + index, y, character);
  }
}
