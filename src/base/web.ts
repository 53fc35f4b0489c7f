// Only types come from hono here. Games are loaded by every command, and the web stack only by `serve`.
import type { Context, Hono } from "hono";

/** An entry in the navigation of the plain pages. */
export interface PageLink {
  readonly label: string;
  /** Relative to the front page. */
  readonly path: string;
}

/** What the server knows about a request, as `context.var`. */
export interface PageVariables {
  /** The client's address, as it is counted and banned. */
  readonly address: string;
  readonly identity: { readonly kind: "cookie"; readonly value: string } | undefined;
  /** Aborts when the response has been sent, or is no longer wanted. */
  readonly signal: AbortSignal;
  readonly navigation: readonly PageLink[];
  /** The title and welcome text that the host has set. */
  readonly arcade: { readonly title: string; readonly welcome: string };
  /** For a page with a terminal: gives the browser its cookie, lets xterm.js set styles, and returns the nonce. */
  allowTerminal(): string;
  /** Charges this many further requests to the client's rate limit. */
  charge(requests: number): void;
  /** A response body that asks for each chunk only when the client has taken the earlier ones. */
  stream(chunks: AsyncIterable<string | Uint8Array>): ReadableStream<Uint8Array>;
}

/** Paths are relative to the front page, under whatever sub-path that is served. */
export type Routes = Hono<{ Variables: PageVariables }>;

export type PageContext = Context<{ Variables: PageVariables }>;
