import { keyName } from "../terminal/input.ts";
import { drawBox } from "./frame.ts";
import { page } from "./layout.ts";
import { MENU_HINTS, Menu, type MenuItem } from "./menu.ts";
import type { ScreenMaker } from "./screen.ts";

/** A long list to pick one thing from. `empty` is shown in place of no things. */
export function pickDialog<Thing>(
  title: string,
  things: readonly Thing[],
  describe: (thing: Thing) => Pick<MenuItem, "label" | "detail" | "color">,
  empty: string,
  width = 74,
): ScreenMaker<Thing | undefined> {
  return (view) => {
    const items = things.map((thing) => Object.assign(describe(thing), { choose: () => view.close(thing) }));
    const menu = new Menu(() => items);
    return {
      overlay: true,
      takesMouse: true,
      hints: items.length > 0 ? MENU_HINTS : [["Esc", "back"]],
      input: (input) => (keyName(input) === "escape" ? view.close(undefined) : menu.input(input)),
      draw(window, theme) {
        const inside = drawBox(
          page(window).centred(width, Math.max(1, items.length) + 4),
          theme,
          title,
          theme.accent,
        ).inset(0, 1);
        if (items.length === 0) inside.centre(0, empty, { fg: theme.muted });
        else menu.draw(inside, theme);
      },
    };
  };
}
