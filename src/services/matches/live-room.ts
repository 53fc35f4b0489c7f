import { Failure } from "../../base/failure.ts";
import type { Listeners } from "../../base/listeners.ts";
import type { Replay } from "../../engine/replay.ts";
import type { RealTime, Terms } from "./types.ts";

export interface Entrant {
  readonly name: string;
  readonly playerId: number;
  /** False for a guest, and for two who share a keyboard. */
  readonly rated: boolean;
}

export interface RoomConfig {
  readonly code: string;
  /** A public room is listed. A private one is found by its code, from any node. */
  readonly listed: boolean;
  readonly terms: Terms;
  /** One round for named players, whose result somebody waits for. */
  readonly heat?: boolean;
}

/** The room is no longer where it was. Looking for its code again finds it, or opens it here. */
export class RoomMoved extends Failure {
  constructor() {
    super("The server that this room was on has gone; join it again.");
  }
}

/** A real-time room as its players and spectators use it, whether it runs in this process or another. */
export interface LiveRoom<Setup = unknown, State = unknown, Move = unknown> {
  readonly config: RoomConfig;
  /** A new object for each round. */
  readonly state: State;
  readonly replay: Replay<Setup, Move>;
  readonly changes: Listeners;
  readonly faults: Listeners<unknown>;
  /** Told why a round could not be stored. */
  readonly troubles: Listeners<string>;
  /** Seats them all until the signal aborts, and returns their seats. Without room for all, they get none, and watch. */
  enter(entrants: readonly Entrant[], signal: AbortSignal): Promise<readonly number[]>;
  send(move: Move): void;
}

/** A room that runs in this process. */
export interface LocalRoom<Setup = unknown, State = unknown, Move = unknown> extends LiveRoom<Setup, State, Move> {
  readonly type: RealTime<Setup, State, Move>;
  readonly closed: AbortSignal;
  /** With a fault, those who are still there are told of it. */
  close(fault?: unknown): void;
}
