import { Failure } from "../../../base/failure.ts";
import type { Listeners } from "../../../base/listeners.ts";
import type { Replay } from "../../../runtime/replay.ts";
import type { MatchOptions, RealTime } from "./types.ts";

export interface SeatedPerson {
  readonly name: string;
  readonly playerId: number;
  /** False for a guest, and for two who share a keyboard. */
  readonly rated: boolean;
}

/** Somebody in a room, with or without a seat. */
export type Visitor = Pick<SeatedPerson, "name" | "playerId">;

/** A room between rounds, until its leader starts the next. */
export interface Waiting {
  /** For each seat, the person in it, or an empty string. */
  readonly names: readonly string[];
  /** Whoever opened the room or, while they are away, the player who has been there longest. */
  readonly leader: Visitor | undefined;
}

/** What a leader asks for: these terms in place of the present ones, or the round. */
export type Arrangement = { readonly terms: MatchOptions } | "start";

/** People fill the seats from the first. With the term `bots`, only that many of the last have a bot in a person's absence. */
export function hasBot(
  { botNames }: Pick<RealTime, "botNames">,
  { bots = botNames.length }: MatchOptions,
  seat: number,
): boolean {
  return seat >= botNames.length - bots;
}

export interface RoomConfig {
  readonly code: string;
  /** A public room is listed. A private one is found by its code, from any node. */
  readonly listed: boolean;
  /** With the term `waits`, each round waits to be started. */
  readonly terms: MatchOptions;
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
  readonly waiting?: Waiting;
  readonly changes: Listeners;
  readonly faults: Listeners<unknown>;
  /** Told why a round could not be stored. */
  readonly troubles: Listeners<string>;
  /** Seats them all until the signal aborts, and returns their seats. Without room for all, they get none, and watch. */
  enter(entrants: readonly SeatedPerson[], signal: AbortSignal, visitor?: Visitor): Promise<readonly number[]>;
  send(move: Move): void;
  /** It is ignored unless the room is waiting, and that player leads it. */
  arrange?(playerId: number, arrangement: Arrangement): void;
}

/** A room that runs in this process. */
export interface LocalRoom<Setup = unknown, State = unknown, Move = unknown> extends LiveRoom<Setup, State, Move> {
  readonly type: RealTime<Setup, State, Move>;
  readonly closed: AbortSignal;
  /** With a fault, those who are still there are told of it. */
  close(fault?: unknown): void;
}
