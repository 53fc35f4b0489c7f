import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "libsql";
import { afterEach, describe, expect, test } from "vitest";
import { fileWith, scratch } from "./support/commands.ts";
import { admin, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";
import { closeServers, generateKey, sshPlay, startServer } from "./support/server.ts";
import { closeTerminals, KEYS, play } from "./support/tty.ts";

afterEach(() => {
  closeServers();
  closeTerminals();
});

const [SAVE, UNDO, MENU] = ["\x13", "\x1a", "\x0f"];

test("keys alone draw, write, undo and save", async () => {
  const file = join(scratch(), "new.txt");
  const tty = play(scratch(), ["arcade", "paint", file]);
  await tty.sees("Menu");
  tty.send(
    `\t\t\t\r${KEYS.right.repeat(4)}${KEYS.down.repeat(2)}\r\x1b[Z\x1b[Z${KEYS.up}${KEYS.left.repeat(3)}h?!${UNDO}`,
  );
  await tty.sees("|h? |");
  tty.send(SAVE);
  await tty.sees("Saved new.txt");
  expect(readFileSync(file, "utf8").trimEnd()).toBe("+---+\n|h? |\n+---+");
  tty.send(KEYS.escape);
  expect([await tty.exit(), tty.restored, readdirSync(dirname(file))]).toEqual([0, true, ["new.txt"]]);
});

test("what is drawn while a save is under way is still unsaved", async () => {
  const server = await startServer();
  const tty = await sshPlay(server, "paint cat", { key: generateKey() });
  await tty.sees("Menu");
  const rival = new Database(join(server.home, "arcade.db"));
  rival.exec("pragma busy_timeout = 20000; begin exclusive");
  tty.send(`\tone${SAVE}`);
  await tty.sees("one");
  tty.send("two");
  await tty.sees("onetwo");
  rival.exec("commit");
  rival.close();
  await tty.sees("Saved cat");
  tty.send(KEYS.escape);
  await tty.sees("Keep it as a draft");
});

describe("with the test's clock", () => {
  const { open, restart } = useArcade();

  async function editor(arcade, args, options) {
    const tty = arcade.local(["paint", ...args], options);
    await tty.sees("Menu");
    return tty;
  }

  test("a Coinfall map is checked, test-played and published", async () => {
    const arcade = await open();
    const tty = arcade.local(["paint", fileWith("mine.txt", "...\n"), "--as", "coinfall"]);
    await tty.sees("has no coin");
    tty.send(`${KEYS.right}o\x10`);
    await tty.sees("COINFALL");
    await tty.sees("1 of 1 coin");
    tty.send(MENU);
    await tty.choose("Publish");
    await tty.sees("everybody will see");
    tty.send("\r");
    await tty.sees("Published");
    expect((await arcade.run(["coinfall", "export", "mine"])).stdout).toBe(".o.\n");
    expect(await arcade.json(["scores"])).toEqual([]);
  });

  test("the mouse paints column 250, and a lost release leaves no stroke", async () => {
    const tty = await editor(await open(), [], { width: 300 });
    tty.send("\x1b[<0;250;10M\x1b[<35;260;10M\x1b[<32;270;10M\x1b[<0;5;3M\x1b[<32;8;3M\x1b[<0;8;3m");
    await tty.sees("    ####");
    expect(tty.lines[9]).toBe("#".padStart(250));
  });

  test("saving asks before it replaces another file, or one that has changed", async () => {
    const [own, other] = [fileWith("own.txt", "a\n"), fileWith("other.txt", "precious")];
    const tty = await editor(await open(), [own]);
    tty.send(`x${MENU}`);
    await tty.choose("Save as");
    await tty.sees("A file's name");
    tty.send(`\x15${other}\r`);
    await tty.choose("Keep it");
    await tty.loses("Keep it");
    await tty.loses("Save as");
    writeFileSync(own, "changed\n");
    tty.send(SAVE);
    await tty.sees("Cancel");
    await tty.choose("Replace it");
    await tty.sees("Saved own.txt");
    expect([readFileSync(own, "utf8"), readFileSync(other, "utf8")]).toEqual(["x\n", "precious"]);
  });

  test("a file that cannot be read is named and left alone", async () => {
    const file = fileWith("photo.txt", "GIF89a");
    const tty = (await open()).local(["paint", file], { width: 200 });
    expect([
      await tty.exit(),
      (tty.text + tty.errors).includes("photo.txt is an image"),
      readFileSync(file, "utf8"),
    ]).toEqual([1, true, "GIF89a"]);
  });

  test("a draft survives a crash and another window, and does not hide that its file has changed", async () => {
    let arcade = await open();
    const file = join(scratch(), "lost.txt");
    const tty = await editor(arcade, [file]);
    const idle = await editor(await open({ beside: arcade }), [file]);
    tty.send("\tdraft");
    await tty.sees("draft");
    await tty.until(async () => (await arcade.json(["paint", "drafts"])).length === 1);
    arcade = await restart(arcade, "SIGKILL");
    idle.send(KEYS.escape);
    await idle.exit();
    const again = await editor(arcade, [file]);
    await again.sees("Your unsaved draft is back");
    expect([again.lines[1], existsSync(file)]).toEqual(["draft", false]);
    arcade = await restart(arcade, "SIGKILL");
    writeFileSync(file, "newer\n");
    const third = await editor(arcade, [file]);
    third.send(SAVE);
    await third.sees("Replace the file?");
  });

  test("a draft survives a dropped link", async () => {
    const arcade = await open();
    const login = { name: "ada" };
    const tty = arcade.ssh("paint", login);
    await tty.sees("Menu");
    await tty.until(async () => (await arcade.online()).length === 1);
    tty.send("\tkeep me");
    await tty.sees("keep me");
    tty.link.close();
    await tty.until(async () => (await arcade.online()).length === 0);
    await arcade.ssh("paint", login).sees("keep me");
  });

  test("a remote player saves to a gallery, never to a file, and others see only what is published", async () => {
    const arcade = await open();
    const [ada, bob] = [{ name: "ada" }, { name: "bob" }];
    const file = fileWith("secret.txt", "host's secret");
    expect(await arcade.run(`paint export ${file}`, ada)).toMatchObject({ status: 1, stdout: "" });
    expect(await arcade.run(`paint upload ${file}`, ada)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("out of reach"),
    });
    const tty = arcade.ssh("paint '<b>'", ada);
    await tty.sees("Menu");
    tty.send(`\t<i>${SAVE}`);
    await tty.sees("Saved <b>");
    const exported = async (login) => (await arcade.run("paint export '<b>'", login)).stdout.trim();
    const download = () => pagesOf(arcade).get("/drawing.svg?name=%3Cb%3E");
    expect([await exported(ada), await exported(bob), (await download()).status]).toEqual(["<i>", "", 404]);
    await arcade.run("paint publish '<b>'", ada);
    expect([await exported(bob), (await arcade.run("paint remove '<b>'", bob)).status]).toEqual(["<i>", 1]);
    expect((await download()).text).toContain("&#60;i&#62;");
    expect((await pagesOf(arcade).get("/gallery")).text).toContain("<bdi>&#60;b&#62;</bdi>");
    await admin(arcade, "remove-drawing", "<b>");
    expect(await exported(ada)).toBe("");
  });
});
