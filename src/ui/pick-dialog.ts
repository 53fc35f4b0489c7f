import { wrap } from "../base/text.ts";
import { keyName } from "../terminal/input.ts";
import { drawBox, drawCentred, titleLines } from "./frame.ts";
import { page } from "./layout.ts";
import { MENU_HINTS, Menu, type MenuItem } from "./menu.ts";
import type { Hint, ScreenMaker } from "./screen.ts";

const BACK_HINTS: readonly Hint[] = [["Esc", "back"]];

/** Picks one thing from a long list. `empty` is shown for an empty list. Pass a function for a list that changes. */
export function pickDialog<Thing>(
  title: string,
  things: readonly Thing[] | (() => readonly Thing[]),
  describe: (thing: Thing) => Pick<MenuItem, "label" | "detail" | "color">,
  empty: string,
  width = 74,
): ScreenMaker<Thing | undefined> {
  return (view) => {
    let listed: readonly Thing[] | undefined;
    let items: MenuItem[] = [];
    const current = (): MenuItem[] => {
      const now = typeof things === "function" ? things() : things;
      if (now !== listed)
        items = now.map((thing) => Object.assign(describe(thing), { choose: () => view.close(thing) }));
      listed = now;
      return items;
    };
    const menu = new Menu(current);
    return {
      overlay: true,
      mouse: "clicks",
      get hints() {
        return current().length > 0 ? MENU_HINTS : BACK_HINTS;
      },
      input: (input) => (keyName(input) === "escape" ? view.close(undefined) : menu.input(input)),
      draw(window, theme) {
        const pane = page(window);
        const columns = Math.min(width, pane.width);
        const none = current().length === 0;
        const height = none ? wrap(empty, columns - 2).length : menu.heightAt(columns - 2, pane.height);
        const inside = drawBox(
          pane.centred(width, height + 3 + titleLines(title, columns).length),
          theme,
          title,
          theme.accent,
        ).inset(0, 1);
        if (none) drawCentred(inside, 0, empty, { fg: theme.muted });
        else menu.draw(inside, theme);
      },
    };
  };
}
