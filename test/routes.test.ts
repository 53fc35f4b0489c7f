// Where a player is, as they meet it: through reloads, dropped links, second tabs and restarts.
import { afterAll, describe, expect, test } from "vitest";
import { eventually } from "./support/commands.ts";
import { inOrder, takeTurns } from "./support/connect4.ts";
import { jsonHere } from "./support/in-process.ts";
import {
  closeServers,
  fetchCookie,
  generateKey,
  sshPlay,
  sshRun,
  startRelay,
  startServer,
  webPlay,
} from "./support/server.ts";
import { KEYS } from "./support/tty.ts";

afterAll(closeServers);

const ENDLESS = "snake --board B1x30|S1E29";
const login = (name) => ({ name, key: generateKey() });
const addressOf = (page) => page.link.messages.findLast(({ type }) => type === "address")?.address;
const isAt = (page, pattern) =>
  eventually(
    () => pattern.exec(addressOf(page)),
    () => `${pattern}, not ${addressOf(page)}`,
  );

describe.concurrent("where a player is", () => {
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

  test("a match's link leads to its rematch, for players and spectators, also after a restart", async () => {
    let server = await startServer();
    const [ada, cookie] = [login("ada"), await fetchCookie(server)];
    const maker = await sshPlay(server, "connect4 private", ada);
    const [, room] = await maker.sees(/room=(\w+)/);
    const friend = await webPlay(server, { game: "connect4", room, cookie });
    const [first, second] = await inOrder(maker, friend);
    const watcher = await webPlay(server, { game: "connect4", room });
    await takeTurns([first, second], "1212121");
    await watcher.sees("wins");
    for (const player of [first, second]) player.send("r");
    await takeTurns([second, first], "77");
    await watcher.sees("to move");
    server = await server.restart();
    const back = [await sshPlay(server, undefined, ada), await webPlay(server, { game: "connect4", room, cookie })];
    await back[second === maker ? 0 : 1].sees("Your move");
  });

  test("a private match waits through a restart, and its maker is called from a solo game, which is still there afterwards", async () => {
    let server = await startServer();
    const ada = login("ada");
    const [, room] = await (await sshPlay(server, "connect4 private", ada)).sees(/room=(\w+)/);
    server = await server.restart();
    const maker = await sshPlay(server, "snake --board B3x9|W9|S1E8|W9 --growth 0", ada);
    await maker.sees(/Score [1-9]/);
    const friend = await sshPlay(server, `connect4 join ${room}`, login("bob"));
    await Promise.all([friend.sees("Waiting for ada"), maker.sees("bob is waiting for you. Ctrl+K goes there.")]);
    maker.send("\x0b");
    await takeTurns(await inOrder(maker, friend), "1212121");
    await maker.sees("four in a row");
    maker.send(KEYS.escape);
    await maker.sees(/SNAKE.*Score [1-9]/s);
  });

  test("a private arena's code outlasts a restart, and works from another process on SQLite", async () => {
    let server = await startServer();
    const [, room] = await (await sshPlay(server, "snake arena --seconds 300", login("ada"))).sees(/Code: (\w+)/);
    server = await server.restart("SIGKILL");
    const first = await webPlay(server, { game: "snake", room });
    await first.sees(/Code: \w+ +[45]:\d\d/);
    const second = await sshPlay(await startServer([], { home: server.home }), `snake join ${room}`, login("bob"));
    await Promise.all([first.sees("bob"), second.sees("YOU")]);
  });

  test("linking a browser turns its other tab too, and a ban reaches both", async () => {
    const server = await startServer();
    const cookie = await fetchCookie(server);
    const other = await webPlay(server, { cookie, tab: "1" });
    await other.sees("Quit");
    const tab = await webPlay(server, { cookie, tab: "2" });
    const [code] = /\w{4}-\w{4}/.exec((await sshRun(server, "link", login("ada"))).stdout);
    for (const label of ["Settings", "Link a device", "Enter a code"]) await tab.choose(label);
    await tab.sees("The code from");
    tab.send(`${code}\r`);
    await other.sees("You are ada · 1 online");
    await server.admin("ban", "ada");
    await Promise.all([other.sees("banned"), tab.sees("banned")]);
  });

  test("a running solo game pauses when its page is hidden, and when its link falls silent", async () => {
    const server = await startServer();
    const page = await webPlay(server, { game: "coinfall" });
    await page.choose("reef");
    await page.sees("Score 0/70");
    page.link.socket.send(JSON.stringify({ type: "hidden" }));
    await page.sees("PAUSED");
    const relay = await startRelay(server.sshPort);
    const far = await sshPlay({ sshPort: relay.port }, "snake --board B3x9|W9|S1E8|W9 --growth 0", { name: "far" });
    await far.sees(/Score [1-9]/);
    const watcher = await webPlay(server);
    for (const label of ["Online", "Watch far"]) await watcher.choose(label);
    await watcher.sees(/SNAKE.*Watching far/s);
    relay.stall();
    await watcher.sees("PAUSED");
    relay.flow();
    await far.sees("PAUSED");
  });

  test("a solo game waits for a dropped SSH link, and is scored once", async () => {
    const server = await startServer();
    const ada = login("ada");
    const first = await sshPlay(server, ENDLESS, ada);
    const [, before] = await first.sees(/Score ([1-9])/);
    first.link.close();
    await eventually(async () => (await server.online()).length === 0);
    const second = await sshPlay(server, undefined, ada);
    const [, after] = await second.sees(/PAUSED.*Score (\d+)/s);
    expect(Number(after)).toBeGreaterThanOrEqual(Number(before));
    server.child.kill("SIGTERM");
    await server.exited;
    expect(await jsonHere(server.home, ["arcade", "scores"])).toMatchObject([{ name: "ada", score: Number(after) }]);
  });

  test("ssh leads back to where a restart found the player, but not to where they quit", async () => {
    let server = await startServer();
    const ada = login("ada");
    await (await sshPlay(server, "place", ada)).sees("READY");
    server = await server.restart();
    const back = await sshPlay(server, undefined, ada);
    await back.sees("READY");
    back.send(KEYS.interrupt);
    await back.exit();
    await eventually(async () => (await server.online()).length === 0);
    await (await sshPlay(server, undefined, ada)).sees("You are ada");
  });

  test("a guest's seat is not a namesake's, and comes back by its code", async () => {
    const server = await startServer();
    const [ada, kim] = [
      await sshPlay(server, "connect4 quick", login("ada")),
      await sshPlay(server, "connect4 quick", { name: "kim" }),
    ];
    const [, code] = await kim.sees(/(\w{8}) your seat/);
    kim.link.close();
    await ada.sees("for kim (guest) to return");
    await (await sshPlay(server, "connect4", { name: "kim" })).sees("Quick match");
    await (await sshPlay(server, `connect4 join ${code}`, { name: "kim" })).sees("ada");
    await ada.loses("to return");
  });

  test("a moderator has the host's tools over SSH, but not the owner's, and only until that is revoked", async () => {
    const server = await startServer();
    const ada = login("ada");
    const status = async (command) => (await sshRun(server, `admin ${command}`, ada)).status;
    expect(await status("players")).toBe(2);
    await server.admin("grant", "ada");
    const owners = ["grant ada", "revoke ada", "backup /tmp/x", "restore /tmp/x", "copy --to sqlite:/tmp/x"];
    expect([await status("players"), ...(await Promise.all(owners.map(status)))]).toEqual([0, 2, 2, 2, 2, 2]);
    await server.admin("revoke", "ada");
    expect(await status("players")).toBe(2);
  });
});
