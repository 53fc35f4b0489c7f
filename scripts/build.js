// Bundles the commands into dist/. Packages under "dependencies" stay outside the bundle; the other libraries are
// folded in, because loading their hundreds of files one by one would triple the time to the first frame.
// A game brings its own parts: each `*-worker.ts` is a thread's script, `page/` has scripts and styles for browsers, and
// `build.js` exports `build(folder, dist)` for anything else.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";
import { buildApi } from "./build-api.js";
import { buildSsh2, useBuiltSsh2 } from "./build-ssh2.js";
import { buildStamp, root } from "./stamp.js";

process.chdir(root);
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const commands = Object.values(manifest.bin).map((file) => basename(file, ".js"));

const FONT = "node_modules/@fontsource/unifont/files/unifont-latin-400-normal.woff";

/** The sandbox runs these packages' WebAssembly with glue of its own, so the bundler never sees them. */
const ENGINES = ["node_modules/@jitl/quickjs-wasmfile-release-sync", "node_modules/pyodide"];

function writeLicences(metafiles) {
  const inputs = [FONT, ...ENGINES, ...metafiles.flatMap((metafile) => Object.keys(metafile.inputs))];
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const texts = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const { name, license, homepage } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    return `${name}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : [license, homepage ?? []].flat().join(", see ")}`;
  });
  writeFileSync("dist/THIRD-PARTY-LICENCES.txt", texts.join("\n\n----\n\n"));
}

/** The child process gets none of the host's environment, so it cannot reach the host's database. */
function buildCache() {
  const home = mkdtempSync(join(tmpdir(), "ttycade-build-"));
  try {
    execFileSync(process.execPath, ["scripts/build-cache.js"], { env: { ARCADE_HOME: home, TERM: "xterm-256color" } });
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

async function describeExamples(options) {
  await build({ ...options, entryPoints: ["scripts/describe-examples.js"] });
  execFileSync(process.execPath, ["dist/describe-examples.js"]);
  rmSync("dist/describe-examples.js");
}

/** edmonds-blossom assigns to undeclared variables, which throws in a bundle because bundles are in strict mode. */
const declareBlossomVariables = {
  name: "declare-blossom-variables",
  setup: ({ onLoad }) =>
    onLoad({ filter: /edmonds-blossom.app.blossom\.js$/ }, ({ path }) => ({
      contents: `var b, path, v;\n${readFileSync(path, "utf8")}`,
    })),
};

/** Every start needs iconv-lite, but its East Asian tables would be a fifth of the bundle, so they load on first use. */
const leaveOutEncodingTables = {
  name: "leave-out-encoding-tables",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/tables\/.*\.json$/ }, ({ path, importer }) =>
      importer.includes("iconv-lite") ? { path: `iconv-lite/encodings/${path.slice(2)}`, external: true } : undefined,
    ),
};

const sources = readdirSync("src", { recursive: true }).map((path) => `src/${path.replaceAll("\\", "/")}`);
const find = (pattern) => sources.filter((path) => pattern.test(path));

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
  external: Object.keys(manifest.dependencies).filter((name) => name !== "iconv-lite"),
  plugins: [declareBlossomVariables, leaveOutEncodingTables, useBuiltSsh2],
  metafile: true,
  logLevel: "warning",
};
const builds = await Promise.all([
  buildSsh2(forNode),
  build({ ...forNode, entryPoints: commands.map((name) => `src/app/cli/bin/${name}.ts`) }),
  build({
    ...forNode,
    entryPoints: { program: "src/app/cli/commands.ts", "program-file": "src/app/cli/program-file.ts" },
  }),
  build({
    ...forNode,
    entryPoints: find(/-worker\.ts$/),
    entryNames: "[name]",
    outExtension: { ".js": ".cjs" },
  }),
  build({
    entryPoints: [
      "web/app.ts",
      "web/screen.ts",
      "web/games.ts",
      "web/workshop/workshop.ts",
      "web/workshop/workshop.html",
      "web/index.html",
      "web/icon.svg",
      ...find(/^src\/games\/[^/]+\/page\/[^/.]+\.(ts|css)$/),
    ],
    entryNames: "[name]",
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
copyFileSync(FONT, "dist/unifont.woff");
for (const path of find(/^src\/sandbox\/inside\/harness\./)) copyFileSync(path, `dist/${basename(path)}`);
for (const path of find(/^src\/games\/[^/]+\/build\.js$/))
  await (await import(`../${path}`)).build(dirname(path), "dist");
await buildApi();
await describeExamples(forNode);
buildCache();
writeLicences(builds.map(({ metafile }) => metafile));
buildStamp.write();
