import type { Listeners } from "../../../base/listeners.ts";
import type { Replay } from "../../../engine/replay.ts";
import type { Heading } from "../field.ts";
import type { Picture } from "./picture.ts";
import type { Move, Setup } from "./rules.ts";

export const PODIUM_TIME = 7000;

export interface Entrant {
  readonly name: string;
  readonly playerId: number;
}

/** An arena as its players and spectators use it. */
export interface Stage {
  readonly code: string;
  /** A new one for each round. */
  readonly picture: Picture;
  readonly replay: Replay<Setup, Move>;
  readonly changes: Listeners;
  readonly faults: Listeners<unknown>;
  /** Told why a round's scores could not be stored. */
  readonly troubles: Listeners<string>;
  /** Seats them all until the signal aborts, and returns their seats. Without room for all, they get none, and watch. */
  enter(entrants: readonly Entrant[], signal: AbortSignal): Promise<readonly number[]>;
  steer(seat: number, heading: Heading): void;
}
