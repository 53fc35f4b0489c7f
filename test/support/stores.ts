import { afterAll, afterEach, beforeAll } from "vitest";
import { GAMES } from "../../src/app/games.ts";
import { Store } from "../../src/db/store.ts";
import { storagesOf } from "../../src/play/game.ts";
import { scratch } from "./commands.ts";
import { startPostgres } from "./postgres.ts";

export const STORAGES = storagesOf(GAMES);

/**
 * Gives a test file its stores: SQLite in `npm test`, and PostgreSQL when the system tests run the same file. With a
 * store, the function that it returns opens that one's database again, as another process would.
 */
export function useStores() {
  const [opened, servers] = [[], []];
  beforeAll(async () => {
    if (process.env.TEST_POSTGRES) servers.push(await startPostgres());
  });
  afterEach(() => Promise.all(opened.splice(0).map((store) => store.close())));
  afterAll(() => servers[0]?.remove());
  return async (other, storages = STORAGES) => {
    const store = new Store(other?.folder ?? scratch(), other ? other.url : await servers[0]?.newDatabase(), storages);
    opened.push(store);
    return store;
  };
}
