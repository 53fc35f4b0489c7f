import { clamp } from "../base/numbers.ts";
import { textWidth, wrap } from "../base/text.ts";
import { directionOf } from "../terminal/input.ts";
import type { Handout } from "../terminal/web-page.ts";
import type { ScreenMaker } from "./screen.ts";

/** Text to select and copy, so without a border or the mouse. */
export function copyScreen(
  title: string,
  paragraphs: readonly string[],
  handouts?: readonly Handout[],
): ScreenMaker<void> {
  return (view) => {
    let scroll = 0;
    let wrapped = { width: 0, lines: [""] };
    return {
      hints: [
        ["↑↓", "scroll"],
        ["Esc", "back"],
      ],
      handouts,
      input(input) {
        const direction = directionOf(input);
        if (direction) scroll = clamp(scroll + (direction === "up" ? -1 : 1), 0, wrapped.lines.length - 1);
        else if (input.type === "key" && input.name !== "ctrl+c") view.close();
      },
      draw(window, theme) {
        if (wrapped.width !== window.width)
          wrapped = { width: window.width, lines: paragraphs.flatMap((text) => wrap(text, window.width)) };
        const pane = window.centred(Math.max(...[title, ...paragraphs].map(textWidth)), wrapped.lines.length + 2);
        pane.text(0, 0, title, { fg: theme.accent, bold: true });
        for (const [y, line] of wrapped.lines.slice(scroll, scroll + pane.height).entries())
          pane.text(0, y + 2, line, { fg: theme.text });
      },
    };
  };
}
