import { eastAsianWidth } from "get-east-asian-width";

/** Controls, line separators, bidirectional controls and lone surrogates: anything that a terminal could take for a command. */
const UNSAFE = /[\p{Cc}\p{Cs}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;
/** 1 for characters that fill one column and never join their neighbours: ASCII, Latin, arrows, boxes, blocks and suits. */
const SIMPLE = new Uint8Array(0x10000);
for (const range of [" ~", "\xa0\xac", "\xae\u02ff", "••", "……", "←⇿", "─◼", "★☆", "♠♧"])
  SIMPLE.fill(1, range.charCodeAt(0), range.charCodeAt(1) + 1);
const INVISIBLE = /^[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Mn}\p{Me}]+$/u;
const EMOJI = /^(?:\p{Emoji_Presentation}|\p{Emoji}\ufe0f)/u;

let segmenter: Intl.Segmenter | undefined;

/** The text with a replacement character wherever it held something that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(UNSAFE, "\ufffd");
}

/** Like `printable`, but keeps line breaks. */
export function printableLines(text: string): string {
  return text.replace(UNSAFE, (found) => (found === "\n" ? found : "\ufffd"));
}

/** Like `printableLines`, but also keeps tabs, and a carriage return that ends a line. */
export function printableCode(text: string): string {
  return text.replace(UNSAFE, (found, at: number) =>
    "\n\t".includes(found) || text.startsWith("\r\n", at) ? found : "\ufffd",
  );
}

/** JSON that is safe to print: `JSON.stringify` alone lets C1 and bidirectional controls through. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(UNSAFE, (found) =>
    found === "\n" ? found : `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Whether each UTF-16 unit of the text is one printable column, which lets callers skip segmentation. */
export function isSimple(text: string): boolean {
  for (let index = 0; index < text.length; index++) if (SIMPLE[text.charCodeAt(index)] !== 1) return false;
  return true;
}

/** Splits the text into grapheme clusters, the characters that a reader sees. */
export function graphemes(text: string): string[] {
  if (isSimple(text)) return text.split("");
  // Segmentation is slow, and only needed where something could join its neighbour.
  if (!/[\p{M}\p{Cf}\p{Emoji_Modifier}\p{Regional_Indicator}\u1100-\u11ff]/u.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), (part) => part.segment);
}

function measure(grapheme: string): number {
  if (INVISIBLE.test(grapheme)) return 0;
  return EMOJI.test(grapheme) ? 2 : eastAsianWidth(grapheme.codePointAt(0) ?? 0);
}

/** Cached widths by UTF-16 unit, each stored plus one so that 0 means not measured. */
const knownWidths = new Uint8Array(0x10000);

export function graphemeWidth(grapheme: string): number {
  if (grapheme.length > 1) return measure(grapheme);
  const unit = grapheme.charCodeAt(0);
  knownWidths[unit] ||= measure(grapheme) + 1;
  return (knownWidths[unit] ?? 1) - 1;
}

/** In the scripts of India and South-East Asia, a terminal gives a cell to each spacing mark and each consonant of a cluster. */
const NEXT_CELL = /(?=[\p{Mc}\p{Lo}])(?=[\u0900-\u109f\u1780-\u17ff])/u;

/** Splits the text into what a terminal puts in one cell, or in two if it is wide. */
export function cellsOf(text: string): string[] {
  return graphemes(text).flatMap((grapheme) => (grapheme.length > 1 ? grapheme.split(NEXT_CELL) : grapheme));
}

/** The columns that the text fills once it is printable. */
export function textWidth(text: string): number {
  if (isSimple(text)) return text.length;
  return cellsOf(printable(text)).reduce((sum, cell) => sum + graphemeWidth(cell), 0);
}

/** The text, cut with an ellipsis if it is wider than `columns`. */
export function truncate(text: string, columns: number): string {
  if (textWidth(text) <= columns) return text;
  let kept = "";
  let used = 0;
  for (const grapheme of graphemes(printable(text))) {
    used += textWidth(grapheme);
    if (used >= columns) break;
    kept += grapheme;
  }
  return columns > 0 ? `${kept}…` : "";
}

export function pad(text: string, columns: number, align: "left" | "right" = "left"): string {
  const fill = " ".repeat(Math.max(0, columns - textWidth(text)));
  return align === "left" ? text + fill : fill + text;
}

/** Breaks at spaces, and inside a word that is longer than a line. */
export function wrap(text: string, columns: number): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of printable(text).split(" ")) {
    if (line !== "" && textWidth(`${line} ${word}`) > columns) {
      lines.push(line);
      line = "";
    } else if (line !== "") line += " ";
    let used = textWidth(line);
    for (const grapheme of graphemes(word)) {
      if (used + textWidth(grapheme) > columns && line !== "") {
        lines.push(line);
        line = "";
        used = 0;
      }
      line += grapheme;
      used += textWidth(grapheme);
    }
  }
  return [...lines, line];
}

/** Quotes a player's text for use in a message, shortened and made printable. */
export function quote(text: string): string {
  return `"${truncate(printable(text.slice(0, 400)), 60)}"`;
}

/** Adds a full stop, unless the words end with a mark of their own, as somebody's message or name may. */
export function sentence(words: string): string {
  return /[.!?…]$/.test(words) ? words : `${words}.`;
}
