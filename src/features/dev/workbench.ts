import { onAbort, sleep } from "../../base/abort.ts";
import { Listeners } from "../../base/listeners.ts";
import { MOVE_TIME } from "../../runtime/agent-pace.ts";
import type { Refusal } from "../../runtime/instance.ts";
import type { Program } from "../../sandbox/sandbox.ts";
import { type Line, type Problem, problemOf } from "./journal.ts";
import type { Choices, Loader, Subject } from "./subject.ts";
import { type Beat, Take } from "./take.ts";

/** A tick that is later than this holds the clock back. */
const MAX_LATENESS = 50;
/** A bot's game that had ended is played to its end again, unless it now takes this many beats. */
const WHOLE_GAME = 20_000;

/** The author's loop. It takes one version of a program after another, and brings each to where the last one was. */
export class Workbench {
  readonly changes = new Listeners();
  /** What is shown. It stays until the next is ready. */
  take: Take | undefined;
  paused = false;
  /** How many versions have been loaded. */
  loads = 0;
  /** Why the newest version cannot be used. */
  #unusable: Problem | undefined;
  #subject: Subject | undefined;
  #coming: Take | undefined;
  /** Bots cannot go back, so their match waits here while an earlier position is shown. */
  #head: Take | undefined;
  #version = 0;
  #loading = false;
  #covered = false;
  /** While time passes: the reading of the clock at the match's time zero. */
  #origin: number | undefined;
  #running: AbortController | undefined;
  /** The step that is under way. Only one is, however often the loop is stopped and started. */
  #stepping: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly loader: Loader,
    public choices: Choices,
    private readonly signal: AbortSignal,
  ) {
    onAbort(signal, () => {
      this.#running?.abort();
      for (const take of [this.take, this.#coming, this.#head]) take?.drop();
    });
  }

  get problem(): Problem | undefined {
    return this.#unusable ?? this.take?.problem;
  }

  get loading(): boolean {
    return this.#loading || !!this.#coming;
  }

  /** The journal up to the position that is shown. */
  get lines(): readonly Line[] {
    const { take } = this;
    return this.#head?.journal.lines.filter(({ at }) => at <= (take?.position ?? 0)) ?? take?.journal.lines ?? [];
  }

  async load(program: Program): Promise<void> {
    const version = ++this.#version;
    this.#loading = true;
    this.#changed();
    try {
      const subject = await this.loader(program);
      if (version !== this.#version) return;
      const last = this.#head ?? this.#coming ?? this.take;
      if (this.take?.problem && !subject.isBot && subject.game.tick) this.paused = true;
      this.#subject = subject;
      this.#unusable = undefined;
      this.#loading = false;
      const ended = subject.isBot && (last?.match?.outcome || last?.problem) && !this.#head;
      const goal = ended ? WHOLE_GAME : ((this.#coming ?? this.take)?.goal ?? 0);
      await this.#retake(last?.tape ?? [], goal);
      this.loads++;
      this.#changed();
    } catch (error) {
      if (version === this.#version) this.reject(error);
    }
  }

  /** There is no program to load, for this reason. */
  reject(error: unknown): void {
    this.#version++;
    this.#loading = false;
    this.#unusable = problemOf(error);
    this.#changed();
  }

  /** For an error of the game outside its rules. */
  fail(take: Take, error: unknown, drawing = false): void {
    take.fail(error);
    take.undrawable ||= drawing;
    this.#changed();
  }

  /** A change of the game's own bots keeps the moves. Any other starts again. */
  choose(changes: Partial<Choices>): void {
    const last = this.#coming ?? this.take;
    this.choices = { ...this.choices, ...changes };
    if (last && ("bots" in changes || "level" in changes)) void this.#retake(last.tape, last.goal);
    else this.restart();
  }

  restart(): void {
    this.paused = false;
    void this.#retake([], 0);
  }

  /** Time stands still under a menu. */
  cover(covered: boolean): void {
    this.#covered = covered;
    this.#changed();
  }

  togglePause(): void {
    const { take } = this;
    if (!take || this.#unusable || isStuck(take)) return;
    this.paused = !this.paused && !take.problem;
    take.problem = undefined;
    if (!this.paused && this.#head) this.#show(this.#head);
    this.#changed();
  }

  /** Returns why the move was refused, if it was. */
  async play(take: Take, seat: number, move: unknown): Promise<Refusal | undefined> {
    if (take !== this.take || this.#coming) return undefined;
    if (isStuck(take)) return "Save or start again first";
    if (this.#head) {
      this.paused = !!take.subject.game.tick;
      const beat = { time: take.match?.time ?? 0, entry: { seat, move } };
      return void (await this.#retake([...take.tape.slice(0, take.position), beat], take.position));
    }
    take.problem = undefined;
    const refusal = await take.play({ seat, move }, this.#origin === undefined ? 0 : performance.now() - this.#origin);
    if (refusal === undefined && !take.subject.game.tick) this.paused = false;
    this.#changed();
    return refusal;
  }

  stepBack(): void {
    const last = this.#coming ?? this.take;
    if (!last) return;
    let goal = (last === this.take ? last.position : last.goal) - 1;
    while (goal > 0 && isBetweenTicks(last, goal - 1)) goal--;
    this.paused = true;
    if (goal >= 0 && last.subject.isBot && last === this.take) this.#head ??= last;
    if (goal >= 0 && (this.#head || !last.subject.isBot)) void this.#retake(last.tape, goal, true);
    this.#changed();
  }

  stepForward(): void {
    this.paused = true;
    this.#changed();
    this.#stepping = this.#stepping.then(async () => {
      const { take } = this;
      if (!take?.match || this.#coming || isStuck(take)) return;
      let end = take.position + 1;
      while (end < take.tape.length && isBetweenTicks(take, end - 1)) end++;
      take.problem = undefined;
      if (this.#head && end >= this.#head.position) this.#show(this.#head);
      else await (end <= take.tape.length ? take.replayTo(end) : take.step());
      this.#changed();
    });
  }

  /** With `looking`, bots are not asked again. */
  async #retake(tape: readonly Beat[], goal: number, looking = false): Promise<void> {
    const subject = looking ? this.take?.subject : this.#subject;
    if (!subject || this.signal.aborted) return;
    const take = new Take(subject, this.choices, tape, goal);
    this.#coming?.drop();
    this.#coming = take;
    this.#changed();
    await (subject.isBot && !looking ? take.rerun(goal) : take.replay());
    if (this.#coming !== take) return;
    if (!looking) {
      this.#head?.drop();
      this.#head = undefined;
    }
    this.#show(take);
    this.#changed();
  }

  #show(take: Take): void {
    if (this.#coming !== take) this.#coming?.drop();
    if (this.take !== this.#head) this.take?.drop();
    if (take === this.#head) this.#head = undefined;
    else this.#stepping = Promise.resolve();
    this.#coming = undefined;
    this.take = take;
  }

  /** Starts or stops the time, and tells the screen. */
  #changed(): void {
    const { take } = this;
    const halted = this.paused || this.#covered || this.problem || this.loading || this.signal.aborted;
    if (halted || !take?.match) {
      this.#running?.abort();
      this.#running = this.#origin = undefined;
    } else if (!this.#running) {
      this.#origin ??= performance.now() - take.match.time;
      const running = new AbortController();
      this.#running = running;
      // Only a wait that is aborted throws.
      this.#run(take, running).catch(() => {});
    }
    this.changes.emit();
  }

  async #run(take: Take, running: AbortController): Promise<void> {
    const { signal } = running;
    const step = async (work: () => Promise<unknown>): Promise<void> => {
      this.#stepping = this.#stepping.then(() => (signal.aborted ? undefined : work()));
      await this.#stepping;
      this.#changed();
      signal.throwIfAborted();
    };
    for (let { match } = take; match && (match.nextTick < Infinity || take.botsToMove.length > 0); { match } = take) {
      const due = match.nextTick;
      if (due === Infinity) await sleep(MOVE_TIME, signal);
      if (take.botsToMove.length > 0) await step(() => take.moveBots());
      if (due === Infinity) continue;
      const wait = (this.#origin ?? 0) + due - performance.now();
      if (wait < -MAX_LATENESS) this.#origin = performance.now() - due;
      await sleep(Math.max(0, wait), signal);
      await step(() => take.play());
    }
    this.#running = undefined;
  }
}

/** A bot that has failed runs no more in that game. */
function isStuck({ subject, match, problem }: Take): boolean {
  return !!problem && (!match || (subject.isBot && !problem.byAuthor));
}

/** The moves of bots between two ticks are no step of their own. */
function isBetweenTicks({ subject, tape }: Take, index: number): boolean {
  return !!subject.game.tick && !!tape[index]?.byBot;
}
