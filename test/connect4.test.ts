import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { environment, eventually, scratch, script, start } from "./support/commands.ts";
import { inOrder, takeTurns } from "./support/connect4.ts";
import { hangUpHere, jsonHere, playHere, runHere } from "./support/in-process.ts";
import { useArcade } from "./support/kit.ts";
import { closeServers, fetchCookie, generateKey, sshPlay, startServer, webPlay } from "./support/server.ts";
import { closeTerminals, KEYS, play } from "./support/tty.ts";

afterEach(() => {
  closeServers();
  closeTerminals();
  return hangUpHere();
});

const SOLVE = ["arcade", "connect4", "solve"];

test("solve answers each line, and names the illegal ones", async () => {
  const input = "\ufeff44332\r\n48\r\n1111111\r\n1212121\r\n12121212\r\n\r\n 121212 9\r\n\r\n";
  expect(await runHere(scratch(), SOLVE, { input })).toEqual({
    status: 1,
    stdout: "44332 -18\n 1\n121212 18\n",
    stderr: [
      'Line 2: move 2, "8", is not a column.',
      "Line 3: move 7 is into the full column 1.",
      "Line 4: the game was won on move 7, so nobody is to move.",
      "Line 5: move 8 comes after the game was won.\n",
    ].join("\n"),
  });
  const wide = await runHere(scratch(), [...SOLVE, "--rows", "4", "--columns", "12"], {
    input: Buffer.from("\ufeffaAbBcC\n", "utf16le"),
  });
  expect(wide.stdout).toBe("aAbBcC 21\n");
  expect(await runHere(scratch(), [...SOLVE, "--rows", "8", "--columns", "8"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("at most 64"),
  });
});

test("solve answers a line before the next is sent, and Ctrl+C stops a search that would take hours", async () => {
  const solving = start(process.execPath, script([...SOLVE, "--rows", "7", "--columns", "8"]), {
    env: environment(scratch()),
  });
  onTestFinished(() => void solving.child.kill("SIGKILL"));
  solving.child.stdin.write("121212\n");
  await eventually(() => solving.stdout === "121212 25\n");
  // The long search begins as the line before it is refused.
  solving.child.stdin.write("x\n4\n");
  await eventually(() => solving.stderr.includes("Line 2"));
  solving.child.kill("SIGINT");
  expect((await solving.exited).status).toBe(130);
});

test("SSH meets a browser by quick match, with a spectator, ratings, no hints and a rematch", async () => {
  const server = await startServer();
  const ada = await sshPlay(server, "connect4 quick", { name: "ada", key: generateKey() });
  await ada.sees("Waiting for an opponent");
  const browser = await webPlay(server, { game: "connect4", cookie: await fetchCookie(server) });
  await browser.choose("Quick match");
  const [first, second] = await inOrder(ada, browser);
  expect(first.text).not.toContain("hint");
  const { pad } = browser.link.messages.findLast(({ type }) => type === "pad");
  expect(pad).toMatchObject({ kind: "columns", count: 7 });
  const watcher = await sshPlay(server, "connect4");
  await watcher.choose("Watch a match");
  await watcher.sees("60 s a move");
  watcher.send("\r");
  await watcher.sees("to move");
  watcher.send("7");
  second.send("7");
  await takeTurns([first, second], "1212121");
  await Promise.all([
    first.sees("You win"),
    second.sees("You lose"),
    watcher.sees("wins: four"),
    first.sees("1216 (+16)"),
  ]);
  expect((await jsonHere(server.home, ["arcade", "connect4", "ratings"])).map(({ rating }) => rating)).toEqual([
    1216, 1184,
  ]);
  first.send("r");
  await second.sees("Rematch?");
  second.send("r");
  await second.sees("Your move");
});

test("two local processes meet by code, and a wrong code is named", async () => {
  const home = scratch();
  const maker = playHere(home, ["arcade", "connect4", "private"]);
  const [, code] = await maker.sees(/Code: (\w+)/);
  expect((await runHere(home, ["arcade", "connect4", "join", "AAAAA"])).stderr).toBe(
    'No match has the code "AAAAA".\n',
  );
  const joiner = play(home, ["arcade", "connect4", "join", code]);
  await takeTurns([maker, joiner], "1212121");
  await joiner.sees("You lose");
});

describe("with the test's clock", () => {
  const { open, restart } = useArcade();

  test("two at one keyboard play by keys, arrows and mouse, and get a review, a history and a replay", async () => {
    const arcade = await open();
    const tty = arcade.local(["--ascii", "connect4", "--rows", "5", "--columns", "6"]);
    await tty.choose("Two at this keyboard");
    await tty.sees("Player 1 to move");
    tty.send("9");
    await tty.sees("There is no column 9");
    const x = tty.lines.find((line) => line.includes("v4v")).indexOf("5") + 1;
    tty.send(`44${KEYS.left}\r321\x1b[<0;${x};12M`);
    await tty.sees("Player 1 wins: four in a row.");
    await tty.sees("|(O)|[X]|[X]|[X]|[X]| . |");
    tty.send("v");
    await tty.sees("Move 4 threw it away");
    await tty.sees(/L2 .* L2/);
    const [match] = await arcade.json(["connect4", "history"]);
    expect(match).toMatchObject({ moves: "4433215", winner: 0, ending: "four", rated: false });
    await arcade.local(["replay", String(match.replay)]).sees("Player 1 wins");
  });

  test.each(["SIGTERM", "SIGKILL"])("a private match by link goes on after the server's %s", async (signal) => {
    let arcade = await open();
    let ada = arcade.ssh("--ascii connect4 --clock 5 private", { name: "ada" });
    const [, room] = await ada.sees(/connect4\?room=(\w+)/);
    let browser = arcade.web(`connect4?room=${room.toLowerCase()}`);
    const adaStarts = (await inOrder(ada, browser))[0] === ada;
    await takeTurns(adaStarts ? [ada, browser] : [browser, ada], "1212");
    arcade = await restart(arcade, signal);
    ada = arcade.ssh("connect4", { name: "ada" });
    browser = arcade.web(`connect4?room=${room}`);
    const players = adaStarts ? [ada, browser] : [browser, ada];
    await takeTurns(players, "121");
    await players[0].sees("You win: four in a row.");
  });

  test("a player who quits and queues again is put back in the match, where a namesake is not", async () => {
    const arcade = await open();
    const join = (name, { guest = true } = {}) => arcade.ssh("connect4 quick", { name, guest });
    const [ada, bob] = [join("ada"), join("bob", { guest: false })];
    await takeTurns(await inOrder(ada, bob), "12");
    bob.send(KEYS.interrupt);
    await ada.sees("for bob to return");
    await join("bob").sees("Waiting for an opponent");
    const back = join("bob", { guest: false });
    await back.sees("ada (guest)");
    await ada.loses("to return");
    back.send(KEYS.escape);
    await back.choose("Resign");
    await ada.sees("You win: bob resigned.");
    expect(await arcade.json(["connect4", "ratings"])).toEqual([]);
  });

  test("a link that falls silent stops the clock, and the match goes on when it is back", async () => {
    const arcade = await open();
    const near = arcade.ssh("connect4 quick", { name: "near", guest: true });
    const far = arcade.ssh("connect4 quick", { name: "far", guest: true });
    const players = await inOrder(near, far);
    await takeTurns(players, "12");
    far.fallSilent();
    await near.sees("for far (guest) to return");
    far.reconnect();
    await near.loses("to return");
    await takeTurns(players, "12");
  });
});
