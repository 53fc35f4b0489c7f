import { addEntrants } from "../../services/events/entering.ts";
import type { Session } from "../../session/session.ts";

/** Enters the player. Returns what else they should know. */
export async function joinEvent({ principal, services }: Session, name: string): Promise<string[]> {
  const player = await principal.player();
  await addEntrants(services.store, name, [player]);
  return player.guest ? ["You are a guest, so you are out of the event if this connection ends."] : [];
}
