// Node 20 cannot run TypeScript, so the benchmarks are bundled first.
import { build } from "esbuild";
import { root } from "./stamp.js";

process.chdir(root);
await build({
  entryPoints: ["bench/main.ts"],
  outfile: ".cache/bench.js",
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "node",
  logLevel: "warning",
});
await import("../.cache/bench.js");
