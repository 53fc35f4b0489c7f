import { expect, test } from "vitest";
import { useArcade } from "../../test/support/kit.ts";
import { Hangup } from "./ending.ts";

const { open } = useArcade();

const piped = async () => (await open()).session({ interactive: false });

test("no way of printing lets a control character through, and JSON keeps its value", async () => {
  const tty = await piped();
  const { console } = tty.session;
  const text = "a\x1b[2J\x9b\x07b";
  console.printJson({ text });
  expect(JSON.parse(tty.output)).toEqual({ text });
  console.print(text);
  console.redrawLine(text);
  await console.printAll([text]);
  console.printError(text);
  expect(tty.errors).toMatch(/^a.*b\n$/);
  expect(tty.output + tty.errors).not.toMatch(/[\x1b\x9b\x07]/);
});

test("lines are read across pieces, without a byte order mark or carriage return, to the last one", async () => {
  const tty = await piped();
  const bytes = Buffer.from("\ufeffé one\r\n\ntwo");
  for (const byte of bytes) tty.terminal.receive(Buffer.of(byte));
  tty.terminal.endInput();
  const lines = [];
  for (let count = 0; count < 4; count++) lines.push(await tty.session.console.readLine());
  expect(lines).toEqual(["é one", "", "two", undefined]);
});

test("a long text waits for a reader who is behind, and stops when they hang up", async () => {
  const tty = await piped();
  tty.terminal.wire.congested = true;
  const printing = tty.session.console.printAll(["one ", "two ", "three"]);
  await tty.settled();
  expect(tty.output).toBe("one ");
  tty.terminal.events.emit("drain");
  await tty.settled();
  expect(tty.output).toBe("one two ");
  tty.hangUp();
  await expect(printing).rejects.toBeInstanceOf(Hangup);
});

test("progress is drawn only on a terminal, and leaves nothing behind", async () => {
  const arcade = await open();
  const [pipe, tty] = [arcade.session({ interactive: false }), arcade.session()];
  for (const { session } of [pipe, tty]) session.console.showProgress("Copying", 1, 2);
  expect([pipe.output + pipe.errors, tty.text]).toEqual(["", expect.stringContaining("Copying")]);
  tty.session.console.showProgress("Copying", 2, 2);
  expect(tty.text.trim()).toBe("");
});
