import type { Terminal } from "@xterm/xterm";
import { cellsOf, graphemes, isSimple } from "../src/base/text.ts";

/**
 * xterm.js draws each cell alone, which puts an Indic vowel on a dotted circle. A joiner draws a syllable's cells
 * together.
 */
export function joinSyllables(terminal: Terminal): void {
  terminal.registerCharacterJoiner((text) => {
    const ranges: [number, number][] = [];
    let start = 0;
    for (const grapheme of isSimple(text) ? [] : graphemes(text)) {
      if (cellsOf(grapheme).length > 1) ranges.push([start, start + grapheme.length]);
      start += grapheme.length;
    }
    return ranges;
  });
}
