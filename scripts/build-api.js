// Builds `ttycade/game`, and the two files that the command line needs for games from outside.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";

export async function buildApi() {
  const forNode = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };
  await Promise.all([
    build({
      ...forNode,
      format: "esm",
      entryPoints: ["src/features/plugins/testing.ts"],
      outfile: "dist/api/game.mjs",
    }),
    build({ ...forNode, format: "cjs", entryPoints: ["src/features/plugins/local/native-import.ts"], outdir: "dist" }),
  ]);
  // api.ts has only declarations, so it serves as its own declaration file.
  copyFileSync("src/game/api.ts", "dist/api/game.d.mts");
  copyFileSync("src/game/template.mjs", "dist/api/template.mjs");
}
