/** Callbacks for one kind of event. Each stays until its signal aborts, so none outlives its screen or session. */
export class Listeners<Event = void> {
  readonly #callbacks = new Set<(event: Event) => void>();

  get size(): number {
    return this.#callbacks.size;
  }

  add(callback: (event: Event) => void, signal?: AbortSignal): void {
    if (signal?.aborted) return;
    this.#callbacks.add(callback);
    signal?.addEventListener("abort", () => this.#callbacks.delete(callback), { once: true });
  }

  emit(event: Event): void {
    for (const callback of this.#callbacks) callback(event);
  }
}
