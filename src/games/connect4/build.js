// Compiles the solver's kernel, and puts the opening books beside it.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import asc from "assemblyscript/asc";

const FLAGS = ["-O3", "--runtime", "stub", "--noAssert", "--enable", "simd", "--initialMemory", "1"];

async function compile(folder, output, ...options) {
  const { error, stderr } = await asc.main([join(folder, "kernel/search.ts"), "-o", output, ...FLAGS, ...options]);
  if (error) throw new Error(stderr.toString());
}

export async function build(folder, dist) {
  for (const book of ["book.txt", "outcomes.txt"]) copyFileSync(join(folder, "solver", book), join(dist, book));
  await compile(folder, join(dist, "connect4.wasm"));
  await compile(folder, join(dist, "connect4-standard.wasm"), "--use", "STANDARD=1");
}
