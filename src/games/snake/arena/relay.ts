import type { Replay } from "../../../engine/replay.ts";
import type { Heading } from "../field.ts";
import type { Move, Setup } from "./rules.ts";
import type { Entrant } from "./stage.ts";

export type Request = { readonly visit: string } & (
  | Heartbeat
  | { readonly type: "steer"; readonly seat: number; readonly heading: Heading }
  | { readonly type: "search" }
  | { readonly type: "leave" }
);

/** Sent every second. Its answer brings the seats, and the moves that are missing. */
interface Heartbeat {
  readonly type: "here";
  readonly entrants: readonly Entrant[];
  readonly seed: number;
  readonly have: number;
}

export interface Report extends Pick<Replay<Setup, Move>, "setup" | "seed" | "moves"> {
  /** The index of the first of the moves. */
  readonly from: number;
  /** How far the round has got, once all its moves have been sent. */
  readonly time?: number;
  /** In an answer to one visit. */
  readonly visit?: string;
  readonly seats?: readonly number[];
  /** Why the round that has ended was not saved. */
  readonly trouble?: string;
}

export const toHost = (code: string): string => `arena ${code}`;
export const fromHost = (code: string): string => `arena ${code} news`;

/** After this long without a word, each side takes the other for gone. */
export const SILENCE = 10_000;
