import { Failure } from "../../base/failure.ts";
import { countOf, formatNumber } from "../../base/numbers.ts";
import { inTimeSlices } from "../../base/time-slices.ts";
import type { Content, MapType } from "../../features/maps/map-library.ts";
import { MEGABYTE } from "../../formats/text-file.ts";
import { MAX_REMOTE_UPLOAD } from "../../session/publish-policy.ts";
import { type CoinMap, coinColumns, MAP_LIMITS, parseCoinMap } from "./coin-map.ts";
import { readMapFile } from "./map-file.ts";
import { STARTER_MAPS } from "./starter-maps.ts";

/** Storing more would keep the database from the other players for too long. */
const MAX_PUBLISHED_COINS = 250_000;
/** About what a coin's row takes. */
const COIN_BYTES = 16;

export function contentOf({ width, lines }: CoinMap): Content {
  return { width, lines, points: lines.map(coinColumns) };
}

export const MAPS: MapType = {
  game: "coinfall",
  noun: "map",
  command: "arcade coinfall",
  about: "a text file in which each o is a coin",
  maxBytes: MAP_LIMITS.bytes,
  pointTable: "coins",
  pointsLabel: "coins",
  starters: () => STARTER_MAPS.map(({ name, lines }) => ({ ...contentOf(parseCoinMap(lines, name)), name })),

  async read(source, maxBytes) {
    const { width, lines } = await readMapFile(source, maxBytes);
    const coins: number[][] = [];
    for await (const slice of inTimeSlices(lines)) coins.push(...slice.map(coinColumns));
    return { width, lines, points: coins };
  },

  weigh({ lines, points = [] }) {
    const count = points.reduce((sum, columns) => sum + columns.length, 0);
    if (count > MAX_PUBLISHED_COINS)
      throw new Failure(`A published map can have at most ${formatNumber(MAX_PUBLISHED_COINS)} coins.`);
    const characters = lines.reduce((sum, line) => sum + line.length, 0);
    if (characters > MAX_REMOTE_UPLOAD)
      throw new Failure(
        `A published map can be at most ${MAX_REMOTE_UPLOAD / MEGABYTE} MB, with its tabs written as spaces.`,
      );
    return characters + COIN_BYTES * count;
  },

  describe: ({ width, height, pointCount }) =>
    `${countOf(width, "column")}, ${countOf(height, "line")}, ${countOf(pointCount, "coin")}`,
};
