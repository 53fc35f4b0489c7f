import { Listeners } from "../../base/listeners.ts";
import { Playback, type Replay, type TimedMove } from "../../engine/replay.ts";
import type { Seat } from "./board.ts";
import { connect4Rules, type Move, type Setup, type State } from "./rules.ts";

/** All that has happened in a match. Each change has the next revision. */
export interface Sheet {
  readonly revision: number;
  readonly time: number;
  readonly moves: readonly TimedMove<Move>[];
}

const BLANK_SHEET: Sheet = { revision: 0, time: 0, moves: [] };

/** Keeps a sheet. Returns false if somebody else has taken that revision. */
export type Keeper = (sheet: Sheet, state: State) => Promise<boolean>;

/** A clock that is only `shown` counts down, but it is for another referee to call time. */
export type Clock = "stopped" | "shown" | "judged";

/** A move is written down as taking at most this long, which keeps replays watchable. */
const LONGEST_RECORDED = 3000;

export function replayOf(setup: Setup, { time, moves }: Sheet): Replay<Setup, Move> {
  return { rules: connect4Rules.id, version: connect4Rules.version, setup, seed: 0, duration: time, moves };
}

export function stateOf(setup: Setup, sheet: Sheet): State {
  const playback = new Playback(connect4Rules, replayOf(setup, sheet));
  playback.seek(sheet.time);
  return playback.state;
}

/** Decides whose turn it is and who is out of time. Nothing counts, or is shown, before the keeper has it. */
export class Referee {
  state: State;
  readonly changes = new Listeners();
  /** A call of time that could not be kept. It is tried again. */
  readonly faults = new Listeners<unknown>();
  #sheet: Sheet;
  #clock: Clock = "stopped";
  #time: number;
  #since = 0;
  #timer: NodeJS.Timeout | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly setup: Setup,
    sheet: Sheet = BLANK_SHEET,
    readonly keep: Keeper = async () => true,
  ) {
    this.#sheet = sheet;
    this.#time = sheet.time;
    this.state = stateOf(setup, sheet);
  }

  /** Milliseconds for the present move; Infinity without a limit. */
  get timeLeft(): number {
    return Math.max(0, connect4Rules.nextTick(this.state) - this.#now);
  }

  get #now(): number {
    return this.#time + (this.#clock === "stopped" ? 0 : Math.floor(performance.now() - this.#since));
  }

  setClock(clock: Clock): void {
    if (clock === this.#clock) return;
    this.#time = this.#now;
    this.#clock = clock;
    this.#restart();
  }

  /** Returns whether the move was made. Without a seat, it is for whoever's turn it is by then. */
  drop(seat: Seat | undefined, column: number): Promise<boolean> {
    return this.#change(
      () =>
        (seat === undefined || seat === this.state.board.turn) &&
        this.state.board.hasRoom(column) &&
        this.#with(column),
    );
  }

  end(seat: Seat, ending: Exclude<Move, number>["ending"]): Promise<boolean> {
    return this.#change(() => this.#with({ ending, seat }));
  }

  /** Keeps how much of the move's time is used, so that leaving and coming back gains none. */
  async keepClock(): Promise<void> {
    const time = Math.min(this.#now, connect4Rules.nextTick(this.state) - 1);
    const { revision } = this.#sheet;
    if (this.setup.clock > 0) await this.#change(() => revision === this.#sheet.revision && { ...this.#sheet, time });
  }

  /** Takes a sheet that has been kept, if it is news. */
  adopt(sheet: Sheet): void {
    if (sheet.revision <= this.#sheet.revision) return;
    this.#sheet = sheet;
    this.#time = sheet.time;
    this.state = stateOf(this.setup, sheet);
    this.#restart();
    this.changes.emit();
  }

  #with(move: Move): Omit<Sheet, "revision"> {
    const latest = Math.min(this.state.turnStart + LONGEST_RECORDED, connect4Rules.nextTick(this.state) - 1);
    const time = Math.min(this.#now, latest);
    return { time, moves: [...this.#sheet.moves, [time, move]] };
  }

  #change(propose: () => Omit<Sheet, "revision"> | false): Promise<boolean> {
    const change = this.#queue.then(async () => {
      const proposal = !this.state.result && propose();
      if (!proposal) return false;
      const sheet = { ...proposal, revision: this.#sheet.revision + 1 };
      if (!(await this.keep(sheet, stateOf(this.setup, sheet)))) return false;
      this.adopt(sheet);
      return true;
    });
    this.#queue = change.catch(() => {});
    return change;
  }

  #restart(): void {
    this.#since = performance.now();
    this.#setAlarm(this.timeLeft + 1);
  }

  #setAlarm(delay: number): void {
    clearTimeout(this.#timer);
    if (this.#clock !== "judged" || this.state.result || delay === Infinity) return;
    this.#timer = setTimeout(async () => {
      await this.#change(
        () => this.timeLeft === 0 && { time: connect4Rules.nextTick(this.state), moves: this.#sheet.moves },
      ).catch((error) => this.faults.emit(error));
      this.#setAlarm(this.timeLeft || 1000);
    }, delay);
  }
}
