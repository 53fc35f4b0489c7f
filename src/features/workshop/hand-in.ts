// Handing a draft in, and what has become of it since.

import { Failure, Missing } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { qrCodeSvg } from "../../formats/qr-code.ts";
import { findByPlayerName } from "../accounts/store/player-directory.ts";
import { handInFor } from "../assignments/hand-in.ts";
import { formatRating } from "../bots/overview.ts";
import { botPath } from "../bots/route.ts";
import type { BotRecord } from "../bots/store/records.ts";
import { listRevisions } from "../bots/store/revisions.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { describeStatus } from "../gallery/actions.ts";
import { submitGame } from "../gallery/hand-in.ts";
import type { GalleryEntry } from "../gallery/listing.ts";
import { publishGame, setInvited } from "../gallery/store/authoring.ts";
import { ladderOf } from "../ladder/ladders.ts";
import { standingsOf } from "../ladder/store/standings.ts";
import { mistakeOf } from "./mistakes.ts";
import { botGame, ownBot, ownGames } from "./origins.ts";
import type { HandedIn, Result } from "./protocol.ts";
import { requireRunnable } from "./stage.ts";
import type { DraftContent } from "./store/draft.ts";

const REVISIONS = 200;
/** How a refused bot and a refused game name their line. */
const LINE = /trial move: line (\d+):|\(line (\d+)\)\.$/;

async function describeBot(session: ArcadeSession, bot: BotRecord): Promise<HandedIn> {
  const { store } = session.services;
  const all = await store.read((database) => standingsOf(database, ladderOf(botGame(session, bot.game))));
  const index = all.findIndex(({ name, owner }) => owner !== null && name === bot.name);
  const own = all[index];
  const first = Math.max(0, Math.min(index - 1, all.length - 3));
  return {
    kind: "bot",
    name: bot.name,
    path: botPath(bot.name),
    revisions: await listRevisions(store, bot.id, REVISIONS),
    place: own?.games ? `#${own.rank} of ${all.length}` : "Waiting for its first game",
    settled: own?.settled ?? true,
    rows: all.slice(first, first + 3).map((row) => ({ ...row, rating: formatRating(row) })),
  };
}

async function describeGame({ services }: ArcadeSession, { id, handedIn }: GalleryEntry): Promise<HandedIn> {
  const revisions = await services.store.read((database) =>
    database
      .selectFrom("game_revisions")
      .select(["revision", "created_at as time"])
      .where("name", "=", id)
      .where("revision", ">", 0)
      .where("source_hash", "is not", null)
      .orderBy("revision", "desc")
      .limit(REVISIONS)
      .execute(),
  );
  const url = `${services.hosting?.url ?? ""}${id}`;
  return {
    kind: "game",
    name: id,
    path: id,
    revisions: revisions.map((revision) => ({ ...revision, rating: null })),
    url,
    svg: qrCodeSvg(url).source,
    status: describeStatus(handedIn),
    unpublished: handedIn.status === "private",
    waiting: handedIn.status === "waiting",
  };
}

/** The player's own bot or game that has this draft's name. */
export async function handedInAs(
  session: ArcadeSession,
  { name, game }: Pick<DraftContent, "name" | "game">,
): Promise<HandedIn | undefined> {
  if (game === null) {
    const own = ownGames(session).find(({ id }) => id === name);
    return own && describeGame(session, own);
  }
  const bot = await ownBot(session, name);
  return bot?.game === game ? describeBot(session, bot) : undefined;
}

export async function handInDraft(
  session: ArcadeSession,
  draft: DraftContent,
  assignment?: string,
): Promise<Result<"handIn">> {
  const { name, game, language, source } = draft;
  try {
    requireRunnable(session, draft);
    if (game !== null) {
      const bot = await handInFor(session, botGame(session, game), name, { language, source }, assignment);
      return { handedIn: await describeBot(session, bot) };
    }
    const revision = await submitGame(session, { language, source });
    return { handedIn: await describeGame(session, requireOwn(session, revision.game)) };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const [, ofBot, ofGame] = LINE.exec(error.message) ?? [];
    return { mistake: mistakeOf(error.message, Number(ofBot ?? ofGame) || null, source) };
  }
}

function requireOwn(session: ArcadeSession, id: string): GalleryEntry {
  const game = ownGames(session).find((one) => one.id === id);
  if (!game) throw new Missing(`You have handed in no game ${quote(id)}.`);
  return game;
}

export async function publish(session: ArcadeSession, id: string): Promise<HandedIn> {
  await publishGame(session.services.store, requireOwn(session, id).id, session.principal.id);
  await session.catalog.refresh();
  return describeGame(session, requireOwn(session, id));
}

export async function invite(session: ArcadeSession, id: string, name: string): Promise<string> {
  const { store } = session.services;
  const { title } = requireOwn(session, id);
  const player = await findByPlayerName(store, name);
  await setInvited(store, id, player.id, true);
  return `${player.shownName} can now open ${title} by its link.`;
}
