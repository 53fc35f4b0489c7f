import { graphemes, printable, textWidth } from "../base/text.ts";
import { type Input, keyName } from "../terminal/input.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Theme } from "./theme.ts";

/** One line of text being edited, of at most `limit` UTF-16 units. */
export class TextField {
  #before: string;
  #after = "";

  constructor(
    value: string,
    readonly limit: number,
  ) {
    this.#before = value;
  }

  get value(): string {
    return this.#before + this.#after;
  }

  input(input: Input): void {
    const typed = input.type === "mouse" ? undefined : input.text;
    if (typed !== undefined) {
      const text = printable(
        typed
          .slice(0, this.limit)
          .replace(/[\r\n]+$/, "")
          .replace(/[\r\n\t]+/g, " "),
      );
      if (this.value.length + text.length <= this.limit) this.#before += text;
      return;
    }
    const before = graphemes(this.#before);
    const after = graphemes(this.#after);
    const key = keyName(input);
    if (key === "backspace") before.pop();
    else if (key === "delete") after.shift();
    else if (key === "ctrl+u") before.length = 0;
    else if (key === "left") after.unshift(...before.splice(-1));
    else if (key === "right") before.push(...after.splice(0, 1));
    else if (key === "home" || key === "ctrl+a") after.unshift(...before.splice(0));
    else if (key === "end" || key === "ctrl+e") before.push(...after.splice(0));
    this.#before = before.join("");
    this.#after = after.join("");
  }

  draw(pane: Pane, theme: Theme): void {
    const style = { fg: theme.text, bg: theme.panel, underline: theme.depth < 8 };
    const [under = " ", ...rest] = graphemes(this.#after);
    pane.fill(" ", style);
    const cursor = pane.text(Math.min(0, pane.width - 2 - textWidth(this.#before)), 0, this.#before, style);
    pane.text(pane.text(cursor, 0, under, { ...style, inverse: true }), 0, rest.join(""), style);
  }
}
