// Games that are handed in to a running arcade: who can open which revision, and which rules each match and score keeps.

import { describe, expect, test } from "vitest";
import { admin, KEYS, useArcade } from "./support/kit.ts";

const { open, restart, clock } = useArcade();

/** Each press of Enter scores, and the third ends it. */
const taps = ({ points = 10, word = "Taps" } = {}) => `export default {
  kind: "solo", id: "taps", version: 1, title: "Taps", tagline: "Tap.",
  start: () => ({ taps: 0 }),
  key: (key) => (key === "enter" ? 1 : undefined),
  move(state) { state.taps++; },
  isOver: (state) => state.taps === 3,
  score: (state) => ${points} * state.taps,
  draw: (canvas, state) => canvas.text(0, 0, "${word} " + state.taps),
};`;

/** Whoever makes the last step wins. */
const race = ({ steps = 3, word = "Steps" } = {}) => `export default {
  kind: "turn-based", id: "race", version: 1, title: "Race", tagline: "Step.",
  start: () => ({ steps: 0 }),
  key: (key) => (key === "enter" ? 1 : undefined),
  turn: (state) => state.steps % 2,
  move(state) { state.steps++; },
  result: (state) => (state.steps === ${steps} ? { winner: 1 - (state.steps % 2) } : undefined),
  draw: (canvas, state) => canvas.text(0, 0, "${word} " + state.steps),
};`;

const submit = (arcade, input, name = "ada") => arcade.json("games submit -", { name, input });
const as = (arcade, name, line) => arcade.run(line, { name });

async function publish(arcade, input) {
  const { id } = await submit(arcade, input);
  expect(await as(arcade, "ada", `games publish ${id}`)).toMatchObject({ status: 0 });
}

async function playTaps(arcade, name, word = "Taps") {
  const tty = arcade.ssh("taps", { name });
  await tty.sees(`${word} 0`);
  await tty.press(KEYS.enter, KEYS.enter, KEYS.enter);
  await clock.until(() => tty.text.includes("GAME OVER"));
  tty.hangUp();
}

const tables = async (arcade) =>
  (await arcade.json(["scores"])).map(({ setting, score }) => `${setting}: ${score}`).sort();
const opens = async (arcade, name, id = "taps") =>
  (await as(arcade, name, `${id} --help`)).stdout.includes(`arcade ${id}`);

describe("a game that is handed in", () => {
  test("is played at once, on any node, and until it is published only by its author, moderators and guests", async () => {
    const arcade = await open();
    const other = await open({ beside: arcade });
    expect(await submit(arcade, taps())).toEqual({ id: "taps", revision: 1 });
    await playTaps(other, "ada");
    for (const name of ["bob", "cy", "di"]) await as(arcade, name, "profile");
    await admin(arcade, "grant", "cy");
    await as(arcade, "ada", "games invite taps di");
    expect(await Promise.all(["bob", "cy", "di"].map((name) => opens(other, name)))).toEqual([false, true, true]);
    expect(await arcade.json("games list", { name: "bob" })).toEqual([]);
    expect((await as(arcade, "bob", "games source taps")).stderr).toContain("no handed-in game");
    await arcade.web("taps", { name: "eve" }).sees('no game "taps"');

    await as(arcade, "ada", "games publish taps");
    expect(await other.json("games list", { name: "bob" })).toMatchObject([
      { id: "taps", title: "Taps", author: "ada", revision: 1, published: true, plays: 1, likes: 0 },
    ]);
    expect((await as(arcade, "bob", "games source taps")).stdout).toBe(taps());
    await playTaps(arcade, "bob");
  });

  test.each([
    ["a syntax error", "const a = 1;\nconst b = ;", /SyntaxError.*line 2/],
    ["an import", `import "./more.js";\n${taps()}`, /no module.*more.js.*one file.*line 1/],
    ["a fault in start", taps().replace("({ taps: 0 })", "oops"), /failed in start: 'oops' is not defined \(line 3\)/],
    ["a fault in draw", taps().replace("canvas.text", "canvas.txt"), /failed in draw: not a function \(line 8\)/],
    ["the ID of a command", taps().replace('"taps"', '"serve"'), /"serve" is taken/],
    ["too many bytes", taps() + " ".repeat(2 ** 18), /256 KB/],
  ])("with %s is refused, and the revision before it stays", async (_, input, words) => {
    const arcade = await open();
    await submit(arcade, taps());
    expect(await arcade.run("games submit -", { name: "ada", input })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(words),
    });
    expect(await arcade.json("games list", { name: "ada" })).toMatchObject([{ revision: 1 }]);
  });

  test("keeps its ID for its first author, also once it is removed", async () => {
    const arcade = await open();
    await publish(arcade, taps());
    for (const verb of ["publish", "unpublish", "remove"])
      expect((await as(arcade, "bob", `games ${verb} taps`)).stderr).toContain('belongs to "ada"');
    await as(arcade, "ada", "games remove taps");
    expect(await arcade.store.read((database) => database.selectFrom("sources").select("hash").execute())).toEqual([]);
    await expect(submit(arcade, taps(), "bob")).rejects.toThrow("belongs to another player");
    expect(await submit(arcade, taps())).toEqual({ id: "taps", revision: 2 });
    expect(await opens(arcade, "bob")).toBe(false);
  });

  test("is refused while code is off", async () => {
    const arcade = await open();
    await admin(arcade, "set", "code", "off");
    await expect(submit(arcade, taps())).rejects.toThrow("stopped the handing in");
  });

  test("is opened by the code of a private match, and by no other word", async () => {
    const arcade = await open();
    await submit(arcade, race());
    const ada = arcade.ssh("race private", { name: "ada" });
    const [, code] = await ada.sees(/Code: (\w+)/);
    expect((await as(arcade, "bob", "race join AAAAA")).stderr).toContain("No match has the code");
    await arcade.web(`race?room=${code}`, { name: "cy" }).sees("Steps 0");
    expect(await opens(arcade, "bob", "race")).toBe(false);
  });

  test("is not in the list of who is online while it is a draft", async () => {
    const arcade = await open();
    await submit(arcade, race());
    await arcade.ssh("race quick", { name: "ada" }).sees("Waiting");
    await clock.advance(5000);
    expect(arcade.services.online.current.games).toEqual([]);
  });
});

describe("a new revision", () => {
  test("keeps the scores if it only looks different, and starts a table if its rules differ", async () => {
    const arcade = await open();
    await publish(arcade, taps());
    await playTaps(arcade, "bob");
    await submit(arcade, taps({ word: "Hits" }));
    await playTaps(arcade, "cy", "Hits");
    await submit(arcade, taps({ points: 20 }));
    await playTaps(arcade, "bob");
    await submit(arcade, taps());
    await playTaps(arcade, "di");
    expect(await tables(arcade)).toEqual(["classic, version 2: 60", "classic: 30", "classic: 30", "classic: 30"]);
    for (const [replay, word] of [
      [1, "Taps"],
      [2, "Hits"],
    ]) {
      const watcher = arcade.ssh(`replay ${replay}`, { name: "eve" });
      await clock.until(() => watcher.text.includes(`${word} 3`));
    }
  });

  test("leaves a running match its own rules, also over a restart", async () => {
    let arcade = await open();
    await publish(arcade, race());
    const bob = arcade.ssh("race", { name: "bob" });
    await bob.choose("Two at this keyboard");
    await bob.sees("Steps 0");
    await bob.press(KEYS.enter);
    await bob.sees("Player 2 to move");
    await submit(arcade, race({ steps: 2, word: "Laps" }));
    arcade = await restart(arcade, "SIGKILL");
    const back = arcade.ssh("race", { name: "bob" });
    await back.choose("Finish your match");
    await back.sees("Steps 1");
    await back.press(KEYS.enter);
    await back.sees(/Steps 2.*Player 1 to move/s);
  });

  test("leaves an event the revision that it was made with, which cannot be taken away meanwhile", async () => {
    const arcade = await open();
    await submit(arcade, race());
    expect((await arcade.run(["admin", "event", "create", "cup", "--game", "race"])).status).toBe(2);
    await as(arcade, "ada", "games publish race");
    await admin(arcade, "event", "create", "cup", "--game", "race");
    await submit(arcade, race({ steps: 2, word: "Laps" }));
    expect((await as(arcade, "ada", "games remove race")).stderr).toContain('"cup"');
    const players = ["ada", "bob"].map((name) => arcade.ssh("event open cup", { name }));
    for (const player of players) await player.choose("Join");
    for (const player of players) await player.sees("You are in");
    await admin(arcade, "event", "start", "cup");
    await clock.until(() => players.every(({ text }) => text.includes("Steps 0")));
  });

  test("waits for approval, and until then others see neither it nor a replay's picture of it", async () => {
    const arcade = await open();
    await admin(arcade, "set", "publishing", "approved");
    await publish(arcade, taps());
    expect(await opens(arcade, "bob")).toBe(false);
    await admin(arcade, "approve", "game", "taps");
    await submit(arcade, taps({ word: "Rude" }));
    await playTaps(arcade, "ada", "Rude");
    await playTaps(arcade, "bob");
    expect((await as(arcade, "bob", "games source taps --revision 2")).stderr).toContain("no revision 2");
    await arcade.ssh("replay 1", { name: "bob" }).sees(/Taps \d/);
    await admin(arcade, "approve", "game", "taps");
    await playTaps(arcade, "bob", "Rude");
  });
});

test.each([
  ["hidden by a moderator", ["hide", "game", "taps"], ["approve", "game", "taps"]],
  ["whose author is banned", ["ban", "ada"], ["unban", "ada"]],
])("a game that is %s closes for its players, until that is undone", async (_, hide, undo) => {
  const arcade = await open();
  await publish(arcade, taps());
  const bob = arcade.web("taps", { name: "bob" });
  await bob.sees("▸ Play");
  await admin(arcade, ...hide);
  await bob.sees("no longer here");
  await arcade.run("games submit -", { name: "ada", input: taps({ word: "Again" }) });
  expect(await opens(arcade, "bob")).toBe(false);
  await admin(arcade, ...undo);
  expect(await opens(arcade, "bob")).toBe(true);
});

test("an author's export has their code, and erasing them deletes it", async () => {
  const arcade = await open();
  await publish(arcade, taps());
  expect(JSON.parse((await as(arcade, "ada", "my-data export")).stdout).games).toMatchObject([
    { id: "taps", source: taps() },
  ]);
  await admin(arcade, "erase", "ada", "--yes");
  expect(await arcade.store.read((database) => database.selectFrom("sources").select("hash").execute())).toEqual([]);
  expect(await arcade.json(["games", "list"])).toEqual([]);
});
