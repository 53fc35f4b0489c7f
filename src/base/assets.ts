import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** Where the build put a file. */
export function assetPath(name: string): string {
  return createRequire(import.meta.url).resolve(`#dist/${name}`);
}

export function readAsset(name: string): Buffer<ArrayBuffer> {
  return readFileSync(assetPath(name));
}
