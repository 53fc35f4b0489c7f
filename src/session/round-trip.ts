const SAMPLES = 5;
/** A terminal that never answers must not make this grow. */
const MAX_UNANSWERED = 16;

/** How long a terminal takes to answer. It times the status queries that are sent anyway, and sends nothing itself. */
export class RoundTrip {
  /** In steps of ten. It is 0 until two answers have come, since the first waits for the terminal to start up. */
  milliseconds = 0;
  readonly #asked: number[] = [];
  readonly #samples: number[] = [];

  asked(): void {
    if (this.#asked.push(performance.now()) > MAX_UNANSWERED) this.#asked.shift();
  }

  /** The quickest of the last few counts, so that a hiccup is not taken for a slow link. */
  answered(): void {
    const asked = this.#asked.shift();
    if (asked === undefined) return;
    if (this.#samples.push(performance.now() - asked) > SAMPLES) this.#samples.shift();
    if (this.#samples.length < 2) return;
    const quickest = Math.min(...this.#samples);
    // A figure on the edge between two steps would flicker.
    if (Math.abs(quickest - this.milliseconds) >= 10) this.milliseconds = 10 * Math.round(quickest / 10);
  }
}
