// Just enough of SSH's wire formats to play a security key in an agent, and a client's first packets.
import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { scratch } from "./commands.ts";

function uint32(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(number);
  return bytes;
}

function strings(...values) {
  return Buffer.concat(values.flatMap((value) => [uint32(Buffer.byteLength(value)), Buffer.from(value)]));
}

function message(type, ...parts) {
  return Buffer.concat([Buffer.of(type), ...parts]);
}

function mpint(bytes) {
  const bare = bytes.subarray(bytes.findIndex((byte) => byte !== 0));
  return bare[0] & 0x80 ? Buffer.concat([Buffer.of(0), bare]) : bare;
}

const sha256 = (bytes) => createHash("sha256").update(bytes).digest();

/** A FIDO key as OpenSSH's PROTOCOL.u2f describes it, of the type "ed25519" or "ecdsa". */
export function securityKey(kind) {
  const ecdsa = kind === "ecdsa";
  const type = ecdsa ? "sk-ecdsa-sha2-nistp256@openssh.com" : "sk-ssh-ed25519@openssh.com";
  const { privateKey, publicKey } = generateKeyPairSync(ecdsa ? "ec" : "ed25519", { namedCurve: "P-256" });
  const point = publicKey.export({ type: "spki", format: "der" }).subarray(ecdsa ? -65 : -32);
  const blob = strings(type, ...(ecdsa ? ["nistp256"] : []), point, "ssh:");
  const touchAndCounter = Buffer.of(1, 0, 0, 0, 7);
  return {
    blob,
    line: `${type} ${blob.toString("base64")}\n`,
    sign(data) {
      const signed = Buffer.concat([sha256("ssh:"), touchAndCounter, sha256(data)]);
      const raw = sign(ecdsa ? "sha256" : null, signed, { key: privateKey, dsaEncoding: "ieee-p1363" });
      const signature = ecdsa ? strings(mpint(raw.subarray(0, 32)), mpint(raw.subarray(32))) : raw;
      return Buffer.concat([strings(type, signature), touchAndCounter]);
    },
  };
}

const AGENT = { failure: 5, list: 11, keys: 12, sign: 13, signature: 14 };

/** An agent that holds one key, and its socket's path. It refuses when the key's `sign` gives nothing. */
export async function startAgent(key) {
  const answer = (request) => {
    if (request[0] === AGENT.list) return message(AGENT.keys, uint32(1), strings(key.blob, "test"));
    const signature = request[0] === AGENT.sign && key.sign(request.subarray(9 + key.blob.length, -4));
    return signature ? message(AGENT.signature, strings(signature)) : message(AGENT.failure);
  };
  const agent = createServer((socket) => {
    let unread = Buffer.alloc(0);
    socket.on("error", () => {});
    socket.on("data", (bytes) => {
      unread = Buffer.concat([unread, bytes]);
      if (unread.length < 4 || unread.length < 4 + unread.readUInt32BE()) return;
      socket.write(strings(answer(unread.subarray(4))));
      unread = Buffer.alloc(0);
    });
  });
  const path = join(scratch(), "agent");
  await once(agent.listen(path).unref(), "listening");
  return path;
}

export const PACKET = { disconnect: 1, kexInit: 20, share: 30, reply: 31 };

function packet(payload) {
  const padding = 4 + ((8 - ((payload.length + 9) % 8)) % 8);
  return strings(Buffer.concat([Buffer.of(padding), payload, Buffer.alloc(padding)]));
}

/** Sends key shares, the first as a guess if so asked, and returns the type of the packet that answers them. */
export async function answerToShares(port, { kex, hostKeys = "ssh-ed25519", guess = false }, ...shares) {
  const both = (name) => [name, name];
  const lists = strings(kex, hostKeys, ...["aes128-ctr", "hmac-sha2-256", "none", ""].flatMap(both));
  const socket = connect(port, "127.0.0.1");
  socket.write("SSH-2.0-test\r\n");
  socket.write(packet(message(PACKET.kexInit, Buffer.alloc(16), lists, Buffer.of(Number(guess)), uint32(0))));
  for (const share of shares) socket.write(packet(message(PACKET.share, strings(share))));
  let received = Buffer.alloc(0);
  for await (const bytes of socket) {
    received = Buffer.concat([received, bytes]);
    const packets = received.subarray(received.indexOf("\n") + 1);
    const type = packets.length >= 4 ? packets[4 + packets.readUInt32BE() + 5] : undefined;
    if (type !== undefined) return type;
  }
  return undefined;
}
