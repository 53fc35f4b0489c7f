import type { Session } from "../../session/session.ts";
import type { Style } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";
import type { Content, MapType } from "./map-library.ts";

export interface Tile {
  readonly letter: string;
  readonly label: string;
}

/** How a game's maps are made in an editor. A map is lines of text. */
export interface MapEditor {
  /** What such a map is called, including the game's name. */
  readonly noun: string;
  readonly tiles: readonly Tile[];
  /** The letter of a cell with nothing in it. */
  readonly empty: string;
  /** Whether a cell is shown two columns wide, as in the game. */
  readonly square: boolean;
  /** What a new map begins as. */
  readonly template: readonly string[];
  /** How a letter is shown, if not as itself. */
  sprite(letter: string, theme: Theme): readonly [text: string, style: Style] | undefined;
  /** Throws a `Failure` if the map is unplayable, or a `PlacedFailure` if one cell is at fault. */
  check(lines: readonly string[]): void;
  test(session: Session, lines: readonly string[]): Promise<void>;
  /** The library that the map is published to. */
  readonly mapType: MapType;
  /** The map in the library's stored form. */
  content(lines: readonly string[]): Content;
  /** The map as a string to pass on. */
  share?(lines: readonly string[]): string;
}
