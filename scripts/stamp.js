// Fingerprints of what an install and a build were made from, so that both can be skipped when nothing changed.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return path.endsWith(".test.ts") ? [] : [path];
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}

function stamp(file, inputs) {
  const path = join(root, file);
  const fingerprint = () => {
    const hash = createHash("sha256");
    for (const input of inputs.flatMap((name) => filesUnder(join(root, name)))) {
      hash.update(input.slice(root.length)).update(readFileSync(input));
    }
    return hash.digest("hex");
  };
  return {
    isCurrent: () => existsSync(path) && readFileSync(path, "utf8") === fingerprint(),
    write: () => writeFileSync(path, fingerprint()),
  };
}

export const installStamp = stamp("node_modules/.ttycade-stamp", ["package-lock.json"]);
export const buildStamp = stamp("dist/.stamp", [
  "examples",
  "package.json",
  "package-lock.json",
  "patches",
  "scripts",
  "src",
  "web",
]);
