import { onAbort } from "../base/abort.ts";
import { causeOf } from "../base/failure.ts";

/** Work in progress that would be lost if the process stopped. */
export interface Unsaved {
  /** Whose it is, and what to call it to them, such as "Your score of 12". Empty while there is nothing to save. */
  describe(): readonly { readonly playerId: number; readonly what: string }[];
  /** Stores it. Whatever was running must stand still from then on. */
  save(): Promise<unknown>;
}

/** The one way in which games keep what they have when the process is told to stop. */
export class Shutdown {
  readonly #unsaved = new Set<Unsaved>();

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
