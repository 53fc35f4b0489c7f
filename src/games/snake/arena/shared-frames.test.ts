import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { arenaRound, botsIn } from "../../../../test/support/arena.ts";
import { Clock } from "../../../../test/support/clock.ts";
import { FakeTerminal } from "../../../../test/support/fake-terminal.ts";
import { Listeners } from "../../../base/listeners.ts";
import { roomScreen } from "../../../features/matches/room-screen.ts";
import { Display } from "../../../session/display.ts";
import { Pen } from "../../../terminal/pen.ts";
import { USUAL_KEYS } from "../../../ui/key-map.ts";
import { themeFor } from "../../../ui/theme.ts";
import { FILLER_NAMES } from "./filler.ts";

const clock = new Clock();
beforeEach(() => clock.start());
afterEach(() => {
  clock.stop();
  vi.restoreAllMocks();
});

/** Every second snake goes straight on, so that there are many crashes. */
function openRoom(seed) {
  const match = arenaRound(60, seed);
  const steer = botsIn(match, [0, 2, 4, 6], seed);
  const changes = new Listeners();
  return {
    game: match.game,
    match,
    time: 0,
    changes,
    config: { listed: true, terms: {} },
    faults: new Listeners(),
    step() {
      steer();
      match.advance(match.nextTick);
      changes.emit();
    },
    seat(seat, name) {
      match.apply(match.time, { ...match.seats[seat], seat, name });
      changes.emit();
    },
  };
}

/** A real display on an emulator. With `whole`, its screen cannot patch, and so shares nothing. */
function watch(room, seats, { width, height, depth, theme, ascii }, whole = false) {
  const tty = new FakeTerminal(clock, { width, height, depth });
  const viewer = { tty, room, theme };
  const { signal } = new AbortController();
  const display = new Display(
    tty.terminal,
    () => themeFor(viewer.theme, depth, ascii),
    () => USUAL_KEYS,
    false,
  );
  tty.terminal.setRaw(true);
  const visit = { who: seats.map((seat) => room.match.seats[seat].who), refusals: new Listeners() };
  const make = roomScreen({ screens: { keys: USUAL_KEYS } }, room, room.match, visit);
  const makeWhole = (view) => Object.assign(make(view), { update: undefined });
  display.show(whole ? makeWhole : make, signal, 0);
  return Object.assign(viewer, { display });
}

/** Each row's characters and colours. A blank shows no foreground. */
function rowsOf({ emulator }) {
  const cell = emulator.buffer.active.getNullCell();
  return Array.from({ length: emulator.rows }, (_, y) => {
    const line = emulator.buffer.active.getLine(y);
    let row = "";
    for (let x = 0; x < emulator.cols; x++) {
      line.getCell(x, cell);
      const text = cell.getChars() || " ";
      if (text !== " " || cell.isInverse()) row += `${text}${cell.getFgColor()}/${cell.isBold()}/${cell.isInverse()}/`;
      row += `${cell.getBgColor()} `;
    }
    return row;
  });
}

const USUAL = { width: 80, height: 24, depth: 8, theme: "dark", ascii: false };
const SIZES = [
  { width: 80, height: 24 },
  { width: 40, height: 18 },
  { width: 66, height: 26 },
  { width: 100, height: 30 },
  { width: 160, height: 46 },
];
const KINDS = [
  ...SIZES.map((size) => ({ ...USUAL, ...size })),
  ...[0, 4, 24].map((depth) => ({ ...USUAL, depth })),
  { ...USUAL, theme: "light" },
  { ...USUAL, ascii: true },
];

/** What can happen to a viewer, given a number to choose by. */
const HAPPENINGS = {
  stall: ({ tty }) => Object.assign(tty.terminal.wire, { congested: true }),
  flow({ tty }) {
    tty.terminal.wire.congested = false;
    tty.terminal.events.emit("drain");
  },
  help: ({ display }) => display.input({ type: "key", name: "?", text: "?" }),
  closeHelp: ({ display }) => display.input({ type: "key", name: "enter" }),
  notice: ({ display }) => display.notices.notify("The host says: 漢字 and more, long enough to lie across the board."),
  resize: ({ tty }, choice) => tty.resize(SIZES[choice % SIZES.length].width, SIZES[choice % SIZES.length].height),
  theme(viewer) {
    viewer.theme = viewer.theme === "dark" ? "light" : "dark";
    viewer.display.redraw();
  },
  drop: ({ tty }) => tty.drop(),
  reconnect: ({ tty }) => tty.reconnect(),
};
const UNDOING = { stall: "flow", help: "closeHelp", drop: "reconnect" };
const NAMES = ["ada", "漢字さん", "zoe\u0308", "a guest with a long name (guest)"];

const episode = fc.record({
  what: fc.constantFrom("stall", "help", "drop", "notice", "resize", "theme", "newcomer"),
  who: fc.nat(),
  choice: fc.nat(),
  steps: fc.integer({ min: 0, max: 7 }),
});

/** Viewers of one kind in two rooms, a spectator and a shared keyboard among them, and two of another kind. */
async function playEpisodes(kind, { seed, otherKind, episodes }) {
  const rooms = [openRoom(seed), openRoom(seed + 1)];
  const [first, second] = rooms;
  const pairs = [
    [first, [0], kind],
    [first, [1], otherKind],
    [first, [3], kind],
    [first, [], kind],
    [first, [4, 5], kind],
    [first, [2], otherKind],
    [second, [1], kind],
    [second, [2], kind],
  ].map((place) => [watch(...place), watch(...place, true)]);
  const compare = () => {
    for (const [viewer, whole] of pairs) expect(rowsOf(viewer.tty)).toEqual(rowsOf(whole.tty));
  };
  const play = async (steps) => {
    await clock.settle();
    for (let step = 0; step < steps; step++) {
      for (const room of rooms) room.step();
      // A notice lasts for a few steps.
      await vi.advanceTimersByTimeAsync(2000);
      await clock.settle();
    }
    compare();
  };
  await play(3);
  for (const { tty } of pairs.flat()) expect(tty.text).toMatch(/\d:\d\d/);
  for (const { what, who, choice, steps } of episodes) {
    const pair = pairs[who % pairs.length];
    if (what === "newcomer") first.seat(who % 8, NAMES[choice % NAMES.length]);
    else for (const viewer of pair) HAPPENINGS[what](viewer, choice);
    await play(steps);
    for (const viewer of pair) HAPPENINGS[UNDOING[what]]?.(viewer);
    await play(3);
  }
  for (const viewer of pairs.flat()) viewer.display.close();
}

test.each(KINDS.map((kind, index) => [kind, index]))(
  "viewers with %j see what a whole frame shows, whatever happens to them and to others",
  async (kind, seed) => {
    const story = fc.record({
      seed: fc.nat(1000),
      otherKind: fc.constantFrom(...KINDS.filter(({ width }) => width <= 100)),
      episodes: fc.array(episode, { minLength: 5, maxLength: 5 }),
    });
    await fc.assert(
      fc.asyncProperty(story, (value) => playEpisodes(kind, value)),
      { seed, numRuns: 1, endOnFailure: true },
    );
  },
);

test("eight players together have less than half as many cells encoded as eight who are each alone", async () => {
  const encoded = async (rooms) => {
    for (const [seat, room] of rooms.entries()) watch(room, [seat], USUAL);
    await clock.settle();
    const put = vi.spyOn(Pen.prototype, "put").mockClear();
    for (let step = 0; step < 100; step++) for (const room of new Set(rooms)) room.step();
    return put.mock.calls.length;
  };
  const room = openRoom(1);
  const together = await encoded(FILLER_NAMES.map(() => room));
  const alone = await encoded(FILLER_NAMES.map(() => openRoom(1)));
  expect(together).toBeLessThan(alone / 2);
});
