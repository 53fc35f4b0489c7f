// Runs the TypeScript file that is its first argument. Node 20 cannot do that, so the file is bundled first.
import { basename } from "node:path";
import { build } from "esbuild";
import { root } from "./stamp.js";

process.chdir(root);
const [entry] = process.argv.splice(2, 1);
const outfile = `.cache/${basename(entry, ".ts")}.js`;
await build({
  entryPoints: [entry],
  outfile,
  bundle: true,
  packages: "external",
  // Node cannot load its ES modules, whose imports have no endings, so it is bundled.
  alias: { "jsonc-parser": "./node_modules/jsonc-parser" },
  format: "esm",
  platform: "node",
  logLevel: "warning",
});
await import(`../${outfile}`);
