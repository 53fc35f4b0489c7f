import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const BASICS = ["base", "engine", "terminal", "formats", "db", "services", "workers", "ui", "art", "session", "play"];
const MAY_IMPORT = {
  base: [],
  engine: ["base"],
  terminal: ["base"],
  formats: ["base"],
  db: ["base", "services", "games"],
  services: ["base", "engine", "db", "games"],
  workers: ["base"],
  ui: ["base", "terminal"],
  art: ["base", "terminal", "formats", "workers", "ui"],
  session: ["base", "terminal", "formats", "db", "services", "ui", "games"],
  play: BASICS,
  games: BASICS,
  transports: ["base", "terminal"],
  app: [...BASICS, "games", "transports"],
};

const files = readdirSync("src", { recursive: true })
  .filter((name) => name.endsWith(".ts") && !name.endsWith(".test.ts"))
  .map((name) => ({ name, folder: name.split("/")[0], text: readFileSync(`src/${name}`, "utf8") }));
const imports = files.flatMap((file) =>
  Array.from(file.text.matchAll(/(?:from |import\(?\s*)"([^"]+)"/g), ([, target]) => ({
    ...file,
    target: target.startsWith(".") ? posix.join(posix.dirname(file.name), target) : target,
    ours: target.startsWith(".") && target.endsWith(".ts"),
  })),
);
const offenders = (isWrong) => imports.filter(isWrong).map(({ name, target }) => `${name} -> ${target}`);

test("imports run one way", () => {
  expect(imports.length).toBeGreaterThan(300);
  expect(
    offenders(({ folder, target, ours }) => ours && ![folder, ...MAY_IMPORT[folder]].includes(target.split("/")[0])),
  ).toEqual([]);
});

test("no game imports another, and only the list and the short commands import a game", () => {
  const gameOf = (path) => /^games\/(\w+)\//.exec(path)?.[1];
  const allowed = (name) => /^(app\/(games.ts|cli)|db|services|session)/.test(name);
  expect(offenders(({ name, target }) => gameOf(target) && gameOf(target) !== gameOf(name) && !allowed(name))).toEqual(
    [],
  );
});

test("what a remote player can run has no way to files, processes or the network but the host object", () => {
  const harmless = ["node:buffer", "node:crypto", "node:events", "node:path", "node:stream", "node:string_decoder"];
  const reachable = ({ folder, name }) =>
    !/^(db|services|workers|app\/(cli|server))\/|\/(store|local)\//.test(name) &&
    name !== "base/assets.ts" &&
    [...BASICS, "games", "app"].includes(folder);
  expect(
    offenders((entry) => reachable(entry) && entry.target.startsWith("node:") && !harmless.includes(entry.target)),
  ).toEqual([]);
  expect(
    files
      .filter((file) => reachable(file) && /\b(fetch|require)\(|\bprocess\.\w/.test(file.text))
      .map(({ name }) => name),
  ).toEqual([]);
});

test("rules are deterministic", () => {
  const rules = files.filter(({ name }) => /engine\/(rules|random|replay)/.test(name) || name.endsWith("/rules.ts"));
  expect(rules.length).toBeGreaterThan(5);
  expect(
    rules.filter(({ text }) => /Math\.random|Date\b|performance|setTimeout|"node:/.test(text)).map(({ name }) => name),
  ).toEqual([]);
});
