import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** Where the build put a file. */
export function assetPath(name: string): string {
  return createRequire(import.meta.url).resolve(`#dist/${name}`);
}

export function readAsset(name: string): Buffer<ArrayBuffer> {
  return readFileSync(assetPath(name));
}

/** The package has examples/ beside dist/. */
export function readExample(name: string): string {
  return readFileSync(join(assetPath("arcade.js"), "..", "..", "examples", name), "utf8");
}
