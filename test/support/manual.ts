// Reads the README and docs/ as a reader would: their links, headings, tables and the commands in them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./commands.ts";

const FENCED = /^ *```(\w*)\n(.*?)^ *```/gms;

export const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
const proseOf = (page) => textOf(page).replace(FENCED, "");
const spansIn = (text) => [...text.matchAll(/`([^`]+)`/g)].map(([, span]) => span.replaceAll("\\|", "|"));

/** The anchors that GitHub gives a page's headings. */
export function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

/** Links and pictures that lead to a file of the project. */
export function linksOf(page) {
  return [...proseOf(page).matchAll(/(?:\]\(|src=")([^)"]+)/g)]
    .map(([, target]) => target)
    .filter((target) => !target.startsWith("https://"));
}

/** Each table as its rows of cells, with the headings first. */
export function tablesOf(page) {
  return (proseOf(page).match(/(?:^\|.*\n)+/gm) ?? []).map((table) =>
    table
      .trim()
      .split("\n")
      .filter((_, index) => index !== 1)
      .map((row) =>
        row
          .split(/(?<!\\)\|/)
          .slice(1, -1)
          .map((cell) => cell.trim()),
      ),
  );
}

/** The rows of the tables that have a column of this heading. Under "`arcade admin …`", the cell "`kick`" is "arcade admin kick". */
export function rowsOf(page, heading) {
  return tablesOf(page).flatMap(([headings, ...rows]) => {
    const [, prefix] = /^`(.*)…`$/.exec(headings[0]) ?? [];
    if (!prefix || (heading && !headings.includes(heading))) return [];
    return rows.map((row) => ({ line: prefix + spansIn(row[0])[0], value: row[headings.indexOf(heading)] }));
  });
}

export function blocksOf(page, language) {
  return [...textOf(page).matchAll(FENCED)].flatMap(([, marked, block]) => (marked === language ? block : []));
}

/** All that is set as code and could be a command: in tables, in sentences, and in blocks of shell or systemd. */
export function codeOf(page) {
  const blocks = ["sh", "ini"].flatMap((language) => blocksOf(page, language));
  const rows = rowsOf(page).map(({ line }) => line);
  const spans = spansIn(proseOf(page).replace(/^\| `[^`]*`/gm, ""));
  return [...rows, ...spans, ...blocks.flatMap((block) => block.replaceAll("\\\n", "").split("\n"))];
}
