import type { MapEditor } from "../../features/maps/map-editor.ts";
import { playTrial } from "../../features/solo/play.ts";
import { SNAKE, terrainOf } from "./field.ts";
import { formatBoard, parseBoard, type TileMap } from "./formats/board.ts";
import { parseLevelRows, rowsOfBoard } from "./formats/level.ts";
import { levelGame, levelRound, USUAL } from "./levels/definition.ts";
import { contentOf, LEVELS } from "./levels/map-type.ts";
import { PICKUPS } from "./levels/state.ts";
import { enemySprite, pickupSprite } from "./levels/view.ts";
import { spriteOf } from "./view.ts";

const drawn = (lines: readonly string[]): TileMap => parseLevelRows(lines.map((line) => line.replaceAll(" ", "E")));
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

export const levelEditor: MapEditor = {
  noun: "Snake level",
  tiles: Object.entries({ ...TERRAIN, ...PICKUPS }).map(([letter, label]) => ({ letter, label })),
  empty: "E",
  square: true,
  template: rowsOfBoard(parseBoard(`B18x36|W36|W1E34W1|W1E2S1E31W1${"|W1E34W1".repeat(14)}|W36`)),

  sprite(typed, theme) {
    const letter = typed.toUpperCase();
    if (letter in PICKUPS) return pickupSprite(PICKUPS[letter as keyof typeof PICKUPS], theme);
    if (letter === "N") return enemySprite(theme);
    return letter in TERRAIN ? spriteOf(letter === "S" ? SNAKE : terrainOf(letter), theme) : undefined;
  },

  check: (lines) => void drawn(lines),
  test: (session, lines) => playTrial(session.screens, levelGame, levelRound("test", drawn(lines), USUAL).setup),
  mapType: LEVELS,
  content: (lines) => contentOf(drawn(lines)),
  share: (lines) => formatBoard(drawn(lines)),
};
