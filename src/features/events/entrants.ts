import { Failure, Missing } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Store } from "../../db/store.ts";
import { findPlayer } from "../accounts/store/player-directory.ts";
import { gameOfContest } from "../bots/ssh-lines.ts";
import { findBot } from "../bots/store/records.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import type { Candidate } from "./store/entrants.ts";
import { eventNamed } from "./store/records.ts";
import { loadEvent } from "./store/state.ts";

/** Finds an entered bot by its name in the event, even if that is the placeholder for a hidden name. */
async function findEntered(store: Store, event: string, name: string): Promise<Candidate | undefined> {
  const entrant = (await loadEvent(store, event)).entrants.find((one) => one.active && one.name === name);
  return entrant && { id: entrant.playerId, botId: entrant.botId ?? undefined, shownName: name };
}

/** Everybody on the class list, but for those who are banned, and for hosts who have added themselves to get a card. */
export async function classList(store: Store): Promise<Candidate[]> {
  const rows = await store.read((database) =>
    database
      .selectFrom("roster")
      .innerJoin("players", "players.id", "roster.player_id")
      .select(["players.id", "players.name as shownName"])
      .where("players.id", "not in", database.selectFrom("bans").select("player_id"))
      .where((row) => row.or([row("moderator", "=", 0), row("list_columns", "!=", "[]")]))
      .orderBy("players.id")
      .execute(),
  );
  if (rows.length === 0) throw new Failure('There is no class list; import one with "admin roster import".');
  return rows;
}

/** The player of that name or, in an event for bots, the bot. */
export async function findEntrant(
  { games, services: { store } }: Pick<ArcadeSession, "games" | "services">,
  eventName: string,
  name: string,
): Promise<Candidate> {
  const event = await store.read((database) => eventNamed(database, eventName));
  if (!event.bots) return findPlayer(store, name);
  const entered = await findEntered(store, eventName, name);
  if (entered) return entered;
  const bot = await findBot(store, name);
  if (bot.game !== gameOfContest(games, event)?.id)
    throw new Missing(`The bot ${quote(bot.name)} plays ${bot.game}, and ${quote(event.name)} is ${event.title}.`);
  return { id: bot.ownerId, botId: bot.id, shownName: bot.name };
}
