// Who may come in under the host's setting `joining roster`, and who may stay.
import { Failure } from "../../base/failure.ts";
import { StoreFailure } from "../../db/backend.ts";
import type { Store } from "../../db/store.ts";
import type { Session } from "../../session/session.ts";
import { readSettings } from "../hosting/store/settings.ts";
import { isOnRoster } from "./store/personal-codes.ts";
import { currentSelf, type Player, playerWith } from "./store/players.ts";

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
    // A check that fails leaves the player in.
    const allowed = await mayJoin(services.store, await principal.player()).catch(services.store.logFault);
    if (allowed === false) end(new Failure(ROSTER_ONLY));
  };
  services.settings.changes.add(check, signal);
  principal.changes.add(check, signal);
}

/**
 * Ends a tab whose browser has become another player in another tab, since its pages and downloads would be that player's.
 * A key is not followed like this, because a whole classroom may share one.
 */
export function keepToCookie({ principal, services, signal, end }: Session): void {
  const { identity } = principal;
  if (identity?.kind !== "cookie") return;
  const check = async (): Promise<void> => {
    const { id } = principal;
    const moved = await services.store.read(async (database) => {
      const holder = await playerWith(database, identity);
      return holder && holder.id !== (await currentSelf(database, id))?.id;
    });
    if (moved && id === principal.id && !principal.switching)
      end(new Failure("This browser has become another player in another tab."));
  };
  // After an outage, the bus has every session look again.
  principal.changes.add(() => check().catch((error) => error instanceof StoreFailure || end(error)), signal);
}
