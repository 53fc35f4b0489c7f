import { onAbort } from "../base/abort.ts";
import { Listeners } from "../base/listeners.ts";

/** Who wants to hear that something in the database has changed, by topic. News says to look, and never what is there. */
export class News {
  readonly #topics = new Map<string, Listeners>();

  get wanted(): boolean {
    return this.#topics.size > 0;
  }

  listen(topic: string, callback: () => void, signal: AbortSignal): void {
    const listeners = this.#topics.get(topic) ?? new Listeners();
    this.#topics.set(topic, listeners);
    listeners.add(callback, signal);
    onAbort(signal, () => listeners.size === 0 && this.#topics.delete(topic));
  }

  tell(topic: string): void {
    this.#topics.get(topic)?.emit();
  }

  /** For when it is not known what changed. */
  tellAll(): void {
    for (const listeners of this.#topics.values()) listeners.emit();
  }
}
