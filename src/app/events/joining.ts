import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { addEntrants, dropEntrant } from "../../services/events/entering.ts";
import { eventNamed, loadEvent } from "../../services/events/records.ts";
import type { ArcadeSession } from "../arcade.ts";
import { contestLine } from "../bots/words.ts";
import { offerCode } from "../own-code.ts";

/** Enters the player. Returns what else they should know: a guest gets a code, or a dropped link would put them out. */
export async function joinEvent(session: ArcadeSession, name: string): Promise<string[]> {
  const event = await session.services.store.read((database) => eventNamed(database, name));
  if (event.bots)
    throw new Failure(
      `${quote(event.name)} is for bots; enter yours with: ${contestLine(session.services, session.games, event)}`,
    );
  const player = await session.principal.player();
  await addEntrants(session.services.store, name, [player]);
  return player.guest ? offerCode(session) : [];
}

/** Takes the player out or, in an event for bots, all of theirs. */
export async function leaveEvent({ principal, services: { store } }: ArcadeSession, name: string): Promise<void> {
  const player = await principal.player();
  const { event, entrants } = await loadEvent(store, name);
  const bots = entrants.filter(({ playerId, botId, active }) => playerId === player.id && botId !== null && active);
  if (event.bots && bots.length === 0) throw new Failure(`You have no bot in ${quote(event.name)}.`);
  if (!event.bots) await dropEntrant(store, name, player);
  for (const bot of bots) await dropEntrant(store, name, { id: player.id, botId: bot.botId ?? 0, shownName: bot.name });
}
