import { onAbort, sleep } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Listeners } from "../../base/listeners.ts";
import type { Store } from "../../db/store.ts";
import { replayDocument } from "../../play/replay-file.ts";
import {
  findMatches,
  holdSeats,
  type MatchRow,
  matchTopic,
  SEAT_COLUMNS,
  SEAT_TIME,
  saveProgress,
} from "../../services/matches.ts";
import { other, type Seat } from "./board.ts";
import { isHotSeat, levelOf, setupOf, sheetOf } from "./record.ts";
import { Referee, replayOf, type Sheet } from "./referee.ts";
import type { State } from "./rules.ts";
import { computerMove } from "./solver/pool.ts";

/** How long a player may be away between two of their moves. */
export const GRACE_TIME = 60_000;
const BEAT = 1000;
/** The computer waits for the piece before its own to land. */
const LEAST_THINKING = 450;
const SEATS = [0, 1] as const;

/**
 * A stored match, as one process follows it. The database is the authority, so the players may be in different
 * processes. Only the mover's process calls time, and only a waiting player's process calls an absence. So while the
 * server or the database is down, or both players are away, nobody can lose.
 */
export class Match {
  readonly referee: Referee;
  readonly changes = new Listeners();
  readonly faults = new Listeners<unknown>();
  /** How many sessions of this process are at each seat. */
  readonly attending: [number, number] = [0, 0];
  readonly #absence: [number, number] = [0, 0];
  /** Somebody who has not been here since this process took the match up may have been cut off by a restart. */
  readonly #seen: [boolean, boolean] = [false, false];
  readonly #reload = coalesce(() => this.#load());
  readonly #fault = (error: unknown): void => this.faults.emit(error);
  #played = 0;
  #thinking = false;
  #saving = false;
  #unreadable = false;

  constructor(
    readonly store: Store,
    public row: MatchRow,
    readonly signal: AbortSignal,
  ) {
    this.referee = new Referee(setupOf(row), sheetOf(row), (sheet, state) => this.#keep(sheet, state));
    this.referee.faults.add(this.#fault);
    this.referee.changes.add(() => this.#update());
    store.watch(matchTopic(row.id), () => this.#reload().catch(() => {}), signal);
    const timer = setInterval(() => this.#beat(), BEAT);
    onAbort(signal, () => {
      clearInterval(timer);
      this.referee.setClock("stopped");
    });
    this.#reload().catch(() => {});
  }

  get state(): State {
    return this.referee.state;
  }

  /** Whether there are two people at two terminals. */
  get betweenPeople(): boolean {
    return this.row.level === null;
  }

  /** Time that the database takes, or is out of order, is nobody's. */
  get #heldUp(): boolean {
    return this.#saving || this.#unreadable || this.store.trouble !== undefined;
  }

  isPresent(seat: Seat): boolean {
    if (!this.betweenPeople) return true;
    return this.attending[seat] > 0 || this.row[SEAT_COLUMNS[seat].until] > Date.now();
  }

  graceLeft(seat: Seat): number {
    return Math.max(0, GRACE_TIME - this.#absence[seat]);
  }

  /** A session comes to a seat, or leaves it. */
  async attend(seat: Seat, here: boolean): Promise<void> {
    this.attending[seat] += here ? 1 : -1;
    if (this.state.result || this.attending[seat] !== Number(here)) return;
    const until = here ? Date.now() + SEAT_TIME : 0;
    this.row = { ...this.row, [SEAT_COLUMNS[seat].until]: until };
    this.#update();
    const seats = SEATS.map((one) => (one === seat ? [this.row.id] : []));
    const clockRan = !here && this.state.board.turn === seat;
    await Promise.all([holdSeats(this.store, seats, until), clockRan && this.referee.keepClock()])
      .then(this.#reload)
      .catch(this.#fault);
  }

  async #keep(sheet: Sheet, { result, board, setup }: State): Promise<boolean> {
    const progress = { revision: sheet.revision, played_time: sheet.time, moves: JSON.stringify(sheet.moves) };
    const conclusion = result && {
      ending: result.ending,
      winner: result.winner ?? null,
      counts: result.ending !== "abandoned" && board.played.length >= 2,
      replay: replayDocument(replayOf(setup, sheet)),
    };
    this.#saving = true;
    this.#update();
    try {
      return await saveProgress(this.store, this.row.id, progress, conclusion);
    } finally {
      this.#saving = false;
      this.#update();
    }
  }

  async #load(): Promise<void> {
    const [row] = await findMatches(this.store, { id: this.row.id }).catch(() => []);
    this.#unreadable = !row;
    if (!row) return this.#update();
    const before = this.row;
    this.row = row;
    for (const seat of SEATS) this.#seen[seat] ||= row[SEAT_COLUMNS[seat].until] > before[SEAT_COLUMNS[seat].until];
    this.referee.adopt(sheetOf(row));
    this.#update();
  }

  #beat(): void {
    if (this.state.result) return;
    if (this.#unreadable || (this.betweenPeople && this.attending.includes(0))) this.#reload().catch(() => {});
    for (const seat of SEATS) {
      if (this.isPresent(seat) || !this.isPresent(other(seat)) || this.#heldUp) continue;
      this.#absence[seat] += BEAT;
      if (this.graceLeft(seat) > 0 || this.attending[other(seat)] === 0) continue;
      this.referee.end(seat, this.#seen[seat] ? "left" : "abandoned").catch(this.#fault);
    }
    this.#update();
  }

  #update(): void {
    if (this.signal.aborted) return;
    const { turn, played } = this.state.board;
    if (played.length > this.#played) this.#absence[other(turn)] = 0;
    this.#played = played.length;
    const anybody = this.attending.some((count) => count > 0);
    const computersTurn = !this.row.players[turn];
    const judging = isHotSeat(this.row) ? anybody : this.attending[turn] > 0;
    const running = !computersTurn && SEATS.every((seat) => this.isPresent(seat)) && (judging || this.betweenPeople);
    for (const seat of SEATS) this.#seen[seat] ||= this.attending[seat] > 0;
    this.referee.setClock(!running || this.#heldUp ? "stopped" : judging ? "judged" : "shown");
    if (computersTurn && anybody && !this.state.result && !this.#thinking) void this.#think(turn);
    this.changes.emit();
  }

  /** If it fails, the next beat tries again. */
  async #think(seat: Seat): Promise<void> {
    this.#thinking = true;
    try {
      const move = computerMove(this.state.board, levelOf(this.row) ?? "medium", this.signal);
      const [column] = await Promise.all([move, sleep(LEAST_THINKING, this.signal)]);
      await this.referee.drop(seat, column);
    } catch (error) {
      if (!this.signal.aborted) this.#fault(error);
    }
    this.#thinking = false;
  }
}
