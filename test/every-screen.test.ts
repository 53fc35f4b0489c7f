import { expect, onTestFinished, test, vi } from "vitest";
import { GAMES } from "../src/app/games.ts";
import { textWidth } from "../src/base/text.ts";
import { Display } from "../src/session/display.ts";
import { Pane } from "../src/terminal/pane.ts";
import { useArcade } from "./support/kit.ts";
import { fixSeeds } from "./support/seeds.ts";
import {
  OUTSIDE_GAMES,
  walkBots,
  walkEvents,
  walkOutsideGames,
  walkSideScreens,
  walkSpectating,
} from "./support/side-walks.ts";
import { walk } from "./support/walk.ts";

const { open, clock } = useArcade({ ladders: false });

/** All that xterm, tmux, the Linux console, PuTTY, Termux and the Windows console either do alike or safely ignore. */
const SEQUENCES = [
  /[\x07\b]|\r\n?/,
  /\x1b\[\d*[ABCDG]/,
  /\x1b\[\d+;\d+H/,
  /\x1b\[(2J|K|5n)/,
  /\x1b\[(?:(?:[012478]|2[247]|[349][0-7]|10[0-7]|[34]9|[34]8;5;\d+|[34]8;2;\d+;\d+;\d+)(?:;|(?=m)))+m/,
  /\x1b\[\?(7|25|1000|1002|1003|1006|1049|2004)[hl]/,
];
const ALLOWED = new RegExp(SEQUENCES.map(({ source }) => source).join("|"), "g");

const PAD_KEYS = {
  arrows: ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r"],
  digits: [..."0123456789"],
  columns: [..."123456789abcdefghijk"],
  text: [..."0123456789abcdefghijklmnopqrstuvwxyz- \r\x7f"],
};
const BYTES = {
  "↑": "\x1b[A",
  "↓": "\x1b[B",
  "→": "\x1b[C",
  "←": "\x1b[D",
  Enter: "\r",
  Space: " ",
  Tab: "\t",
  Type: "a",
};

/** What a hint's keys type. Of a range, its ends. */
function bytesOf(keys) {
  if (keys === "Esc") return [];
  if (BYTES[keys]) return [BYTES[keys]];
  if (keys.startsWith("Ctrl+")) return [String.fromCharCode(keys.charCodeAt(5) - 64)];
  return [...keys.replace(/[ -]/g, "")].map((key) => BYTES[key] ?? key.toLowerCase());
}

function spyOn(object, method, listen) {
  const original = object[method];
  object[method] = function (...args) {
    listen(this, ...args);
    return original.apply(this, args);
  };
  onTestFinished(() => (object[method] = original));
}

async function checkTour(tour, least) {
  // The walk expects a score from each game, which a snake that nobody steers gets only by luck.
  fixSeeds(1);
  const problems = new Set();
  const shown = new Map();
  let clipped = [];
  spyOn(Pane.prototype, "text", (pane, x, y, text) => {
    const outside = x < 0 || x + textWidth(text.trimEnd()) > pane.width || y < 0 || y >= pane.height;
    if (outside && /[a-z]{3}/.test(text)) clipped.push(text);
  });
  const { show } = Display.prototype;
  const spy = vi.spyOn(Display.prototype, "show").mockImplementation(function (make, ...rest) {
    const noting = (view) => {
      const screen = make(view);
      shown.set(this.terminal, [...(shown.get(this.terminal) ?? []), { screen, signal: view.signal }]);
      return screen;
    };
    return show.call(this, noting, ...rest);
  });
  onTestFinished(() => spy.mockRestore());

  const warn = (warning) => problems.add(String(warning));
  process.on("warning", warn);
  onTestFinished(() => void process.off("warning", warn));

  let looks = 0;
  const terminals = await tour(
    await open({ games: tour === walkOutsideGames ? [...GAMES, ...OUTSIDE_GAMES] : GAMES }),
    clock,
    async (tty) => {
      const { screen } = shown.get(tty.terminal).findLast(({ signal }) => !signal.aborted);
      const report = (problem) => problems.add(`${problem}\n${tty.text}`);
      looks++;
      clipped = [];
      await tty.press("\x0c");
      // The help scrolls, and the walk has seen it to its end.
      if (clipped.length > 0 && !tty.text.includes("↑↓ scroll")) report(`Not drawn whole: ${clipped}`);
      // The greeting ends in as many of the others' names as fit, and Online lists them all.
      if (tty.text.replace(/online: .*/, "").includes("…")) report("Cut short");
      if (/ ▼\n ╭.*(\n │ +│){3}/s.test(tty.text)) report("A menu scrolls above a panel that has room");
      const { kind, count, extras = [] } = tty.pad;
      const buttons = [...PAD_KEYS[kind].slice(0, count), ...extras.map(([, bytes]) => bytes)];
      for (const [keys] of screen.hints)
        if (!bytesOf(keys).every((bytes) => buttons.includes(bytes))) report(`No button for ${keys}`);
    },
  );
  expect([...problems].join("\n\n")).toBe("");
  expect(looks).toBeGreaterThan(least);
  for (const { output } of terminals) expect(output.replace(ALLOWED, "").match(/\p{Cc}.{0,12}/gu)).toBeNull();
}

test("on a phone every screen takes its taps, cuts no words, has a button for each hint, and writes common sequences", () =>
  checkTour(walk, 80));

test.each([
  ["events", walkEvents, 20],
  ["bots", walkBots, 15],
  ["outside games", walkOutsideGames, 15],
  ["spectators and challenges", walkSpectating, 15],
  ["exports, settings and the console", walkSideScreens, 20],
])("so do the screens of %s", (_name, tour, least) => checkTour(tour, least));
