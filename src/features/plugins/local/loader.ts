// Games from files. Only the host's own command line and environment can name one.

import { basename } from "node:path";
import { causeOf, Failure } from "../../../base/failure.ts";
import { StoreFailure } from "../../../db/backend.ts";
import { GameFault } from "../../../runtime/definition.ts";
import { type CodeFault, describeCodeFault, type Manifest, standInFor } from "../../../sandbox/sandbox.ts";
import type { ArcadeSession } from "../../catalog/arcade-session.ts";
import { takenNames } from "../../catalog/taken-names.ts";
import { languageOf, readProgram } from "../../code/program-file.ts";
import { storePlugin } from "../../gallery/store/revisions.ts";

/** `loaded` has the path and hash of each plugin so far, by its ID. A file that is named twice counts once. */
async function loadPlugin(
  session: ArcadeSession,
  path: string,
  loaded: Map<string, [path: string, hash: string]>,
): Promise<void> {
  const { catalog, principal, services } = session;
  const name = basename(path);
  const language = languageOf(path) ?? "javascript";
  if (language === "python") throw new Failure("a game is written in JavaScript or TypeScript");
  const program = await readProgram(await principal.requireFiles().open(path), language);
  const requireFreeId = (manifest: Manifest): Manifest => {
    const { id } = standInFor(manifest);
    const handedIn = catalog.all.find((game) => game.id === id)?.handedIn;
    const isPlayers = handedIn && !handedIn.byHost && handedIn.authorId !== null;
    const owner = isPlayers ? `a game of ${handedIn.author}'s` : loaded.get(id)?.[0];
    if (!owner && !takenNames(catalog.all).has(id)) return manifest;
    throw new Failure(`its id "${id}" is taken by ${owner ?? "a command, page or game of the arcade"}`);
  };
  const refuse = (fault: CodeFault): Failure => new Failure(describeCodeFault(fault, name));
  const revision = await storePlugin(services.store, program, async () =>
    requireFreeId(await services.sandbox.describe(program, { owner: path, fail: refuse })),
  );
  if (loaded.get(revision.game)?.[1] === revision.hash) return;
  const { id, title } = standInFor(requireFreeId(revision.manifest));
  // A plugin's source is not public. So a server's players read only which game failed, and its log has the rest.
  const fail = (fault: CodeFault): GameFault => {
    const report = `The game ${title} failed in ${fault.step}: ${describeCodeFault(fault, name)}.`;
    if (!services.hosting) return new GameFault(report);
    services.onFault(new Error(report));
    return new GameFault(`The game ${title} failed, and the host's log says why.`);
  };
  catalog.addPlugin(catalog.entryFor(revision, { fail, print: (text) => services.printed.emit({ game: id, text }) }));
  loaded.set(id, [path, revision.hash]);
}

/** Returns why each file that could not be loaded was refused. */
export async function loadPlugins(session: ArcadeSession, files: readonly string[]): Promise<Failure[]> {
  const loaded = new Map<string, [string, string]>();
  const refusals: Failure[] = [];
  await session.catalog.refresh();
  for (const file of files) {
    await loadPlugin(session, file, loaded).catch((error) => {
      if (!(error instanceof Failure) || error instanceof StoreFailure) throw error;
      refusals.push(new Failure(`Cannot load the plugin ${file}: ${causeOf(error)}.`));
    });
  }
  // The examples come after the plugins, so that a plugin with the ID of one keeps its own version.
  await session.catalog.start();
  return refusals;
}
