import type { Canvas, Color, SoloScene, TextSize } from "../../game/api.ts";
import { CAPACITY, type State } from "./rules.ts";

/** Copies share a colour, which makes them easy to spot. */
export const DIGIT_COLORS: readonly Color[] = [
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

/** A closed place counts as taken. */
export function danger({ line, places }: State): readonly [Color, string] {
  const waiting = line.length + CAPACITY - places;
  if (waiting > CAPACITY) return ["red", "OVERFLOW!"];
  if (waiting >= 8) return ["red", waiting === CAPACITY ? "FULL!" : `DANGER: ${CAPACITY - waiting} left`];
  return waiting >= 5 ? ["orange", "Filling up"] : ["cyan", ""];
}

/** The ten places, each with its digit written large above a mark that fills when it is taken. */
export function drawLine(canvas: Canvas, state: State): void {
  const { line, places } = state;
  const size: TextSize = canvas.width >= 129 && canvas.height >= 12 ? "huge" : canvas.width >= 69 ? "large" : "small";
  const { width, height } = canvas.measureBigText(0, size);
  const gap = size === "huge" ? Math.min(4, Math.floor((canvas.width - CAPACITY * width) / (CAPACITY - 1))) : 1;
  const row = canvas.centred(CAPACITY * (width + gap) - gap, height + 2);
  for (let place = 0; place < CAPACITY; place++) {
    const slot = row.part(place * (width + gap), 0, width);
    const digit = line[place];
    if (digit === undefined) {
      for (let y = 0; place >= places && y < height; y++) slot.text(0, y, "░".repeat(width), { color: "red" });
      slot.text(0, height + 1, "·".repeat(width), { color: place >= 7 ? "red" : "faint" });
      continue;
    }
    slot.bigText(0, 0, digit, size, { color: DIGIT_COLORS[digit] });
    slot.text(0, height + 1, "━".repeat(width), { color: danger(state)[0] });
    slot.centre(height + 1, size === "small" ? digit : ` ${digit} `, { bold: true });
  }
}

export function drawDigits(
  canvas: Canvas,
  state: State,
  { best }: SoloScene,
  { title = "DIGITS", advice = "" } = {},
): void {
  const area = canvas.width >= 135 && canvas.height >= 28 ? canvas.centred(170, 28) : canvas.centred(75, 15);
  const [color, warning] = danger(state);
  area.centred(area.width > 40 ? area.width - 2 : area.width, area.height).status(title, "cyan", {
    Removed: state.removed,
    Guesses: state.guesses,
    Best: best,
    Pace: `${(1000 / Math.max(1, state.wait)).toFixed(1)}/s`,
  });
  const box = area.part(0, 1, area.width, area.height - 4);
  const inside = box.box(warning, color);
  drawLine(inside.width >= 39 ? inside : box, state);
  area.centre(area.height - 1, advice, { color: "orange" });
  if (!state.lastGuess) {
    area.centre(area.height - 2, "Type the digits that you see", { color: "muted" });
    return;
  }
  const { digit, removed } = state.lastGuess;
  const cheer = ["", "", "  Double!", "  Triple!"][removed] ?? "  Sweep!";
  const echo = removed === 0 ? `No ${digit} in the line` : `Cleared ${removed} × ${digit}${cheer}`;
  area.centre(area.height - 2, echo, { color: removed === 0 ? "red" : "green", bold: removed > 1 });
}
