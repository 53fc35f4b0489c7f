import fc from "fast-check";
import { expect, test } from "vitest";
import { FOOD, GRASS, HEADINGS, SNAKE } from "../field.ts";
import { formatBoard, parseBoard } from "../formats/board.ts";
import { BOARDS } from "./boards.ts";
import { classicGame } from "./definition.ts";
import { DEFAULT_BOARD, firstState, classicRules as rules } from "./rules.ts";
import { cellRows } from "./traces.ts";

const start = (board = DEFAULT_BOARD, seed = 0, grows = true) => firstState({ board, grows }, seed);
const head = (state) => [state.body.head % state.width, Math.floor(state.body.head / state.width)];

/** Letters are keys, and a dot is a tick. */
function steer(state, script) {
  for (const letter of script) letter === "." ? rules.tick(state) : rules.move(state, letter);
  return state;
}

test("up and left within one tick are taken one a tick, and the snake lives", () => {
  const state = steer(start(), "....D..R.");
  const [x, y] = head(state);
  expect(state.body.length).toBe(2);
  expect(head(steer(state, "UL."))).toEqual([x, y - 1]);
  expect(head(steer(state, "."))).toEqual([x - 1, y - 1]);
  expect(state.outcome).toBe("playing");
});

test("a held key neither speeds the snake up nor delays the next turn", () => {
  expect(head(steer(start(), `${"R".repeat(200)}.`))).toEqual([3, 2]);
  expect(head(steer(start(), `${"R".repeat(200)}U.`))).toEqual([2, 1]);
});

test("one cell may reverse, and two may not", () => {
  expect(head(steer(start(), "L."))).toEqual([1, 2]);
  expect(steer(start(), "....D..U.")).toMatchObject({ heading: "D", outcome: "playing" });
});

test("an open edge leads to the opposite edge", () => {
  const board = "B3x3|E3|E2S1|E3";
  expect([".", "U..", "D..", "L..."].map((keys) => head(steer(start(board, 1, false), keys)))).toEqual([
    [0, 1],
    [2, 2],
    [2, 0],
    [2, 1],
  ]);
});

test("eating the last free cell wins, as does a board without one", () => {
  expect(steer(start("B1x4|W1S1E1W1"), ".")).toMatchObject({ outcome: "won", score: 1 });
  expect(start("B1x3|W1S1W1").outcome).toBe("won");
});

test("after a crash the snake stays where it is", () => {
  expect(cellRows(steer(start("B1x4|G1W1S1W1"), ".L.."))).toEqual(["oXSX"]);
});

test("the flags always agree with the body, the food and the grass", () => {
  const turns = fc.array(fc.option(fc.constantFrom(...HEADINGS), { freq: 2 }), { maxLength: 120, size: "max" });
  fc.assert(
    fc.property(fc.nat(), fc.boolean(), turns, (seed, grows, keys) => {
      const state = start("B5x6|G6|E2S1E3|E6|E2W1G3|E6", seed, grows);
      for (const key of keys) steer(state, `${key ?? classicGame.demo(state)}.`);
      const count = (flag) => state.cells.filter((cell) => cell & flag).length;
      const length = grows ? state.score + 1 : 1;
      expect([count(SNAKE), count(FOOD), count(GRASS), state.free]).toEqual([
        length,
        state.outcome === "won" ? 0 : 1,
        9,
        29 - length,
      ]);
      for (let offset = 0; offset < length; offset++) expect(state.cells[state.body.at(offset)] & SNAKE).toBe(SNAKE);
    }),
  );
});

test.each(BOARDS)("the $name board is in the form that its score table is found by", ({ board }) => {
  expect(formatBoard(parseBoard(board))).toBe(board);
});
