// When and where players were last seen, which outlasts their sessions.
import { parseRoute, type Route } from "../../../base/route.ts";
import { playerKey } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { ERASED_NAME } from "../../accounts/store/names.ts";

/** For how long a player who was cut off is brought back to where they were. */
const RESUME_TIME = 10 * 60_000;
/** How often the last-seen time of an idle player is refreshed. */
const RENEWAL_TIME = RESUME_TIME / 5;

interface LastPlace {
  readonly address: string | undefined;
  readonly route: string;
}

/** Where the player was when their link or the server went down a short while ago. */
export async function lastRoute(store: Store, playerId: number): Promise<Route | undefined> {
  const row = await store.read((database) =>
    database
      .selectFrom("players")
      .select("route")
      .where("id", "=", playerId)
      .where("seen_at", ">", Date.now() - RESUME_TIME)
      .executeTakeFirst(),
  );
  return parseRoute(row?.route ?? "");
}

/** Buffers and writes the last-seen times of one process's players. */
export class LastSeen {
  /** Without a place, only the time has changed. */
  readonly #unsaved = new Map<number, { readonly place?: LastPlace }>();
  /** The players whose write is under way. */
  readonly #saving = new Set<number>();
  readonly #writes = new Set<Promise<void>>();
  #renewedAt = Date.now();

  constructor(readonly store: Store) {}

  note(playerId: number, place: LastPlace): void {
    this.#unsaved.set(playerId, { place });
  }

  /** Refreshes the time for players who are still online, at most once in `RENEWAL_TIME`. */
  renew(playerIds: readonly number[]): void {
    if (Math.abs(Date.now() - this.#renewedAt) < RENEWAL_TIME) return;
    this.#renewedAt = Date.now();
    for (const id of playerIds) if (!this.#unsaved.has(id)) this.#unsaved.set(id, {});
  }

  /**
   * Writes in the background, since the write may wait for a player's lock. A failed write is retried by the next call.
   */
  save(): void {
    const ids = [...this.#unsaved.keys()].filter((id) => !this.#saving.has(id));
    if (ids.length === 0) return;
    const written = new Map<number, object | undefined>();
    const write = async (database: Database, some: readonly number[]): Promise<void> => {
      for (const id of some) written.set(id, this.#unsaved.get(id));
      await this.#update(database, some);
    };
    for (const id of ids) this.#saving.add(id);
    const writing: Promise<void> = this.store
      .writeEach(ids, playerKey, write)
      .finally(() => {
        for (const id of ids) this.#saving.delete(id);
      })
      .then(() => {
        for (const id of ids) if (this.#unsaved.get(id) === written.get(id)) this.#unsaved.delete(id);
        this.save();
      })
      .catch(this.store.logFault)
      .finally(() => this.#writes.delete(writing));
    this.#writes.add(writing);
  }

  async idle(): Promise<void> {
    while (this.#writes.size > 0) await Promise.all(this.#writes);
  }

  /** Players with the same address and route share a statement, which is most of a class. */
  async #update(database: Database, ids: readonly number[]): Promise<void> {
    const groups = new Map<string, { place: LastPlace | undefined; ids: number[] }>();
    for (const id of ids) {
      const place = this.#unsaved.get(id)?.place;
      const key = JSON.stringify(place ?? null);
      const group = groups.get(key) ?? { place, ids: [] };
      groups.set(key, group);
      group.ids.push(id);
    }
    for (const group of groups.values())
      await database
        .updateTable("players")
        .set({ ...group.place, seen_at: Date.now() })
        .where("id", "in", group.ids)
        // An erased player's last session must not bring their address back.
        .where((row) => row.or([row("hidden_name", "is", null), row("hidden_name", "!=", ERASED_NAME)]))
        .execute();
  }
}
