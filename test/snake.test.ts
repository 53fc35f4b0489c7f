import { describe, expect, test } from "vitest";
import { raiseCleared } from "../src/features/solo/store/campaign-progress.ts";
import { fileWith } from "./support/commands.ts";
import { useArcade } from "./support/kit.ts";
import { KEYS } from "./support/tty.ts";

describe("with the test's clock", () => {
  const { open, clock } = useArcade();

  test("a new tile or an option switches the new rules on, with a score table of their own", async () => {
    const arcade = await open();
    for (const args of [
      ["--board", "B1x5|W1S1P1E1W1", "--speed", "40"],
      ["--board", "B1x5|W1S1F1E1W1"],
      ["--board", "B1x4|W1S1E1W1"],
    ]) {
      const tty = arcade.local(["snake", ...args]);
      await tty.sees("SCORE:");
      tty.link.close();
    }
    const scores = await arcade.json(["scores"]);
    expect(scores.map(({ setting }) => setting.replace(/#\w+/, "#")).sort()).toEqual([
      "board #",
      "level board #",
      "level board #, speed 40",
    ]);
    await arcade.local(["replay", "1"]).sees(/ghost \d\.\d/);
  });

  test("the ninth player gets a new room at once, and an empty room closes", async () => {
    const server = await open();
    const players = [];
    for (let count = 0; count < 9; count++) {
      players.push(server.ssh("snake arena", { name: `p${count}`, guest: true }));
      await players.at(-1).sees(`p${count} (g)`);
    }
    await players[0].loses("(bot)");
    expect(players[8].text.match(/\(bot\)/g)).toHaveLength(7);
    const menu = server.ssh();
    await menu.sees("2 games");
    for (const player of players) player.link.close();
    await menu.sees("0 games");
  });

  test("an arena ends on a podium with a replay, for players and spectators, and goes on", async () => {
    const arcade = await open();
    const ada = arcade.ssh("snake arena --seconds 4", { name: "ada" });
    const [, room] = await ada.sees(/Code: (\w+)/);
    const browser = arcade.web(`snake?room=${room}`);
    const watcher = arcade.ssh(`snake join ${room} --watch`);
    await clock.advance(4000);
    await ada.sees("You came #");
    for (const tty of [watcher, browser]) await tty.sees("Round over");
    ada.send("r");
    await ada.sees("REPLAY");
    await clock.advance(7000);
    expect(browser.text).not.toContain("Round over");
  });

  test("a level is shared on a host, and only its owner can replace it", async () => {
    const arcade = await open();
    const [ada, bob] = [{ name: "ada" }, { name: "bob" }];
    expect((await arcade.run("snake level upload - --name hall", { ...ada, input: "B1x6|W1S1I2E1W1" })).stdout).toBe(
      'Stored "hall": 1 row, 6 columns.\n',
    );
    expect((await arcade.run("snake level upload - --name hall --replace", { ...bob, input: "SE" })).stderr).toContain(
      "not yours",
    );
    expect((await arcade.run("snake level export hall", bob)).stdout).toBe("WSIIEW\n");
    expect((await arcade.json(["snake", "level", "list"])).at(-1)).toEqual({
      name: "hall",
      width: 6,
      height: 1,
    });
    await arcade.ssh("snake --level hall", bob).sees("SCORE:");
    const file = fileWith("secret.txt", "SEEE");
    const refused = arcade.ssh(`snake --level ${file}`, { ...bob, width: 200 });
    expect([await refused.exit(), refused.output.includes("SNAKE")]).toEqual([1, false]);
    await arcade.local(["snake", "--level", file]).sees("SNAKE");
  });

  test("Paint points at a second snake, gives the board string and publishes the level", async () => {
    const arcade = await open();
    const tty = arcade.local(["paint", fileWith("mine.txt", "SEE\nEEE\n"), "--as", "snake"]);
    await tty.sees("Menu");
    tty.send(`${KEYS.down}s${KEYS.right}`);
    await tty.sees("row 1, column 0 has a second snake");
    await tty.sees("!!");
    tty.send("\x1ai\x0f");
    await tty.choose("Board string");
    await tty.sees("B2x3|S1E2|E1I1E1");
    tty.send("\r");
    await tty.sees("Menu");
    tty.send("\x0f");
    await tty.choose("Publish");
    await tty.sees("everybody will see");
    tty.send("\r");
    await tty.sees("Published");
    expect((await arcade.run(["snake", "level", "export", "mine"])).stdout).toBe("SEE\nEIE\n");
  });

  test("the campaign opens where the player has got to", async () => {
    const arcade = await open();
    await arcade.run(["name"]);
    for (const cleared of [4, 2]) await arcade.store.write((database) => raiseCleared(database, 1, "snake", cleared));
    const tty = arcade.local(["snake", "campaign"]);
    await tty.sees("4 of 13 cleared");
    await tty.sees(/Race track +★.*The feast +locked/s);
    tty.send("\r");
    await tty.sees("Goal 0/10");
  });

  test("a private arena takes SSH, a browser, two at one keyboard and a spectator", async () => {
    const arcade = await open();
    const ada = arcade.ssh("snake arena --seconds 300", { name: "ada" });
    await ada.sees("YOU");
    const [, room] = await ada.sees(/Code: (\w+)/);
    const browser = arcade.web(`snake?room=${room}`);
    const pair = arcade.ssh(`snake join ${room} --two`, { name: "duo" });
    const watcher = arcade.ssh(`snake join ${room} --watch`);
    await browser.sees("ada");
    await pair.sees("ARROWS");
    await ada.sees("duo 2");
    await watcher.sees("Watching");
    expect(ada.text.match(/\(bot\)/g)).toHaveLength(4);
    pair.send(KEYS.escape);
    await ada.loses("duo");
    expect((await arcade.run("snake join AAAAA")).status).toBe(1);
  });
});
