import { afterAll, describe, expect, test } from "vitest";
import { environment, fileWith, scratch, script } from "./support/commands.ts";
import { useArcade } from "./support/kit.ts";
import { closeTerminals, KEYS, play, spawnInPty } from "./support/tty.ts";

afterAll(closeTerminals);

const ENDLESS = ["snake", "--board", "B3x30|W30|S1E29|G30", "--seed", "3"];
const headColumn = (tty) => tty.lines.find((line) => line.includes(" :"))?.indexOf(":");

/** Runs the menu from a shell that stays to report on the terminal afterwards. */
async function menuInShell(...nodeOptions) {
  const shell = `sh -c 'echo "pid $$"; exec "$@"' - "$@"; echo "status $?"; stty -a; echo done; sleep 20`;
  const tty = spawnInPty(
    "sh",
    ["-c", shell, "-", process.execPath, ...nodeOptions, ...script(["arcade"])],
    environment(scratch()),
  );
  await tty.sees("High scores");
  return { tty, pid: Number(/pid (\d+)/.exec(tty.output)[1]) };
}

describe.concurrent("the terminal", () => {
  const thrower = () => [
    "--require",
    fileWith("throw.cjs", 'process.on("SIGUSR2", () => { throw new Error("boom"); });'),
  ];
  test.each([
    ["Esc", (tty) => tty.send(KEYS.escape), "status 0"],
    ["Ctrl+C", (tty) => tty.send(KEYS.interrupt), "status 0"],
    ["SIGINT", (_, pid) => process.kill(pid, "SIGINT"), "status 130"],
    ["SIGTERM", (_, pid) => process.kill(pid, "SIGTERM"), "status 143"],
    ["SIGHUP", (_, pid) => process.kill(pid, "SIGHUP"), "status 129"],
    [
      "a thrown error",
      (_, pid) => process.kill(pid, "SIGUSR2"),
      "Something went wrong inside ttycade: boom.\nstatus 1",
    ],
  ])("is restored after %s", async (_name, end, words) => {
    const { tty, pid } = await menuInShell(...thrower());
    expect(tty.restored).toBe(false);
    end(tty, pid);
    await tty.sees("done");
    expect(tty.text).toContain(words);
    expect(tty.text).toMatch(/\sicanon\s.*\secho\s/s);
    expect(tty.restored).toBe(true);
  });

  test("is restored by Ctrl+Z, and taken again after fg", async () => {
    const tty = spawnInPty("bash", ["--norc", "-i"], environment(scratch(), { PS1: "ready> " }));
    await tty.sees("ready>");
    tty.send(`"${process.execPath}" "${script(["arcade"])}"\r`);
    await tty.sees("High scores");
    tty.send("\x1a");
    await tty.sees("Stopped");
    expect(tty.emulator.buffer.active.type).toBe("normal");
    tty.send("fg\r");
    await tty.choose("Settings");
    await tty.sees("ASCII only");
  });

  test("that gets too small says what it needs, and gives the game back when it grows", async () => {
    const tty = play(scratch(), ["arcade", "snake"]);
    await tty.sees("SNAKE");
    tty.resize(10, 3);
    await tty.sees("40x18");
    tty.resize(80, 24);
    await tty.sees("GET READY");
    await tty.loses("GET READY");
  });

  test("gets no colour with NO_COLOR, and only ASCII with --ascii", async () => {
    const tty = play(scratch(), ["arcade", "--ascii"], { env: { NO_COLOR: "1" } });
    await tty.choose("Snake");
    await tty.choose("Classic");
    await tty.choose("Play");
    await tty.sees("GAME OVER");
    expect(tty.output).toMatch(/^[\x07\x08\v\x1b -~]+$/);
    expect(tty.output).not.toMatch(/[[;](3\d|4\d|9\d|10\d)[;\d]*m/);
  });
});

describe("with the test's clock", () => {
  const { open } = useArcade();

  test("hides the board during a pause and behind the help", async () => {
    const tty = (await open()).local(ENDLESS);
    await tty.sees("GET READY");
    await tty.loses("GET READY");
    for (const [key, words, back] of [
      ["p", "PAUSED", "p"],
      ["?", "Eat the fruit", KEYS.escape],
    ]) {
      tty.send(key);
      await tty.sees(words);
      expect(tty.text).not.toContain("▓");
      tty.send(back);
      await tty.sees("GET READY");
      const column = headColumn(tty);
      await tty.loses("GET READY");
      await tty.until(() => ![column, undefined].includes(headColumn(tty)));
    }
  });
});
