import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ml_kem768 } from "@noble/post-quantum/ml-kem.js";
import ssh2 from "ssh2";
import { afterAll, beforeAll, expect, test } from "vitest";
import { patchedFiles } from "../scripts/build-ssh2.js";
import { eventually, scratch } from "./support/commands.ts";
import { closeServers, sshConnect, sshRun, startServer } from "./support/server.ts";
import { answerToShares, PACKET } from "./support/ssh-wire.ts";

const kex = "mlkem768x25519-sha256";
const { publicKey } = ml_kem768.keygen(new Uint8Array(64));
const share = Buffer.concat([publicKey, randomBytes(32)]);
let server = {};
beforeAll(async () => {
  server = await startServer();
});
afterAll(closeServers);

test("the build refuses an ssh2 that the patch does not fit", () => {
  const copy = scratch();
  for (const name of ["lib", "package.json"])
    cpSync(`node_modules/ssh2/${name}`, join(copy, name), { recursive: true });
  expect(patchedFiles(copy).size).toBeGreaterThan(0);
  const path = join(copy, "lib/server.js");
  writeFileSync(path, readFileSync(path, "utf8").replace("authPKOK(", "acceptKey("));
  expect(() => patchedFiles(copy)).toThrow(/no longer applies to .*server\.js/);
  writeFileSync(join(copy, "package.json"), JSON.stringify({ version: "1.99.0" }));
  expect(() => patchedFiles(copy)).toThrow("ssh2-1.99.0.patch");
});

test.each([
  ["empty", Buffer.alloc(0)],
  ["a byte short", share.subarray(1)],
  ["a byte long", Buffer.concat([share, Buffer.of(1)])],
  ["out of ML-KEM's range", Buffer.alloc(share.length, 0xff)],
  ["an X25519 point of low order", Buffer.concat([publicKey, Buffer.alloc(32)])],
])("a key share that is %s ends only its own connection", async (_what, malformed) => {
  expect(await answerToShares(server.sshPort, { kex }, malformed)).toBe(PACKET.disconnect);
  expect(await answerToShares(server.sshPort, { kex }, share)).toBe(PACKET.reply);
  expect(server.stderr).not.toContain("unexpected error");
});

test("a guessed first packet is used if the guess is right, and else dropped", async () => {
  const answer = (offer, ...shares) => answerToShares(server.sshPort, { ...offer, guess: true }, ...shares);
  const wrong = Buffer.of(1);
  expect(await answer({ kex }, share, wrong)).toBe(PACKET.reply);
  expect(await answer({ kex: "curve25519-sha256" }, wrong, randomBytes(32))).toBe(PACKET.reply);
  expect(await answer({ kex, hostKeys: "ssh-rsa,ssh-ed25519" }, wrong, share)).toBe(PACKET.reply);
});

test("an RSA key is accepted under the algorithm that was asked for", async () => {
  const client = new ssh2.Client();
  const privateKey = ssh2.utils.generateKeyPairSync("rsa", { bits: 2048 }).private;
  client.connect({ host: "127.0.0.1", port: server.sshPort, username: "rsa", privateKey });
  // The client does not look at the answer's algorithm, so it is read from the decrypted packets.
  const payloads = [];
  const protocol = client._protocol;
  const receive = protocol._onPayload;
  protocol._onPayload = (payload) => {
    payloads.push(Buffer.from(payload));
    return receive.call(protocol, payload);
  };
  await once(client, "ready");
  client.end();
  const PK_OK = 60;
  expect(payloads.find(([type]) => type === PK_OK).toString("latin1", 5, 17)).toMatch(/^rsa-sha2-(256|512)$/);
});

test("a request on a running channel is answered, as a keepalive must be", async () => {
  const client = await sshConnect(server);
  const channel = await new Promise((resolve) => client.shell((_error, opened) => resolve(opened.resume())));
  let answered = false;
  channel._callbacks.push(() => {
    answered = true;
  });
  // Like a keepalive, this wants a reply and has no handler.
  client._protocol.openssh_agentForward(channel.outgoing.id, true);
  expect(await eventually(() => answered)).toBe(true);
});

test.each([
  ["aes128-gcm@openssh.com", "hmac-sha2-256"],
  ["aes256-ctr", "hmac-sha2-256"],
  ["aes128-ctr", "hmac-sha2-512-etm@openssh.com"],
])("packets that are put together for one write can be read, with %s and %s", async (cipher, hmac) => {
  const { status, stdout } = await sshRun(server, "--help", { algorithms: { cipher: [cipher], hmac: [hmac] } });
  expect(status).toBe(0);
  expect(stdout).toContain("Usage:");
});
