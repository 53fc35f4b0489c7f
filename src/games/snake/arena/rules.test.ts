import fc from "fast-check";
import { expect, test } from "vitest";
import { arenaRound, botsIn } from "../../../../test/support/arena.ts";
import { Tty } from "../../../../test/support/tty.ts";
import { compose } from "../../../session/compose.ts";
import { ENTER_SCREEN } from "../../../terminal/modes.ts";
import { Painter } from "../../../terminal/painter.ts";
import { patchOn } from "../../../terminal/patch.ts";
import { themeFor } from "../../../ui/theme.ts";
import { Body } from "../body.ts";
import { FOOD, HEADINGS, neighbour, SNAKE, WALL } from "../field.ts";
import { FILLER_NAMES } from "./filler.ts";
import { ArenaPicture } from "./picture.ts";
import { arenaRules as rules, WIDTH } from "./rules.ts";
import { ArenaView } from "./view.ts";

/** Each snake grows from its tail at (x, y) along its path, as far as there is room. Its last letter is its next move. */
function arenaWith(snakes, order = [...snakes.keys()], foods = []) {
  const { state } = arenaRound(60, 1, []);
  const seats = snakes.map(({ x, y, path, growing = 0, solid = true }, index) => {
    const body = new Body(y * WIDTH + x);
    const take = (cell) => {
      if (solid) [state.cells[cell], state.owners[cell]] = [SNAKE, order.indexOf(index) + 1];
    };
    if (solid && state.cells[body.head] & (SNAKE | WALL)) return { vacant: true, score: 0, returns: 99 };
    take(body.head);
    for (const heading of path.slice(0, -1)) {
      const cell = neighbour(state, body.head, heading);
      if (state.cells[cell] & (SNAKE | WALL)) break;
      body.addHead(cell);
      take(cell);
    }
    return {
      vacant: false,
      score: 0,
      returns: 0,
      snake: { body, heading: path.at(-1), queue: [], growing, solid, starts: -19 },
    };
  });
  for (const cell of foods) if (state.cells[cell] === 0) state.cells[cell] = FOOD;
  state.foods.splice(0, Infinity, ...[...state.cells.keys()].filter((cell) => state.cells[cell] === FOOD));
  state.seats.push(...order.map((index) => seats[index]));
  return { state, seats };
}

function survivors(...snakes) {
  const { state, seats } = arenaWith(snakes.map(([x, y, path, growing]) => ({ x, y, path, growing })));
  rules.tick(state);
  return seats.map(({ snake }) => snake !== undefined);
}

test("head to head and swapping cells kill both; a tail that leaves is free, and one that stays is not", () => {
  expect(survivors([1, 1, "RR"], [5, 1, "LL"])).toEqual([false, false]);
  expect(survivors([1, 1, "RR"], [4, 1, "LL"])).toEqual([false, false]);
  expect(survivors([1, 1, "RR"], [3, 1, "RR"])).toEqual([true, true]);
  expect(survivors([1, 1, "RR"], [3, 1, "RR", 1])).toEqual([false, true]);
});

test("the order of the seats decides nothing", () => {
  const place = fc.integer({ min: 1, max: 5 });
  const snake = fc.record({
    x: place,
    y: place,
    path: fc.string({ unit: fc.constantFrom(...HEADINGS), minLength: 2, maxLength: 5 }),
    growing: fc.nat(1),
    solid: fc.constantFrom(true, true, true, false),
  });
  const foods = fc.array(fc.tuple(place, place).map(([x, y]) => y * WIDTH + x));
  const shuffled = fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 });
  let deaths = 0;
  fc.assert(
    fc.property(fc.array(snake, { minLength: 6, maxLength: 6 }), shuffled, foods, (snakes, order, food) => {
      const [one, other] = [undefined, order].map((seating) => {
        const { state, seats } = arenaWith(snakes, seating, food);
        for (let step = 0; step < 3; step++) rules.tick(state);
        return {
          cells: state.cells.join(""),
          seats: seats.map(({ score, snake }) => [score, snake?.body.toArray(), snake?.solid, snake?.growing]),
        };
      });
      deaths += one.seats.filter(([score]) => score >= 5).length;
      expect(other).toEqual(one);
    }),
    { numRuns: 1000 },
  );
  expect(deaths).toBeGreaterThan(300);
});

test.each([
  [80, 24, 8],
  [40, 18, 4],
  [100, 30, 0],
  [164, 46, 24],
])(
  "at %i x %i with depth %i, a screen that is only patched equals one that is drawn whole",
  async (width, height, depth) => {
    const match = arenaRound(40, 7, ["a😊漢b", ...FILLER_NAMES.slice(1)]);
    const { state, names } = match;
    const [picture, theme, painter, tty, views] = [
      new ArenaPicture(state, names),
      themeFor("dark", depth, false),
      new Painter(depth, false),
      new Tty(width, height),
      [],
    ];
    const screen = {
      hints: [],
      draw(pane) {
        views[0] = new ArenaView(picture, [0], "", pane, theme, views[0]);
        views[0].draw(patchOn(pane.grid));
      },
      update: (patch) => views[0].update(patch),
    };
    const steer = botsIn(match, [1, 2, 3, 4, 5, 6, 7], 1);
    const cellsOf = ({ emulator }) =>
      Array.from({ length: width * height }, (_, index) => {
        const cell = emulator.buffer.active.getLine(Math.floor(index / width)).getCell(index % width);
        return cell.getChars().trim()
          ? `${cell.getChars()}${cell.getFgColor()} ${cell.getBgColor()}`
          : cell.getBgColor();
      }).join();
    let patched = 0;
    tty.receive(ENTER_SCREEN);
    while (!match.outcome) {
      steer();
      match.advance(match.nextTick);
      picture.update(names);
      const frame = painter.patch(screen);
      patched += Number(frame !== undefined);
      tty.receive(frame ?? painter.paint(compose([screen], { width, height }, theme)));
      if (state.steps % 57 > 0) continue;
      const fresh = new Tty(width, height);
      fresh.receive(ENTER_SCREEN + new Painter(depth, false).paint(compose([screen], { width, height }, theme)));
      await Promise.all([tty.settled(), fresh.settled()]);
      expect(cellsOf(tty)).toBe(cellsOf(fresh));
    }
    expect(patched).toBeGreaterThan(300);
  },
);
