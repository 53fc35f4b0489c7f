import { createHash } from "node:crypto";
import { cpuTime } from "./cpu-time.ts";

const OUTPUT_LIMIT = 16 * 1024;
const REPLY_LIMIT = 256 * 1024;
/** QuickJS asks whether to stop after every 10,000 calls and jumps, which usually take about this many milliseconds. */
const POLL_TIME = 0.8;
/** A bot's clock starts at a second of this year, which follows from its seed. */
const YEAR = { start: Date.UTC(2025, 0), seconds: 365 * 86_400 };

/** All that a bot has outside its own memory. No two bots share one. */
export class Host {
  /** The position of each open descriptor of Python's standard library. */
  readonly files = new Map<number, number>();
  isOutOfMemory = false;
  /** While a game draws: carries out its list of calls of the canvas. */
  ask: ((json: string) => string) | undefined;
  /** While set, it is all that the clocks show. */
  date: number | undefined;
  /**
   * While set, that date moves on with the work that has been done, which is the same on any machine. Work in a built-in is not
   * counted, so it catches up once the call has had that much CPU time.
   */
  counting: { readonly catchUpAfter: number } | undefined;
  #counted = 0;
  #output: Buffer[] = [];
  #outputLeft = OUTPUT_LIMIT;
  #reply: string | undefined;
  #draws = 0;
  #wasInterrupted = false;
  /** What the first look at the clock in this call shows, and the CPU time of that look. */
  #clock: number;
  #firstLookAt: number | undefined;
  #resumedAt = cpuTime();

  constructor(
    private readonly seed: number,
    private readonly isLate: () => boolean,
  ) {
    this.#clock = YEAR.start + 1000 * (seed % YEAR.seconds);
  }

  /** Returns the thread's CPU time. */
  resume(): number {
    this.#resumedAt = cpuTime();
    this.#reply = undefined;
    this.#wasInterrupted = false;
    this.#counted = 0;
    this.#firstLookAt = undefined;
    return this.#resumedAt;
  }

  /** Returns the CPU time since `resume`. */
  pause(): number {
    const now = cpuTime();
    if (this.#firstLookAt !== undefined) this.#clock += 1000 * (1 + Math.floor((now - this.#firstLookAt) / 1000));
    return now - this.#resumedAt;
  }

  /**
   * A bot's clocks run only while it does, so a search that watches the time goes as deep on a busy machine. In each call they
   * start from a whole second, so a bot that seeds its chance with the time plays the same game again.
   */
  now(): number {
    if (this.date !== undefined) return this.date + this.#counted;
    const now = cpuTime();
    this.#firstLookAt ??= now;
    return this.#clock + now - this.#firstLookAt;
  }

  /** A refused allocation stops the interpreter by itself, and an interrupt would then hit its report. */
  runOutOfMemory(wasRefused: boolean): void {
    this.isOutOfMemory = true;
    this.#wasInterrupted ||= wasRefused;
  }

  /** True only once in a call, so that the interpreter can still say where it was. */
  shouldInterrupt(): boolean {
    if (this.counting) {
      const used = cpuTime() - this.#resumedAt;
      this.#counted = Math.max(this.#counted + POLL_TIME, used > this.counting.catchUpAfter ? used : 0);
    }
    if (this.#wasInterrupted || !(this.isOutOfMemory || this.isLate())) return false;
    this.#wasInterrupted = true;
    return true;
  }

  /** The bytes follow from the seed, but are not those of the game's own chance. */
  fillRandomly(target: Buffer): Buffer {
    for (let at = 0; at < target.length; )
      at += createHash("sha512")
        .update(`bot ${this.seed} ${this.#draws++}`)
        .digest()
        .copy(target, at);
    return target;
  }

  print(bytes: Buffer): void {
    const count = Math.min(bytes.length, this.#outputLeft);
    if (count > 0) this.#output.push(Buffer.from(bytes.subarray(0, count)));
    this.#outputLeft -= count;
  }

  /** A game is long, and so may print that much in each call. */
  renewOutput(): void {
    this.#outputLeft = OUTPUT_LIMIT;
  }

  takeOutput(): string {
    return Buffer.concat(this.#output.splice(0)).toString();
  }

  /** The harness says how the call ended. The bot could have written this itself. */
  setReply(bytes: Buffer): void {
    this.#reply = bytes.toString("utf8", 0, REPLY_LIMIT);
  }

  get reply(): string | undefined {
    return this.#reply;
  }
}
