import { freshSeed } from "../../runtime/seed.ts";
import { keyName } from "../../terminal/input.ts";
import { drawDialog } from "../../ui/frame.ts";
import { Menu, type MenuItem } from "../../ui/menu.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import type { Workbench } from "./workbench.ts";

const WIDTH = 34;

/** The seats, bots and options. It closes with whether the author wants to leave. */
export function devMenu(bench: Workbench): ScreenMaker<boolean> {
  return (view) => {
    const andClose = (action: () => void) => (): void => {
      action();
      view.close(false);
    };
    const items = (): MenuItem[] => [
      { label: "Go on", choose: () => view.close(false) },
      { label: "Start again", detail: "Ctrl+R", choose: andClose(() => bench.restart()) },
      {
        label: "Another seed",
        detail: `now ${bench.choices.seed}`,
        choose: andClose(() => bench.choose({ seed: freshSeed() })),
      },
      ...(bench.take?.subject.rows(bench.choices, (changes) => bench.choose(changes)) ?? []).map((row, index) => ({
        ...row,
        apart: index === 0,
      })),
      { label: "Leave", apart: true, choose: () => view.close(true) },
    ];
    const menu = new Menu(items);
    return {
      overlay: true,
      mouse: "clicks",
      hints: [
        ["↑↓", "choose"],
        ["←→", "change"],
        ["Enter", "confirm"],
        ["Esc", "back"],
      ],
      input: (input) => (keyName(input) === "escape" ? view.close(false) : menu.input(input)),
      draw: (pane, theme) =>
        menu.draw(drawDialog(pane, theme, "Set up", WIDTH, menu.heightAt(WIDTH, pane.height - 2)), theme),
    };
  };
}
