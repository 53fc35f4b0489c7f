import type { MapEditor } from "../../features/maps/map-editor.ts";
import { playTrial } from "../../features/solo/play.ts";
import { parseCoinMap } from "./coin-map.ts";
import { coinfallGame } from "./definition.ts";
import { contentOf, MAPS } from "./map-type.ts";

const NAME = "The map";

export const mapEditor: MapEditor = {
  noun: "Coinfall map",
  tiles: [{ letter: "o", label: "coin" }, ...[..."#|/\\_~*."].map((letter) => ({ letter, label: "scenery" }))],
  empty: " ",
  square: false,
  template: new Array<string>(60).fill("|".padEnd(30).concat("|")),
  sprite: (letter, theme) =>
    letter === "o" || letter === "O" ? [letter, { fg: theme.yellow, bold: true }] : undefined,
  check: (lines) => void parseCoinMap(lines, NAME),
  test: (session, lines) =>
    playTrial(session.screens, coinfallGame, { name: "Test", lines: parseCoinMap(lines, NAME).lines, speed: "normal" }),
  mapType: MAPS,
  content: (lines) => contentOf(parseCoinMap(lines, NAME)),
};
