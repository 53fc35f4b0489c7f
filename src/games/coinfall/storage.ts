import type { Storage } from "../../db/storage.ts";

/** A coin is a row of its map, its column and its line. The arcade's first migration made the table. */
export const coinfallStorage: Storage = {
  id: "coinfall",
  migrations: [],
  tables: { coins: { key: ["map_id", "y", "x"] } },
};
