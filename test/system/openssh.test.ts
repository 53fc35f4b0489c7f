import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { environment, execute, scratch } from "../support/commands.ts";
import { closeServers, startServer } from "../support/server.ts";
import { closeTerminals, KEYS, spawnInPty } from "../support/tty.ts";

const folder = scratch();
let server = {};
beforeAll(async () => {
  server = await startServer();
  for (const type of ["ed25519", "rsa", "ecdsa"])
    await execute("ssh-keygen", ["-t", type, "-N", "", "-f", join(folder, type)]);
});
afterAll(() => [closeServers(), closeTerminals()]);

function options(key, port = server.sshPort) {
  const settings = [
    `UserKnownHostsFile=${join(folder, "hosts")}`,
    "StrictHostKeyChecking=accept-new",
    "IdentityAgent=none",
    key ? `IdentityFile=${join(folder, key)}` : "PubkeyAuthentication=no",
  ];
  return ["-F", "none", "-p", String(port), ...settings.flatMap((setting) => ["-o", setting])];
}

test.each(["ed25519", "rsa", "ecdsa"])("an %s key is an identity", async (type) => {
  expect(await execute("ssh", [...options(type), `${type}@127.0.0.1`, "name"])).toMatchObject({
    status: 0,
    stdout: `${type}\n`,
  });
});

test("the fingerprint printed is the one that OpenSSH sees", async () => {
  const { stdout } = await execute("ssh-keygen", ["-l", "-f", join(folder, "hosts")]);
  expect(server.stdout).toContain(/SHA256:\S+/.exec(stdout)[0]);
});

test("a guest with compression gets the menu without a question, and it follows the window", async () => {
  const tty = spawnInPty("ssh", [...options(), "-C", "bob@127.0.0.1"], environment(folder));
  await tty.sees("You are bob (guest)");
  tty.resize(30, 10);
  await tty.sees("Too small");
  tty.resize(100, 30);
  await tty.sees("Quit");
  tty.send(KEYS.escape);
  expect([await tty.exit(), tty.restored]).toEqual([0, true]);
});

test("a map goes up through stdin, and -t goes straight to its game", async () => {
  const ssh = [...options("ed25519"), "127.0.0.1"];
  expect((await execute("ssh", [...ssh, "coinfall", "upload", "-", "--name", "cave"], { input: "o\n" })).status).toBe(
    0,
  );
  await spawnInPty("ssh", ["-t", ...ssh, "coinfall", "play", "cave"], environment(folder)).sees("PERFECT");
  expect(await execute("ssh", ["-T", ...ssh])).toMatchObject({ status: 1, stderr: expect.stringContaining("ssh -t") });
  expect(await execute("ssh", [...ssh, "nonsense"])).toMatchObject({ status: 2, stdout: "" });
});

test("a refusal is shown with its reason", async () => {
  const small = await startServer(["--per-address", "1"]);
  await spawnInPty("ssh", [...options("rsa", small.sshPort), "127.0.0.1"], environment(folder)).sees("Quit");
  expect((await execute("ssh", [...options("rsa", small.sshPort), "127.0.0.1", "name"])).stderr).toContain(
    "--per-address",
  );
});
