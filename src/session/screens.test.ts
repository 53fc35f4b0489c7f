import { expect, test } from "vitest";
import { KEYS, useArcade } from "../../test/support/kit.ts";
import { markHandled } from "../base/abort.ts";
import { Failure } from "../base/failure.ts";
import { keyName } from "../terminal/input.ts";
import { ENTER_SCREEN, LEAVE_SCREEN, STATUS_QUERY } from "../terminal/modes.ts";
import { Hangup } from "./ending.ts";

const { open, clock } = useArcade();

const ACCEPT = "\x0b";

async function terminal(options) {
  const tty = (await open()).session(options);
  return { tty, screens: tty.session.screens };
}

/** Shows its name and the keys that it has got, and gives those when Enter closes it. */
const echo = (name) => (view) => {
  let keys = "";
  return {
    hints: [],
    input(input) {
      if (keyName(input) === "enter") view.close(keys);
      else if (keyName(input) === "!") throw new Error("broken");
      else keys += keyName(input);
    },
    draw: (pane) => pane.text(0, 5, `${name} [${keys}]`, {}),
  };
};

/** For a screen that is still showing when the test ends. */
const leaveOpen = (showing) => markHandled(showing);

test("two screens shown at once share one display, which lasts until both have closed", async () => {
  const { tty, screens } = await terminal();
  const results = Promise.all([screens.show(echo("first")), screens.show(echo("second"))]);
  await tty.sees("second");
  await tty.press("a", KEYS.enter);
  await tty.sees("first []");
  expect(tty.restored).toBe(false);
  await tty.press("b", KEYS.enter);
  expect(await results).toEqual(["b", "a"]);
  const times = (codes) => tty.output.split(codes).length - 1;
  expect([times(ENTER_SCREEN), times(LEAVE_SCREEN), tty.restored, tty.terminal.raw]).toEqual([1, 1, true, false]);
});

test("a screen above stays on top of those that come later below it", async () => {
  const { tty, screens } = await terminal();
  const upper = screens.above().show(echo("upper"));
  await tty.sees("upper");
  leaveOpen(screens.show(echo("lower")));
  await tty.press("a");
  expect(tty.text).toContain("upper [a]");
  await tty.press(KEYS.enter);
  expect([await upper, tty.lines[5]]).toEqual(["a", "lower []"]);
});

test("what ends under an interruption goes on only when the player is back", async () => {
  const { tty, screens } = await terminal();
  let done = false;
  const timed = (view) => view.after(1000, view.close) && echo("lower")(view);
  screens.show(timed).then(() => (done = true));
  await tty.sees("lower");
  screens.above().show(echo("upper"));
  await clock.advance(5000);
  expect([done, tty.lines[5]]).toEqual([false, "upper []"]);
  await tty.press(KEYS.enter);
  await clock.until(() => done);
});

test("an offer takes only its own key, once, and lapses after half a minute", async () => {
  const { tty, screens } = await terminal({ page: true });
  let accepted = 0;
  const offer = { text: "Bob is waiting.", accept: () => accepted++ };
  leaveOpen(screens.show(echo("game")));
  await tty.sees("game");
  screens.offer(offer);
  await tty.press("k", "y");
  expect(tty.text).toMatch(/Bob is waiting\. Ctrl\+K goes there\..*game \[ky\]/s);
  expect(tty.pad.extras).toEqual([["Go", ACCEPT]]);
  await tty.press(ACCEPT, ACCEPT);
  expect([accepted, tty.text.includes("Bob"), tty.pad.extras]).toEqual([1, false, undefined]);
  screens.offer(offer);
  await clock.advance(29_000);
  expect(tty.text).toContain("Bob");
  await clock.advance(1000);
  await tty.press(ACCEPT);
  expect([accepted, tty.text.includes("Bob")]).toEqual([1, false]);
});

test("an offer outlasts a notice that comes after it", async () => {
  const { tty, screens } = await terminal();
  let accepted = 0;
  leaveOpen(screens.show(echo("game")));
  await tty.sees("game");
  screens.offer({ text: "Bob is waiting.", accept: () => accepted++ });
  screens.notify("Pizza is here.");
  await tty.sees("Pizza");
  await clock.advance(9000);
  expect([tty.text.includes("Pizza"), tty.text.includes("Bob is waiting")]).toEqual([false, true]);
  await tty.press(ACCEPT);
  expect(accepted).toBe(1);
});

test("keys typed between two screens go to the second, up to a limit", async () => {
  const { tty, screens } = await terminal();
  const work = async () => {
    await screens.show(echo("first"));
    await screens.show(echo("second"));
  };
  leaveOpen(screens.fullScreen(work));
  await tty.sees("first");
  await tty.press(`${KEYS.enter}ab${"c".repeat(100)}`);
  expect(tty.lines[5]).toBe(`second [ab${"c".repeat(30)}]`);
});

test("a window that is too small takes no keys, and gets its screen back", async () => {
  const { tty, screens } = await terminal({ width: 39 });
  leaveOpen(screens.show(echo("game")));
  await tty.sees("needs 40x18");
  await tty.press("a");
  tty.resize(40, 18);
  await tty.sees("game []");
});

test("a screen that throws ends alone, and a failure is read before going on", async () => {
  const { tty, screens } = await terminal();
  leaveOpen(screens.show(echo("menu")));
  const broken = screens.show(echo("game")).catch(({ message }) => message);
  await tty.sees("game");
  await tty.press("!");
  expect([await broken, tty.lines[5]]).toEqual(["broken", "menu []"]);
  const attempt = screens.attempt(() => Promise.reject(new Failure("No such room.")));
  await tty.sees(/Sorry.*No such room\./s);
  await tty.press(KEYS.enter);
  await attempt;
  await expect(screens.attempt(() => Promise.reject(new Error("bug")))).rejects.toThrow("bug");
});

test("a link counts as down when it drops or has been silent too long, and up when it is back", async () => {
  const { tty, screens } = await terminal();
  const showing = screens.show(echo("game")).catch((reason) => reason);
  await tty.sees("game");
  const reports = [];
  screens.watchLink(2000, (up) => reports.push(up), tty.session.signal);
  await clock.advance(10_000);
  tty.fallSilent();
  await clock.advance(1900);
  expect(reports).toEqual([true]);
  await clock.advance(700);
  expect(reports).toEqual([true, false]);
  tty.reconnect();
  await clock.advance(500);
  tty.drop();
  tty.emulator.reset();
  tty.reconnect();
  await tty.sees("game");
  expect(reports).toEqual([true, false, true, false, true]);
  tty.hangUp();
  await clock.advance(500);
  expect(await showing).toBeInstanceOf(Hangup);
});

test("a link that is watched without a time limit is sent no queries, and still counts as down when it drops", async () => {
  const { tty, screens } = await terminal();
  leaveOpen(screens.show(echo("game")));
  await tty.sees("game");
  const reports = [];
  screens.watchLink(Infinity, (up) => reports.push(up), tty.session.signal);
  await clock.advance(1000);
  const { length } = tty.output;
  await clock.advance(10_000);
  expect(tty.output.slice(length)).not.toContain(STATUS_QUERY);
  tty.drop();
  expect(reports).toEqual([true, false]);
});
