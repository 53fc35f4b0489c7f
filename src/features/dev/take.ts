import pLimit from "p-limit";
import { clamp, formatClock } from "../../base/numbers.ts";
import { sentence } from "../../base/text.ts";
import type { Refusal, Step } from "../../runtime/instance.ts";
import type { LogEntry } from "../../runtime/log.ts";
import type { Match } from "../../runtime/match.ts";
import { Journal, type Problem, problemOf } from "./journal.ts";
import type { Cast, Choices, Subject } from "./subject.ts";

/** One thing that has happened: an entry, or without one the ticks up to that time. */
export interface Beat {
  readonly time: number;
  readonly entry?: LogEntry;
  readonly byBot?: boolean;
}

function stepOf({ time, entry }: Beat): Step<unknown> {
  return { time, action: entry && "move" in entry ? entry : undefined };
}

/**
 * One match of one version, along a tape. The tape reaches beyond the position after a step back, or where this version has
 * failed or refused a move. That rest is kept for the next version, until something new is played.
 */
export class Take {
  readonly journal = new Journal();
  readonly tape: Beat[];
  /** How many beats of the tape have been played. */
  position = 0;
  problem: Problem | undefined;
  /** Whether `draw` has failed at this position. */
  undrawable = false;
  readonly #dropped = new AbortController();
  readonly #inTurn = pLimit(1);
  #cast: Cast | undefined;
  #moves = 0;
  /** The tick for which the bots have moved. */
  #askedFor = -1;

  /** `goal` is the position that the author was at, and to which the next version goes. */
  constructor(
    readonly subject: Subject,
    readonly choices: Choices,
    tape: readonly Beat[],
    public goal: number,
  ) {
    this.tape = [...tape];
  }

  /** There is none if it could not start. */
  get match(): Match | undefined {
    return this.#cast?.match;
  }

  get signal(): AbortSignal {
    return this.#dropped.signal;
  }

  /** Where it is, as the author counts: by the clock in a game with ticks, and otherwise in moves. */
  get label(): string {
    return this.#labelAt(this.tape[this.position - 1]?.time ?? 0, this.#moves);
  }

  /** The seats with a bot that may move. */
  get botsToMove(): number[] {
    return this.match?.turn.filter((seat) => this.match?.agents[seat]) ?? [];
  }

  drop(): void {
    this.#dropped.abort();
  }

  /** Starts the match, and plays the tape up to the goal. */
  async replay(): Promise<void> {
    await this.#try(() => this.#open());
    if (this.match) await this.replayTo(this.goal);
  }

  /** Starts the match and lets the bots play anew, for as long as the tape was. Only the author's own moves are kept. */
  async rerun(length: number): Promise<void> {
    const own = this.tape.splice(0).filter(({ entry, byBot }) => entry && !byBot);
    await this.#try(() => this.#open());
    const { match } = this;
    while (match && !match.outcome && !this.problem && !this.signal.aborted && (own[0] || this.position < length)) {
      const [next] = own;
      if (next?.entry && match.turn.includes(next.entry.seat ?? 0) && next.time < match.nextTick) {
        const refusal = await this.play(next.entry, next.time);
        if (refusal === undefined) own.shift();
        else this.problem = this.#refusalOf(next, refusal);
      } else if (!(await this.step())) break;
    }
    if (this.problem) this.tape.push(...own);
    this.goal = Math.max(this.goal, this.problem ? length : 0);
  }

  replayTo(end: number): Promise<void> {
    this.goal = end;
    return this.#inTurn(() => this.#try(() => this.#replayTo(end), true));
  }

  /** Plays something new, at about that time. Without an entry, that is the next tick. */
  play(entry?: LogEntry, wanted = 0, byBot = false): Promise<Refusal | undefined> {
    return this.#inTurn(async () => {
      const { match } = this;
      if (!match || this.signal.aborted || (!entry && match.nextTick === Infinity)) return undefined;
      const time = entry ? clamp(Math.floor(wanted), match.time, match.nextTick - 1) : match.nextTick;
      const beat = { time, entry, byBot };
      const record = (): void => {
        this.tape.splice(this.position, Infinity, beat);
        this.goal = this.tape.length;
      };
      return this.#try(async () => {
        let refusal: Refusal | undefined;
        this.#enter(beat);
        try {
          refusal = await this.#apply(match, beat);
        } finally {
          // A move that the game fails on is kept too, so that the next version meets it.
          if (refusal === undefined) record();
        }
        if (refusal !== undefined) return refusal;
        this.#count(beat);
        if (match.outcome) await this.#cast?.ended?.();
      }, true);
    });
  }

  /** Between ticks every bot moves once. Otherwise one bot makes one move. */
  async moveBots(): Promise<void> {
    const cast = this.#cast;
    if (!cast || cast.match.nextTick === this.#askedFor) return;
    const ticks = cast.match.nextTick < Infinity;
    if (ticks) this.#askedFor = cast.match.nextTick;
    await this.#try(async () => {
      const seats = this.botsToMove.slice(0, ticks ? undefined : 1);
      const before = this.position;
      for (const entry of await Promise.all(seats.map((seat) => cast.ask(seat)))) {
        if (!entry || this.problem) continue;
        const refusal = await this.play(entry, 0, true);
        const overtaken = this.position !== before;
        const instead = refusal === undefined || overtaken ? undefined : cast.refused(entry, refusal);
        if (instead) await this.play(instead, 0, true);
      }
    });
  }

  /** Lets the bots move, and runs the next tick. Returns whether anything has happened. */
  async step(): Promise<boolean> {
    const before = this.position;
    const ticks = (this.match?.nextTick ?? Infinity) < Infinity;
    await this.moveBots();
    if (ticks && !this.problem) await this.play();
    return this.position > before;
  }

  /** For an error that has left the match as it was. */
  fail(error: unknown): void {
    const { message, line, code } = problemOf(error);
    const { label } = this.journal.place;
    this.problem ??= { message, line, code, label: this.subject.isBot || label === "start" ? undefined : label };
  }

  async #open(): Promise<void> {
    const cast = await this.subject.cast(this.choices, this.journal, this.signal);
    await cast.match.advance(0);
    this.#cast = cast;
    this.position = this.#moves = 0;
  }

  /** An error becomes the problem. One in the `rules` has ended the match, so another is played up to just before it. */
  async #try<Result>(work: () => Promise<Result>, rules = false): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (this.signal.aborted) return undefined;
      this.fail(error);
      if (!rules) return undefined;
      const { position } = this;
      this.journal.muted = true;
      await this.#try(() => this.#open().then(() => this.#replayTo(position)));
      this.journal.muted = false;
      return undefined;
    }
  }

  async #replayTo(end: number): Promise<void> {
    const match = this.match as Match;
    const beats = this.tape.slice(this.position, end);
    let next = 0;
    const goOn = (refusal: Refusal | undefined): boolean => {
      const beat = beats[next++] as Beat;
      if (refusal !== undefined) this.problem ??= this.#refusalOf(beat, refusal);
      else this.#count(beat);
      if (refusal !== undefined || next === beats.length || this.signal.aborted) return false;
      if (match.instance.status.result)
        this.journal.add("The game now ends here, which is sooner than it did.", "note");
      else this.#enter(beats[next] as Beat);
      return !match.instance.status.result;
    };
    if (!beats[0] || match.outcome) return;
    this.#enter(beats[0]);
    // A bot's match also has forfeits, which only the match itself knows of.
    if (this.subject.isBot || !match.instance.applyAll) while (goOn(await this.#apply(match, beats[next] as Beat)));
    else {
      await match.instance.applyAll(beats.map(stepOf), goOn);
      await match.advance(this.tape[this.position - 1]?.time ?? 0);
    }
  }

  async #apply(match: Match, { time, entry }: Beat): Promise<Refusal | undefined> {
    if (entry) return match.apply(time, entry);
    await match.advance(time);
  }

  #refusalOf(beat: Beat, reason: Refusal): Problem {
    const move = JSON.stringify(beat.entry && "move" in beat.entry ? beat.entry.move : undefined);
    const refused = sentence(`The move ${move} is now refused${reason && `: ${reason}`}`);
    const label = this.subject.isBot ? undefined : this.#labelAt(beat.time, this.#moves + 1);
    return { label, message: `${refused} Play on from here, or save again.`, byAuthor: true };
  }

  #enter(beat: Beat): void {
    this.journal.place = { at: this.position + 1, label: this.#labelAt(beat.time, this.#moves + this.#movesIn(beat)) };
  }

  #count(beat: Beat): void {
    this.position++;
    this.undrawable = false;
    this.#moves += this.#movesIn(beat);
  }

  #movesIn({ entry }: Beat): number {
    return Number(!!entry && (this.#cast?.own ?? entry.seat) === entry.seat);
  }

  #labelAt(time: number, moves: number): string {
    const { game, isBot } = this.subject;
    if (game.tick && !isBot) return `${formatClock(time)}.${Math.floor((time % 1000) / 100)}`;
    return moves === 0 ? "start" : `move ${moves}`;
  }
}
