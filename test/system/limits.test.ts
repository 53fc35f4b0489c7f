import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import ssh2 from "ssh2";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually, fileWith, scratch } from "../support/commands.ts";
import { adminHere, jsonHere } from "../support/in-process.ts";
import {
  closeServers,
  fetchCookie,
  generateKey,
  sshConnect,
  sshPlay,
  sshRun,
  startServer,
  webPlay,
} from "../support/server.ts";
import { KEYS } from "../support/tty.ts";

let server = {};
beforeAll(async () => {
  server = await startServer();
});
afterAll(closeServers);

describe.concurrent("one client hurts no other", () => {
  test("a remote player reaches no file, no host command, and no forwarding", async () => {
    const [secret, target] = [fileWith("secret.txt", "o secret"), join(scratch(), "out.json")];
    await (await sshPlay(server, "snake --board B1x2|S1E1")).sees("YOU WIN");
    const login = { key: generateKey() };
    for (const command of [
      `coinfall upload ${secret}`,
      `replay ${secret}`,
      "replay -",
      `replay export 1 -o ${target}`,
    ]) {
      expect(await sshRun(server, command, login)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("host's files"),
      });
    }
    for (const command of ["serve", "admin players", `snake check ${secret}`, "sh -c id", "scores; id"]) {
      expect(await sshRun(server, command, login)).toMatchObject({ status: 2, stdout: "" });
    }
    expect(existsSync(target)).toBe(false);
    const client = await sshConnect(server);
    const attempts = [
      (done) => client.sftp(done),
      (done) => client.forwardOut("127.0.0.1", 1, "127.0.0.1", server.webPort, done),
      (done) => client.openssh_forwardInStreamLocal(target, done),
    ];
    for (const attempt of attempts) expect(await new Promise(attempt)).toBeInstanceOf(Error);
  });

  test("a key that is offered with somebody else's signature proves nothing", async () => {
    const [victim, thief] = [generateKey(), generateKey()].map((key) => ssh2.utils.parseKey(key));
    victim.sign = (...args) => thief.sign(...args);
    await expect(
      sshConnect(server, { authHandler: [{ type: "publickey", username: "x", key: victim }] }),
    ).rejects.toThrow(/authentication methods failed/);
  });

  test("a board, a map or a drawing that would weigh on the others is refused", async () => {
    const key = generateKey();
    const refusal = async (command, input) => (await sshRun(server, command, { key, input })).stderr;
    expect(await refusal("snake --size 998x998")).toContain("at most 40,000 cells");
    expect(await refusal("coinfall upload - --name tabs", `${"\t".repeat(124)}o\n`.repeat(5000))).toContain(
      "at most 4 MB",
    );
    expect(await refusal("paint upload - --name wide", `${"x".repeat(1000)}\n`.repeat(50))).toContain(
      "limit of 40,000 cells",
    );
  });

  test("the web door checks origins, and believes only the proxies that it is told to", async () => {
    const proxied = await startServer(["--trust-proxy", "127.0.0.0/8", "--public-url", "https://example.org/fun"]);
    await expect(webPlay(server, { headers: { origin: "http://example.org" } })).rejects.toThrow(/403/);
    const headers = { "x-forwarded-for": "198.51.100.9, 203.0.113.7", "x-forwarded-proto": "https" };
    const [, name] = await (await webPlay(server, { headers, cookie: await fetchCookie(server) })).sees(
      /You are (\S+)/,
    );
    await (
      await webPlay({ url: `${proxied.url}fun/` }, { headers: { ...headers, origin: "https://example.org" } })
    ).sees("Quit");
    const address = ({ home }, isWanted) =>
      eventually(async () => (await jsonHere(home, ["arcade", "admin", "players"])).find(isWanted)?.address);
    expect(await address(server, (player) => player.name === name)).toBe("127.0.0.1");
    expect(await address(proxied, () => true)).toBe("203.0.113.7");
    const page = await fetch(proxied.url, { headers });
    expect(page.headers.get("set-cookie")).toMatch(/HttpOnly; Secure; SameSite=Lax$/);
    expect((await fetch(proxied.url)).headers.get("set-cookie")).toContain("Secure");
    expect((await fetch(server.url, { headers })).headers.get("set-cookie")).not.toContain("Secure");
    const policy = page.headers.get("content-security-policy").split("; ");
    expect(policy[0]).toBe("default-src 'none'");
    expect(policy.filter((rule) => rule.includes("unsafe"))).toEqual(["style-src-attr 'unsafe-inline'"]);
  });
});

// Both wait for a notice, and the announcement would replace the other one.
test("a flood of keys is dropped with a word", async () => {
  const [ssh, web] = [await sshPlay(server, undefined), await webPlay(server)];
  for (const tty of [ssh, web]) {
    await tty.sees("Quit");
    tty.send("j".repeat(1 << 20));
    await tty.sees("some was dropped");
  }
});

test("a terminal that stops reading gets no queue of frames, and then the newest", async () => {
  const tty = await sshPlay(server, undefined);
  const neighbour = await sshPlay(server, undefined);
  await Promise.all([tty.sees("Quit"), neighbour.sees("Quit")]);
  const { channel, client } = tty.link;
  // The server refuses this request, after it has taken the keys that came before.
  const roundTrip = () => new Promise((resolve) => client.openssh_noMoreSessions(resolve));
  channel.pause();
  // The neighbour presses the same keys and reads on, which shows how much there is to send.
  for (const goal = neighbour.output.length + 50_000; neighbour.output.length < goal; ) {
    for (const player of [tty, neighbour]) player.send(KEYS.down);
    await once(neighbour.link.channel, "data");
  }
  await adminHere(server, "announce", "newest");
  await neighbour.sees("Host: newest");
  await roundTrip();
  expect(channel.readableLength).toBeLessThan(25_000);
  channel.resume();
  await tty.sees("Host: newest");
});
