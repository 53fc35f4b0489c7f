import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { type CodeNotice, textDialog } from "../../ui/dialogs.ts";
import { rename } from "../accounts/commands.ts";
import { newCode } from "../accounts/personal-code.ts";
import { contestLine } from "../bots/ssh-lines.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { addEntrants, dropEntrant } from "./store/entrants.ts";
import { eventNamed } from "./store/records.ts";
import { loadEvent } from "./store/state.ts";

/**
 * A browser's player starts with a generated name, and is asked once for a real name before it reaches the standings.
 */
export async function askForName(session: ArcadeSession): Promise<void> {
  const { principal, screens, services } = session;
  if (principal.identity?.kind !== "cookie" || principal.settings.askedForName) return;
  if (services.settings.current.names === "locked") return;
  const unnamed = await services.store.read((database) =>
    database
      .selectFrom("players")
      .select("id")
      .where("id", "=", principal.id)
      .whereRef("named_at", "=", "created_at")
      .where("full_name", "is", null)
      .where("name_locked", "=", 0)
      .executeTakeFirst(),
  );
  if (!unnamed) return;
  const accept = async (text: string): Promise<true> => {
    if (text.trim() !== "") await rename(session, text);
    return true;
  };
  const prompt = `Your name for the standings, or just Enter to stay ${principal.name}:`;
  await screens.show(textDialog({ title: "Your name", prompt, accept }));
  await principal.changeSettings({ askedForName: true });
}

/** Enters the player. A guest gets a personal code, so that a dropped connection does not cost them their entry. */
export async function joinEvent(session: ArcadeSession, name: string): Promise<CodeNotice | undefined> {
  const event = await session.services.store.read((database) => eventNamed(database, name));
  if (event.bots)
    throw new Failure(
      `${quote(event.name)} is for bots. Add --bot BOT for one that you have handed in, or enter a server with: ${contestLine(session.services, session.games, event)}`,
    );
  const player = await session.principal.player();
  await addEntrants(session.services.store, name, [player]);
  return player.guest ? newCode(session) : undefined;
}

/** Withdraws the player or, in an event for bots, all their bots. */
export async function leaveEvent({ principal, services: { store } }: ArcadeSession, name: string): Promise<void> {
  const player = await principal.player();
  const { event, entrants } = await loadEvent(store, name);
  const bots = entrants.flatMap(({ playerId, botId, active, name: shownName }) =>
    playerId === player.id && botId !== null && active ? { id: playerId, botId, shownName } : [],
  );
  if (event.bots && bots.length === 0) throw new Failure(`You have no bot in ${quote(event.name)}.`);
  if (!event.bots) await dropEntrant(store, name, player);
  for (const bot of bots) await dropEntrant(store, name, bot);
}
