import { qrModules } from "../../formats/qr-code.ts";
import { indexed } from "../../terminal/color.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";

/** Scanners need dark on light, whatever the theme. The block characters draw the light modules. */
const STYLE = { fg: indexed(231), bg: indexed(16) };

/** A QR code in terminal cells, two modules to a cell. */
export class QrCode {
  readonly width: number;
  readonly height: number;
  readonly #lines: string[];

  constructor(text: string) {
    const dark = qrModules(text, 2);
    this.#lines = dark.flatMap((row, y) =>
      y % 2 ? [] : row.map((top, x) => "█▄▀ "[Number(top) + 2 * Number(dark[y + 1]?.[x] ?? false)]).join(""),
    );
    this.width = dark.length;
    this.height = this.#lines.length;
  }

  fits(theme: Theme, width: number, height: number): boolean {
    return !theme.ascii && theme.depth > 0 && this.width <= width && this.height <= height;
  }

  draw(pane: Pane): void {
    for (const [y, line] of this.#lines.entries()) pane.text(0, y, line, STYLE);
  }
}
