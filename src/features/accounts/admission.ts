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

/** Ends the session if `mayJoin` stops holding for its player. */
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
 * Ends a tab's session when another tab has signed the browser out, or in as a different player, since this tab's pages and
 * downloads would be that player's. SSH keys are not tracked in this way, because a whole classroom may share a key.
 */
export function keepToCookie({ principal, services, signal, end }: Session): void {
  const { identity } = principal;
  if (identity?.kind !== "cookie") return;
  const check = async (): Promise<void> => {
    const { id } = principal;
    const why = await services.store.read(async (database) => {
      const [holder, self] = [await playerWith(database, identity), await currentSelf(database, id)];
      if (holder) return holder.id !== self?.id && "This browser has become another player in another tab.";
      return !self?.erased && "This browser has been signed out.";
    });
    if (why && id === principal.id && !principal.switching) end(new Failure(why));
  };
  // A database error is ignored, because the bus repeats the notification after an outage.
  principal.changes.add(() => check().catch((error) => error instanceof StoreFailure || end(error)), signal);
}
