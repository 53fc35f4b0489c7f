// Handing in a game: it is loaded, started and drawn first, and stored only if all that works.

import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { trialMatch } from "../../runtime/match.ts";
import { drawWhole, Viewer } from "../../runtime/viewer.ts";
import { type CodeFault, describeCodeFault, type Language, type Program, standInFor } from "../../sandbox/sandbox.ts";
import { Grid } from "../../terminal/grid.ts";
import { themeFor } from "../../ui/theme.ts";
import { visitorOf } from "../bots/open-bot.ts";
import { shareOf } from "../bots/store/bots.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { takenNames } from "../catalog/taken-names.ts";
import { packSource, requireCodeAllowed } from "../code/store/sources.ts";
import { creditIn } from "./remix.ts";
import { handInGame } from "./store/authoring.ts";
import type { GameRevision } from "./store/revisions.ts";

/** Makes the next revision of the game that the file's ID names. A file with no language is TypeScript if it is not JavaScript. */
export async function submitGame(
  session: ArcadeSession,
  file: { readonly source: string; readonly language?: Language },
): Promise<GameRevision> {
  const { catalog, principal, services } = session;
  const { sandbox, store } = services;
  if (file.language === "python") throw new Failure("A game is written in JavaScript or TypeScript.");
  const { id: authorId } = await principal.player();
  await store.read(requireCodeAllowed);
  await catalog.start();
  const owner = shareOf(visitorOf(session));
  const fail = (fault: CodeFault): Failure => {
    const where = fault.step === "loading" ? "" : `, since it failed in ${fault.step}`;
    return new Failure(`The game was not handed in${where}: ${describeCodeFault(fault)}.`);
  };
  const load = async (language: Language) => {
    const program: Program = { source: file.source, language };
    return { program, manifest: await sandbox.describe(program, { owner, fail }) };
  };
  const { program, manifest } = await (file.language
    ? load(file.language)
    : load("javascript").catch(() => load("typescript")));
  const { id } = standInFor(manifest);
  if (takenNames(catalog.all).has(id))
    throw new Failure(`The id ${quote(id)} is taken by a command, page or game of the arcade; give yours another.`);
  const source = await packSource(program.source);
  const game = sandbox.define(manifest, { hash: source.hash, load: async () => program, owner, fail });
  const match = trialMatch(game, 1);
  await match.advance(0);
  const theme = themeFor("dark", 8, false);
  await drawWhole(new Grid(80, 24), theme, (pane) => new Viewer(game).draw(pane, theme, match, 0));
  const original = creditIn(program.source);
  const remixOf = catalog.public.find((one) => one.handedIn && one.id === original)?.id;
  const revision = await handInGame(store, authorId, { source, language: program.language, manifest }, remixOf);
  await catalog.refresh();
  return revision;
}
