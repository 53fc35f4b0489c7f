import {
  clampRgb,
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  lrgb,
  rgb,
} from "culori";
import { expect, test } from "vitest";
import { arenaRound, botsIn } from "../../../../test/support/arena.ts";
import { compose } from "../../../session/compose.ts";
import { hexOf, rgbOf } from "../../../terminal/color.ts";
import { ATTRIBUTES } from "../../../terminal/grid.ts";
import { Painter } from "../../../terminal/painter.ts";
import { patchOn } from "../../../terminal/patch.ts";
import { THEMES, themeFor } from "../../../ui/theme.ts";
import { Body } from "../body.ts";
import { SNAKE } from "../field.ts";
import { FILLER_NAMES } from "./filler.ts";
import { ArenaPicture } from "./picture.ts";
import { arenaRules as rules, WIDTH } from "./rules.ts";
import { ArenaView } from "./view.ts";

const CLASSIC = { width: 80, height: 24 };
const DARK = themeFor("dark", 8, false);

function screenOf(picture, own) {
  let view: ArenaView;
  return {
    hints: [],
    draw(pane, theme) {
      view = new ArenaView(picture, own, "", pane, theme);
      view.draw(patchOn(pane.grid));
    },
    update: (patch) => view.update(patch),
  };
}

/** Solid snakes of five cells that lie along a row, each with its head at (x, y). */
function arenaWith(...snakes) {
  const { state } = arenaRound(60, 1, FILLER_NAMES.slice(0, snakes.length));
  for (const cell of state.foods.splice(0)) state.cells[cell] = 0;
  for (const [seat, { x, y, heading, lying = heading }] of snakes.entries()) {
    const step = lying === "R" ? 1 : -1;
    const body = new Body(y * WIDTH + x - 4 * step);
    while (body.length < 5) body.addHead(body.head + step);
    for (const cell of body.toArray()) {
      state.cells[cell] = SNAKE;
      state.owners[cell] = seat + 1;
    }
    state.seats[seat].snake = { body, heading, queue: [], growing: 0, starts: 0, solid: true };
  }
  return state;
}

const parade = () => arenaWith(...FILLER_NAMES.map((_, seat) => ({ x: 10, y: 2 + 4 * seat, heading: "R" })));
/** The cell of the window that shows column `x` of that seat's row of the parade. */
const paradeCell = (seat, x) => (2 + 2 * seat) * CLASSIC.width + x;
const textOf = (grid) => Array.from(grid.glyphs, (_, cell) => grid.textAt(cell)).join("");

/** Machado's matrices are for linear light, and culori applies them to whatever it is given as RGB. */
const simulating = (filter) => (color) => clampRgb(rgb({ ...filter({ ...lrgb(color), mode: "rgb" }), mode: "lrgb" }));
const EYES = {
  usual: rgb,
  protanopia: simulating(filterDeficiencyProt(1)),
  deuteranopia: simulating(filterDeficiencyDeuter(1)),
  tritanopia: simulating(filterDeficiencyTrit(1)),
};

test.each(THEMES.flatMap((name) => [24, 8].map((depth) => [name, depth])))(
  "in the %s theme at depth %i, the snakes, their heads and the board all differ, with each dichromacy too",
  (name, depth) => {
    for (const own of [[], [0], [1], [4, 5], [1, 2]]) {
      const grid = compose(
        [screenOf(new ArenaPicture(parade(), FILLER_NAMES), own)],
        CLASSIC,
        themeFor(name, depth, false),
      );
      const inkAt = (seat, x) => hexOf(rgbOf(grid.inks[paradeCell(seat, x)] & ~ATTRIBUTES));
      const bodies = FILLER_NAMES.map((_, seat) => inkAt(seat, 7));
      const all = [...bodies, hexOf(rgbOf(grid.papers[paradeCell(0, 7)]))];
      const pairs = [
        ...all.flatMap((one, index) => all.slice(0, index).map((other) => [one, other])),
        ...bodies.map((body, seat) => [body, inkAt(seat, 10)]),
      ];
      for (const [eye, see] of Object.entries(EYES)) {
        const least = eye === "usual" ? 20 : 13;
        const alike = pairs.filter(([one, other]) => differenceCiede2000()(see(one), see(other)) < least);
        expect(alike, eye).toEqual([]);
      }
    }
  },
);

test.each([
  [4, "12▀45678"],
  [0, "12@45678"],
])("at depth %i a head shows its number, and so does its line of the ranking", (depth, heads) => {
  const grid = compose(
    [screenOf(new ArenaPicture(parade(), FILLER_NAMES), [2])],
    CLASSIC,
    themeFor("dark", depth, false),
  );
  expect(FILLER_NAMES.map((_, seat) => grid.textAt(paradeCell(seat, 10))).join("")).toBe(heads);
  expect(textOf(grid)).toContain("4 Krait (bot)");
});

test.each([
  ["Adder ran into Boa +5", { x: 10, y: 5, heading: "D", lying: "R" }, { x: 11, y: 6, heading: "R" }],
  ["Adder met Boa head on", { x: 10, y: 5, heading: "R" }, { x: 12, y: 5, heading: "L" }],
  ["Boa hit the wall", { x: 10, y: 5, heading: "R" }, { x: 1, y: 9, heading: "L" }],
  ["Adder bit its tail", { x: 10, y: 5, heading: "L", lying: "R" }],
])("every size of window says: %s", (news, ...snakes) => {
  const state = arenaWith(...snakes);
  rules.tick(state);
  for (const size of [{ width: 40, height: 18 }, CLASSIC, { width: 200, height: 60 }])
    expect(
      textOf(compose([screenOf(new ArenaPicture(state, FILLER_NAMES), [])], size, DARK)).replaceAll("▌", ""),
    ).toContain(news);
});

test.each([
  [1, 1],
  [2, 8],
  [3, 8],
])("round %i of a full room with %i viewers takes under 2,500 bytes a second at 80 x 24", (seed, count) => {
  const match = arenaRound(120, seed);
  const picture = new ArenaPicture(match.state, match.names);
  const viewers = Array.from({ length: count }, (_, seat) => [screenOf(picture, [seat]), new Painter(8, false)]);
  const steer = botsIn(match, match.turn, seed);
  let bytes = 0;
  while (!match.outcome) {
    for (const [screen, painter] of viewers)
      bytes += Buffer.byteLength(painter.patch(screen) ?? painter.paint(compose([screen], CLASSIC, DARK)));
    steer();
    match.advance(match.nextTick);
    picture.update(match.names);
  }
  expect(bytes / count / 120).toBeLessThan(2500);
});

test("a crash between long names is told in fewer words, with no name cut", () => {
  const state = arenaWith({ x: 10, y: 5, heading: "D", lying: "R" }, { x: 11, y: 6, heading: "R" });
  const names = ["Maximiliana_Wolfgang", "Bartholomew_Kentwood"];
  rules.tick(state);
  const phone = { width: 46, height: 27 };
  expect(textOf(compose([screenOf(new ArenaPicture(state, names), [])], phone, DARK))).toContain(
    "Maximiliana_Wolfgang crashed",
  );
});
