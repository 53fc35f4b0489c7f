// Games from files. Only the host's own command line and environment can name one.

import { basename } from "node:path";
import { causeOf, Failure } from "../../../base/failure.ts";
import { GameFault } from "../../../runtime/definition.ts";
import { type CodeFault, describeCodeFault, hashOf, standInFor } from "../../../sandbox/sandbox.ts";
import type { Session } from "../../../session/session.ts";
import type { GameEntry } from "../../catalog/game-entry.ts";
import { languageOf, readProgram } from "../../code/program-file.ts";
import { entryOf } from "../entry.ts";

async function loadPlugin({ principal, services }: Session, path: string): Promise<GameEntry> {
  const name = basename(path);
  const language = languageOf(path) ?? "javascript";
  if (language === "python") throw new Failure("a game is written in JavaScript or TypeScript");
  const program = await readProgram(await principal.requireFiles().open(path), language);
  const owner = `plugin ${path}`;
  const manifest = await services.sandbox.describe(program, {
    owner,
    fail: (fault) => new Failure(describeCodeFault(fault, name)),
  });
  const { title, tagline } = standInFor(manifest);
  // A server's players read only which game failed, and its log has the rest. A local player is the owner, and reads all.
  const fail = (fault: CodeFault): GameFault => {
    const report = `The game ${title} failed in ${fault.step}: ${describeCodeFault(fault, name)}.`;
    if (!services.hosting) return new GameFault(report);
    services.onFault(new Error(report));
    return new GameFault(`The game ${title} failed, and the host's log says why.`);
  };
  const file = { hash: hashOf(program.source), load: async () => program, owner, fail };
  return entryOf(services.sandbox.define(manifest, file), tagline);
}

/** A file that is named twice counts once. `taken` are the names that a game cannot have. */
export async function loadPlugins(
  session: Session,
  files: readonly string[],
  taken: ReadonlySet<string>,
): Promise<GameEntry[]> {
  const loaded = new Map<string, { readonly file: string; readonly entry: GameEntry }>();
  for (const file of files) {
    const entry = await loadPlugin(session, file).catch((error) => {
      throw error instanceof Failure ? new Failure(`Cannot load the plugin ${file}: ${causeOf(error)}.`) : error;
    });
    const rival = loaded.get(entry.id);
    if (rival && rival.entry.definitions[0]?.source === entry.definitions[0]?.source) continue;
    if (rival || taken.has(entry.id)) {
      const owner = rival?.file ?? "a command, page or game of the arcade";
      throw new Failure(`Cannot load the plugin ${file}: its id "${entry.id}" is taken by ${owner}.`);
    }
    loaded.set(entry.id, { file, entry });
  }
  return Array.from(loaded.values(), ({ entry }) => entry);
}
