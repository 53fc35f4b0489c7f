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
import { type GalleryEntry, isHandedIn } from "../gallery/listing.ts";
import { remixOf } from "../gallery/remix.ts";
import { wasHandedIn } from "../gallery/store/games.ts";
import { findRevisions, loadGameProgram } from "../gallery/store/revisions.ts";
import type { Origin, Shelves } from "./protocol.ts";
import { botTerms } from "./reference.ts";
import { forWorkshop, isSample, isStarter, listExamples, listStarters, sampleSource } from "./samples.ts";
import { type DraftContent, MAX_DRAFT_NAME } from "./store/draft.ts";
import { listDrafts } from "./store/drafts.ts";
import { tasksOf } from "./tasks.ts";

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
    const name = `${author.slice(0, MAX_NAME - 1 - noun.length - ending.length)}-${noun}${ending}`;
    const taken =
      drafts.some((draft) => draft.name === name) ||
      catalog.all.some(({ id }) => id === name) ||
      (await botNamed(store, name)) ||
      (await store.read((database) => wasHandedIn(database, name)));
    if (!taken) return name;
  }
}

/** The game whose fields the source names most. Its author can choose another. */
function gamePlayedBy(session: ArcadeSession, source: string): string {
  const words = new Set(source.match(/\w+/g));
  const fit = ({ bots }: BotEntry): number => botTerms(bots).filter(({ name }) => words.has(name)).length;
  const [best] = openGames(session)
    .filter(takesBots)
    .sort((one, other) => fit(other) - fit(one));
  if (!best) throw new Failure("That is a bot, and no game that is open here takes bots.");
  return best.id;
}

export async function loadShelves(session: ArcadeSession): Promise<Shelves> {
  const { catalog, principal, services } = session;
  const games = openGames(session);
  const ids = games.map(({ id }) => id);
  const bots = await listBots(services.store, ids, principal.id, LISTED_BOTS);
  return {
    tasks: await tasksOf(session),
    starters: listStarters(),
    examples: listExamples(),
    published: catalog.public
      .filter(isHandedIn)
      // The gallery's examples have their own shelf.
      .filter(({ id, handedIn }) => ids.includes(id) && !(isSample(id) && handedIn.authorId === null))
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
    case "sample": {
      if (!isSample(origin.id) || origin.language === "python") throw new Missing("There is no such starter.");
      const name = await freshName(session, isStarter(origin.id) ? "game" : origin.id.replace(/.*-/, ""));
      return { name, game: null, language: origin.language, source: sampleSource(origin.id, name) };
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
      const game = isBot({ language, source }, {}) ? gamePlayedBy(session, source) : null;
      const stem = parse(name).name.slice(0, MAX_DRAFT_NAME);
      return { name: ["bot", "main"].includes(stem) ? await freshName(session, "bot") : stem, game, language, source };
    }
  }
}
