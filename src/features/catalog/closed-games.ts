// The host's `games` setting, as remote players meet it. The machine's own command line has every game.
import { Failure } from "../../base/failure.ts";
import type { Services } from "../../session/services.ts";
import type { ArcadeSession } from "./arcade-session.ts";
import type { GameEntry } from "./game-entry.ts";

export function openGames({ games, principal, services }: ArcadeSession): GameEntry[] {
  return games.filter(({ id }) => !principal.limited || services.settings.isOpen(id));
}

export function closedGame({ settings }: Services, { id, title }: GameEntry): Failure | undefined {
  return settings.isOpen(id) ? undefined : new Failure(`The host has closed ${title}.`);
}

/** Throws if the game is closed. If it is closed before the signal aborts, `close` is told why. */
export function keepToOpen(
  { principal, services, catalog, games }: ArcadeSession,
  game: GameEntry,
  close: (why: Failure) => void,
  signal: AbortSignal,
): void {
  if (!principal.limited) return;
  const refusal = closedGame(services, game);
  if (refusal) throw refusal;
  catalog.changes.add(() => {
    if (!games.some(({ id }) => id === game.id)) close(new Failure(`${game.title} is no longer here.`));
  }, signal);
  services.settings.changes.add(() => {
    const why = closedGame(services, game);
    if (why) close(why);
  }, signal);
}
