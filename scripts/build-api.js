// Builds `ttycade/game`, the starters of games, and the part of the runtime that runs inside the sandbox.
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
    build({
      bundle: true,
      target: "es2022",
      entryPoints: ["src/sandbox/games/harness/main.ts"],
      outfile: "dist/game-harness.js",
      logLevel: "warning",
    }),
  ]);
  // api.ts has only declarations, so it serves as its own declaration file.
  copyFileSync("src/game/api.ts", "dist/api/game.d.mts");
  for (const name of ["template", "template-two-player", "template-party"])
    copyFileSync(`src/game/${name}.mjs`, `dist/api/${name}.mjs`);
}
