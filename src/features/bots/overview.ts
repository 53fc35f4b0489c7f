// All that a bot's screen, page and `bot show` say of it, as far as one reader may know it.

import { Missing } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { quote } from "../../base/text.ts";
import type { Store } from "../../db/store.ts";
import type { Language } from "../../sandbox/sandbox.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { ENDINGS } from "../code/program-file.ts";
import { ladderOf } from "../ladder/ladders.ts";
import { type Standing, standingsOf } from "../ladder/store/standings.ts";
import { type BotEntry, takesBots } from "./hand-in.ts";
import { describeFault, type Fault } from "./store/client.ts";
import { gamesOf, type PlayedGame } from "./store/games.ts";
import { type BotReader, type BotRecord, mayRead } from "./store/records.ts";
import { listRevisions, type Revision } from "./store/revisions.ts";

const GAMES = 50;
const REVISIONS = 50;

export interface Overview {
  readonly bot: BotRecord;
  readonly game: BotEntry;
  /** Whether the reader may have its source and output. */
  readonly readable: boolean;
  readonly standing: Standing | undefined;
  /** How many are on its ladder. */
  readonly field: number;
  /** Its rating after each of its latest games on the ladder, the oldest first. */
  readonly history: readonly number[];
  readonly revisions: readonly Revision[];
  readonly games: readonly PlayedGame[];
}

/** `open` has the games that the reader may see. */
export function gameOfBot(open: readonly GameEntry[], bot: BotRecord): BotEntry {
  const game = open.filter(takesBots).find(({ id }) => id === bot.game);
  if (!game) throw new Missing(`The bot ${quote(bot.name)} plays a game that is not open here.`);
  return game;
}

async function ratingHistory(store: Store, botId: number): Promise<number[]> {
  const rows = await store.read((database) =>
    database
      .selectFrom("bot_logs")
      .innerJoin("match_seats", (join) =>
        join.onRef("match_seats.match_id", "=", "bot_logs.match_id").onRef("match_seats.seat", "=", "bot_logs.seat"),
      )
      .select("rating")
      .where("bot_logs.bot_id", "=", botId)
      .where("kind", "=", "ladder")
      .orderBy("bot_logs.match_id")
      .execute(),
  );
  return rows.flatMap(({ rating }) => rating ?? []);
}

export async function loadOverview(store: Store, game: BotEntry, bot: BotRecord, reader: BotReader): Promise<Overview> {
  const standings = await store.read((database) => standingsOf(database, ladderOf(game)));
  return {
    bot,
    game,
    readable: mayRead(reader, bot),
    standing: standings.find(({ name, owner }) => owner !== null && name === bot.name),
    field: standings.length,
    history: await ratingHistory(store, bot.id),
    revisions: await listRevisions(store, bot.id, REVISIONS),
    games: await gamesOf(store, bot, reader, { limit: GAMES }),
  };
}

/** A built-in bot has a rating before it has played. */
export function isRated({ games, owner }: Standing): boolean {
  return games > 0 || owner === null;
}

/** A question mark follows a rating that has not settled. */
export function formatRating(standing: Standing): string {
  return isRated(standing) ? `${standing.rating}${standing.settled ? "" : "?"}` : "new";
}

export function describeBot({ bot, game, revisions: [newest] }: Overview): string {
  const kind = newest
    ? `revision ${newest.revision}, ${newest.language}`
    : `a server, ${bot.online ? "on" : "off"}line`;
  return `${game.title} · by ${bot.owner} · ${kind}`;
}

export function describePlace({ standing, field }: Overview): string {
  if (!standing || standing.games === 0) return "Not rated yet";
  return `#${standing.rank} of ${field} · ${standing.rating} ±${standing.uncertainty}${standing.settled ? "" : " · settling"}`;
}

export function describeResults({ games }: Overview): string {
  if (games.length === 0) return "No games yet";
  const count = (wanted: PlayedGame["result"]): number => games.filter(({ result }) => result === wanted).length;
  const faults = games.filter(({ fault }) => fault).length;
  return `Last ${countOf(games.length, "game")}: ${count("win")} won, ${count("draw")} drawn, ${count("loss")} lost${faults > 0 ? `, ${faults} with a fault` : ""}`;
}

export function faultSentence(fault: Fault): string {
  return `On move ${fault.move}, ${describeFault(fault)}.`;
}

/** A name under which any system can save a revision. */
export function sourceFile(name: string, language: Language): string {
  return name.replace(/[^\p{L}\p{N}_-]+/gu, "_") + ENDINGS[language];
}
