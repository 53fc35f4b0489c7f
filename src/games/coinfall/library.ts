import { type CoinMap, coinColumns, parseCoinMap } from "../../formats/coin-map.ts";
import type { Session } from "../../session/session.ts";
import { listMaps, loadMap, type MapSummary, type NewMap, removeMap, saveMap, seedMaps } from "../../store/maps.ts";
import { STARTER_MAPS } from "./starter-maps.ts";

const GAME = "coinfall";

function storable(name: string, { width, lines }: CoinMap): NewMap {
  return { name, width, lines, coins: lines.map(coinColumns) };
}

/** The stored Coinfall maps, which begin with the starter maps. */
export class Library {
  private constructor(readonly session: Session) {}

  static async open(session: Session): Promise<Library> {
    await seedMaps(session.store, GAME, () =>
      STARTER_MAPS.map(({ name, lines }) => storable(name, parseCoinMap(lines, name))),
    );
    return new Library(session);
  }

  list(): Promise<MapSummary[]> {
    return listMaps(this.session.store, GAME);
  }

  lines(name: string, limit?: number): Promise<string[]> {
    return loadMap(this.session.store, GAME, name, limit);
  }

  async save(name: string, map: CoinMap, replace: boolean): Promise<MapSummary> {
    return saveMap(this.session.store, GAME, storable(name, map), (await this.session.player()).id, replace);
  }

  remove(name: string): Promise<void> {
    return removeMap(this.session.store, GAME, name);
  }
}
