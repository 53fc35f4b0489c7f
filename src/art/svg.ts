import { type Markup, markup } from "../formats/html.ts";
import { DEFAULT_COLOR, hexOf } from "../terminal/color.ts";
import { BOLD, type Grid, SPACE, UNDERLINE } from "../terminal/grid.ts";
import { ITALIC, widthAt } from "./cell.ts";
import { imageColors } from "./sheet.ts";

export const CELL = { width: 8, height: 16 };

function formatRun(grid: Grid, from: number, to: number, paper: number, dos: boolean): Markup {
  const ink = grid.inks[from] ?? DEFAULT_COLOR;
  const [fg, bg] = imageColors(ink, grid.papers[from] ?? DEFAULT_COLOR, dos);
  const x = (from % grid.width) * CELL.width;
  const y = Math.floor(from / grid.width) * CELL.height;
  const width = (to - from) * CELL.width;
  // XML does not allow U+FFFE or U+FFFF.
  const text = Array.from({ length: to - from }, (_, offset) => grid.textAt(from + offset))
    .join("")
    .replace(/[\ufffe\uffff]/g, "\ufffd");
  const style = [
    ink & BOLD ? markup` font-weight="bold"` : [],
    ink & ITALIC ? markup` font-style="italic"` : [],
    ink & UNDERLINE ? markup` text-decoration="underline"` : [],
  ].flat();
  const back =
    bg === paper ? "" : markup`<rect x="${x}" y="${y}" width="${width}" height="${CELL.height}" fill="${hexOf(bg)}"/>`;
  const front =
    text.trim() === ""
      ? ""
      : markup`<text x="${x}" y="${y + 12}" textLength="${width}" lengthAdjust="spacingAndGlyphs" fill="${hexOf(fg)}"${style}>${text}</text>`;
  return markup`${back}${front}`;
}

/** Yields the SVG one row at a time. */
export function* formatSvg(grid: Grid, dos = false): Generator<string> {
  const width = grid.width * CELL.width;
  const height = grid.height * CELL.height;
  const [, paper] = imageColors(0, 0, dos);
  yield markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="13.7" shape-rendering="crispEdges">
<rect width="100%" height="100%" fill="${hexOf(paper)}"/>\n`.source;
  const { glyphs, inks, papers } = grid;
  for (let y = 0; y < grid.height; y++) {
    const runs: Markup[] = [];
    const end = (y + 1) * grid.width;
    for (let from = y * grid.width, to = from; from < end; from = to) {
      // A wide character stands alone, since fonts disagree about its width. Spaces end a run, since viewers collapse them.
      if (widthAt(grid, to++) === 2) to++;
      else
        while (
          to < end &&
          inks[to] === inks[from] &&
          papers[to] === papers[from] &&
          widthAt(grid, to) === 1 &&
          (glyphs[to] === SPACE) === (glyphs[from] === SPACE)
        )
          to++;
      runs.push(formatRun(grid, from, to, paper, dos));
    }
    yield markup`${runs}\n`.source;
  }
  yield "</svg>\n";
}
