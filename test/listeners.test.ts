import { getEventListeners } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { Display } from "../src/session/display.ts";
import { KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();

// Node's own warning is off for a screen's signal.
test("a menu that stays open gathers no listeners", async () => {
  const show = vi.spyOn(Display.prototype, "show");
  onTestFinished(() => show.mockRestore());
  const tty = (await open()).ssh();
  await tty.sees("Quit");
  const counts = [];
  for (let turn = 0; turn < 5; turn++) {
    await tty.press(KEYS.down, "?");
    await tty.sees("─ Help ");
    // The help is shown under the signal of the screen that it covers.
    const [, signal] = show.mock.lastCall;
    counts.push(getEventListeners(signal, "abort").length);
    await tty.press(KEYS.escape);
    await clock.advance(5000);
  }
  expect(counts).toEqual(Array(5).fill(counts[0]));
});
