// Where a player is, as they meet it: through reloads, dropped links, second tabs and restarts.

import { afterEach, describe, expect, test } from "vitest";
import { eventually } from "./support/commands.ts";
import { inOrder, takeTurns } from "./support/connect4.ts";
import { admin, useArcade } from "./support/kit.ts";
import { closeServers, fetchCookie, generateKey, sshPlay, startServer, webPlay } from "./support/server.ts";
import { KEYS } from "./support/tty.ts";

afterEach(closeServers);

const ENDLESS = "snake --board B1x30|S1E29";
const login = (name) => ({ name, key: generateKey() });
const addressOf = (page) => page.link.messages.findLast(({ type }) => type === "address")?.address;
const isAt = (page, pattern) =>
  eventually(
    () => pattern.exec(addressOf(page)),
    () => `${pattern}, not ${addressOf(page)}`,
  );

test("somebody who came in at the front is back in their match after a restart, by either door", async () => {
  let server = await startServer();
  const [ada, cookie] = [login("ada"), await fetchCookie(server)];
  const players = [await sshPlay(server, undefined, ada), await webPlay(server, { cookie })];
  for (const player of players) for (const label of ["Connect 4", "Quick match"]) await player.choose(label);
  const order = (await inOrder(...players)).map((player) => players.indexOf(player));
  await isAt(players[1], /^connect4\?room=\w{5}$/);
  await takeTurns(
    order.map((index) => players[index]),
    "1212",
  );
  server = await server.restart("SIGKILL");
  const again = [await sshPlay(server, undefined, ada), await webPlay(server, { cookie })];
  await takeTurns(
    order.map((index) => again[index]),
    "121",
  );
  await again[order[0]].sees("You win");
  again[1].send(KEYS.escape);
  await isAt(again[1], /^$/);
});

describe("with the test's clock", () => {
  const { open, restart, clock } = useArcade();

  test("a match's link leads to its rematch, for players and spectators, also after a restart", async () => {
    let arcade = await open();
    const ada = { name: "ada" };
    const maker = arcade.ssh("connect4 private", ada);
    const [, room] = await maker.sees(/room=(\w+)/);
    const friend = arcade.web(`connect4?room=${room}`, { name: "bob" });
    const [first, second] = await inOrder(maker, friend);
    const watcher = arcade.web(`connect4?room=${room}`, { guest: true });
    await takeTurns([first, second], "1212121");
    await watcher.sees("wins");
    for (const player of [first, second]) player.send("r");
    await takeTurns([second, first], "77");
    await watcher.sees("to move");
    arcade = await restart(arcade);
    const back = [arcade.ssh(undefined, ada), arcade.web(`connect4?room=${room}`, { name: "bob" })];
    await back[second === maker ? 0 : 1].sees("Your move");
  });

  test("a private match waits through a restart, and its maker is called from a solo game, which is still there afterwards", async () => {
    let arcade = await open();
    const ada = { name: "ada" };
    const [, room] = await arcade.ssh("connect4 private", ada).sees(/room=(\w+)/);
    arcade = await restart(arcade);
    const maker = arcade.ssh("snake --board B3x9|W9|S1E8|W9 --growth 0", ada);
    await maker.sees(/Score [1-9]/);
    const friend = arcade.ssh(`connect4 join ${room}`, { name: "bob" });
    await friend.sees("Waiting for ada");
    await maker.sees("bob is waiting for you. Ctrl+K goes there.");
    maker.send("\x0b");
    await takeTurns(await inOrder(maker, friend), "1212121");
    await maker.sees("four in a row");
    maker.send(KEYS.escape);
    await maker.sees("PAUSED");
    await maker.press("p");
    await maker.sees(/SNAKE.*Score [1-9]/s);
  });

  test("a private arena's code outlasts a restart, and works from another process on SQLite", async () => {
    let arcade = await open();
    const [, room] = await arcade.ssh("snake arena --seconds 300", { name: "ada" }).sees(/Code: (\w+)/);
    arcade = await restart(arcade, "SIGKILL");
    const first = arcade.web(`snake?room=${room}`, { guest: true });
    await first.sees(/Code: \w+ +[45]:\d\d/);
    const second = (await open({ beside: arcade })).ssh(`snake join ${room}`, { name: "bob" });
    await second.sees("YOU");
    await first.sees("bob");
  });

  test("linking a browser turns its other tab too, and a ban reaches both", async () => {
    const arcade = await open();
    const other = arcade.web();
    await other.sees("Quit");
    const tab = arcade.web();
    const [code] = /\w{4}-\w{4}/.exec((await arcade.run("link", { name: "ada" })).stdout);
    for (const label of ["Settings", "Link a device", "Enter a code"]) await tab.choose(label);
    await tab.sees("The code from");
    tab.send(`${code}\r`);
    await other.sees("You are ada · 1 online");
    await admin(arcade, "ban", "ada");
    for (const page of [other, tab]) await page.sees("banned");
  });

  test("a running solo game pauses when its page is hidden, and when its link falls silent", async () => {
    const arcade = await open();
    const page = arcade.web("coinfall", { guest: true });
    await page.choose("Classic");
    await page.choose("reef");
    await page.sees("Score 0/70");
    page.hide();
    await page.sees("PAUSED");
    const far = arcade.ssh("snake --board B3x9|W9|S1E8|W9 --growth 0", { name: "far" });
    await far.sees(/Score [1-9]/);
    const watcher = arcade.web();
    for (const label of ["Online", "Watch far"]) await watcher.choose(label);
    await watcher.sees(/SNAKE.*Watching far/s);
    far.fallSilent();
    await watcher.sees("PAUSED");
    far.reconnect();
    await far.sees("PAUSED");
  });

  test("a solo game waits for a dropped SSH link, and is scored once", async () => {
    let arcade = await open();
    const ada = { name: "ada" };
    const first = arcade.ssh(ENDLESS, ada);
    const [, before] = await first.sees(/Score ([1-9])/);
    first.link.close();
    await clock.until(async () => (await arcade.online()).length === 0);
    const second = arcade.ssh(undefined, ada);
    const [, after] = await second.sees(/PAUSED.*Score (\d+)/s);
    expect(Number(after)).toBeGreaterThanOrEqual(Number(before));
    arcade = await restart(arcade);
    expect(await arcade.json(["scores"])).toMatchObject([{ name: "ada", score: Number(after) }]);
  });

  test("ssh leads back to where a restart found the player, but not to where they quit", async () => {
    let arcade = await open();
    const ada = { name: "ada" };
    await arcade.ssh("place", ada).sees("READY");
    arcade = await restart(arcade);
    const back = arcade.ssh(undefined, ada);
    await back.sees("READY");
    await clock.until(async () => (await arcade.online()).length === 1);
    back.send(KEYS.interrupt);
    await back.exit();
    await clock.until(async () => (await arcade.online()).length === 0);
    await arcade.ssh(undefined, ada).sees("You are ada");
  });

  test("a guest's seat is not a namesake's, and comes back by its code", async () => {
    const arcade = await open();
    const [ada, kim] = [
      arcade.ssh("connect4 quick", { name: "ada" }),
      arcade.ssh("connect4 quick", { name: "kim", guest: true }),
    ];
    const [, code] = await kim.sees(/(\w{8}) your seat/);
    kim.link.close();
    await ada.sees("for kim (guest) to return");
    await arcade.ssh("connect4", { name: "kim", guest: true }).sees("Quick match");
    await arcade.ssh(`connect4 join ${code}`, { name: "kim", guest: true }).sees("ada");
    await ada.loses("to return");
  });

  test("a moderator has the host's tools over SSH, but not the owner's, and only until that is revoked", async () => {
    const arcade = await open();
    const ada = { name: "ada" };
    const status = async (command) => (await arcade.run(`admin ${command}`, ada)).status;
    expect(await status("players")).toBe(2);
    await admin(arcade, "grant", "ada");
    const owners = ["grant ada", "revoke ada", "backup /tmp/x", "restore /tmp/x", "copy --to sqlite:/tmp/x"];
    expect([await status("players"), ...(await Promise.all(owners.map(status)))]).toEqual([0, 2, 2, 2, 2, 2]);
    await admin(arcade, "revoke", "ada");
    expect(await status("players")).toBe(2);
  });
});
