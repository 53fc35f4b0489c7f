/**
 * A game as a deterministic machine. Times are whole milliseconds of play, which stand still during a pause.
 * `move` and `tick` change the state in place, so that a step costs the same on any board.
 */
export interface Rules<Setup, State, Move> {
  /** Names these rules in replays. */
  readonly id: string;
  /** Rises whenever the same moves would give another game. */
  readonly version: number;
  start(setup: Setup, seed: number): State;
  /** Returns false, leaving the state as it was, for a move that has no effect or is not allowed. */
  move(state: State, move: Move, time: number): boolean;
  /** When the clock acts next: later than the last tick and move, or Infinity. */
  nextTick(state: State): number;
  tick(state: State): void;
  isOver(state: State): boolean;
  /** A state that plays on by itself, leaving this one as it is. With it, a game can be drawn ahead for a slow link. */
  copy?(state: State): State;
}
