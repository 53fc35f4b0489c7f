import { afterAll, afterEach, beforeAll } from "vitest";
import { GAMES } from "../../src/app/games.ts";
import { Store } from "../../src/db/store.ts";
import { storagesOf } from "../../src/features/catalog/game-entry.ts";
import { scratch } from "./commands.ts";
import { startPostgres } from "./postgres.ts";
import { openQuickly } from "./quick-sqlite.ts";

export const STORAGES = storagesOf(GAMES);

/**
 * Gives a test file its stores: SQLite in `npm test`, and PostgreSQL when the system tests run the same file. With a
 * store, the function that it returns opens that one's database again, as another process would. `quick` is for tests
 * that are not about opening a database or waiting for its lock; see quick-sqlite.ts.
 */
export function useStores(usual = { quick: false }) {
  const [opened, servers] = [[], []];
  beforeAll(async () => {
    if (process.env.TEST_POSTGRES) servers.push(await startPostgres());
  });
  afterEach(() => Promise.all(opened.splice(0).map((store) => store.close())));
  afterAll(() => servers[0]?.remove());
  return async (other, storages = STORAGES, { quick } = usual) => {
    const store = new Store(other?.folder ?? scratch(), other ? other.url : await servers[0]?.newDatabase(), storages);
    opened.push(store);
    if (quick && !store.isPostgres) await openQuickly(store, !other);
    return store;
  };
}
