import { existsSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { environment, execute, fileWith, ROOT, scratch } from "../support/commands.ts";
import { closeServers, startServer } from "../support/server.ts";
import { securityKey, startAgent } from "../support/ssh-wire.ts";
import { closeTerminals, KEYS, spawnInPty } from "../support/tty.ts";

const OPENSSH_10 = join(ROOT, ".cache/openssh/bin/ssh");
const folder = scratch();
const env = environment(folder, { HOME: folder });
let server = {};
beforeAll(async () => {
  if (!existsSync(OPENSSH_10)) throw new Error(`${OPENSSH_10} is missing; .ci/run installs it.`);
  server = await startServer();
});
afterAll(() => [closeServers(), closeTerminals()]);

async function newKey(type = "ed25519") {
  const path = join(scratch(), "key");
  await execute("ssh-keygen", ["-t", type, "-N", "", "-f", path]);
  return path;
}

/** OpenSSH takes the first value of a setting, so the given ones win. */
function openssh(name, ...settings) {
  const all = [
    ...settings,
    `UserKnownHostsFile=${fileWith("hosts", "")}`,
    "StrictHostKeyChecking=accept-new",
    "IdentityAgent=none",
    "IdentityFile=none",
  ];
  return ["-F", "none", "-p", String(server.sshPort), ...all.flatMap((one) => ["-o", one]), `${name}@127.0.0.1`];
}

async function plink(name, type) {
  const key = await newKey(type);
  await execute("puttygen", [key, "-o", `${key}.ppk`], { env });
  const [fingerprint] = /SHA256:\S+/.exec(server.stdout);
  return ["-batch", "-hostkey", fingerprint, "-P", String(server.sshPort), "-i", `${key}.ppk`, `${name}@127.0.0.1`];
}

async function dbclient(name, type) {
  const key = join(scratch(), "key");
  await execute("dropbearkey", ["-t", type, "-f", key]);
  return ["-y", "-y", "-p", String(server.sshPort), "-i", key, `${name}@127.0.0.1`];
}

const opensshWithKey = async (name, type) => openssh(name, `IdentityFile=${await newKey(type)}`);

describe.each([
  ["debian", "ssh", opensshWithKey],
  ["ten", OPENSSH_10, opensshWithKey],
  ["putty", "plink", plink],
  ["dropbear", "dbclient", dbclient],
])("%s", (client, program, argumentsFor) => {
  test.each(["ed25519", "ecdsa", "rsa"])("an %s key gets in", async (type) => {
    const name = `${client}${type}`;
    const result = await execute(program, [...(await argumentsFor(name, type)), "name"], { env });
    expect(result).toMatchObject({ status: 0, stdout: `${name}\n` });
  });

  test("opens a game, and gets its terminal back", async () => {
    const tty = spawnInPty(program, await argumentsFor(client, "ed25519"), env);
    await tty.sees(`You are ${client}`);
    await tty.choose("Snake");
    await tty.loses(`You are ${client}`);
    tty.send(KEYS.interrupt);
    await tty.exit();
    expect(tty.restored).toBe(true);
  });

  test("another key under a taken name is told so", async () => {
    const name = `two${client.slice(0, 3)}`;
    const visit = async () => execute(program, [...(await argumentsFor(name, "ed25519")), "name"], { env });
    await visit();
    expect(await visit()).toMatchObject({ stdout: `${name}2\n`, stderr: expect.stringContaining("is taken") });
  });
});

test("OpenSSH 10 has nothing to warn of", async () => {
  const visit = async (...settings) => (await execute(OPENSSH_10, [...openssh("calm", ...settings), "name"])).stderr;
  expect(await visit()).toMatch(/^Warning: Permanently added .*\s*$/);
  expect(await visit("LogLevel=DEBUG")).toContain("kex: algorithm: mlkem768x25519-sha256");
});

test.each([
  ["curve25519-sha256", "ssh"],
  ["mlkem768x25519-sha256", OPENSSH_10],
])("%s changes keys again and again while a game runs", async (kex, program) => {
  const log = join(scratch(), "log");
  const args = [
    "-t",
    "-E",
    log,
    ...openssh("rekey", "RekeyLimit=256", `KexAlgorithms=${kex}`, "LogLevel=DEBUG"),
    "snake",
  ];
  const tty = spawnInPty(program, args, env);
  await tty.sees(/GAME OVER.*High scores/s);
  tty.send(KEYS.interrupt);
  await tty.exit();
  expect(tty.restored).toBe(true);
  expect(Number((await execute("grep", ["-c", `kex: algorithm: ${kex}`, log])).stdout)).toBeGreaterThan(3);
});

// Each of the three secrets of an exchange starts with a zero byte once in 256 times.
test("1,100 post-quantum logins all succeed", async () => {
  const args = [...openssh("often", `IdentityFile=${await newKey()}`, "KexAlgorithms=mlkem768x25519-sha256"), "name"];
  const visit = () => execute(OPENSSH_10, args);
  await visit();
  const results = await pLimit(8).map(Array.from({ length: 1100 }), visit);
  expect(results.filter(({ status, stdout }) => status !== 0 || stdout !== "often\n")).toEqual([]);
});

describe.each([
  ["old", "ssh"],
  ["new", OPENSSH_10],
])("the keys of the %s OpenSSH", (prefix, program) => {
  const visit = (name, ...settings) => execute(program, [...openssh(prefix + name, ...settings), "name"]);

  test("a player's key wins over new ones that come first, and a script with only new ones still gets in", async () => {
    const [own, first, second] = (await Promise.all([newKey(), newKey(), newKey()])).map(
      (key) => `IdentityFile=${key}`,
    );
    await visit("ada", own);
    expect((await visit("ada", "BatchMode=yes", first, second, own)).stdout).toBe(`${prefix}ada\n`);
    expect((await visit("ada", "BatchMode=yes", first, second)).stdout).toBe(`${prefix}ada2\n`);
    expect((await visit("any", first)).stdout).toBe(`${prefix}ada2\n`);
    // Under a free name, a new key is a new player, whatever other keys there are.
    expect((await visit("bob", second, own)).stdout).toBe(`${prefix}bob\n`);
  });

  test.each(["ed25519", "ecdsa"])("an %s security key is an identity, and only with its signature", async (kind) => {
    const key = securityKey(kind);
    const agent = await startAgent(key);
    // OpenSSH's own verifier vouches for the stand-in.
    const signing = { input: "text", env: { ...env, SSH_AUTH_SOCK: agent } };
    const signed = await execute("ssh-keygen", ["-Y", "sign", "-n", "n", "-f", fileWith("key.pub", key.line)], signing);
    const check = ["-Y", "check-novalidate", "-n", "n", "-s", fileWith("signature", signed.stdout)];
    expect((await execute("ssh-keygen", check, signing)).status).toBe(0);

    for (const name of [kind, "other"])
      expect((await visit(name, `IdentityAgent=${agent}`)).stdout).toBe(`${prefix}${kind}\n`);
    for (const sign of [securityKey(kind).sign, () => undefined]) {
      expect(await visit("nobody", `IdentityAgent=${await startAgent({ ...key, sign })}`)).toMatchObject({
        stdout: `${prefix}nobody (guest)\n`,
        stderr: expect.stringMatching(/because your sk-\S+ key could not be used\.\n.*ssh-keygen/),
      });
    }
  });

  test("a new security key in the agent does not hide a player's key", async () => {
    const own = `IdentityFile=${await newKey()}`;
    await visit("eve", own);
    const agent = `IdentityAgent=${await startAgent(securityKey("ed25519"))}`;
    expect((await visit("free", agent, own)).stdout).toBe(`${prefix}eve\n`);
  });
});
