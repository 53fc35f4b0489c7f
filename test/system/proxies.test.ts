// The configurations are those in docs/hosting.md, moved to loopback.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import WebSocket from "ws";
import { eventually, json, scratch, start } from "../support/commands.ts";
import { freePort, makeCertificate } from "../support/postgres.ts";
import { closeServers, sshConnect, sshPlay, sshRun, startServer } from "../support/server.ts";

const programs = [];
afterAll(async () => {
  closeServers();
  await Promise.all(programs.map(({ child, exited }) => child.kill() && exited));
});

const guide = readFileSync(new URL("../../docs/hosting.md", import.meta.url), "utf8");
const blockOf = (language) => new RegExp(`\`\`\`${language}\n([^\`]*)`).exec(guide)[1];

async function startProxy(program, args, port) {
  const proxy = start(program, args);
  programs.push(proxy);
  const listens = () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy(),
      () => false,
    );
  };
  await Promise.race([proxy.exited, eventually(listens, () => `${program}:\n${proxy.stderr}`)]);
}

async function browse(url, options) {
  const socket = new WebSocket(`${url}play?width=80&height=24`, options).on("error", () => {});
  await once(socket, "message");
  return socket;
}

const playersOf = (server) => json(server.home, ["arcade", "admin", "players", "--online"]);
const seesAddresses = (server, expected) =>
  eventually(
    async () =>
      (await playersOf(server))
        .map(({ address }) => address)
        .sort()
        .join() === expected.join(),
  );

describe.concurrent("behind a proxy", () => {
  test.each(["send-proxy", "send-proxy-v2"])("HAProxy's %s gives limits and bans the real address", async (mode) => {
    const server = await startServer(["--proxy-protocol", "--trust-proxy", "127.0.0.1", "--per-address", "1"]);
    const front = { sshPort: await freePort(), webPort: await freePort() };
    const sectionOf = (door) =>
      blockOf("haproxy")
        .replace("listen ssh", `listen ${door}`)
        .replace("bind :22", `bind 127.0.0.1:${front[door]}`)
        .replace("10.0.0.2:2222 send-proxy-v2", `127.0.0.1:${server[door]} ${mode}`);
    const file = join(scratch(), "haproxy.cfg");
    writeFileSync(file, `global\n  maxconn 50\n${sectionOf("sshPort")}${sectionOf("webPort")}`);
    await startProxy("haproxy", ["-db", "-f", file], front.webPort);

    const vandal = await sshPlay(front, undefined, { name: "vandal", localAddress: "127.0.0.2" });
    await vandal.sees("Snake");
    await browse(`ws://127.0.0.1:${front.webPort}/`, { localAddress: "127.0.0.3" });
    await seesAddresses(server, ["127.0.0.2", "127.0.0.3"]);
    await expect(sshConnect(front, { localAddress: "127.0.0.2" })).rejects.toThrow(/Your address already has/);
    const { id } = (await playersOf(server)).find(({ address }) => address === "127.0.0.2");
    await server.admin("ban", `id:${id}`);
    await vandal.exit();
    const from = (localAddress) => sshRun(front, "name", { localAddress }).catch(() => undefined);
    expect((await eventually(() => from("127.0.0.2"))).stderr).toContain("banned");
    expect((await from("127.0.0.4")).status).toBe(0);
  });

  test("the recipe for a public server works, with TLS through nginx", async () => {
    const folder = scratch();
    const ca = readFileSync(makeCertificate(folder));
    const options = /arcade serve \\\n([\s\S]*?)\nUser=/
      .exec(blockOf("ini"))[1]
      .replace("--ssh-host ::", "--ssh-host 127.0.0.1")
      .replace(/-port \d+/g, "-port 0")
      .replace("/var/lib/ttycade", folder);
    const server = await startServer(options.trim().split(/[\s\\]+/));
    expect(server.stdout).toMatch(/ssh example.org\n.* https:\/\/example.org\/\n/);
    const port = await freePort();
    const site = blockOf("nginx")
      .replace("listen 443", `listen 127.0.0.1:${port}`)
      .replace(/listen \[::\].*/, "")
      .replace(/\S+fullchain.pem/, "server.crt")
      .replace(/\S+privkey.pem/, "server.key")
      .replace(":8080", `:${server.webPort}`);
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
    writeFileSync(
      join(folder, "nginx.conf"),
      `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join(" ")}\n${site} }`,
    );
    await startProxy("nginx", ["-e", "stderr", "-p", folder, "-c", join(folder, "nginx.conf")], port);

    const browser = { ca, servername: "localhost", localAddress: "127.0.0.3" };
    const [page] = await once(get(`https://127.0.0.1:${port}/`, browser), "response");
    expect([page.resume().statusCode, page.headers["set-cookie"][0]]).toEqual([200, expect.stringContaining("Secure")]);
    await browse(`wss://127.0.0.1:${port}/`, { ...browser, origin: "https://example.org" });
    await (await sshPlay(server, undefined, { localAddress: "127.0.0.2" })).sees("Snake");
    await seesAddresses(server, ["127.0.0.2", "127.0.0.3"]);
    await eventually(() => server.stderr.includes("backed up"));
    server.child.kill("SIGTERM");
    expect((await server.exited).status).toBe(0);
  });
});
