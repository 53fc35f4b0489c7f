import type { ILink, Terminal } from "@xterm/xterm";
import type { Handout } from "../src/terminal/web-page.ts";
import { anchorFor } from "./handouts.ts";

interface Word {
  readonly text: string;
  readonly column: number;
  readonly row: number;
}

function wordsOf(terminal: Terminal, row: number): Word[] {
  const line = terminal.buffer.active.getLine(row);
  const cells = Array.from({ length: terminal.cols }, (_, column) => line?.getCell(column)?.getChars()[0] ?? " ");
  return [...cells.join("").matchAll(/[!{}~#-z]+/g)].map((match) => ({ text: match[0], column: match.index, row }));
}

/** The pieces of a link that begins in this row. A narrow screen breaks it over several. */
function piecesOf(terminal: Terminal, url: string, row: number): Word[] {
  const word = wordsOf(terminal, row).find(({ text }) => url.startsWith(text));
  if (!word) return [];
  if (word.text === url) return [word];
  const rest = piecesOf(terminal, url.slice(word.text.length), row + 1);
  return rest.length > 0 ? [word, ...rest] : [];
}

/** The links on the screen. Only the screen's handouts count, so text from a player never becomes a link. */
export class Links {
  handouts: readonly Handout[] = [];

  constructor(readonly terminal: Terminal) {
    // xterm.js underlines a link under the mouse. Opening it is left to `open`, which serves fingers too.
    terminal.registerLinkProvider({
      provideLinks: (line, found) =>
        found(
          this.#inRow(line - 1).map(
            ({ text, column }): ILink => ({
              text,
              range: { start: { x: column + 1, y: line }, end: { x: column + text.length, y: line } },
              activate() {},
            }),
          ),
        ),
    });
  }

  /** Returns whether there is a link in that cell. */
  open(x: number, y: number): boolean {
    const piece = this.#inRow(y).find(({ text, column }) => x >= column && x < column + text.length);
    if (piece) anchorFor(piece.handout).click();
    return piece !== undefined;
  }

  /** The selected text, with a link that was broken over rows made whole. */
  selection(): string {
    const text = this.terminal.getSelection();
    const joined = text.replace(/[\s│|]/g, "");
    const wholes = this.handouts.map((handout) =>
      handout.kind === "text" ? handout.text : "url" in handout ? handout.url : "",
    );
    return wholes.find((whole) => whole.replaceAll("|", "") === joined) ?? text;
  }

  #inRow(row: number): (Word & { readonly handout: Extract<Handout, { url: string }> })[] {
    return this.handouts.flatMap((handout) =>
      !("url" in handout)
        ? []
        : Array.from({ length: row + 1 }, (_, first) => piecesOf(this.terminal, handout.url, first))
            .flat()
            .filter((piece) => piece.row === row)
            .map((piece) => ({ ...piece, handout })),
    );
  }
}
