// What passes between the arcade and a process that runs games.

import type { Action, InstanceSetup, Refusal, Sight, Status } from "../../runtime/instance.ts";
import type { Grid } from "../../terminal/grid.ts";
import type { Theme } from "../../ui/theme.ts";
import type { CodeFault, Program } from "../messages.ts";

/** All that the arcade needs to know of a game's file without running it. It is plain JSON. */
export interface Manifest {
  /** The fields of its default export that are no functions. */
  readonly facts: Readonly<Record<string, unknown>>;
  /** The names of the others. */
  readonly functions: readonly string[];
  /** A hash of the code that decides what happens. It stays the same when only the look changes. */
  readonly rules: string;
}

/** The time of the match at which something is done. The ticks up to then are run first. */
interface Timed {
  readonly time: number;
}

/** Only `apply` can change the game, and only if the game accepts it. All else is undone. */
export type Operation = Timed &
  (
    | { readonly name: "manifest" | "verdict" }
    | { readonly name: "apply"; readonly action?: Action<unknown> }
    | { readonly name: "view" | "legal"; readonly seat: number | undefined }
    | { readonly name: "think"; readonly seat: number; readonly level: string; readonly seed: number }
    | { readonly name: "key"; readonly seat: number; readonly key: string; readonly cursor: unknown }
    | DrawOperation
  );

export interface DrawOperation {
  readonly name: "draw";
  readonly width: number;
  readonly height: number;
  readonly theme: Theme;
  /** The colour behind the picture. */
  readonly paper: number;
  readonly sight: Sight<unknown>;
}

export interface Applied {
  readonly status: Status;
  readonly refusal?: Refusal;
}

export interface Frame {
  readonly grid: Grid;
  readonly targets: readonly { readonly area: readonly [number, number, number, number]; readonly move: unknown }[];
  readonly prompt?: string;
  /** Whether it depends on the time. */
  readonly timed: boolean;
}

export interface GameOpening {
  readonly program: Program;
  /** Without one, the file is loaded and no game is started. */
  readonly setup?: InstanceSetup;
}

export interface GameCall {
  readonly machine: number;
  readonly owner: string;
  /** Comes with a machine's first call. */
  readonly opening?: GameOpening;
  readonly operations: readonly Operation[];
  /** Whether notes for the author are wanted, which takes time. */
  readonly checked?: boolean;
}

/** A call is cut short after a moment, so there may be fewer results than operations. */
export interface GameReply {
  readonly machine: number;
  readonly results: readonly unknown[];
  /** What the game printed, for each operation that it began. */
  readonly output: readonly string[];
  /** Of the operation after the last result. */
  readonly fault?: CodeFault;
  /** Whether the process no longer has the machine. */
  readonly gone?: boolean;
}

/**
 * Each lane has processes of its own. A game starts in the quick one, where no step may keep the others waiting. If a step takes longer, or
 * the game grows large, it is built again in the heavy one. The computer searches for its moves against people in a third,
 * and against bots in a fourth. A process is taken for frozen after `silence` milliseconds without a heartbeat.
 */
export const LANES = {
  quick: { niceness: 2, cpuLimit: 25, grace: 5, silence: 5000, heap: 8 * 2 ** 20 },
  heavy: { niceness: 10, cpuLimit: 2000, grace: 150, silence: 20_000, heap: Infinity },
  search: { niceness: 10, cpuLimit: 5000, grace: 150, silence: 20_000, heap: Infinity },
  spare: { niceness: 19, cpuLimit: 10_000, grace: 150, silence: 60_000, heap: Infinity },
};

export type LaneName = keyof typeof LANES;
