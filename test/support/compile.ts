// Vitest would transform each source file, and route each use of an import through a getter, which makes the rules and the
// drawing several times slower than in the product. So the sources are bundled before a run, and Node loads them itself.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";

const SOURCES = resolve("src");
/** Each run has its own, so two can go on at once. */
const OUTPUT = resolve(".cache", `compiled-${process.pid}`);

/** The sources get the patched ssh2, as in the product. */
const useBuiltSsh2 = {
  name: "built-ssh2",
  setup: ({ onResolve }) => onResolve({ filter: /^ssh2$/ }, () => ({ path: "#dist/ssh2.js", external: true })),
};

const filesUnder = (folder) => readdirSync(folder, { recursive: true }).map((path) => resolve(folder, path));
const isSource = (path) => path.startsWith(SOURCES) && /(?<!\.test)\.ts$/.test(path);

function importsOf(path) {
  const names = readFileSync(path, "utf8").matchAll(/^(?:import .*|\}) from "(\..*)";$/gm);
  return Array.from(names, ([, name]) => resolve(dirname(path), name));
}

async function compile() {
  const importers = ["src", "test", "bench", "web/workshop"]
    .flatMap(filesUnder)
    .filter((path) => /\.ts$/.test(path) && !isSource(path));
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  await build({
    entryPoints: [...new Set(importers.flatMap(importsOf).filter(isSource))],
    outbase: SOURCES,
    outdir: OUTPUT,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    sourcemap: true,
    sourcesContent: false,
    // edmonds-blossom does not run in strict mode.
    external: [...Object.keys(dependencies), "edmonds-blossom"],
    plugins: [useBuiltSsh2],
    // The bundled CommonJS packages ask for Node's own modules with `require`.
    banner: {
      js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
    },
    logLevel: "warning",
  });
}

/** Vitest's global setup. */
export async function setup(project) {
  await compile();
  project.onTestsRerun(compile);
  return () => rmSync(OUTPUT, { recursive: true, force: true });
}

/** A Vite plugin that leads a test's imports of sources to their bundled form. */
export const useCompiled = {
  name: "use-compiled",
  enforce: "pre",
  resolveId(name, importer) {
    const path = importer && name.startsWith(".") ? resolve(dirname(importer), name) : "";
    return isSource(path) ? join(OUTPUT, relative(SOURCES, path)).replace(/\.ts$/, ".js") : undefined;
  },
};
