import { causeOf } from "../../base/failure.ts";

const MAX_LINES = 2000;

export interface Line {
  /** How many beats of the tape it took to get there. */
  readonly at: number;
  /** The move or time that it belongs to. */
  readonly label: string;
  readonly text: string;
  readonly kind: "print" | "note";
}

/** Why the game stands still. */
export interface Problem {
  readonly message: string;
  /** The author's own line, counted from 1. */
  readonly line?: number | null;
  readonly code?: string;
  /** The move or time that it belongs to. */
  readonly label?: string;
  /** It is about one of the author's own moves, so another move gets past it. */
  readonly byAuthor?: boolean;
}

/** An error of the author's program. */
export class ProgramError extends Error implements Problem {
  readonly code: string | undefined;

  constructor(
    message: string,
    source: string,
    readonly line: number | null,
  ) {
    super(message);
    this.code = line ? source.split("\n")[line - 1]?.trim() : undefined;
  }
}

export function problemOf(error: unknown): Problem {
  return error instanceof ProgramError ? error : { message: `${causeOf(error)}.` };
}

/** What a program has printed, and the notes for its author. The oldest lines go. */
export class Journal {
  readonly lines: Line[] = [];
  /** Where the game is now. */
  place: Pick<Line, "at" | "label"> = { at: 0, label: "start" };
  /** While moves are played whose lines it has already. */
  muted = false;
  readonly #seen = new Set<string>();

  add(text: string, kind: Line["kind"] = "print", label = this.place.label): void {
    if (this.muted) return;
    for (const line of text.trimEnd().split("\n")) this.lines.push({ at: this.place.at, label, text: line, kind });
    if (this.lines.length > 2 * MAX_LINES) this.lines.splice(0, this.lines.length - MAX_LINES);
  }

  /** For a note that every frame or move would repeat. */
  noteOnce(text: string): void {
    if (!this.muted && !this.#seen.has(text)) this.add(text, "note");
    this.#seen.add(text);
  }

  /** Each seat's picture prints its own lines, and prints them again when the window changes. */
  addUnlessHere(text: string): void {
    const since = this.lines.findLastIndex(({ at }) => at !== this.place.at) + 1;
    if (!this.lines.slice(since).some((line) => line.text === text)) this.add(text);
  }
}
