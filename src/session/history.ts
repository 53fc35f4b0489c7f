/** Opens a screen again: the work that showed it, or the name of the entry that opened it from a lobby. */
export type Revisit = (() => Promise<unknown>) | string;

interface Entry {
  readonly revisit: Revisit;
  /** Aborts when the work's game or event has been left. */
  readonly signal?: AbortSignal;
}

/** The screens that the player has just gone back from, for a browser's Forward. Any other key forgets them. */
export class History {
  /** For each step back, the ways to undo it, the most exact first. */
  readonly #steps: Entry[][] = [];
  /** The step that is being taken. */
  #step: Entry[] | undefined;

  get canGoForward(): boolean {
    return this.#steps.length > 0;
  }

  back(): void {
    this.#step = [];
  }

  /** Records that a screen which can be reopened has closed. This has no effect outside a step back. */
  left(revisit: Revisit, signal?: AbortSignal): void {
    if (this.#step?.push({ revisit, signal }) === 1) this.#steps.push(this.#step);
  }

  forward(): Revisit | undefined {
    this.#step = undefined;
    return this.#steps.pop()?.find(({ signal }) => !signal?.aborted)?.revisit;
  }

  clear(): void {
    this.#step = undefined;
    this.#steps.length = 0;
  }
}
