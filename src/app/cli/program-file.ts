// The program is one bundle with a V8 code cache beside it. The cache saves a third of the time to the first frame.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";
import type * as program from "./commands.ts";

/** A code cache fits only the build of Node that made it, and the package may be installed under another build. */
export function cachePath(path: string): string {
  return `${path}.${process.versions.node}-${process.platform}-${process.arch}.cache`;
}

function readCache(path: string): Buffer | undefined {
  try {
    return readFileSync(cachePath(path));
  } catch {
    return undefined;
  }
}

export function loadProgram(path: string): { readonly exports: typeof program; readonly script: Script } {
  const source = `(function (module, require, __filename) {${readFileSync(path, "utf8")}\n})`;
  const script = new Script(source, { filename: path, cachedData: readCache(path) });
  const module = { exports: {} as typeof program };
  script.runInThisContext()(module, createRequire(path), path);
  return { exports: module.exports, script };
}
