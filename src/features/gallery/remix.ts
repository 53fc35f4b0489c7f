// A remix names its original in its first line, so the credit stays with the file wherever that goes.

import { Failure, UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Store } from "../../db/store.ts";
import { ID_RULE, isId } from "../../runtime/shape.ts";
import type { Program } from "../../sandbox/sandbox.ts";
import type { Catalog } from "../catalog/game-entry.ts";
import { takenNames } from "../catalog/taken-names.ts";
import { loadGameProgram } from "./store/revisions.ts";

const CREDIT = /^\/\/ A remix of "([a-z][a-z0-9-]+)".*\r?\n/;

export function creditIn(source: string): string | undefined {
  return CREDIT.exec(source)?.[1];
}

function isFree({ all }: Catalog, id: string): boolean {
  return !takenNames(all).has(id) && !all.some((game) => game.id === id);
}

export function suggestId(catalog: Catalog, original: string): string {
  const stem = original.replace(/-\d+$/, "").slice(0, 14);
  let number = 2;
  while (!isFree(catalog, `${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}

/** A game's source with another ID. */
export function withId(source: string, original: string, id: string): string {
  const literal = `["'\`]${original}["'\`]`;
  const field = new RegExp(`(?<=\\bid["']?\\s*[:=]\\s*)${literal}`, "gi");
  return source.replace(source.search(field) >= 0 ? field : new RegExp(literal, "g"), `"${id}"`);
}

/** The source that everybody can read, under another ID. */
export async function remixOf(store: Store, catalog: Catalog, original: string, id: string): Promise<Program> {
  const game = catalog.public.find((one) => one.id === original)?.handedIn;
  if (!game) throw new Failure(`${quote(original)} is not published, so it cannot be remixed.`);
  if (!isId(id)) throw new UsageFailure(`${quote(id)} cannot be an id; it must be ${ID_RULE}.`);
  if (!isFree(catalog, id)) throw new UsageFailure(`The id ${quote(id)} is taken; choose another.`);
  const { source, language } = await loadGameProgram(store, game.revision);
  const body = source.replace(CREDIT, "").replace(/^#!.*\n/, "");
  return { language, source: `// A remix of "${original}".\n${withId(body, original, id)}` };
}
