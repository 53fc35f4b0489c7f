import type { Readable } from "node:stream";
import type { Listeners } from "../base/listeners.ts";
import { clamp } from "../base/numbers.ts";
import type { Depth } from "./color.ts";
import type { Size } from "./grid.ts";
import { MAX_SIZE } from "./grid.ts";
import type { Pad, WebPage } from "./web-page.ts";

export type TerminalEvent =
  | "resize"
  /** Output is no longer congested. */
  | "drain"
  /** The player cannot see it for now: the process is about to stop, or the link is down. */
  | "away"
  /** The player is back, and the screen needs a full repaint. */
  | "back"
  /** The browser tab was hidden. The connection is still up. */
  | "hidden"
  /** Ctrl+C outside raw mode. */
  | "interrupt"
  /** Input came too fast, and some was dropped. */
  | "flood"
  /** The terminal has closed and will not come back. */
  | "hangup";

/** One player's terminal: the local terminal, an SSH channel or a browser. It carries bytes and knows no game. */
export interface Terminal {
  /** False where either end is a pipe. */
  readonly interactive: boolean;
  /** `TERM=dumb`: it shows lines of text, and knows no escape sequence. */
  readonly dumb: boolean;
  /** Whether errors go to a terminal that can redraw a line, wherever the rest goes. */
  readonly showsErrors: boolean;
  /** True if output crosses a network, where it can be buffered without our knowing. */
  readonly distant: boolean;
  readonly depth: Depth;
  readonly size: Size;
  /** The name that a remote player has sent, unchecked. */
  readonly timeZone?: string;
  /** Outside raw mode, an interactive terminal delivers whole lines, already echoed and edited. */
  readonly input: Readable;
  /**
   * Until the signal aborts, passes input straight to `take` whenever the stream's buffer is empty, which is far
   * cheaper.
   */
  divertInput?(take: (bytes: Buffer) => void, signal: AbortSignal): void;
  readonly events: Listeners<TerminalEvent>;
  /** Whether earlier output is still waiting to leave. */
  readonly congested: boolean;
  write(text: string): void;
  writeBytes(bytes: Buffer): void;
  writeError(text: string): void;
  setRaw(raw: boolean): void;
  /** Suspends the process, as Ctrl+Z does. Only the local terminal can. */
  suspend?(): void;
  offerPad?(pad: Pad): void;
  readonly page?: WebPage;
  /** Sets a browser's address bar. The address is relative to the front page. */
  readonly showAddress?: (address: string) => void;
}

export function takesSequences({ interactive, dumb }: Terminal): boolean {
  return interactive && !dumb;
}

/** The size to draw for when a terminal reports this one: 80 x 24 if it does not know, and never more than the limit. */
export function usableSize(width: number | undefined, height: number | undefined): Size {
  return { width: clamp(width || 80, 1, MAX_SIZE.width), height: clamp(height || 24, 1, MAX_SIZE.height) };
}
