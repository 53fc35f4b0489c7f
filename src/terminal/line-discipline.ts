import { graphemes, textWidth } from "../base/text.ts";
import { Decoder } from "./decoder.ts";

/** As on a Unix terminal, what is typed beyond this on one line is dropped. */
const MAX_LINE = 4095;

interface LineEvents {
  echo(text: string): void;
  line(text: string): void;
  interrupt(): void;
  endOfInput(): void;
}

/** Echo, erasing, Ctrl+C and Ctrl+D outside raw mode. A remote terminal has no kernel pty to do these. */
export class LineDiscipline {
  readonly #decoder = new Decoder();
  #line = "";

  constructor(readonly events: LineEvents) {}

  feed(bytes: Buffer): void {
    let echo = "";
    for (const input of this.#decoder.feed(bytes)) {
      if (input.type !== "key") continue;
      if (input.text !== undefined && this.#line.length < MAX_LINE) {
        this.#line += input.text;
        echo += input.text;
      } else if (input.name === "backspace" || input.name === "ctrl+u") {
        const erased = input.name === "ctrl+u" ? this.#line : (graphemes(this.#line.slice(-32)).at(-1) ?? "");
        this.#line = this.#line.slice(0, this.#line.length - erased.length);
        echo += "\b \b".repeat(textWidth(erased));
      } else if (input.name === "enter") {
        echo += "\n";
        this.events.line(`${this.#line}\n`);
        this.#line = "";
      } else if (input.name === "ctrl+c") this.events.interrupt();
      else if (input.name === "ctrl+d" && this.#line === "") this.events.endOfInput();
    }
    if (echo !== "") this.events.echo(echo);
  }
}
