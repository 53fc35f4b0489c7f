// What a draft can start from.

import { parse } from "node:path";
import { readExample } from "../../base/assets.ts";
import { Failure, Missing } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { type BotEntry, takesBots } from "../bots/hand-in.ts";
import { type BotRecord, botNamed, listBots } from "../bots/store/records.ts";
import { loadProgram } from "../bots/store/revisions.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import { FILE_ENDINGS, languageOf } from "../code/program-file.ts";
import { isBot } from "../dev/command.ts";
import { STARTERS, type StarterKind, starterOf } from "../dev/create-game.ts";
import { type GalleryEntry, isHandedIn } from "../gallery/listing.ts";
import { remixOf, withId } from "../gallery/remix.ts";
import { wasHandedIn } from "../gallery/store/games.ts";
import { findRevisions, loadGameProgram } from "../gallery/store/revisions.ts";
import type { Choice, Origin, Shelves } from "./protocol.ts";
import { type DraftContent, MAX_DRAFT_NAME } from "./store/draft.ts";
import { listDrafts } from "./store/drafts.ts";

const EXAMPLES = ["reversi", "battleship", "light-cycles", "quiz"];
const MAX_NAME = 20;
const LISTED_BOTS = 40;

export function botGame(session: ArcadeSession, id: string): BotEntry {
  const game = openGames(session).find((one) => one.id === id);
  if (!game || !takesBots(game)) throw new Missing(`${quote(id)} is not open here, or takes no bots.`);
  return game;
}

export async function ownBot({ principal, services }: ArcadeSession, name: string): Promise<BotRecord | undefined> {
  const bot = await botNamed(services.store, name);
  return bot?.ownerId === principal.id && bot.revision > 0 ? bot : undefined;
}

export function ownGames({ catalog, principal }: ArcadeSession): GalleryEntry[] {
  return catalog.all.filter(isHandedIn).filter(({ handedIn }) => handedIn.authorId === principal.id);
}

/** Such as `ada-bot`. It suits a bot and a game, and no bot, game or draft of the player's has it. */
async function freshName({ catalog, principal, services: { store } }: ArcadeSession, noun: string): Promise<string> {
  const drafts = await store.read((database) => listDrafts(database, principal.id));
  const letters = principal.name.normalize("NFKD").toLowerCase();
  const author = letters.replace(/[^a-z\d]/g, "").replace(/^\d+/, "") || "my";
  for (let number = 1; ; number++) {
    const ending = number > 1 ? `-${number}` : "";
    const name = `${author.slice(0, 12)}-${noun}`.slice(0, MAX_NAME - ending.length).replace(/-$/, "") + ending;
    const taken =
      drafts.some((draft) => draft.name === name) ||
      catalog.all.some(({ id }) => id === name) ||
      (await botNamed(store, name)) ||
      (await store.read((database) => wasHandedIn(database, name)));
    if (!taken) return name;
  }
}

/** The first comment of a starter or an example tells how to run it on a command line. */
function forWorkshop(source: string): string {
  return source
    .replace(/^(.*?\.) Hand it in: arcade .*/, "$1 Press Run to watch it play.")
    .replace(
      /^(.*?\.) Run "arcade dev .*\n\/\/ The types .*/,
      "$1 Press Run to play, change something, and run it again.",
    )
    .replace(/^\/\/ +arcade .*\n/m, "");
}

function exampleOf(id: string): Choice {
  const source = readExample(`${id}.mjs`);
  const field = (name: string): string => new RegExp(`^  ${name}: "(.*)"`, "m").exec(source)?.[1] ?? "";
  return { id, title: field("title"), about: field("tagline") };
}

export async function loadShelves(session: ArcadeSession): Promise<Shelves> {
  const { catalog, principal, services } = session;
  const games = openGames(session);
  const ids = games.map(({ id }) => id);
  const bots = await listBots(services.store, ids, principal.id, LISTED_BOTS);
  return {
    starters: Object.entries(STARTERS).map(([id, { label }]) => {
      const [title = "", about = ""] = label.split(": ");
      return { id, title, about };
    }),
    examples: EXAMPLES.map(exampleOf),
    published: catalog.public
      .filter(isHandedIn)
      .filter(({ id }) => ids.includes(id))
      .map(({ id, title, handedIn }) => ({ id, title, about: `by ${handedIn.author}` }))
      .reverse(),
    handedIn: [
      ...bots
        .filter(({ ownerId, revision }) => ownerId === principal.id && revision > 0)
        .map(({ name, revision }) => ({ from: "bot", name, about: `bot, revision ${revision}` }) as const),
      ...ownGames(session).map(
        ({ id, handedIn }) =>
          ({ from: "game", name: id, about: `game, revision ${handedIn.revision.revision}` }) as const,
      ),
    ],
  };
}

async function ownRevision(session: ArcadeSession, id: string, wanted: number | undefined): Promise<DraftContent> {
  const { store } = session.services;
  const game = ownGames(session).find((one) => one.id === id);
  if (!game) throw new Missing(`You have handed in no game ${quote(id)}.`);
  const number = wanted ?? game.handedIn.revision.revision;
  const [revision] = await store.read((database) =>
    findRevisions(database, (query) =>
      query.where("name", "=", id).where("revision", "=", number).where("revision", ">", 0),
    ),
  );
  if (!revision) throw new Missing(`${quote(id)} has no revision ${number}.`);
  return { name: id, game: null, ...(await loadGameProgram(store, revision)) };
}

export async function contentOf(session: ArcadeSession, origin: Origin): Promise<DraftContent> {
  const { catalog, services } = session;
  switch (origin.from) {
    case "bot starter": {
      const { game, language } = origin;
      const file = botGame(session, game).bots.starters[language === "python" ? "python" : "javascript"];
      return { name: await freshName(session, "bot"), game, language, source: forWorkshop(readExample(file)) };
    }
    case "game starter": {
      const { starter, language } = origin;
      if (!Object.hasOwn(STARTERS, starter) || language === "python") throw new Missing("There is no such starter.");
      const name = await freshName(session, "game");
      return { name, game: null, language, source: forWorkshop(starterOf(starter as StarterKind, name)) };
    }
    case "example": {
      if (!EXAMPLES.includes(origin.id)) throw new Missing(`There is no example ${quote(origin.id)}.`);
      const name = await freshName(session, origin.id);
      const source = withId(forWorkshop(readExample(`${origin.id}.mjs`)), origin.id, name);
      return { name, game: null, language: "javascript", source };
    }
    case "published": {
      if (!openGames(session).some(({ id }) => id === origin.id))
        throw new Missing(`There is no game ${quote(origin.id)} in the gallery.`);
      const name = await freshName(session, "remix");
      return { name, game: null, ...(await remixOf(services.store, catalog, origin.id, name)) };
    }
    case "bot": {
      const bot = await ownBot(session, origin.name);
      if (!bot) throw new Missing(`You have handed in no bot ${quote(origin.name)}.`);
      const program = await loadProgram(services.store, { ...bot, revision: origin.revision ?? bot.revision });
      return { name: bot.name, game: bot.game, ...program };
    }
    case "game":
      return ownRevision(session, origin.name, origin.revision);
    case "file": {
      const { name, source } = origin;
      const language = languageOf(name);
      if (!language)
        throw new Failure(`${quote(name)} does not end in ${FILE_ENDINGS.join(", ")}, as a file of code must.`);
      const game = isBot({ language, source }, {}) ? origin.game : null;
      const stem = parse(name).name.slice(0, MAX_DRAFT_NAME);
      return { name: ["bot", "main"].includes(stem) ? await freshName(session, "bot") : stem, game, language, source };
    }
  }
}
