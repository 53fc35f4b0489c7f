// Bundles the commands into dist/. Packages under "dependencies" stay outside the bundle; the other libraries are
// folded in, because loading their hundreds of files one by one would triple the time to the first frame.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import asc from "assemblyscript/asc";
import { build } from "esbuild";
import { buildApi } from "./build-api.js";
import { buildStamp, root } from "./stamp.js";

process.chdir(root);
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const commands = Object.values(manifest.bin).map((file) => basename(file, ".js"));

const FONT = "node_modules/@fontsource/unifont/files/unifont-latin-400-normal.woff";

function writeLicences(metafiles) {
  const inputs = [FONT, ...metafiles.flatMap((metafile) => Object.keys(metafile.inputs))];
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const texts = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    return `${name}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : license}`;
  });
  writeFileSync("dist/THIRD-PARTY-LICENCES.txt", texts.join("\n\n----\n\n"));
}

async function compileKernel(name, ...options) {
  const flags = ["-O3", "--runtime", "stub", "--noAssert", "--enable", "simd", "--initialMemory", "1", ...options];
  const { error, stderr } = await asc.main(["src/games/connect4/kernel/search.ts", "-o", `dist/${name}`, ...flags]);
  if (error) throw new Error(stderr.toString());
}

rmSync("dist", { recursive: true, force: true });
const forNode = {
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  // Node starts sooner without its loader for ES modules.
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__filename" },
  minifyWhitespace: true,
  external: Object.keys(manifest.dependencies),
  metafile: true,
  logLevel: "warning",
};
const builds = await Promise.all([
  build({ ...forNode, entryPoints: commands.map((name) => `src/app/cli/bin/${name}.ts`) }),
  build({
    ...forNode,
    entryPoints: { program: "src/app/cli/commands.ts", "program-file": "src/app/cli/program-file.ts" },
  }),
  build({
    ...forNode,
    entryPoints: [
      "src/db/sqlite-worker.ts",
      "src/art/art-worker.ts",
      "src/games/snake/bots/bot-worker.ts",
      "src/games/connect4/solver/connect4-worker.ts",
      "src/games/connect4/solver/book.txt",
    ],
    loader: { ".txt": "copy" },
    entryNames: "[name]",
    outExtension: { ".js": ".cjs" },
  }),
  build({
    entryPoints: ["web/app.ts", "web/projector.ts", "web/index.html", "web/icon.svg"],
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: "dist/web",
    bundle: true,
    minify: true,
    target: ["chrome100", "firefox100", "safari15.4"],
    metafile: true,
    logLevel: "warning",
  }),
]);
writeFileSync("dist/package.json", JSON.stringify({ type: "commonjs", imports: { "#dist/*": "./*" } }));
const { cachePath, loadProgram } = createRequire(import.meta.url)("../dist/program-file.js");
writeFileSync(cachePath("dist/program.js"), loadProgram(resolve("dist/program.js")).script.createCachedData());
copyFileSync(FONT, "dist/unifont.woff");
await compileKernel("connect4.wasm");
await compileKernel("connect4-standard.wasm", "--use", "STANDARD=1");
await buildApi();
writeLicences(builds.map(({ metafile }) => metafile));
buildStamp.write();
