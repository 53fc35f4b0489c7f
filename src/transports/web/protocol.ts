import type { Pad, PageState } from "../../terminal/web-page.ts";

// Binary frames are the terminal's bytes, both ways. Text frames are one of these, as JSON.

export type FromPage =
  | { readonly type: "resize"; readonly width: number; readonly height: number }
  | { readonly type: "ping" }
  | { readonly type: "file"; readonly name: string; readonly base64: string }
  | { readonly type: "hidden" }
  /** Only the page and its session know what `data` holds, both ways. */
  | { readonly type: "call"; readonly data: unknown };

export type ToPage =
  | { readonly type: "pong" }
  | { readonly type: "pad"; readonly pad: Pad }
  | { readonly type: "screen"; readonly state: PageState }
  | { readonly type: "copy"; readonly text: string }
  | { readonly type: "data"; readonly data: unknown }
  | { readonly type: "go"; readonly path: string }
  /** Where the player is now, relative to the front page. */
  | { readonly type: "address"; readonly address: string }
  /** The session is over, and the page should not reconnect by itself. */
  | { readonly type: "end"; readonly reason: string };
