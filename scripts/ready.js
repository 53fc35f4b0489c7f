// Installs and builds what is missing or out of date. It runs on a fresh clone, so it imports no package.
import { spawnSync } from "node:child_process";
import { buildStamp, installStamp, root } from "./stamp.js";

function run(what, command, args) {
  console.error(`${what}...`);
  // Standard output stays clean for the command that follows, which may be piped.
  const options = { cwd: root, stdio: ["ignore", 2, 2], shell: process.platform === "win32" && command === "npm" };
  if (spawnSync(command, args, options).status === 0) return;
  console.error(`${what} failed; the lines above say why.`);
  process.exit(1);
}

if (Number.parseInt(process.versions.node, 10) < 20) {
  console.error(`ttycade needs Node 20 or later, and this is Node ${process.versions.node}.`);
  process.exit(1);
}
if (!installStamp.isCurrent()) {
  run("Installing", "npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  installStamp.write();
}
if (!buildStamp.isCurrent()) run("Building", process.execPath, ["scripts/build.js"]);
