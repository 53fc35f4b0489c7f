import { onAbort, sleepUpTo } from "../base/abort.ts";
import { coalesce } from "../base/coalesce.ts";
import { causeOf, Failure } from "../base/failure.ts";
import { countOf } from "../base/numbers.ts";
import { StoreFailure } from "../db/backend.ts";

const CHECK_TIME = 200;
const RETRY_TIME = 1000;
/** Bounds the memory that a long outage can take. */
const MAX_POSTPONED = 10_000;

/** `retry` is true if an earlier call failed, which may have been after its commit. */
type Save<Result> = (retry: boolean) => Promise<Result>;

/** A save that failed, and is tried again for as long as the process runs. */
export class Postponed extends StoreFailure {
  constructor(cause: StoreFailure) {
    super(cause.message);
  }
}

/** Work in progress that would be lost if the process stopped. */
export interface Unsaved {
  /** Whose it is, and what to call it to them, such as "Your score of 12". Empty while there is nothing to save. */
  describe(): readonly { readonly playerId: number; readonly what: string }[];
  /** Stores it. Whatever was running must stand still from then on. */
  save(): Promise<unknown>;
}

/** Keeps games from being lost when the process is told to stop, or while the database fails. */
export class Shutdown {
  /** For how many milliseconds a stop waits for running rounds. */
  drainTime = 0;
  readonly #unsaved = new Set<Unsaved>();
  readonly #rounds = new Set<() => boolean>();
  readonly #draining = new AbortController();
  /** Finished games that the database could not take, oldest first. */
  readonly #postponed = new Set<Save<unknown>>();
  readonly #retry = coalesce(() => this.#savePostponed());
  #retryTimer: NodeJS.Timeout | undefined;

  /** `report` is told of a postponed save that fails for a cause other than the database. */
  constructor(readonly report: (error: unknown) => void) {}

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
      await sleepUpTo(CHECK_TIME, ended);
    }
  }

  /** It is saved if the process stops before the signal aborts. */
  protect(unsaved: Unsaved, signal: AbortSignal): void {
    this.#unsaved.add(unsaved);
    onAbort(signal, () => this.#unsaved.delete(unsaved));
  }

  /** Saves a finished game. If the database fails, this rejects, and the save is tried again until it succeeds. */
  async saveEventually<Result>(save: Save<Result>): Promise<Result> {
    try {
      return await save(false);
    } catch (error) {
      if (!(error instanceof StoreFailure) || this.#postponed.size >= MAX_POSTPONED) throw error;
      this.#postponed.add(save);
      this.#retryLater();
      throw new Postponed(error);
    }
  }

  #retryLater(): void {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(this.#retry, RETRY_TIME).unref();
  }

  async #savePostponed(): Promise<void> {
    for (const save of this.#postponed) {
      try {
        await save(true);
      } catch (error) {
        if (error instanceof StoreFailure) return this.#retryLater();
        if (!(error instanceof Failure)) this.report(error);
      }
      this.#postponed.delete(save);
    }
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
    await Promise.all([...all.map(saveOne), this.#retry()]);
    clearTimeout(this.#retryTimer);
    const lost = this.#postponed.size;
    if (lost > 0) this.report(new Error(`${countOf(lost, "finished game")} could not be saved before the stop.`));
    this.#postponed.clear();
    return reports;
  }
}
