import type { Command } from "commander";
import { Failure, Missing } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { openInput } from "../../session/session.ts";
import { requestCode } from "../accounts/store/personal-codes.ts";
import { findByPlayerName } from "../accounts/store/player-directory.ts";
import { sshLine } from "../bots/ssh-lines.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import type { HandedIn } from "../catalog/game-entry.ts";
import { languageOf, readProgram } from "../code/program-file.ts";
import { confirm } from "../commands/command-line.ts";
import { encodingOption, wholeNumber } from "../commands/options.ts";
import { defineTableCommand } from "../commands/table-command.ts";
import { describeHiddenReasons } from "../moderation/store/policy.ts";
import { describeStatus, findHandedIn, like } from "./actions.ts";
import { exhibitsOf } from "./listing.ts";
import { isAuthor } from "./live-catalog.ts";
import { remixOf, suggestId } from "./remix.ts";
import { galleryRoute } from "./route.ts";
import { publishGame, removeGame, setInvited, unpublishGame } from "./store/authoring.ts";
import { popularity } from "./store/games.ts";
import { findRevisions, type GameRevision, loadGameProgram } from "./store/revisions.ts";
import { tryRevision } from "./trial.ts";

/** A moderator's tools are "admin hide" and "admin approve", which are logged. */
async function findOwn(session: ArcadeSession, id: string): Promise<HandedIn> {
  const game = await findHandedIn(session, id);
  if (session.principal.limited && !isAuthor(session.principal, game))
    throw new Failure(`${quote(id)} belongs to ${quote(game.author)}.`);
  return game;
}

/** By default, the one that the player gets. Only its author and moderators can have one that was never public. */
async function findRevision(session: ArcadeSession, game: HandedIn, number?: number): Promise<GameRevision> {
  const { principal, services } = session;
  if (number === undefined || number === game.revision.revision) return game.revision;
  const [revision] = await services.store.read((database) =>
    findRevisions(database, (query) => query.where("name", "=", game.id).where("revision", "=", number)),
  );
  if (revision && (revision.cleared || principal.moderates || isAuthor(principal, game))) return revision;
  throw new Missing(`${quote(game.id)} has no revision ${number} that you can read.`);
}

async function submit(
  session: ArcadeSession,
  file: string,
  options: { encoding?: string; json?: boolean },
): Promise<void> {
  const { console, principal, services } = session;
  const { source } = await readProgram(
    { ...(await openInput(session, file)), encoding: options.encoding },
    "javascript",
  );
  const program = { source, language: languageOf(file) };
  const { game: id, revision } = await (await import("./hand-in.ts")).submitGame(session, program);
  const player = await principal.player();
  const code = player.guest ? (await requestCode(services.store, player.id)).code : undefined;
  if (code)
    console.printError(
      `You have no SSH key, so the personal code ${code} is what makes this game yours. Keep it secret, and next time come with:\n  ${sshLine(services, "", code)}`,
    );
  if (options.json) return console.printJson({ id, revision });
  const game = session.catalog.all.find((one) => one.id === id)?.handedIn;
  const url = services.hosting?.url;
  console.print(
    [
      `Revision ${revision} of ${id} is in. ${game ? describeStatus(game) : ""}`,
      `Play it:  ${principal.limited ? sshLine(services, "-t", code) : "arcade"} ${id}${url ? `  or  ${url}${id}` : ""}`,
    ].join("\n"),
  );
}

export function defineGamesCommands(program: Command, session: ArcadeSession): void {
  const { catalog, console, principal, services } = session;
  const { store } = services;
  const games = program.command("games").description("hand in a game of your own, and list those of others");
  const about = (name: string, description: string): Command =>
    games.command(name).description(description).argument("<id>", "the game's ID");
  games
    .command("submit")
    .description("hand in a game as one file, or its next revision")
    .argument("<file>", "JavaScript or TypeScript; - for standard input")
    .addOption(encodingOption())
    .option("--json", "print JSON")
    .action((file: string, options) => submit(session, file, options));
  defineTableCommand(games.command("list").description("list the handed-in games that you can open"), console, {
    async items() {
      await catalog.start();
      await catalog.refresh();
      return exhibitsOf(openGames(session), await store.read(popularity)).map(({ game, original, plays, likes }) => {
        const { author, status, revision, public: shown } = game.handedIn;
        const facts = { revision: revision.revision, published: shown !== undefined, status };
        return { id: game.id, title: game.title, author, ...facts, remixOf: original?.id ?? null, plays, likes };
      });
    },
    columns: {
      ID: ({ id }) => id,
      TITLE: ({ title }) => title,
      AUTHOR: ({ author }) => author,
      REVISION: ({ revision }) => revision,
      STATUS: ({ status }) => status,
      PLAYS: ({ plays }) => plays,
      LIKES: ({ likes }) => likes,
    },
    empty: "No games have been handed in.",
  });
  games
    .command("browse")
    .description("open the gallery, or one game in it")
    .argument("[id]", "the game's ID")
    .action((id: string | undefined) => session.openRoute(session, galleryRoute(id)));
  about("like", "like a published game")
    .option("--undo", "take the like back")
    .action(async (id: string, { undo = false }: { undo?: boolean }) => {
      await like(session, await findHandedIn(session, id), !undo);
      console.print(`You ${undo ? "no longer " : ""}like ${quote(id)}.`);
    });
  about("remix", "print a published game's code under another ID, to change and hand in")
    .option("--id <new>", "the ID of your copy")
    .action(async (id: string, options: { id?: string }) => {
      await findHandedIn(session, id);
      console.writeCode((await remixOf(store, catalog, id, options.id ?? suggestId(catalog, id))).source);
    });
  about("play", "try a game, with every seat yours; nothing is stored")
    .option("--revision <n>", "another than the one that you play", wholeNumber(1, 1_000_000))
    .action(async (id: string, options: { revision?: number }) =>
      tryRevision(session, await findRevision(session, await findHandedIn(session, id), options.revision)),
    );
  about("publish", "put one of your games in the gallery, with its source").action(async (id: string) => {
    await findOwn(session, id);
    const held = await publishGame(store, id, principal.id);
    await catalog.refresh();
    console.print(`Published ${quote(id)}. ${describeHiddenReasons(held)}`.trim());
  });
  about("unpublish", "take one of your games out of the gallery").action(async (id: string) => {
    await findOwn(session, id);
    await unpublishGame(store, id);
    await catalog.refresh();
    console.print(`${quote(id)} is no longer published.`);
  });
  about("remove", "delete one of your games and all its revisions; its ID stays yours").action(async (id: string) => {
    await findOwn(session, id);
    if (console.canAsk) await confirm(session, `This deletes the code of ${quote(id)}, and its replays no longer play`);
    await removeGame(store, id);
    await catalog.refresh();
    console.print(`Removed ${quote(id)}.`);
  });
  about("source", "print a game's code")
    .option("--revision <n>", "another than the one that you play", wholeNumber(1, 1_000_000))
    .action(async (id: string, options: { revision?: number }) => {
      const game = await findHandedIn(session, id);
      const { source } = await loadGameProgram(store, await findRevision(session, game, options.revision));
      // Its author gets back every byte. In anybody else's terminal, the code stays text.
      if (isAuthor(principal, game) && !console.canAsk) await console.printFile([source]);
      else console.writeCode(source);
    });
  about("invite", "let a player open one of your games, in its newest revision, before it is published")
    .argument("<player>", "their name")
    .option("--undo", "take the invitation back")
    .action(async (id: string, name: string, { undo = false }: { undo?: boolean }) => {
      await findOwn(session, id);
      const player = await findByPlayerName(store, name);
      await setInvited(store, id, player.id, !undo);
      await catalog.refresh();
      console.print(`${quote(player.shownName)} ${undo ? "is no longer invited to" : "can now open"} ${quote(id)}.`);
    });
}
