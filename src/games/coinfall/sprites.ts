// What one character of a map looks like when it has several cells of the terminal to fill.
import type { Pane, Style } from "../../terminal/pane.ts";
import { drawPixels } from "../../ui/pixels.ts";
import type { Theme } from "../../ui/theme.ts";

const FILLS: Readonly<Record<string, string>> = {
  "#": "▓",
  "%": "▒",
  ":": "░",
  "█": "█",
  "▓": "▓",
  "▒": "▒",
  "░": "░",
};

function hasBlocks(theme: Theme): boolean {
  return theme.depth >= 8 && !theme.ascii;
}

/** Dense characters fill their place, strokes are drawn out, and the rest stand in the middle. */
export function drawScenery(place: Pane, character: string, style: Style): void {
  const { width, height } = place;
  const middle = (width - 1) >> 1;
  const fill = FILLS[character];
  if (fill) place.fill(fill, style);
  else if ("-~=_".includes(character))
    place.text(0, character === "_" ? height - 1 : height >> 1, character.repeat(width), style);
  else if ("|()[]/\\".includes(character)) {
    for (let y = 0; y < height; y++) {
      const along = Math.floor((y * width) / height);
      const bow = width > 2 && y > 0 && y < height - 1 ? 1 : 0;
      const x = { "\\": along, "/": width - 1 - along, "(": middle - bow, ")": middle + bow }[character] ?? middle;
      place.text(x, y, character, style);
    }
  } else place.text(middle, ".,".includes(character) ? height - 1 : height >> 1, character, style);
}

export function drawCoin(place: Pane, theme: Theme, taken: boolean): void {
  const { width, height } = place;
  const style = { fg: taken ? theme.orange : theme.yellow, bold: true };
  if (taken || width === 1) place.centre(height >> 1, taken ? "+" : theme.ascii ? "o" : "●", style);
  else if (width < 4 || !hasBlocks(theme))
    place.centre(height >> 1, width === 2 ? "()" : "(o)", { ...style, inverse: true });
  else {
    const disc = place.centred(width, (width + 2) >> 1);
    const size = { width, height: 2 * disc.height };
    drawPixels(
      disc,
      theme,
      size,
      (x, y) => {
        const across = (2 * x + 1) / width - 1;
        const down = (2 * y + 1) / size.height - 1;
        if (Math.hypot(across, down) > 0.97) return undefined;
        return Math.abs(across) < 0.3 && Math.abs(down) < 0.55 ? theme.orange : theme.yellow;
      },
      disc.grid.papers[disc.top * disc.grid.width + disc.left],
    );
  }
}

/** A V, which hangs from a parachute where there is room for one. */
export function drawPlayer(place: Pane, theme: Theme, scoring: boolean): void {
  const { width, height } = place;
  const style = { fg: scoring ? theme.yellow : theme.cyan, bold: true };
  const canopy = { fg: theme.accent };
  place.fill(" ", {});
  if (width > 2) {
    place.text(0, 0, `▄${"█".repeat(width - 2)}▄`, canopy);
    if (height > 3) place.text(0, 1, "█".repeat(width), canopy);
    for (let y = height > 3 ? 2 : 1; y < height - 1; y++) {
      const x = Math.max(0, ((width - 1) >> 1) - (height - 1 - y));
      place.text(x, y, "\\", style);
      place.text(width - 1 - x, y, "/", style);
    }
  } else if (width === 2) place.text(0, 0, hasBlocks(theme) ? "▟▙" : "▄▄", canopy);
  place.centre(height - 1, width % 2 === 0 ? "V " : width > 3 ? " V " : "V", { ...style, inverse: true });
}
