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
   * Draws only what has changed since the last `draw` or `update`, or draws nothing and returns false. A screen with
   * this method is not redrawn after input unless it asks.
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
  /** A sentence about what leaving now would lose. A browser's Back, which is easy to hit by accident, then asks first. */
  readonly loss?: string;
  /** Whether Esc asks too. */
  readonly asksOnEscape?: boolean;
  /** Lets Forward reopen something from a lobby: opens the entry of that name, or runs the work as if it were an entry. */
  open?(entry: string | (() => Promise<unknown>)): void;
  readonly handouts?: readonly Handout[];
  /** If unset, the terminal keeps the mouse for selecting and pasting. */
  readonly mouse?: MouseMode;
  /** Of `ctrl+c` and `ctrl+z`, those that are input here, and do not quit or stop the process. */
  readonly claimedKeys?: readonly string[];
  /** Drawn over the screen below it. */
  readonly overlay?: boolean;
  readonly minSize?: Size;
  /** A key that a hint names gets a button without being listed here. */
  readonly pad?: Pad;
  /**
   * Called when the screen is hidden or shown again: by the help, a tiny window or a lost link. `calledAway` is true if
   * an interruption, such as an event's, covers the screen.
   */
  visibility?(visible: boolean, calledAway: boolean): void;
}

/**
 * A screen's handle to its session. Timers end with the screen, and an error in a timer closes the screen with that
 * error.
 */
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
