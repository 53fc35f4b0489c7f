// An event stands still while its game is closed.
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Game } from "../../play/game.ts";
import { pauseEvent } from "../../services/events/hosting.ts";
import { type EventRow, eventNamed, selectEvents } from "../../services/events/records.ts";
import type { ArcadeSession } from "../arcade.ts";
import { eventGamesOf } from "./creating.ts";

function closedGameOf(session: ArcadeSession, event: EventRow): Game | undefined {
  const closed = session.games.filter(({ id }) => !session.services.settings.isOpen(id));
  return closed.find((game) => eventGamesOf([game], event.bots === 1).some(({ id }) => id === event.game));
}

/** Returns a sentence for each event that it has paused. */
export async function pauseClosedEvents(session: ArcadeSession): Promise<string[]> {
  const { store } = session.services;
  const running = await store.read((database) => selectEvents(database).where("status", "=", "running").execute());
  const closed = running.filter((event) => closedGameOf(session, event));
  for (const { name } of closed) await pauseEvent(store, name);
  return closed.map(({ name }) => `Paused ${quote(name)}, whose game is closed; games that are under way go on.`);
}

export async function requireOpenGame(session: ArcadeSession, name: string): Promise<void> {
  const { store, settings } = session.services;
  await settings.refresh();
  const game = closedGameOf(session, await store.read((database) => eventNamed(database, name)));
  if (game) throw new Failure(`${game.title} is closed; open it first, with the setting "games".`);
}
