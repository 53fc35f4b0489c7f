// The host's setting `joining roster`.
import { Failure } from "../../base/failure.ts";
import type { Store } from "../../db/store.ts";
import { readSettings } from "../../services/moderation/settings.ts";
import { isOnRoster } from "../../services/personal-codes.ts";
import type { Player } from "../../services/players.ts";
import type { Session } from "../../session/session.ts";

export const ROSTER_ONLY =
  "This arcade is only for those on its class list; come with your personal code, as ssh CODE@HOST or at /?as=CODE.";

export function mayJoin(store: Store, player: Player | undefined): Promise<boolean> {
  return store.read(
    async (database) =>
      (await readSettings(database)).joining === "anyone" ||
      (!!player && (player.moderator || (await isOnRoster(database, player.id)))),
  );
}

/** Ends the session if its player stops being welcome. */
export function keepToRoster({ principal, services, signal, end }: Session): void {
  const check = async (): Promise<void> => {
    if (services.settings.current.joining === "anyone") return;
    if (!(await mayJoin(services.store, await principal.player()).catch(() => true))) end(new Failure(ROSTER_ONLY));
  };
  services.settings.changes.add(check, signal);
  principal.changes.add(check, signal);
}
