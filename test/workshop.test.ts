// The workshop's session, through the calls that its page makes.
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { builtExamples } from "../src/app/arcade.ts";
import { Listeners } from "../src/base/listeners.ts";
import { gameTerms } from "../src/features/workshop/reference.ts";
import { Sandbox } from "../src/sandbox/sandbox.ts";
import { completeApi } from "../web/workshop/completion.ts";
import { LEFTMOST, openBrowser, submitBot } from "./support/handed-in.ts";
import { admin, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const { open, clock } = useArcade({ ladders: false });
const KEY = "a".repeat(32);

const bot = (source, language = "javascript") => ({ name: "mini", game: "connect4", language, source });

async function openWorkshop(arcade, name) {
  const tty = arcade.web("make", { name });
  const [calls, replies] = [new Listeners(), new Map()];
  Object.assign(tty, { news: {}, activities: new Set() });
  const tell = ({ news, ...reply }) => {
    replies.set(reply.call, reply);
    Object.assign(tty.news, news);
    tty.activities.add(news?.stage?.activity);
  };
  tty.terminal.wire.page = { calls, tell, show() {} };
  let count = 0;
  tty.call = async (name, body = {}) => {
    const call = ++count;
    calls.emit({ call, name, body });
    const { result, error } = await tty.until(() => replies.get(call));
    await tty.settled();
    if (error) throw new Error(error);
    return result;
  };
  tty.run = (draft, more) => tty.call("run", { draft, against: "random", ...more });
  tty.mistake = () => tty.until(() => tty.news.stage?.mistake);
  await tty.until(() => tty.news.desk);
  return tty;
}

test("Python says that it is starting, and a beginner's mistakes get their line and plain words", async () => {
  const arcade = await open();
  // An earlier test may have started Python in the one that all share.
  arcade.services.bots.sandbox = new Sandbox(arcade.services.closed);
  const ada = await openWorkshop(arcade, "ada");
  for (const [body, line, advice] of [
    ["if state['you'] == 1\n        return 1", 2, "A colon is missing."],
    ["if state['you'] = 1:\n        return 1", 2, "write =="],
    ["x = 1\n      return x", 3, "does not line up"],
    ["return max([1, 2]", 2, "The ( on this line is never closed."],
    ["return true", 2, "with a capital letter"],
    ["return state['bord']", 2, "nothing under the key 'bord'."],
    ["return state.board", 2, 'as in state["board"]'],
    ["return state['board'][6][0]", 2, "no item with that number"],
    ["print('column ' + 4)", 2, "str(4) makes"],
    ["import numpy", 2, "numpy is not here."],
    ["print(4)", null, "move gave nothing back."],
    ["return 0", null, "cannot be played now"],
  ]) {
    await ada.run(bot(`def move(state):\n    ${body}\n`, "python"));
    expect(await ada.mistake(), body).toMatchObject({ line, advice: expect.stringContaining(advice) });
  }
  expect(ada.activities).toContain("starting Python");
  ada.activities.clear();
  await ada.run(bot("def move(state):\n    return state['board'][0].index(0) + 1\n", "python"));
  await ada.sees(/four in a row|draw/i);
  expect(ada.activities).not.toContain("starting Python");
});

test("JavaScript's mistakes get plain words too, in a bot and in a game", async () => {
  const ada = await openWorkshop(await open(), "ada");
  const game = await ada.call("fetch", { origin: { from: "sample", id: "solo", language: "typescript" } });
  const lineOf = (text) => game.source.slice(0, game.source.indexOf(text)).split("\n").length;
  const changed = (from, to) => ({ ...game, source: game.source.replace(from, to) });
  for (const [draft, line, advice] of [
    [bot("function move() {}"), null, "In JavaScript, export it."],
    [bot("export function move(state) {\n  return state.bord[0];\n}"), 2, "before the square brackets does not exist"],
    [bot("export function move() {\n  const a = 1;\n  a = 2;\n}"), 3, "make it with let"],
    [bot("export function move() {\n  for (;;);\n}"), null, "a loop that never ends"],
    [changed("version: 1,", "version: 1"), lineOf("tagline"), "missing bracket, comma or quote"],
    [changed("Ada game", "A title that is far too long"), lineOf("title:"), ""],
    [changed("area.status", "area.stats"), lineOf("area.status"), "is no function"],
  ]) {
    await ada.run(draft);
    const mistake = await ada.mistake();
    expect(mistake.advice, mistake.message).toContain(advice);
    if (line) expect(mistake.line).toBe(line);
  }
  const { mistake } = await ada.call("handIn", { draft: changed("area.status", "area.stats") });
  expect(mistake.line).toBe(lineOf("area.status"));
});

test("the gallery's examples are offered once, and not as players' games", async () => {
  const arcade = await open({ examples: builtExamples() });
  const { examples, published } = await (await openWorkshop(arcade, "ada")).call("shelves");
  expect((await arcade.run("games list")).stdout).toContain("quiz");
  expect(examples.map(({ id }) => id)).toContain("quiz");
  expect(published).toEqual([]);
});

test("every starter and example runs and is handed in as it comes, under a name of its own", async () => {
  const arcade = await open();
  const ada = await openWorkshop(arcade, "42 Zoë-the-longest");
  const { starters, examples } = await ada.call("shelves");
  const origins = [
    ...[...starters, ...examples].map(({ id }) => ({ from: "sample", id, language: "javascript" })),
    ...["connect4", "snake"].map((game) => ({ from: "bot starter", game, language: "typescript" })),
  ];
  for (const origin of origins) {
    const draft = await ada.call("fetch", { origin });
    expect(draft.source).not.toMatch(/\barcade (dev|bot|--plugin)/);
    await ada.run(draft);
    await ada.sees(draft.name);
    expect(ada.news.stage).toEqual({ activity: "running" });
    if (origin.id === "party") await ada.sees("Bot 2");
    expect((await ada.call("handIn", { draft })).handedIn).toMatchObject({
      name: draft.name,
      revisions: [{ revision: 1 }],
    });
  }
  expect((await ada.call("shelves")).handedIn).toHaveLength(9);
});

test("a game of a series is the same game when it is watched", async () => {
  const ada = await openWorkshop(await open(), "ada");
  const draft = bot(`export function move({ board }) {
    const free = [...board[0].keys()].filter((column) => board[0][column] === 0);
    return free[Math.floor(Math.random() * free.length)] + 1;
  }`);
  await ada.call("series", { draft, against: "random" });
  await ada.until(() => !ada.news.stage.series.running);
  const { played } = ada.news.stage.series;
  expect(played).toHaveLength(20);
  for (const { seed, seat, result } of played.slice(0, 4)) {
    await ada.run(draft, { again: { seed, seat } });
    await clock.advance(26_000);
    expect(ada.lines[0]).toMatch({ win: "mini wins", loss: "random wins", draw: /draw/i }[result]);
  }
});

test("another player's bot is an opponent, but its code and a private game's stay theirs", async () => {
  const arcade = await open();
  await submitBot(arcade, "bob", "lefty", LEFTMOST);
  const [ada, eve] = [await openWorkshop(arcade, "ada"), await openWorkshop(arcade, "eve")];
  const draft = await eve.call("fetch", { origin: { from: "sample", id: "solo", language: "javascript" } });
  await eve.call("handIn", { draft });
  const { opponents } = await ada.call("prepare", { game: "connect4", language: "javascript" });
  expect(opponents).toContainEqual({ name: "lefty", owner: "bob" });
  await ada.run(bot("export const move = () => 4;"), { against: "lefty" });
  await ada.sees("mini wins");
  expect(ada.text).not.toContain("leftmost");
  for (const origin of [
    { from: "bot", name: "lefty" },
    { from: "game", name: "eve-game" },
    { from: "published", id: "eve-game" },
    { from: "sample", id: "../package", language: "javascript" },
  ])
    await expect(ada.call("fetch", { origin })).rejects.toThrow(/have handed in no|There is no/);
  await expect(ada.call("publish", { id: "eve-game" })).rejects.toThrow("have handed in no game");
  expect(await ada.call("handedIn", { name: "lefty", game: "connect4" })).toBeUndefined();
  expect(await eve.call("invite", { id: "eve-game", name: "ada" })).toContain("ada can now open");
  await arcade.web("eve-game", { name: "ada" }).sees("Catch the stars");
});

test("a save needs its author's ticket, and a call that makes no sense is refused in words", async () => {
  const arcade = await open();
  const [ada, bob] = [await openWorkshop(arcade, "ada"), await openWorkshop(arcade, "bob")];
  const change = { ...bot("1"), id: KEY, writer: KEY, edit: 1, base: null };
  const { id, ticket } = ada.news.desk.player;
  for (const wrong of ["", "x", bob.news.desk.player.ticket.replace(/^\d+/, id)])
    expect(await bob.call("save", { ticket: wrong, change })).toBeUndefined();
  expect(ada.news.desk.drafts).toEqual([]);
  await bob.call("save", { ticket, change });
  expect([ada.news.desk.drafts.length, bob.news.desk.drafts.length]).toEqual([1, 0]);
  await expect(ada.call("save", { ticket, change: { ...change, edit: -1 } })).rejects.toThrow("reload it");
  await expect(ada.call("signOut")).rejects.toThrow("Get a personal code first");
});

test.each([
  ["code", "off", "stopped the running"],
  ["games", "snake", "is not open here"],
])("%s set to %s stops what runs and refuses more, but not saving", async (key, value, refusal) => {
  const arcade = await open();
  const ada = await openWorkshop(arcade, "ada");
  await ada.run(bot(LEFTMOST));
  await ada.sees("leftmost");
  await admin(arcade, "set", key, value);
  await ada.sees("Press Run");
  await expect(ada.run(bot(LEFTMOST))).rejects.toThrow(refusal);
  await expect(ada.call("series", { draft: bot(LEFTMOST), against: "random" })).rejects.toThrow(refusal);
  expect((await ada.call("handIn", { draft: bot(LEFTMOST) })).mistake.message).toContain(refusal);
  const change = { ...bot("1"), id: KEY, writer: KEY, edit: 1, base: null };
  expect(await ada.call("save", { ticket: ada.news.desk.player.ticket, change })).toMatchObject({ id: KEY });
});

test("the menu, a bot's page and the ladder lead there", async () => {
  const arcade = await open();
  await submitBot(arcade, "bob", "lefty", LEFTMOST);
  const page = openBrowser(arcade, "", { name: "ada" });
  const paths = [];
  page.terminal.wire.page.go = (path) => paths.push(path);
  await page.choose("Workshop");
  await page.until(() => paths.length > 0);
  expect(paths).toEqual(["make"]);
  const terminal = arcade.ssh(undefined, { name: "bob" });
  await terminal.choose("Workshop");
  await terminal.sees("http://arcade.test/make");
  for (const path of ["/bot?name=lefty", "/ladder?game=connect4"])
    expect((await pagesOf(arcade).get(path)).text).toContain('href="make?for=connect4"');
});

test.each([
  ["canvas.", "bigText"],
  ["const area = canvas.centred(9, 9);\narea.", "status"],
  ['const board = canvas.part(0, 1).cells(9, 9, "faint");\nboard.', "at"],
  ["board.at(1, 2).", "fill"],
  ["random.", "shuffle"],
  ['canvas.text(0, 0, "a", { color: "', "darkGreen"],
  ['canvas.text(0, 0, "a", { b', "bold"],
  ["state.lives--;\nstate.", "lives"],
  ['kind: "solo",\n  is', "isOver"],
  ['kind: "general",\n  le', "legal"],
])("after %j, the editor offers %s", (doc, label) => {
  const complete = completeApi(gameTerms, { isBot: false, python: false });
  const { options } = complete({ state: EditorState.create({ doc }), pos: doc.length });
  expect(options.map((option) => option.label)).toContain(label);
});
