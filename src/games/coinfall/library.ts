import { Failure } from "../../base/failure.ts";
import { formatNumber } from "../../base/numbers.ts";
import { type CoinMap, coinColumns, parseCoinMap } from "../../formats/coin-map.ts";
import { publisher } from "../../session/publishing.ts";
import type { Session } from "../../session/session.ts";
import { listMaps, loadMap, type MapSummary, type NewMap, removeMap, saveMap, seedMaps } from "../../store/maps.ts";
import { STARTER_MAPS } from "./starter-maps.ts";

const GAME = "coinfall";
/** Storing more would keep the database from the other players for too long. */
const MAX_PUBLISHED_COINS = 250_000;
/** About what a coin's row takes. */
const COIN_BYTES = 16;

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
    const { session } = this;
    if (!session.host && map.coins > MAX_PUBLISHED_COINS) {
      throw new Failure(`A published map can have at most ${formatNumber(MAX_PUBLISHED_COINS)} coins.`);
    }
    const player = await publisher(
      session,
      map.lines.reduce((bytes, line) => bytes + line.length, COIN_BYTES * map.coins),
    );
    return saveMap(session.store, GAME, storable(name, map), player.id, session.host ? "host" : player.id, replace);
  }

  async remove(name: string): Promise<void> {
    const { session } = this;
    return removeMap(session.store, GAME, name, session.host ? "host" : (await session.player()).id);
  }
}
