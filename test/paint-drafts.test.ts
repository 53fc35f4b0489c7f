import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fileWith } from "./support/commands.ts";
import { KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();

const SAVE = "\x13";
const UNDO = "\x1a";
const MENU = "\x0f";

/** One player, who can have several windows open. */
function player(server, name = "ada") {
  const login = { name };
  const say = async (command, input) => (await server.run(command, { ...login, input })).stdout;
  return {
    say,
    picture: async (name) => (await say(`paint export ${name}`)).trim(),
    drafts: async () => JSON.parse(await say("paint drafts --json")),
    async open(words = "") {
      const tty = server.ssh(`paint ${words}`, login);
      await tty.sees("Menu");
      return tty;
    },
  };
}

async function restart(server) {
  await server.close();
  return open({ beside: server });
}

async function fromMenu(tty, label) {
  tty.send(MENU);
  await tty.choose(label);
}

async function keepDraft(tty) {
  tty.send(KEYS.escape);
  await tty.choose("Keep it as a draft");
}

test("a window that ends late brings no old draft back over newer work", async () => {
  const server = await open();
  const ada = player(server);
  const stale = await ada.open("cat");
  stale.send("\told");
  await clock.until(async () => (await ada.drafts()).length === 1);
  const fresh = await ada.open("cat");
  await fresh.sees("old");
  fresh.send(`\tnewer${SAVE}`);
  await fresh.sees("Saved cat");
  const back = player(await restart(server));
  expect([await back.picture("cat"), await back.drafts(), (await back.open("cat")).lines[1]]).toEqual([
    "newer",
    [],
    "newer",
  ]);
});

test.each(["", "cat"])("a draft of %j that one tab discards is kept when the other closes", async (name) => {
  const ada = player(await open());
  if (name) await ada.say(`paint upload - --name ${name}`, "base");
  const first = await ada.open(name);
  first.send("\twork");
  await clock.until(async () => (await ada.drafts()).length === 1);
  const second = await ada.open(name);
  await second.sees("work");
  second.send(KEYS.escape);
  await second.choose("Discard the changes");
  await clock.until(async () => (await ada.drafts()).length === 0);
  first.hangUp();
  await first.exit();
  const [draft, ...others] = await ada.drafts();
  expect(others).toEqual([]);
  await (await ada.open(`--draft ${draft.id}`)).sees("work");
});

test.each([
  ["one drawing", "base"],
  ["two new drawings of one name", undefined],
])("of %s in two windows, the second save asks and can keep both", async (_, content) => {
  const ada = player(await open());
  if (content) await ada.say("paint upload - --name cat", content);
  const first = await ada.open("cat");
  const second = await ada.open("cat");
  first.send(`\tleft${SAVE}${SAVE}`);
  await first.sees("Saved cat");
  second.send(`\tdown${SAVE}`);
  await second.choose("Keep both");
  await second.sees("Saved cat 2");
  expect([await ada.picture("cat"), await ada.picture("'cat 2'")]).toEqual(["left", "down"]);
  expect(first.text).not.toContain("Replace it");
});

test("drafts are listed each by itself, and undoing one that came back keeps it", async () => {
  const ada = player(await open());
  const first = await ada.open();
  first.send("\tone");
  await first.sees("one");
  await keepDraft(first);
  await first.exit();
  const tty = await ada.open();
  await tty.sees("Your unsaved draft is back");
  tty.send(`${UNDO}\ttwo`);
  await tty.sees("two");
  await fromMenu(tty, "Open");
  await tty.choose("Keep it as a draft");
  await tty.choose("New drawing");
  await tty.sees("Menu");
  tty.send("\tthree");
  await tty.sees("three");
  await keepDraft(tty);
  await tty.sees(/(Untitled drawing +draft[\s\S]*){3}/);
  const pictures = [];
  for (const { id } of await ada.drafts()) pictures.push((await ada.open(`--draft ${id}`)).lines[1]);
  expect(pictures).toEqual(["three", "two", "one"]);
});

test("a stroke is in the draft while the pen is down, and stopping the server keeps the latest", async () => {
  const server = await open();
  const ada = player(server);
  const tty = await ada.open();
  tty.send(`\r${KEYS.right.repeat(3)}`);
  await clock.until(async () => (await ada.drafts()).length === 1);
  expect((await ada.open()).lines[1]).toBe("####");
  tty.send(KEYS.right.repeat(2));
  await tty.sees("######");
  const back = player(await restart(server));
  expect([(await back.open()).lines[1], (await back.drafts()).length]).toEqual(["######", 1]);
});

test("a guest gets nobody's draft by name and address", async () => {
  const server = await open();
  const tty = server.ssh("paint", { name: "ada", guest: true });
  await tty.sees("only until you disconnect");
  tty.send("\tsecret");
  await tty.sees("secret");
  await keepDraft(tty);
  await tty.exit();
  await clock.advance(1000);
  const other = server.ssh("paint", { name: "ada", guest: true });
  await other.sees("only until you disconnect");
  expect(other.lines[1]).toBe("");
});

test("saving over a published drawing says so first, and the menu unpublishes it", async () => {
  const server = await open();
  const ada = player(server);
  const bob = player(server, "bob");
  await ada.say("paint upload - --name cat", "public");
  await ada.say("paint publish cat");
  const tty = await ada.open("cat");
  tty.send(`\tsketch${SAVE}`);
  await tty.sees("is published");
  await tty.choose("Cancel");
  await tty.loses("is published");
  expect(await bob.picture("cat")).toBe("public");
  await fromMenu(tty, "Unpublish");
  await tty.sees("cat is private");
  tty.send(SAVE);
  await tty.sees("Saved cat");
  expect([await ada.picture("cat"), await bob.picture("cat")]).toEqual(["sketch", ""]);
});

test("one's own map opens again, and publishing asks only if it has changed meanwhile", async () => {
  const ada = player(await open());
  await ada.say("coinfall upload - --name mine", ".o..\n");
  const tty = await ada.open();
  await fromMenu(tty, "Open");
  await tty.choose("mine");
  await tty.sees(".o..");
  const publish = async () => {
    await fromMenu(tty, "Publish");
    await tty.sees("everybody will see");
    tty.send("\r");
  };
  tty.send("o");
  await publish();
  await tty.sees("Published mine");
  expect([await ada.say("coinfall export mine"), await ada.drafts()]).toEqual(["oo..\n", []]);
  await ada.say("coinfall upload - --name mine --replace", "...o\n");
  await publish();
  await tty.sees("has been changed since");
  await tty.choose("Keep both");
  await tty.sees("Published mine 2");
  expect([await ada.say("coinfall export mine"), await ada.say("coinfall export 'mine 2'")]).toEqual([
    "...o\n",
    "oo..\n",
  ]);
});

test("a file that has changed can be kept beside one's own, and Backspace takes back a wide character", async () => {
  const file = fileWith("own.txt", "......\n");
  const arcade = await open();
  const tty = arcade.local(["paint", file]);
  await tty.sees("Menu");
  writeFileSync(file, "theirs, and longer\n");
  tty.send(`\t日本\x7fZ${SAVE}`);
  await tty.choose("Keep both");
  await tty.sees("Saved own-2.txt");
  expect([readFileSync(file, "utf8"), readFileSync(file.replace(/\.txt$/, "-2.txt"), "utf8")]).toEqual([
    "theirs, and longer\n",
    "日Z ..\n",
  ]);
  expect(await arcade.json(["paint", "drafts"])).toEqual([]);
  expect((await arcade.run(["paint", "export", "--id", "cat"])).status).toBe(2);
});
