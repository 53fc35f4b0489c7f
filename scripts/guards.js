// Checks the source in the current folder against the import rules, and for globals that some code must not use.
// Prints one line for each violation. The guards catch mistakes; they are no sandbox for hostile code.
import { readdirSync, readFileSync } from "node:fs";
import { cruise } from "dependency-cruiser";
import { transformSync } from "esbuild";
import config, { GATES, OWNER_CODE, PAGES } from "../.dependency-cruiser.js";

const ANY_GLOBAL = ["globalThis", "global", "eval", "Function", "require"];
const MACHINE = [...ANY_GLOBAL, "process", "fetch", "WebSocket", "EventSource"];
const CHANGING = [
  ...MACHINE,
  "Math.random",
  "Date",
  "performance",
  "crypto",
  "setTimeout",
  "setInterval",
  "setImmediate",
];
/** The packages that rules may run. They are plain functions of their arguments. */
const PURE_PACKAGES = /(^|\/)node_modules\/get-east-asian-width\//;
const RULES = /^src\/(games\/.*\/rules|games\/[^/]+\/game|game\/random|runtime\/short-forms)\.ts$/;

const files = readdirSync("src", { recursive: true })
  .map((path) => `src/${path.replaceAll("\\", "/")}`)
  .filter((path) => /(?<!\.test)\.ts$/.test(path) && !/^src\/games\/[^/]+\/kernel\//.test(path));
const { output } = await cruise(
  files,
  { ...config.options, validate: true, ruleSet: config },
  config.options.enhancedResolveOptions,
);

const marks = Object.fromEntries(CHANGING.map((name, index) => [name, `__global${index}__`]));

/** What a module imports and uses when it runs. esbuild drops types and comments, and marks only names that are global. */
function inspect({ source, dependencies }) {
  const { code } = transformSync(readFileSync(source, "utf8"), {
    loader: "ts",
    define: marks,
    minifyWhitespace: true,
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
  });
  return {
    globals: CHANGING.filter((name) => code.includes(marks[name])),
    imports: dependencies.filter(({ module }) => code.includes(`${module}"`)).map(({ resolved }) => resolved),
    computesImport: /\bimport\((?!"[^"]*"[,)])/.test(code),
  };
}

const modules = new Map(
  output.modules.filter(({ source }) => files.includes(source)).map((module) => [module.source, inspect(module)]),
);

function* machineAccess() {
  for (const [source, { globals, imports, computesImport }] of modules) {
    if ([...OWNER_CODE, ...GATES, PAGES].some((pattern) => new RegExp(pattern).test(source))) continue;
    for (const name of globals) if (MACHINE.includes(name)) yield `no-machine-access: ${source} uses ${name}`;
    if (computesImport) yield `no-machine-access: ${source} imports by a computed name`;
    // Code that can construct a Store can open any file or address. Other code is passed a Store, and imports only the
    // type.
    if (imports.includes("src/db/store.ts")) yield `no-machine-access: ${source} can open a database`;
  }
}

function* nondeterminism() {
  const reached = new Set(files.filter((path) => RULES.test(path)));
  for (const source of reached) {
    const { globals, imports } = modules.get(source);
    for (const name of globals) yield `deterministic-rules: ${source} uses ${name}`;
    for (const target of imports) {
      if (modules.has(target)) reached.add(target);
      else if (!PURE_PACKAGES.test(target)) yield `deterministic-rules: ${source} imports ${target}`;
    }
  }
}

const violations = [
  ...output.summary.violations.map(
    ({ rule, from, to, cycle }) => `${rule.name}: ${[from, ...(cycle?.map(({ name }) => name) ?? [to])].join(" -> ")}`,
  ),
  ...machineAccess(),
  ...nondeterminism(),
];
for (const line of violations) console.log(line);
process.exitCode = violations.length > 0 ? 1 : 0;
