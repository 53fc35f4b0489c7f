// An event is paused while its game is closed or its map is hidden.
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { eventGamesOf } from "./new-event.ts";
import { pauseIfRunning } from "./store/lifecycle.ts";
import { type EventRow, eventNamed, hasHiddenMap, selectEvents } from "./store/records.ts";

interface Obstacle {
  /** What is wrong, to follow the word "whose". */
  readonly cause: string;
  readonly refusal: string;
}

async function obstacleTo({ games, services }: ArcadeSession, event: EventRow): Promise<Obstacle | undefined> {
  if (games.some(({ id, draft }) => draft && id === event.game))
    return {
      cause: "game is hidden",
      refusal: `The game ${quote(event.game)} is not public; bring it back first, with "unban" or "approve".`,
    };
  const closed = games
    .filter(({ id }) => !services.settings.isOpen(id))
    .find((game) => eventGamesOf([game], event.bots === 1).some(({ id }) => id === event.game));
  if (closed)
    return { cause: "game is closed", refusal: `${closed.title} is closed; open it first, with the setting "games".` };
  if (!(await services.store.read((database) => hasHiddenMap(database, event)))) return undefined;
  return {
    cause: "map is hidden",
    refusal: `The map of ${quote(event.name)} is hidden; bring it back first, with "unban" or "approve".`,
  };
}

/** Pauses each running event whose game is closed or whose map is hidden, and tells the host. */
export async function pauseClosedEvents(session: ArcadeSession): Promise<void> {
  const { store } = session.services;
  await session.catalog.refresh();
  const running = await store.read((database) => selectEvents(database).where("status", "=", "running").execute());
  for (const event of running) {
    const obstacle = await obstacleTo(session, event);
    if (!obstacle || !(await pauseIfRunning(store, event.id))) continue;
    session.console.print(`Paused ${quote(event.name)}, whose ${obstacle.cause}; games that are under way go on.`);
  }
}

export async function requireOpenEvent(session: ArcadeSession, name: string): Promise<void> {
  const { store, settings } = session.services;
  await settings.refresh();
  const obstacle = await obstacleTo(session, await store.read((database) => eventNamed(database, name)));
  if (obstacle) throw new Failure(obstacle.refusal);
}
