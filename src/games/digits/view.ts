import type { Scene } from "../../play/game.ts";
import { drawStatus } from "../../play/status.ts";
import type { Pane } from "../../terminal/pane.ts";
import { bigHeight, drawBig, type Scale } from "../../ui/big-text.ts";
import { drawBox } from "../../ui/frame.ts";
import type { Look, Role } from "../../ui/look.ts";
import { CAPACITY, type State } from "./rules.ts";

/** Copies share a colour, which makes them easy to spot. */
const DIGIT_COLORS: readonly Role[] = [
  "text",
  "red",
  "orange",
  "yellow",
  "green",
  "cyan",
  "blue",
  "purple",
  "accent",
  "grass",
];

function danger(waiting: number): readonly [Role, string] {
  if (waiting > CAPACITY) return ["red", "OVERFLOW!"];
  if (waiting >= 8) return ["red", waiting === CAPACITY ? "FULL!" : `DANGER: ${CAPACITY - waiting} left`];
  return waiting >= 5 ? ["orange", "Filling up"] : ["cyan", ""];
}

/** The ten places, each with its digit written large above a mark that fills when it is taken. */
export function drawLine(pane: Pane, look: Look, { line }: State): void {
  const scale: Scale = pane.width >= 69 ? "large" : "small";
  const width = scale === "large" ? 6 : 3;
  const height = bigHeight(scale, look);
  const row = pane.centred(CAPACITY * (width + 1) - 1, height + 2);
  for (let place = 0; place < CAPACITY; place++) {
    const slot = row.part(place * (width + 1), 0, width);
    const digit = line[place];
    if (digit === undefined) {
      slot.text(0, height + 1, "·".repeat(width), { fg: place >= 7 ? look.red : look.faint });
      continue;
    }
    drawBig(slot, look, String(digit), scale, () => ({ fg: look[DIGIT_COLORS[digit] ?? "text"] }));
    const mark = { fg: look[danger(line.length)[0]] };
    slot.text(0, height + 1, "━".repeat(width), mark);
    slot.centre(height + 1, scale === "large" ? ` ${digit} ` : String(digit), { fg: look.text, bold: true });
  }
}

export function drawDigits(pane: Pane, look: Look, state: State, { best }: Scene): void {
  const area = pane.centred(75, 15);
  const [color, warning] = danger(state.line.length);
  drawStatus(area.inset(area.width > 40 ? 1 : 0, 0), look, "DIGITS", "cyan", [
    ["Removed", state.removed],
    ["Guesses", state.guesses],
    ["Best", best],
    ["Pace", `${(1000 / Math.max(1, state.wait)).toFixed(1)}/s`],
  ]);
  const box = area.part(0, 1, area.width, 11);
  const inside = drawBox(box, look, warning, look[color]);
  drawLine(inside.width >= 39 ? inside : box, look, state);
  if (!state.lastGuess) {
    area.centre(13, "Type the digits that you see", { fg: look.muted });
    return;
  }
  const { digit, removed } = state.lastGuess;
  const cheer = ["", "", "  Double!", "  Triple!"][removed] ?? "  Sweep!";
  const echo = removed === 0 ? `No ${digit} in the line` : `Cleared ${removed} × ${digit}${cheer}`;
  area.centre(13, echo, { fg: removed === 0 ? look.red : look.green, bold: removed > 1 });
}
