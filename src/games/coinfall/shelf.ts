import { Failure } from "../../base/failure.ts";
import { countOf, formatNumber } from "../../base/numbers.ts";
import { type CoinMap, coinColumns, MAP_LIMITS, parseCoinMap, readCoinMap } from "../../formats/coin-map.ts";
import type { Content, Shelf } from "../../play/library.ts";
import { STARTER_MAPS } from "./starter-maps.ts";

/** Storing more would keep the database from the other players for too long. */
const MAX_PUBLISHED_COINS = 250_000;
/** About what a coin's row takes. */
const COIN_BYTES = 16;

export function contentOf({ width, lines }: CoinMap): Content {
  return { width, lines, coins: lines.map(coinColumns) };
}

export const MAPS: Shelf = {
  game: "coinfall",
  noun: "map",
  command: "arcade coinfall",
  about: "a text file in which each o is a coin",
  maxBytes: MAP_LIMITS.bytes,
  figures: ["width", "height", "coins"],
  starters: () => STARTER_MAPS.map(({ name, lines }) => ({ ...contentOf(parseCoinMap(lines, name)), name })),
  read: async (source, maxBytes) => contentOf(await readCoinMap(source, maxBytes)),

  weigh({ lines, coins }) {
    const count = coins.reduce((sum, columns) => sum + columns.length, 0);
    if (count > MAX_PUBLISHED_COINS)
      throw new Failure(`A published map can have at most ${formatNumber(MAX_PUBLISHED_COINS)} coins.`);
    return lines.reduce((bytes, line) => bytes + line.length, COIN_BYTES * count);
  },

  describe: ({ width, height, coins }) =>
    `${countOf(width, "column")}, ${countOf(height, "line")}, ${countOf(coins, "coin")}`,
};
