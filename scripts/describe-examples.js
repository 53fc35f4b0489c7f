// Writes the gallery's examples with their manifests. The build bundles this into dist/, where it finds the sandbox.
import { readFileSync, writeFileSync } from "node:fs";
import { describeCodeFault, GameSandbox, hashOf } from "../src/sandbox/sandbox.ts";

const NAMES = ["light-cycles", "battleship", "quiz"];

async function describe(sandbox, name) {
  const source = readFileSync(`examples/${name}.mjs`, "utf8");
  const fail = (fault) => new Error(describeCodeFault(fault, name));
  const manifest = await sandbox.describe({ language: "javascript", source }, { owner: "build", fail });
  return { source, hash: hashOf(source), manifest };
}

const closing = new AbortController();
const sandbox = new GameSandbox(closing.signal);
Promise.all(NAMES.map((name) => describe(sandbox, name)))
  .then((examples) => writeFileSync("dist/examples.json", JSON.stringify(examples)))
  .finally(() => closing.abort());
