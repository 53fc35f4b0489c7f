import type { Size } from "../terminal/grid.ts";
import type { Input } from "../terminal/input.ts";
import type { MouseMode } from "../terminal/modes.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Patch } from "../terminal/patch.ts";
import type { Handout, Pad } from "../terminal/web-page.ts";
import type { Theme } from "./theme.ts";

export type Hint = readonly [keys: string, action: string];

/** Every screen works at this size, unless it asks for more. It is about that of a phone held upright. */
export const MIN_SIZE: Size = { width: 40, height: 18 };

export interface Screen {
  /** Draws on all of the window but the line of hints. It changes nothing, since frames may be skipped. */
  draw(pane: Pane, theme: Theme): void;
  /**
   * Draws only what has changed since the last `draw` or `update`, or returns false, having drawn nothing. A screen that
   * has this gets no frame for input unless it asks for one.
   */
  update?(patch: Patch): boolean;
  input(input: Input): void;
  /** The keys, most important first. The line of hints has those that fit, and the help has them all. */
  readonly hints: readonly Hint[];
  /** Paragraphs for the help. */
  readonly help?: readonly string[];
  /** Characters are content here, so `?` is not the key for help. */
  readonly takesText?: boolean;
  /** The first menu, from which a browser's Back leaves the page. */
  readonly home?: boolean;
  /** What leaving would cost just now. A browser's Back, which a thumb can set off by accident, then asks first. */
  readonly loss?: string;
  /** Whether Esc asks too. */
  readonly asksOnEscape?: boolean;
  /** For a lobby, which opens things in its own place: opens the entry of that name, or runs the work as an entry's. */
  open?(entry: string | (() => Promise<unknown>)): void;
  readonly handouts?: readonly Handout[];
  /** Without it, the mouse stays the terminal's own, for selecting and pasting. */
  readonly mouse?: MouseMode;
  /** Of `ctrl+c` and `ctrl+z`, those that are input here, and do not quit or stop the process. */
  readonly claimedKeys?: readonly string[];
  /** Drawn over the screen below it. */
  readonly overlay?: boolean;
  readonly minSize?: Size;
  /** A key that a hint names gets a button without being listed here. */
  readonly pad?: Pad;
  /** Told when the player stops or starts seeing it: behind the help, in a tiny window, or while away. `calledAway` is for an interruption, such as an event's. */
  visibility?(visible: boolean, calledAway: boolean): void;
}

/** A screen's hold on its session. Timers end with the screen, and an error in one closes the screen with it. */
export interface View<Result> {
  /** Aborts when the screen closes. */
  readonly signal: AbortSignal;
  /** Whether the screen is on a web page, and not in a terminal. */
  readonly inBrowser: boolean;
  close(result: Result): void;
  fail(error: unknown): void;
  /** Asks for a frame. Input and timers do so by themselves. */
  redraw(): void;
  /** Sends a frame now through `update`, or else asks for a whole one. */
  refresh(): void;
  /** Returns a function that cancels the timer. */
  after(milliseconds: number, action: () => void): () => void;
  /** Runs work that waits for something, and asks for a frame when it is done. */
  run(work: () => Promise<void>): void;
}

export type ScreenMaker<Result> = (view: View<Result>) => Screen;
