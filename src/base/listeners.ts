/** Callbacks for one kind of news. Each stays until its signal aborts, so none outlives its screen or session. */
export class Listeners<News = void> {
  readonly #callbacks = new Set<(news: News) => void>();

  get size(): number {
    return this.#callbacks.size;
  }

  add(callback: (news: News) => void, signal?: AbortSignal): void {
    if (signal?.aborted) return;
    this.#callbacks.add(callback);
    signal?.addEventListener("abort", () => this.#callbacks.delete(callback), { once: true });
  }

  emit(news: News): void {
    for (const callback of this.#callbacks) callback(news);
  }
}
