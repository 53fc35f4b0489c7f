import type { Scene } from "../../play/mode.ts";
import { drawStatus } from "../../play/status.ts";
import type { Pane } from "../../terminal/pane.ts";
import { bigHeight, drawBig, type Scale } from "../../ui/big-text.ts";
import { drawBox } from "../../ui/frame.ts";
import type { ColorName, Theme } from "../../ui/theme.ts";
import { CAPACITY, type State } from "./rules.ts";

/** Copies share a colour, which makes them easy to spot. */
const DIGIT_COLORS: readonly ColorName[] = [
  "text",
  "red",
  "orange",
  "yellow",
  "green",
  "cyan",
  "blue",
  "purple",
  "accent",
  "darkGreen",
];

function danger(waiting: number): readonly [ColorName, string] {
  if (waiting > CAPACITY) return ["red", "OVERFLOW!"];
  if (waiting >= 8) return ["red", waiting === CAPACITY ? "FULL!" : `DANGER: ${CAPACITY - waiting} left`];
  return waiting >= 5 ? ["orange", "Filling up"] : ["cyan", ""];
}

/** The ten places, each with its digit written large above a mark that fills when it is taken. */
export function drawLine(pane: Pane, theme: Theme, { line }: State): void {
  const scale: Scale = pane.width >= 69 ? "large" : "small";
  const width = scale === "large" ? 6 : 3;
  const height = bigHeight(scale, theme);
  const row = pane.centred(CAPACITY * (width + 1) - 1, height + 2);
  for (let place = 0; place < CAPACITY; place++) {
    const slot = row.part(place * (width + 1), 0, width);
    const digit = line[place];
    if (digit === undefined) {
      slot.text(0, height + 1, "·".repeat(width), { fg: place >= 7 ? theme.red : theme.faint });
      continue;
    }
    drawBig(slot, theme, String(digit), scale, () => ({ fg: theme[DIGIT_COLORS[digit] ?? "text"] }));
    const mark = { fg: theme[danger(line.length)[0]] };
    slot.text(0, height + 1, "━".repeat(width), mark);
    slot.centre(height + 1, scale === "large" ? ` ${digit} ` : String(digit), { fg: theme.text, bold: true });
  }
}

export function drawDigits(pane: Pane, theme: Theme, state: State, { best }: Scene): void {
  const area = pane.centred(75, 15);
  const [color, warning] = danger(state.line.length);
  drawStatus(area.inset(area.width > 40 ? 1 : 0, 0), theme, "DIGITS", "cyan", [
    ["Removed", state.removed],
    ["Guesses", state.guesses],
    ["Best", best],
    ["Pace", `${(1000 / Math.max(1, state.wait)).toFixed(1)}/s`],
  ]);
  const box = area.part(0, 1, area.width, 11);
  const inside = drawBox(box, theme, warning, theme[color]);
  drawLine(inside.width >= 39 ? inside : box, theme, state);
  if (!state.lastGuess) {
    area.centre(13, "Type the digits that you see", { fg: theme.muted });
    return;
  }
  const { digit, removed } = state.lastGuess;
  const cheer = ["", "", "  Double!", "  Triple!"][removed] ?? "  Sweep!";
  const echo = removed === 0 ? `No ${digit} in the line` : `Cleared ${removed} × ${digit}${cheer}`;
  area.centre(13, echo, { fg: removed === 0 ? theme.red : theme.green, bold: removed > 1 });
}
