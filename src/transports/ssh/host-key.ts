import { createHash, randomUUID } from "node:crypto";
import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import ssh2 from "ssh2";
import { causeOf, errorCode, Failure } from "../../base/failure.ts";

export interface HostKey {
  readonly privateKey: string;
  readonly fingerprint: string;
}

/** As `ssh-keygen -l` prints it. */
export function fingerprintOf(publicKey: Buffer): string {
  return `SHA256:${createHash("sha256").update(publicKey).digest("base64").replace(/=+$/, "")}`;
}

export function generateKey(): string {
  // About one in 230 of the keys that ssh2 generates is one that it cannot read back.
  for (;;) {
    const key = ssh2.utils.generateKeyPairSync("ed25519").private;
    if (!(ssh2.utils.parseKey(key) instanceof Error)) return key;
  }
}

function createOnce(path: string, key: string): void {
  const draft = `${path}.${randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, key, { mode: 0o600, flush: true });
    // Linking is atomic, and fails if another process created the key first.
    linkSync(draft, path);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

function parseHostKey(privateKey: string, place: string): HostKey {
  const key = ssh2.utils.parseKey(privateKey);
  if (key instanceof Error || !key?.isPrivateKey())
    throw new Failure(`The host key ${place} is damaged; restore it, or remove it to get a new one.`);
  return { privateKey, fingerprint: fingerprintOf(key.getPublicSSH()) };
}

/** The given key, or else a new one. */
export function newHostKey(privateKey = generateKey()): HostKey {
  return parseHostKey(privateKey, "in the database");
}

/** Reads the key, having stored `fallback` or a new one if there was none. Only its owner can read the file. */
export function loadHostKey(path: string, fallback?: string): HostKey {
  let privateKey: string;
  try {
    if (!existsSync(path)) createOnce(path, fallback ?? generateKey());
    chmodSync(path, 0o600);
    privateKey = readFileSync(path, "utf8");
  } catch (error) {
    throw new Failure(`Cannot use the host key ${path}: ${causeOf(error)}.`);
  }
  return parseHostKey(privateKey, path);
}

export function keptKey(path: string): string | undefined {
  return existsSync(path) ? loadHostKey(path).privateKey : undefined;
}
