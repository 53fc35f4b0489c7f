import { STATUS_QUERY } from "../terminal/modes.ts";

const QUERY_EVERY = 4096;
const MAX_UNANSWERED = 4;
const SAMPLES = 5;
/** Bounds the list of send times for a terminal that never answers. */
const MAX_TIMED_QUERIES = 16;

/** How long a terminal takes to answer. It times the status queries that are sent anyway, and sends nothing itself. */
class RoundTrip {
  /** Rounded to ten. It is 0 until two answers have come, since the first includes the terminal's start-up. */
  milliseconds = 0;
  readonly #asked: number[] = [];
  readonly #samples: number[] = [];

  asked(): void {
    if (this.#asked.push(performance.now()) > MAX_TIMED_QUERIES) this.#asked.shift();
  }

  /** Uses the minimum of the last samples, so that one delay does not look like a slow link. */
  answered(): void {
    const asked = this.#asked.shift();
    if (asked === undefined) return;
    if (this.#samples.push(performance.now() - asked) > SAMPLES) this.#samples.shift();
    if (this.#samples.length < 2) return;
    const quickest = Math.min(...this.#samples);
    // Hysteresis keeps the displayed value from flickering between two steps.
    if (Math.abs(quickest - this.milliseconds) >= 10) this.milliseconds = 10 * Math.round(quickest / 10);
  }
}

/**
 * Flow control for a remote terminal. Network buffers can hide minutes of frames, so a status query is sent every few
 * kilobytes and the answers are counted. A client that has never answered is not held back.
 */
export class Pacer {
  readonly roundTrip = new RoundTrip();
  #unanswered = 0;
  #answers = false;
  #sinceQuery = QUERY_EVERY;
  /** Since when an answer has been awaited. */
  #askedAt = 0;

  get behind(): boolean {
    return this.#answers && this.#unanswered >= MAX_UNANSWERED;
  }

  /** Whether an answer is on its way, which would land in the player's shell if we left now. */
  get expecting(): boolean {
    return this.#answers && this.#unanswered > 0;
  }

  /** Counts a frame of that length, and returns the query to send after it, if one is due. */
  count(length: number): string {
    this.#sinceQuery += length;
    return this.#sinceQuery < QUERY_EVERY ? "" : this.#query();
  }

  /** Returns a status query if the terminal is known to answer and no query is outstanding. */
  probe(): string {
    return this.#answers && this.#unanswered === 0 ? this.#query() : "";
  }

  /** For how many milliseconds a terminal that used to answer has not. */
  get silence(): number {
    return this.expecting ? performance.now() - this.#askedAt : 0;
  }

  #query(): string {
    this.#sinceQuery = 0;
    this.roundTrip.asked();
    if (this.#unanswered++ === 0) this.#askedAt = performance.now();
    return STATUS_QUERY;
  }

  answered(): void {
    // The next frame asks again, so that the round trip is known before a game has got far.
    if (!this.#answers) this.#sinceQuery = QUERY_EVERY;
    this.#answers = true;
    this.roundTrip.answered();
    this.#askedAt = performance.now();
    this.#unanswered = Math.max(0, this.#unanswered - 1);
  }
}
