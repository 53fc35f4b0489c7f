import { STATUS_QUERY } from "../terminal/modes.ts";

const QUERY_EVERY = 4096;
const MAX_UNANSWERED = 4;

/**
 * Tells how far behind a distant terminal is. The buffers between here and there can hide many minutes of frames, so
 * every few kilobytes it is asked for its status. Not every client answers; one that never has is not held back.
 */
export class Pacer {
  #unanswered = 0;
  #answers = false;
  #sinceQuery = QUERY_EVERY;

  get behind(): boolean {
    return this.#answers && this.#unanswered >= MAX_UNANSWERED;
  }

  /** Whether an answer is on its way, which would land in the player's shell if we left now. */
  get expecting(): boolean {
    return this.#answers && this.#unanswered > 0;
  }

  /** The frame, with a query if one is due. */
  mark(frame: string): string {
    this.#sinceQuery += frame.length;
    if (this.#sinceQuery < QUERY_EVERY) return frame;
    this.#sinceQuery = 0;
    this.#unanswered++;
    return frame + STATUS_QUERY;
  }

  answered(): void {
    this.#answers = true;
    this.#unanswered = Math.max(0, this.#unanswered - 1);
  }
}
