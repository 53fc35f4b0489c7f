import { onAbort, sleep } from "../base/abort.ts";
import { causeOf, Failure } from "../base/failure.ts";

const CHECK_TIME = 200;

/** Work in progress that would be lost if the process stopped. */
export interface Unsaved {
  /** Whose it is, and what to call it to them, such as "Your score of 12". Empty while there is nothing to save. */
  describe(): readonly { readonly playerId: number; readonly what: string }[];
  /** Stores it. Whatever was running must stand still from then on. */
  save(): Promise<unknown>;
}

/** The one way in which games keep what they have when the process is told to stop. */
export class Shutdown {
  /** For how many milliseconds a stop waits for running rounds. */
  drainTime = 0;
  readonly #unsaved = new Set<Unsaved>();
  readonly #rounds = new Set<() => boolean>();
  readonly #draining = new AbortController();

  /** Aborts when a stop begins to wait. */
  get draining(): AbortSignal {
    return this.#draining.signal;
  }

  /** To be called before a round starts. */
  refuseIfDraining(): void {
    if (this.draining.aborted) throw new Failure("The arcade is about to close or restart, so no new round starts.");
  }

  /** A stop waits until this is first false, or the signal aborts. */
  waitFor(isRunning: () => boolean, signal: AbortSignal): void {
    this.#rounds.add(isRunning);
    onAbort(signal, () => this.#rounds.delete(isRunning));
  }

  /** Resolves when it is time to stop: once the running rounds are over or the time is up, and at once the second time. */
  async drain(ended: AbortSignal): Promise<void> {
    if (this.drainTime === 0 || this.draining.aborted) return;
    this.#draining.abort();
    const end = performance.now() + this.drainTime;
    while (performance.now() < end && !ended.aborted) {
      for (const isRunning of this.#rounds) if (!isRunning()) this.#rounds.delete(isRunning);
      if (this.#rounds.size === 0) return;
      await sleep(CHECK_TIME, ended).catch(() => {});
    }
  }

  /** It is saved if the process stops before the signal aborts. */
  protect(unsaved: Unsaved, signal: AbortSignal): void {
    this.#unsaved.add(unsaved);
    onAbort(signal, () => this.#unsaved.delete(unsaved));
  }

  /** Saves everything, and returns for each player the sentences that say how that went. */
  async saveAll(): Promise<Map<number, string[]>> {
    const reports = new Map<number, string[]>();
    const all = [...this.#unsaved];
    this.#unsaved.clear();
    const saveOne = async (unsaved: Unsaved): Promise<void> => {
      const owners = unsaved.describe();
      if (owners.length === 0) return;
      const outcome = await unsaved.save().then(
        () => "is saved",
        (error) => `was not saved: ${causeOf(error)}`,
      );
      for (const { playerId, what } of owners)
        reports.set(playerId, [...(reports.get(playerId) ?? []), `${what} ${outcome}.`]);
    };
    await Promise.all(all.map(saveOne));
    return reports;
  }
}
