import { addEntrants } from "../../services/events/entering.ts";
import type { Session } from "../../session/session.ts";
import { offerCode } from "../own-code.ts";

/** Enters the player. Returns what else they should know: a guest gets a code, or a dropped link would put them out. */
export async function joinEvent(session: Session, name: string): Promise<string[]> {
  const player = await session.principal.player();
  await addEntrants(session.services.store, name, [player]);
  return player.guest ? offerCode(session) : [];
}
