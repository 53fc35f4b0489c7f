import { once } from "node:events";
import { connect } from "node:net";
import { afterAll, describe, expect, test } from "vitest";
import { eventually } from "../support/commands.ts";
import { closeServers, generateKey, sshPlay, sshRun, startServer } from "../support/server.ts";

afterAll(closeServers);

describe.concurrent("the doors", () => {
  test("with SSH off, the banner has only the page, on its own address", async () => {
    const server = await startServer(["--ssh-host", "off", "--web-host", "127.0.0.2"]);
    const url = `http://127.0.0.2:${server.webPort}/`;
    expect([server.stdout.includes(url), (await fetch(url)).status, server.sshPort]).toEqual([true, 200, Number.NaN]);
    expect(server.stdout).not.toMatch(/ssh |SHA256/);
  });

  test("an address can hold seven HTTP connections for each of --per-address", async () => {
    const server = await startServer(["--per-address", "1"]);
    const statuses = [];
    for (let count = 0; count < 8; count++) {
      const socket = connect({ port: server.webPort, host: "127.0.0.1" }).on("error", () => {});
      socket.write("GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n");
      statuses.push(String(await once(socket, "data")).slice(9, 12));
    }
    expect(statuses).toEqual([...new Array(7).fill("200"), "429"]);
  });

  test("a PROXY header is needed from a trusted address, and believed from no other", async () => {
    const server = await startServer(["--proxy-protocol", "--trust-proxy", "127.0.0.2"]);
    const ask = async (localAddress, header) => {
      const socket = connect({ port: server.webPort, host: "127.0.0.1", localAddress });
      socket.write(`${header}GET /healthz HTTP/1.0\r\n\r\n`);
      return (await socket.toArray()).join("").slice(0, 12);
    };
    const header = "PROXY TCP4 192.0.2.1 192.0.2.2 1 2\r\n";
    expect([await ask("127.0.0.2", header), await ask("127.0.0.2", "")]).toEqual(["HTTP/1.1 200", ""]);
    expect([await ask("127.0.0.1", header), await ask("127.0.0.1", "")]).toEqual(["HTTP/1.1 400", "HTTP/1.1 200"]);
    const ssh = connect({ port: server.sshPort, host: "127.0.0.1", localAddress: "127.0.0.2" });
    let answer = "";
    ssh.on("data", (bytes) => (answer += bytes)).write(`${header}SSH-2.0-eager\r\n`);
    await eventually(() => answer.includes("curve25519-sha256"));
    ssh.destroy();
  });
});

describe.concurrent("a stop that waits", () => {
  test("lets a round end, starts no other, and then exits", async () => {
    const server = await startServer(["--drain", "600"]);
    const solo = await sshPlay(server, "digits", { width: 120 });
    const other = await sshPlay(server, undefined, { width: 120 });
    await Promise.all([solo.sees("Guesses"), other.sees("Snake")]);
    solo.send("p");
    await solo.sees("PAUSED");
    const arena = await sshPlay(server, "snake arena --seconds 5", { name: "ada", key: generateKey() });
    await arena.sees("Code:");
    server.child.kill("SIGTERM");
    await Promise.all([solo, other].map((tty) => tty.sees("closes or restarts within 10 minutes")));
    expect([(await fetch(`${server.url}healthz`)).status, (await sshRun(server, "name")).status]).toEqual([503, 75]);
    await other.choose("Digits");
    await other.choose("Classic");
    await Promise.all([other.sees("about to close or restart"), arena.sees("Round over")]);
    expect(server.child.exitCode).toBe(null);
    solo.link.close();
    await Promise.all([server.exited, other.sees("The arcade is closing")]);
  });

  test.each([
    ["the time is up", "1", ["SIGTERM"]],
    ["a second signal comes", "600", ["SIGINT", "SIGTERM"]],
  ])("ends when %s, and saves what runs", async (_when, seconds, [first, second]) => {
    const server = await startServer(["--drain", seconds]);
    const tty = await sshPlay(server, "snake --board B1x90|S1E89", { width: 200 });
    await tty.sees(/Score [1-9]/);
    server.child.kill(first);
    await tty.sees("Finish your round");
    if (second) server.child.kill(second);
    await Promise.all([server.exited, tty.exit()]);
    expect(tty.text).toMatch(/Your score of \d+ is saved/);
  });
});
