// Bundles ssh2, without its native parts, with the patch in patches/. The patch is applied in memory, so the installed copy
// stays as it was published, for the tests' clients and the benchmark's floor. It makes these changes:
//
// - It adds the key exchange mlkem768x25519-sha256, without which OpenSSH 10.1 and later warn on every connection.
// - A guessed first packet is judged as RFC 4253 says, or Dropbear hangs.
// - A key is accepted under the algorithm that was asked for, or AsyncSSH fails with an RSA key.
// - The list of signature algorithms gains security keys, and the comma whose lack hid rsa-sha2-512.
// - Requests on a running channel are refused and not ignored, so that a client's keepalives get an answer.
// - Padding comes from a pool of random bytes, which spares each packet a call to OpenSSL's generator.
// - A packet is written in one piece and not in three.
//
// A change can go when a release of ssh2 has it, and this file with the last one. To try a release, rename the patch for its
// version, take out what it has mended, and run test/ssh-patch.test.ts and test/system/ssh-clients.test.ts.
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { applyPatch, parsePatch } from "diff";
import { build } from "esbuild";

/** The patched text of each file, by its real path. It throws unless the patch is for this version and fits exactly. */
export function patchedFiles(folder) {
  const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const patch = `patches/ssh2-${version}.patch`;
  const files = new Map();
  for (const change of parsePatch(readFileSync(patch, "utf8"))) {
    const path = realpathSync(join(folder, change.oldFileName.replace(/^a\//, "")));
    const text = applyPatch(readFileSync(path, "utf8"), change);
    if (text === false) throw new Error(`${patch} no longer applies to ${path}.`);
    files.set(path, text);
  }
  return files;
}

/** Makes the other bundles load dist/ssh2.js, which keeps its size from the commands that do not serve. */
export const useBuiltSsh2 = {
  name: "built-ssh2",
  setup: (bundler) => bundler.onResolve({ filter: /^ssh2$/ }, () => ({ path: "./ssh2.js", external: true })),
};

export function buildSsh2(options) {
  const files = patchedFiles("node_modules/ssh2");
  const patch = {
    name: "patch",
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.js$/ }, ({ path }) => (files.has(path) ? { contents: files.get(path) } : undefined)),
  };
  // ssh2 does without its two native parts when it cannot load them.
  return build({ ...options, entryPoints: { ssh2: "ssh2" }, external: ["cpu-features", "*.node"], plugins: [patch] });
}
