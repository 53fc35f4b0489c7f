import fc from "fast-check";
import { expect, test } from "vitest";
import { FakeTerminal } from "../../test/support/fake-terminal.ts";
import { depthOf, indexed, rgb } from "./color.ts";
import { ATTRIBUTES, BOLD, Grid, INVERSE } from "./grid.ts";
import { ENTER_SCREEN } from "./modes.ts";
import { Painter } from "./painter.ts";
import { Pane } from "./pane.ts";

const color = fc.constantFrom(0, indexed(1), indexed(12), indexed(200), rgb(0x102030));
const stroke = (width, height) =>
  fc.record({
    x: fc.integer({ min: -2, max: width }),
    y: fc.integer({ min: -1, max: height }),
    text: fc.string({ unit: fc.constantFrom("a", " ", "█", "漢", "e\u0301", "o\u0308", "\x1b", "\n"), maxLength: 6 }),
    style: fc.record({ fg: color, bg: color, bold: fc.boolean(), dim: fc.boolean(), inverse: fc.boolean() }),
  });

function expectShown(tty, grid) {
  const value = (packed) => (packed === 0 ? -1 : packed & 0xffffff);
  const [shown, wanted] = [[], []];
  for (let index = 0; index < grid.glyphs.length; index++) {
    const cell = tty.emulator.buffer.active.getLine(Math.floor(index / grid.width)).getCell(index % grid.width);
    const [text, ink] = [grid.textAt(index), grid.inks[index]];
    if (text === "") continue;
    const inked = text !== " " || ink & INVERSE;
    shown.push(
      [
        index,
        cell.getChars() || " ",
        cell.getBgColor(),
        !!cell.isInverse(),
        inked && [cell.getFgColor(), !!cell.isBold()],
      ].join(),
    );
    wanted.push(
      [
        index,
        text,
        value(grid.papers[index]),
        !!(ink & INVERSE),
        inked && [value(ink & ~ATTRIBUTES), !!(ink & BOLD)],
      ].join(),
    );
  }
  expect(shown).toEqual(wanted);
}

function paintFrames(width, height, frames) {
  const [tty, grid, painter] = [
    new FakeTerminal(undefined, { width, height }),
    new Grid(width, height),
    new Painter(24, false),
  ];
  tty.receive(ENTER_SCREEN);
  for (const strokes of frames) {
    for (const { x, y, text, style } of strokes) new Pane(grid).text(x, y, text, style);
    tty.receive(painter.paint(grid));
    expectShown(tty, grid);
  }
  expect(painter.paint(grid)).toBe("");
  return tty;
}

test("the differences, applied by a real terminal, give the grid", () => {
  const frames = fc.array(fc.array(stroke(8, 2)), { minLength: 1 });
  fc.assert(fc.property(frames, (value) => void paintFrames(8, 2, value)));
});

test("100 frames at 80 x 24 that reach the last cell neither scroll nor clear again", () => {
  const frames = fc
    .sample(fc.array(stroke(80, 24)), 100)
    .map((strokes, n) => [...strokes, { x: 79, y: 23, text: String(n % 10), style: {} }]);
  const tty = paintFrames(80, 24, frames);
  expect(tty.output.split("\x1b[2J")).toHaveLength(2);
});

test("a border stays in line after characters whose width the terminal judges differently", () => {
  const [tty, grid] = [new FakeTerminal(undefined, { width: 12, height: 1 }), new Grid(12, 1)];
  new Pane(grid).text(0, 0, "a😊漢b🧙‍♂️|", {});
  tty.receive(new Painter(8, false).paint(grid));
  expect(tty.emulator.buffer.active.getLine(0).getCell(8).getChars()).toBe("|");
});

test("colours are brought down to the depth, and ASCII mode sends nothing else", () => {
  const grid = new Grid(6, 1);
  new Pane(grid).text(0, 0, "█é漢─", { fg: rgb(0xff0000) });
  const paint = (depth, ascii) => new Painter(depth, ascii).paint(grid).replace("\x1b[0m\x1b[2J\x1b[1;1H", "");
  expect([paint(0, true), paint(4, true), paint(8, true)]).toEqual(["#e??-", "\x1b[31m#e??-", "\x1b[38;5;196m#e??-"]);
});

test("depth comes from the player's environment", () => {
  const terminals = [{ TERM: "vt100" }, { TERM: "xterm" }, { TERM: "xterm-256color" }, { COLORTERM: "truecolor" }];
  expect(terminals.map(depthOf)).toEqual([0, 4, 8, 24]);
  expect(depthOf({ TERM: "xterm-256color", NO_COLOR: "1" })).toBe(0);
});
