import { Failure } from "../../../base/failure.ts";
import { countOf, formatNumber } from "../../../base/numbers.ts";
import { type Content, MapLibrary, type MapType } from "../../../features/maps/map-library.ts";
import { readText } from "../../../formats/text-file.ts";
import { openInput, type Session } from "../../../session/session.ts";
import { BOARDS } from "../classic/boards.ts";
import { parseBoard, type TileMap } from "../formats/board.ts";
import { MAX_LEVEL_BYTES, parseLevel, parseLevelRows, rowsOfBoard } from "../formats/level.ts";

/** Finding where food can go in a larger level would hold up the other players. */
const MAX_REMOTE_CELLS = 40_000;

export function checkLevelSize({ width, height }: Pick<TileMap, "width" | "height">): number {
  if (width * height <= MAX_REMOTE_CELLS) return width * height;
  throw new Failure(`On a server, a board or level can have at most ${formatNumber(MAX_REMOTE_CELLS)} cells.`);
}

export function contentOf(board: TileMap): Content {
  return { width: board.width, lines: rowsOfBoard(board) };
}

export const LEVELS: MapType = {
  game: "snake",
  noun: "level",
  command: "arcade snake level",
  about: "a board string, or a letter for each cell and a line for each row",
  maxBytes: MAX_LEVEL_BYTES,
  starters: () => BOARDS.map(({ name, board }) => ({ ...contentOf(parseBoard(board)), name })),
  read: async (source, maxBytes) => contentOf(parseLevel(await readText(source, maxBytes), source.name)),
  weigh: ({ width, lines }) => checkLevelSize({ width, height: lines.length }),
  describe: ({ width, height }) => `${countOf(height, "row")}, ${countOf(width, "column")}`,
};

async function storedLevel(session: Session, name: string): Promise<TileMap> {
  return parseLevelRows(await (await MapLibrary.open(session, LEVELS)).lines(name));
}

/** A file if the host has one of that name, and else a stored level. */
export async function findLevel(session: Session, name: string, encoding?: string): Promise<TileMap> {
  if ((await session.principal.files?.stampOf(name)) === undefined) return storedLevel(session, name);
  return parseLevel(await readText({ ...(await openInput(session, name)), encoding }, MAX_LEVEL_BYTES), name);
}
