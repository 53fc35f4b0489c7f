import { wrap } from "../base/text.ts";
import { keyName } from "../terminal/input.ts";
import { drawBox, drawCentred, titleLines } from "./frame.ts";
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
      mouse: "clicks",
      hints: items.length > 0 ? MENU_HINTS : [["Esc", "back"]],
      input: (input) => (keyName(input) === "escape" ? view.close(undefined) : menu.input(input)),
      draw(window, theme) {
        const pane = page(window);
        const columns = Math.min(width, pane.width);
        const height = items.length === 0 ? wrap(empty, columns - 2).length : menu.heightAt(columns - 2, pane.height);
        const inside = drawBox(
          pane.centred(width, height + 3 + titleLines(title, columns).length),
          theme,
          title,
          theme.accent,
        ).inset(0, 1);
        if (items.length === 0) drawCentred(inside, 0, empty, { fg: theme.muted });
        else menu.draw(inside, theme);
      },
    };
  };
}
