import { clamp, modulo } from "../base/numbers.ts";
import { directionOf, keyName } from "../terminal/input.ts";
import type { Pane, Style } from "../terminal/pane.ts";
import { drawDialog } from "./frame.ts";
import type { ScreenMaker } from "./screen.ts";
import type { Theme } from "./theme.ts";

interface Swatch {
  /** One or two columns. */
  readonly text: string;
  readonly label: string;
  style(theme: Theme): Style;
}

const ACROSS = 9;
const PITCH = 4;

/** Characters that a keyboard lacks. */
export const SPECIAL_CHARACTERS = [..."█▓▒░▀▄▌▐■─│┌┐└┘├┤┼═║╔╗╚╝╭╮╰╯╱╲╳▲▼◄►●○◆•·°★♥♦♣♠♪☺☼←↑→↓≈"];

/** A small table of colours or characters to pick from, by keys or mouse. It gives the index. */
export function swatchDialog(
  title: string,
  swatches: readonly Swatch[],
  selected = 0,
): ScreenMaker<number | undefined> {
  return (view) => {
    const rows = Math.ceil(swatches.length / ACROSS);
    let index = clamp(selected, 0, swatches.length - 1);
    let table: Pane | undefined;
    return {
      overlay: true,
      mouse: "clicks",
      hints: [
        ["←↑↓→", "choose"],
        ["Enter", "pick"],
        ["Esc", "back"],
      ],
      input(input) {
        const direction = directionOf(input);
        const key = keyName(input);
        if (direction)
          index = modulo(index + { left: -1, right: 1, up: -ACROSS, down: ACROSS }[direction], swatches.length);
        else if (key === "escape") view.close(undefined);
        else if (key === "enter" || key === " ") view.close(index);
        else if (input.type === "mouse" && input.action === "press" && table?.contains(input.x, input.y)) {
          const hit = (input.y - table.top) * ACROSS + Math.floor((input.x - table.left) / PITCH);
          if (hit < swatches.length) view.close(hit);
        }
      },
      draw(pane, theme) {
        const inside = drawDialog(pane, theme, title, ACROSS * PITCH, rows + 2);
        table = inside.part(0, 0, inside.width, rows);
        for (const [at, swatch] of swatches.entries()) {
          const x = (at % ACROSS) * PITCH;
          const y = Math.floor(at / ACROSS);
          if (at === index) inside.text(x, y, "[  ]", { fg: theme.accent, bold: true });
          inside.text(x + 1, y, swatch.text, swatch.style(theme));
        }
        inside.centre(rows + 1, swatches[index]?.label ?? "", { fg: theme.text });
      },
    };
  };
}
