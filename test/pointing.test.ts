import { expect, test } from "vitest";
import { KEYS, useArcade } from "./support/kit.ts";
import { mouse, PHONE, tap } from "./support/walk.ts";

const { open, clock } = useArcade();
const tracking = (tty) => tty.emulator.modes.mouseTrackingMode;
const drag = (x, y, toX, toY) => mouse(0, x, y) + mouse(32, toX, toY) + mouse(0, toX, toY, "m");

test("a menu asks for buttons, a canvas for all three modes, and a screen with a code for none", async () => {
  const tty = (await open()).ssh();
  await tap(tty, "Place");
  await tty.sees("READY");
  expect(tty.output).toContain("\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h");
  await tap(tty, "Enter menu");
  await tty.sees("Time machine");
  expect(tracking(tty)).toBe("vt200");
  await tty.press(KEYS.escape, KEYS.escape);
  for (const entry of ["Settings", "Link a device", "Get a code"]) await tap(tty, entry);
  await tty.sees("▸ OK");
  expect(tracking(tty)).toBe("none");
  await tty.press("\x03");
  await tty.exit();
  expect(tty.restored).toBe(true);
});

test("the wheel moves through a list, and the arrows of an option take clicks", async () => {
  const arcade = await open();
  const tty = arcade.ssh("connect4");
  await tap(tty, "◂ medium");
  await tty.sees("◂ easy ▸");
  await tap(tty, "◂ 7");
  await tap(tty, "Rows");
  await tty.sees(/Rows +◂ 7 ▸.*\n.*Columns +◂ 6 ▸/);
  await tty.press(mouse(65, 5, 5).repeat(2));
  await tty.sees("▸ Clock");
  await tty.press(mouse(64, 5, 5).repeat(20));
  await tty.sees("▸ Computer");
  const y = tty.lines.findIndex((line) => line.includes("easy ▸"));
  await tty.press(mouse(0, tty.lines[y].lastIndexOf("▸"), y));
  await tty.sees("◂ medium ▸");
  const coinfall = arcade.ssh("coinfall");
  await tap(coinfall, "◂ normal");
  await coinfall.sees("◂ slow ▸");
});

test("a drag draws in Paint, and Ctrl+C copies a selection but quits without one", async () => {
  const tty = (await open()).web("paint", PHONE);
  await tap(tty, "New drawing");
  await tty.sees("tool");
  await tty.press("@", drag(0, 1, 5, 1));
  await tap(tty, "Sel");
  await tty.press(drag(0, 1, 5, 1), "\x03", "\x03");
  await tty.sees("Copied");
  await tty.press(drag(10, 4, 10, 4), "v");
  expect([tty.lines[1].trim(), tty.lines[4]]).toEqual(["@@@@@@", `${" ".repeat(10)}@@@@@@`]);
  await tty.press("\x03");
  expect(await tty.exit()).toBe(0);
});

test("a drag pans Place and its time machine", async () => {
  const tty = (await open()).web("place", PHONE);
  const mark = () => {
    const y = tty.lines.findIndex((line) => line.includes("@"));
    return [tty.lines[y]?.indexOf("@"), y];
  };
  await tty.sees("READY");
  await tty.press("@", KEYS.left);
  await tty.sees("@");
  const [x, y] = mark();
  await tty.press(drag(10, 10, 17, 7));
  expect(mark()).toEqual([x + 7, y - 3]);
  await tty.press("\x12");
  await tty.sees("step");
  const [pastX, pastY] = mark();
  await tty.press(drag(10, 10, 6, 12));
  expect(mark()).toEqual([pastX - 4, pastY + 2]);
});

test("taps that go on after the end of a game leave its result on the screen", async () => {
  const tty = (await open()).web("digits", PHONE);
  await tap(tty, "Classic");
  await tty.sees("Play again");
  const y = tty.lines.findIndex((line) => line.includes("Play again"));
  for (const input of ["5", mouse(0, 8, y), "0", "5", "0", mouse(0, 8, y)]) {
    expect(tty.pad.kind).toBe("digits");
    await tty.press(input);
    await clock.advance(500);
  }
  expect(tty.text).toContain("GAME OVER");
  await clock.advance(500);
  expect(tty.pad.kind).toBe("arrows");
  await tap(tty, "Play again");
  await tty.sees("Guesses 0");
});

test("keys with Alt do not end a game, and a Russian layout pauses it", async () => {
  const tty = (await open()).ssh("digits");
  await tty.sees("Guesses 0");
  await tty.press("\x1b\x1b[C", "\x1b\t", "\x1b\x7f", "\x1b\r", "з");
  await tap(tty, "PAUSED");
  await tty.sees("Guesses 0");
});

test("a phone shows both walls of the first level, and the whole verdict of a review", async () => {
  const arcade = await open();
  const snake = arcade.web("snake", PHONE);
  for (const entry of ["Campaign", "The garden"]) await tap(snake, entry);
  await snake.sees("Goal");
  expect(snake.lines.filter((line) => /^▓.*▓$/u.test(line))).toHaveLength(12);
  const pair = arcade.web("connect4", PHONE);
  for (const entry of ["◂ 7", "◂ 6", "◂ 5", "◂ 6", "◂ 5", "Two at this keyboard"]) await tap(pair, entry);
  await pair.sees("drop");
  await pair.press(..."1212121");
  await tap(pair, "review");
  await pair.sees(/threw it away: it turns a draw into a\s+loss/);
});

test("a second tap, made before the next screen shows, does not hit that screen", async () => {
  const tty = (await open()).ssh();
  await tty.sees("Settings");
  const y = tty.lines.findIndex((line) => line.includes("Connect 4"));
  const other = (await open()).ssh("connect4");
  await other.sees("Two at this keyboard");
  const below = other.lines.findIndex((line) => line.includes("Two at this keyboard"));
  await tty.press(mouse(0, 8, y) + mouse(0, 8, below));
  await tty.sees("Two at this keyboard");
  await clock.advance(1000);
  expect(tty.text).toContain("▸ Computer");
});

test("the end of a tap on a dialog does not reach the screen under it", async () => {
  const arcade = await open();
  const players = ["ada", "bob"].map((name) => arcade.ssh("connect4", { name }));
  for (const player of players) await player.choose("Quick match");
  const mover = await clock.until(() => players.find(({ text }) => text.includes("Your move")));
  await clock.advance(2000);
  await mover.press("\x10");
  await mover.sees("Good luck!");
  const y = mover.lines.findIndex((line) => line.includes("Good luck!"));
  await mover.press(mouse(0, 20, y), mouse(0, 20, y, "m"));
  await mover.sees("You: Good luck!");
  expect(mover.text).toContain("▼4▼");
});
