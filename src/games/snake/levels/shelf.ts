import { Failure } from "../../../base/failure.ts";
import { countOf, formatNumber } from "../../../base/numbers.ts";
import { type Board, formatBoard, parseBoard } from "../../../formats/board.ts";
import { MAX_LEVEL_BYTES, parseLevel, parseLevelRows, rowsOfBoard } from "../../../formats/level.ts";
import { readText } from "../../../formats/text-file.ts";
import { type Content, Library, type Shelf } from "../../../play/library.ts";
import { playTrial } from "../../../play/solo.ts";
import type { Workshop } from "../../../play/workshop.ts";
import type { Session } from "../../../session/session.ts";
import { BOARDS } from "../classic/boards.ts";
import { SNAKE, terrainOf } from "../field.ts";
import { spriteOf } from "../view.ts";
import { levelMode, levelRound, USUAL } from "./mode.ts";
import { PICKUPS } from "./state.ts";
import { enemySprite, pickupSprite } from "./view.ts";

/** Finding where food can go in a larger level would hold up the other players. */
const MAX_REMOTE_CELLS = 40_000;

export function checkLevelSize({ width, height }: Pick<Board, "width" | "height">): number {
  if (width * height <= MAX_REMOTE_CELLS) return width * height;
  throw new Failure(`On a server, a level can have at most ${formatNumber(MAX_REMOTE_CELLS)} cells.`);
}

function contentOf(board: Board): Content {
  return { width: board.width, lines: rowsOfBoard(board), coins: [] };
}

export const LEVELS: Shelf = {
  game: "snake",
  noun: "level",
  command: "arcade snake level",
  about: "a board string, or a letter for each cell and a line for each row",
  maxBytes: MAX_LEVEL_BYTES,
  figures: ["width", "height"],
  starters: () => BOARDS.map(({ name, board }) => ({ ...contentOf(parseBoard(board)), name })),
  read: async (source, maxBytes) => contentOf(parseLevel(await readText(source, maxBytes), source.name)),
  weigh: ({ width, lines }) => checkLevelSize({ width, height: lines.length }),
  describe: ({ width, height }) => `${countOf(height, "row")}, ${countOf(width, "column")}`,
};

export async function storedLevel(session: Session, name: string): Promise<Board> {
  return parseLevelRows(await (await Library.open(session, LEVELS)).lines(name));
}

/** A file if the host has one of that name, and else a stored level. */
export async function findLevel(session: Session, name: string): Promise<Board> {
  if ((await session.host?.stampOf(name)) === undefined) return storedLevel(session, name);
  return parseLevel(await readText(await session.open(name), MAX_LEVEL_BYTES), name);
}

const drawn = (lines: readonly string[]): Board => parseLevelRows(lines.map((line) => line.replaceAll(" ", "E")));
const TERRAIN = {
  W: "wall",
  E: "empty",
  G: "grass",
  S: "the snake's start",
  F: "fast",
  M: "mud",
  I: "ice",
  N: "enemy",
};

export const snakeWorkshop: Workshop = {
  noun: "Snake level",
  tiles: Object.entries({ ...TERRAIN, ...PICKUPS }).map(([letter, label]) => ({ letter, label })),
  empty: "E",
  square: true,
  template: rowsOfBoard(parseBoard(`B18x36|W36|W1E34W1|W1E2S1E31W1${"|W1E34W1".repeat(14)}|W36`)),

  sprite(typed, look) {
    const letter = typed.toUpperCase();
    if (letter in PICKUPS) return pickupSprite(PICKUPS[letter as keyof typeof PICKUPS], look);
    if (letter === "N") return enemySprite(look);
    return letter in TERRAIN ? spriteOf(letter === "S" ? SNAKE : terrainOf(letter), look) : undefined;
  },

  check: (lines) => void drawn(lines),
  test: (session, lines) => playTrial(session, levelMode, levelRound("test", drawn(lines), USUAL).setup),
  publish: async (session, name, lines, replace) =>
    void (await (await Library.open(session, LEVELS)).save(name, contentOf(drawn(lines)), replace)),
  share: (lines) => formatBoard(drawn(lines)),
};
