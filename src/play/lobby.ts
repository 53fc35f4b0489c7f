import { keyName } from "../terminal/input.ts";
import type { Pane } from "../terminal/pane.ts";
import { drawBox, page } from "../ui/frame.ts";
import { MENU_HINTS, type Menu } from "../ui/menu.ts";
import type { Hint, Screen } from "../ui/screen.ts";
import type { Theme } from "../ui/theme.ts";
import type { Game } from "./game.ts";

export interface Lobby {
  readonly game: Pick<Game, "title" | "tagline" | "color">;
  readonly menu: Menu;
  readonly help: readonly string[];
  readonly hints?: readonly Hint[];
  /** The title of the box that tells about the selected item. */
  sideTitle(): string;
  drawSide(pane: Pane, theme: Theme): void;
  leave(): void;
}

/** A game's own menu: its items, with a box about the selected one beside or below them. */
export function lobbyScreen({ game, menu, help, hints = MENU_HINTS, sideTitle, drawSide, leave }: Lobby): Screen {
  return {
    hints,
    help,
    input: (input) => (keyName(input) === "escape" ? leave() : menu.input(input)),
    draw(window, theme) {
      const pane = page(window).inset(1, 0);
      pane.centre(1, game.title.toUpperCase(), { fg: theme[game.color], bold: true });
      pane.centre(2, game.tagline, { fg: theme.muted });
      const body = pane.part(0, 4, pane.width, pane.height - 5);
      const rows = Math.min(menu.height, (body.height >> 1) + 1);
      const wide = body.width >= 70;
      menu.draw(wide ? body.part(0, 1, 32, body.height - 2) : body.part(0, 0, body.width, rows), theme);
      drawSide(drawBox(wide ? body.part(34, 0) : body.part(0, rows), theme, sideTitle()).inset(1, 0), theme);
    },
  };
}
