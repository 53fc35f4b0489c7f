import type { Store } from "../../db/store.ts";

/** A map that is replaced gets a new ID, so the ID is also its revision. */
export interface MapVersion {
  readonly id: number;
  readonly name: string;
}

export interface OwnMap extends MapVersion {
  readonly game: string;
  readonly width: number;
  readonly height: number;
}

/** The maps and levels that a player has published, newest first. */
export function listOwnMaps(store: Store, playerId: number): Promise<OwnMap[]> {
  return store.read((database) =>
    database
      .selectFrom("maps")
      .select(["id", "name", "game", "width", "height"])
      .where("owner_id", "=", playerId)
      .orderBy("id", "desc")
      .execute(),
  );
}

/** The map that has this name now, whoever owns it. */
export function currentMap(store: Store, game: string, name: string): Promise<MapVersion | undefined> {
  return store.read((database) =>
    database
      .selectFrom("maps")
      .select(["id", "name"])
      .where("game", "=", game)
      .where("name", "=", name)
      .executeTakeFirst(),
  );
}
