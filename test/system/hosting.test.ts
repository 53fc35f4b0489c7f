import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { run, scratch } from "../support/commands.ts";
import { adminHere, jsonHere } from "../support/in-process.ts";
import { admin, useArcade } from "../support/kit.ts";
import { closeServers, fetchCookie, generateKey, sshPlay, sshRun, startServer, webPlay } from "../support/server.ts";

let server = {};
beforeAll(async () => {
  server = await startServer();
});
afterAll(closeServers);

const ONE_MEAL = "snake --board B3x4|W4|W1S1E1W1|W4";
const nameOf = async (server, login) => (await sshRun(server, "name", login)).stdout.trim();

describe.concurrent("hosting", () => {
  test("it says how to join, keeps its key, and names a taken port", async () => {
    const server = await startServer();
    expect(server.stdout).toContain(`ssh -p ${server.sshPort} 127.0.0.1`);
    expect(server.stdout).toMatch(/█▄.*http:\/\/127.0.0.1:\d+\/.*SHA256:.*--host 0\.0\.0\.0/s);
    expect(statSync(join(server.home, "ssh_host_key")).mode & 0o777).toBe(0o600);
    expect((await fetch(`${server.url}healthz`)).status).toBe(200);
    const second = await run(scratch(), ["arcade", "serve"], {
      env: { ARCADE_SSH_PORT: "0", ARCADE_WEB_PORT: String(server.webPort) },
    });
    expect(second).toMatchObject({
      status: 1,
      stderr: `Port ${server.webPort} is taken; stop what uses it, or choose another with --web-port.\n`,
    });
    expect((await server.restart()).stdout).toBe(server.stdout);
  });

  test("SIGTERM tells the players, saves their games and exits", async () => {
    const server = await startServer();
    const tty = await sshPlay(server, "snake --board B1x30|S1E29", { name: "ada", key: generateKey() });
    const browser = await webPlay(server);
    await tty.sees(/Score [1-9]/);
    server.child.kill("SIGTERM");
    expect([(await server.exited).status, await tty.exit(), tty.restored, await browser.exit()]).toEqual([
      0,
      75,
      true,
      undefined,
    ]);
    for (const player of [tty, browser]) expect(player.text).toContain("closing");
    expect([/Your score of \d+ is saved/.test(tty.text), browser.text.includes("saved")]).toEqual([true, false]);
    expect(await jsonHere(server.home, ["arcade", "scores"])).toMatchObject([{ name: "ada" }]);
    expect(await jsonHere(server.home, ["arcade", "admin", "players", "--online"])).toEqual([]);
  });

  test("keys own their names, guests are marked, and a code links a browser once", async () => {
    const [ada, other] = [
      { name: "ada", key: generateKey() },
      { name: "ada", key: generateKey() },
    ];
    expect([await nameOf(server, ada), await nameOf(server, other), await nameOf(server, { name: "bob" })]).toEqual([
      "ada",
      "ada2",
      "bob (guest)",
    ]);
    expect(await nameOf(server, { ...ada, name: "anything" })).toBe("ada");
    expect((await sshRun(server, "name ADA", other)).stderr).toContain("is taken");
    expect((await sshRun(server, "link")).stderr).toContain("A guest has nothing to link");

    const [code] = /\w{4}-\w{4}/.exec((await sshRun(server, "link", ada)).stdout);
    const cookie = await fetchCookie(server);
    const browser = await webPlay(server, { cookie });
    for (const label of ["Settings", "Link a device", "Enter a code"]) await browser.choose(label);
    await browser.sees("The code from");
    browser.send(`${code.toLowerCase()}\r`);
    await browser.sees("You are now ada");
    await (await webPlay(server, { cookie })).sees("You are ada");
    expect((await sshRun(server, `link ${code}`, other)).stderr).toContain("wrong, used");
  });

  test("scores are served as text, backed up while running, and can be removed", async () => {
    const name = "<b>&\"'";
    await (await sshPlay(server, ONE_MEAL, { name, key: generateKey() })).sees("YOU WIN");
    expect(await (await fetch(`${server.url}scores.json`)).json()).toMatchObject([{ name, score: 1, game: "snake" }]);
    expect(await (await fetch(`${server.url}scores`)).text()).toContain("<bdi>&#60;b&#62;&#38;&#34;&#39;</bdi>");
    const [backup, restored] = [join(scratch(), "backup.db"), scratch()];
    expect((await server.admin("backup", backup)).status).toBe(0);
    expect((await adminHere(server, "backup", backup)).stderr).toContain("already exists");
    await adminHere(server, "remove-score", "1");
    copyFileSync(backup, join(restored, "arcade.db"));
    expect([
      await jsonHere(server.home, ["arcade", "scores"]),
      await jsonHere(restored, ["arcade", "scores"]),
    ]).toMatchObject([[], [{ name }]]);
  });

  test("a join code keeps strangers out, and is asked once", async () => {
    const server = await startServer(["--join-code", "Tiger"]);
    const key = generateKey();
    expect((await sshRun(server, "scores", { key })).stderr).toContain("has a join code");
    expect((await fetch(`${server.url}scores.json`)).status).toBe(403);
    expect(await jsonHere(server.home, ["arcade", "admin", "players"])).toEqual([]);
    const tty = await sshPlay(server, undefined, { key });
    await tty.sees("Join code:");
    tty.send(`${"x".repeat(1 << 18)}\r`);
    await tty.sees("That is not the join code.");
    tty.send("tigeX\x7fr\r");
    await tty.sees("Quit");
    expect(tty.output.length).toBeLessThan(20_000);
    expect([
      (await sshRun(server, "scores", { key })).status,
      (await sshRun(server, "scores", { env: { ARCADE_JOIN_CODE: "tiger" } })).status,
    ]).toEqual([0, 0]);
    const cookie = await fetchCookie(server);
    await (await webPlay(server, { cookie, code: "Tiger" })).sees("Quit");
    expect((await fetch(`${server.url}scores.json`, { headers: { cookie } })).status).toBe(200);
  });
});

describe("with the test's clock", () => {
  const { open, clock } = useArcade();

  test("maps are their owner's, within a quota", async () => {
    const server = await open();
    const [ada, bob] = [
      { name: "ada", input: "o" },
      { name: "bob", input: "oo" },
    ];
    const error = async (command, login) => (await server.run(`coinfall ${command}`, login)).stderr;
    for (let n = 0; n < 20; n++) expect(await error(`upload - --name m${n}`, ada)).toBe("");
    expect(await error("upload - --name more", ada)).toContain("limit of 20 maps");
    expect(await error("upload - --name m1 --replace", ada)).toBe("");
    for (const command of ["upload - --name m1 --replace", "remove m1", "remove reef"])
      expect(await error(command, bob)).toContain("not yours");
    expect(await error("upload - --name g", { guest: true, input: "o" })).toContain("Guests cannot publish");
    expect(await error("upload - --name big", { ...bob, input: `o${"-".repeat(999)}\n`.repeat(4300) })).toContain(
      "limit of 4 MB",
    );
    expect([await error("remove m1", ada), (await server.run(["admin", "remove-map", "m2"])).status]).toEqual(["", 0]);
    expect(await server.json(["coinfall", "list"])).toHaveLength(23);
  });

  test("the host announces, renames, kicks and bans at once, and neighbours are not hit", async () => {
    const arcade = await open();
    const [vandal, neighbour] = [{ name: "vandal" }, { name: "ada" }];
    const [bad, good, guest] = [vandal, neighbour, { name: "bob", guest: true }].map((login) =>
      arcade.ssh(undefined, login),
    );
    await clock.until(async () => (await arcade.online()).join() === "ada,bob (guest),vandal");
    await admin(arcade, "announce", "Pizza", "\x1b[2J");
    await good.sees("Host: Pizza �[2J");
    await admin(arcade, "rename", "ada", "Ada L");
    await good.sees("You are Ada L");
    await admin(arcade, "kick", "bob");
    expect([await guest.exit(), guest.lines[0]]).toEqual([1, "The host has sent you out."]);

    await admin(arcade, "ban", "vandal", "rude", "names");
    expect([await bad.exit(), bad.lines[0]]).toEqual([1, "You are banned from this arcade: rude names."]);
    let newcomers = 0;
    const statuses = () =>
      Promise.all(
        [vandal, neighbour, { guest: true }, { name: `newcomer${++newcomers}` }].map(
          async (login) => (await arcade.run("name", login)).status,
        ),
      );
    expect(await statuses()).toEqual([1, 0, 0, 0]);
    await admin(arcade, "ban", "bob (guest)");
    expect(await statuses()).toEqual([1, 0, 1, 0]);
    await admin(arcade, "ban", "vandal", "--address");
    expect(await statuses()).toEqual([1, 0, 1, 1]);
    for (const name of ["vandal", "bob"]) await admin(arcade, "unban", name);
    expect(await statuses()).toEqual([0, 0, 0, 0]);
  });
});
