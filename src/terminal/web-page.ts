import type { Listeners } from "../base/listeners.ts";

/** A link, file or text on a screen that a player may want to copy, share or save. A browser shows buttons for it. */
export type Handout =
  /** `svg` is its QR code. */
  | { readonly kind: "invitation"; readonly url: string; readonly svg: string }
  | { readonly kind: "link"; readonly url: string }
  /** `path` is the link relative to the front page. */
  | { readonly kind: "download"; readonly url: string; readonly path: string; readonly file: string }
  | { readonly kind: "text"; readonly text: string }
  /** Asks for a file from the player's disk. Of one over the limit, only enough comes to tell that. */
  | { readonly kind: "upload"; readonly endings: readonly string[]; readonly limit: number };

export interface UploadedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** What a browser needs to know of the top screen, besides its cells and its pad. */
export interface PageState {
  /** Whether Esc leads to another screen, so that the browser's Back should. */
  readonly nested: boolean;
  /** Whether Forward has a screen to return to. */
  readonly forward: boolean;
  readonly mouse: "none" | "clicks" | "drags";
  readonly handouts: readonly Handout[];
}

export const NO_SCREEN: PageState = { nested: false, forward: false, mouse: "none", handouts: [] };

/** What a page types for the browser's two buttons. No terminal has keys with these numbers. */
export const BROWSER_KEYS = {
  back: { name: "browser-back", bytes: "\x1b[166~" },
  forward: { name: "browser-forward", bytes: "\x1b[167~" },
};

/** The page around a terminal that is in a browser. */
export interface WebPage {
  show(state: PageState): void;
  /** Puts the text on the player's clipboard. */
  copy(text: string): void;
  /** Told of each file that the player chooses for an upload. */
  readonly files: Listeners<UploadedFile>;
  /** Leaves for another page, relative to the front page. */
  go(path: string): void;
  /** For a page that is more than a terminal: JSON to it, and from it. */
  tell(data: unknown): void;
  readonly calls: Listeners<unknown>;
}

/** Which buttons a touch screen should offer. */
export interface Pad {
  readonly kind: "arrows" | "digits" | "text" | "columns";
  /** The number of columns, where the kind is `columns`. */
  readonly count?: number;
  /** Further buttons: each a label, and the key that it types. */
  readonly extras?: readonly (readonly [label: string, key: string])[];
}
