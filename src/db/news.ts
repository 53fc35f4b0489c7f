import { onAbort } from "../base/abort.ts";
import { Listeners } from "../base/listeners.ts";

/** Who wants to hear from the database, by topic. News of a change has no message: it only says to look. */
export class News {
  readonly #topics = new Map<string, Listeners<string | undefined>>();

  constructor(readonly report: (error: unknown) => void) {}

  get wanted(): boolean {
    return this.#topics.size > 0;
  }

  listen(topic: string, callback: (message: string | undefined) => void, signal: AbortSignal): void {
    const listeners = this.#topics.get(topic) ?? new Listeners();
    this.#topics.set(topic, listeners);
    listeners.add((message) => {
      try {
        callback(message);
      } catch (error) {
        this.report(error);
      }
    }, signal);
    onAbort(signal, () => listeners.size === 0 && this.#topics.delete(topic));
  }

  tell(topic: string, message?: string): void {
    this.#topics.get(topic)?.emit(message);
  }

  /** For when it is not known what changed. */
  tellAll(): void {
    for (const listeners of this.#topics.values()) listeners.emit(undefined);
  }
}
