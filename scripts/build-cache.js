// Saves V8's code cache for the program. V8 compiles a function only when it first runs, so this script runs the
// program up to the menu's first frame, on a fake terminal. The build starts the script with an empty data folder.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { PassThrough } from "node:stream";
import tty from "node:tty";

const TIMEOUT = 60_000;
const PROGRAM = resolve("dist/program.js");

const { cachePath, loadProgram } = createRequire(import.meta.url)("../dist/program-file.js");
const { exports, script } = loadProgram(PROGRAM);

tty.isatty = () => true;
Object.defineProperty(process, "stdin", { value: Object.assign(new PassThrough(), { setRawMode() {} }) });
process.stdout.write = (output) => {
  if (!String(output).includes("Quit")) return true;
  writeFileSync(cachePath(PROGRAM), script.createCachedData());
  process.exit(0);
};
setTimeout(() => process.exit(1), TIMEOUT);
exports.main("arcade");
