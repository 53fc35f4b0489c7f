import { countOf } from "../base/numbers.ts";
import { quote } from "../base/text.ts";
import { BOLD, type Grid } from "../terminal/grid.ts";
import { encodingOfArt, formatArt } from "./art-file.ts";
import { BLINK, hasColor, ITALIC } from "./cell.ts";
import { missingIn } from "./charset.ts";
import { type Art, isDos, readingLosses } from "./file-format.ts";
import { artPool } from "./threads.ts";

function hasStyle({ inks }: Grid, style: number): boolean {
  return inks.some((ink) => ink & style);
}

function nameOf(encoding: string): string {
  return encoding === "cp819" ? "Latin-1" : encoding.replace(/^cp/, "Code page ");
}

function* textLosses(art: Art, format: "txt" | "ans"): Generator<string> {
  const { grid, fileFormat } = art;
  const { encoding } = fileFormat;
  if (format === "txt" && hasColor(grid)) yield "A .txt file has no colours or styles; an .ans file keeps them.";
  const missing = missingIn(grid, encoding);
  if (missing !== undefined) {
    yield `${nameOf(encoding)} has no ${quote(missing)}, so the file is written in UTF-8.`;
    return;
  }
  if (format === "ans" && isDos(encoding) && hasStyle(grid, BOLD)) yield "DOS art has bright colours in place of bold.";
  if (encoding === "utf8") return;
  const file = formatArt(art, format);
  const found = encodingOfArt(file);
  const ascii = found === "utf8" && file.every((byte) => byte > 0 && byte < 0x80) && !encoding.startsWith("utf");
  if (!ascii && found !== encoding.replace(/[lb]e$/, ""))
    yield `The file does not show its encoding; open it with --encoding ${encoding}.`;
}

async function pngLosses(grid: Grid, signal: AbortSignal): Promise<string[]> {
  const characters = new Set<string>();
  for (let index = 0; index < grid.glyphs.length; index++) characters.add(grid.textAt(index));
  const missing = await artPool.run("undrawable", [...characters], signal);
  const losses = hasStyle(grid, ITALIC) ? ["A PNG has no italics."] : [];
  if (missing.length > 0) {
    const examples = quote(missing.slice(0, 5).join(""));
    losses.push(
      `A PNG or GIF cannot draw ${countOf(missing.length, "character")} here (${examples}); an SVG keeps every one.`,
    );
  }
  return losses;
}

/** A sentence for each thing that a file of that format would not keep. */
export async function lossesOf(
  art: Art,
  format: "txt" | "ans" | "svg" | "png",
  signal: AbortSignal,
): Promise<string[]> {
  const losses = readingLosses(art);
  if (format === "txt" || format === "ans") return [...losses, ...textLosses(art, format)];
  if (hasStyle(art.grid, BLINK)) losses.push("An image does not blink.");
  return format === "png" ? [...losses, ...(await pngLosses(art.grid, signal))] : losses;
}
