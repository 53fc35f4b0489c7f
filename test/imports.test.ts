// That each guard can fail. `npm run check` runs them on the whole source.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { execute, ROOT, scratch } from "./support/commands.ts";

const guard = (cwd) => execute(process.execPath, [join(ROOT, "scripts/guards.js")], { cwd });

/** A small tree that breaks nothing. */
const SOUND = {
  "base/clock.ts": "export type Time = number; export const now = () => Date.now();",
  "db/replace-file.ts": 'import "node:fs";',
  "db/backup.ts": 'import "./replace-file.ts";',
  "db/restore.ts": "",
  "db/in-use.ts": "",
  "db/sqlite.ts": 'import "node:fs";',
  "db/store.ts": 'import "./sqlite.ts"; export class Store {}',
  "app/cli/files.ts": 'import "../../db/backup.ts"; process.exit();',
  "app/games.ts": 'import "../games/a/index.ts";',
  "games/a/index.ts": 'import type { Store } from "../../db/store.ts"; import "./short-commands.ts";',
  "games/a/short-commands.ts": 'import("./local/socket.ts");',
  "games/a/local/socket.ts": 'import "node:net";',
  "games/a/rules.ts": `import type { Time } from "../../base/clock.ts";
    // Math.random() and Date are only named here.
    export const step = (process: () => Time) => process();`,
};

/** Each file is added to that tree, and must be reported under that rule. */
const BROKEN = [
  ["no-cycle", "ui/hen.ts", 'import type { Egg } from "./egg.ts";', { "ui/egg.ts": 'import "./hen.ts";' }],
  ["resolvable", "app/cli/lost.ts", 'import "./missing.ts";'],
  ["known-layer", "misc/thing.ts", 'import "../base/clock.ts";'],
  ["layers", "base/up.ts", 'import type { Store } from "../db/store.ts";'],
  ["layers", "db/up.ts", 'export * from "../features/a/store/low.ts";', { "features/a/store/low.ts": "" }],
  ["layers", "features/a/store/up.ts", 'import "../screen.ts";', { "features/a/screen.ts": "" }],
  ["layers", "features/a/wiring.ts", 'import "../../app/games.ts";'],
  ["layers", "game/up.ts", 'import "../base/clock.ts";'],
  ["api-has-no-packages", "game/shape.ts", 'import type { ZodType } from "zod";'],
  ["api-only", "games/digits/view.ts", 'import "../../base/clock.ts";'],
  ["games-apart", "games/b/friend.ts", 'import "../a/index.ts";'],
  ["only-the-list-imports-games", "app/menu.ts", 'import "../games/a/index.ts";'],
  ["no-machine-access", "games/b/fs.ts", 'import { rm } from "node:fs/promises";'],
  ["no-machine-access", "games/b/store/spawn.ts", 'import("child_process");'],
  ["no-machine-access", "features/a/store/net.ts", 'import "node:net";'],
  ["no-machine-access", "features/a/package.ts", 'import "pg";'],
  ["no-machine-access", "session/fetch.ts", "export const get = fetch;"],
  ["no-machine-access", "ui/env.ts", "export const { env } = process;"],
  ["no-machine-access", "ui/global.ts", "export const get = globalThis.fetch;"],
  ["no-machine-access", "ui/computed.ts", "export const load = (name: string) => import(name);"],
  ["no-machine-access", "games/b/open.ts", 'import { Store } from "../../db/store.ts";'],
  ...["replace-file", "backup", "restore", "in-use"].map((name) => [
    "no-owner-code",
    `games/b/${name}.ts`,
    `import "../../db/${name}.ts";`,
  ]),
  ["no-owner-code", "db/indirect.ts", 'export * from "./replace-file.ts";'],
  ["no-owner-code", "app/program.ts", 'import "./cli/files.ts";'],
  ["no-owner-code", "games/a/lobby.ts", 'import("./local/socket.ts");'],
  ["no-owner-code", "games/b/short-commands.ts", 'import "../../db/backup.ts";'],
  ["drivers-behind-the-store", "session/raw.ts", 'import "../db/sqlite.ts";'],
  ...Object.entries({
    random: "Math.random();",
    date: "new Date();",
    performance: "performance.now();",
    timeout: "setTimeout(() => {});",
    interval: "setInterval(() => {});",
    immediate: "setImmediate(() => {});",
    webcrypto: "crypto.randomUUID();",
    crypto: 'import "node:crypto";',
    timers: 'import "node:timers/promises";',
  }).map(([name, text]) => [
    "deterministic-rules",
    `games/b/${name}/enemies.ts`,
    text,
    { [`games/b/${name}/rules.ts`]: 'import "./state.ts";', [`games/b/${name}/state.ts`]: 'import "./enemies.ts";' },
  ]),
];

describe("a guard that is broken fails", () => {
  const result = {};
  beforeAll(async () => {
    const root = scratch();
    symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
    const files = Object.assign({}, SOUND, ...BROKEN.map(([, path, text, more]) => ({ [path]: text, ...more })));
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, "src", path)), { recursive: true });
      writeFileSync(join(root, "src", path), text);
    }
    Object.assign(result, await guard(root));
  });

  test.each(BROKEN)("%s: %s", (rule, path) => {
    expect(result.stdout).toMatch(new RegExp(`^${rule}: .*src/${path} `, "m"));
  });

  test("with a failing status, and without blaming the sound files", () => {
    const blamed = Array.from(result.stdout.matchAll(/^[\w-]+: src\/(\S+)/gm), ([, path]) => path);
    expect([result.status, result.stderr, blamed.filter((path) => path in SOUND)]).toEqual([1, "", []]);
  });
});
