import ssh2 from "ssh2";
import { expect, test } from "vitest";
import { isValidAttempt } from "./signature.ts";

test("an RSA signature counts without its leading zero, as PuTTY sends it", () => {
  const rsa = ssh2.utils.parseKey(ssh2.utils.generateKeyPairSync("rsa", { bits: 1024 }).private);
  let count = 0;
  while (rsa.sign(`${count}`, "sha256")[0] !== 0) count++;
  const key = { algo: "ssh-rsa", data: rsa.getPublicSSH() };
  const request = { key, hashAlgo: "sha256", signature: rsa.sign(`${count}`, "sha256").subarray(1) };
  expect(isValidAttempt({ ...request, blob: Buffer.from(`${count}`) })).toBe(true);
  expect(isValidAttempt({ ...request, blob: Buffer.from("something else") })).toBe(false);
});

test.each(["sk-ssh-ed25519@openssh.com", "sk-ecdsa-sha2-nistp256@openssh.com", "ssh-ed25519"])(
  "a damaged %s key is refused",
  (algo) => {
    for (const hex of ["", "00", "000000ff00", "00000001410000000142"])
      expect(isValidAttempt({ key: { algo, data: Buffer.from(hex, "hex") } })).toBe(false);
  },
);
