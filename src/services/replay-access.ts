// Replays are numbered in order, so a number is no secret. A private match's replay also needs the key from its link.
import { Missing } from "../base/failure.ts";
import type { Route } from "../base/route.ts";
import type { Store } from "../db/store.ts";
import { keyMatches, linkKey } from "./link-keys.ts";
import { CODE_LENGTHS } from "./matches/records.ts";

export interface ReplayViewer {
  readonly id: number;
  readonly moderates: boolean;
}

/** The key and the players of a private match's replay. Any other replay has neither. */
async function privacyOf(store: Store, replay: number): Promise<{ key: string; players: unknown[] } | undefined> {
  const seats = await store.read((database) =>
    database
      .selectFrom("matches")
      .innerJoin("match_seats", "match_id", "matches.id")
      .select(["matches.code", "player_id"])
      .where("replay_id", "=", replay)
      .where("listed", "=", 0)
      .execute(),
  );
  // A game between bots is not listed either, but it has no code to join by.
  if (seats[0]?.code.length !== CODE_LENGTHS.stored) return undefined;
  return { key: await linkKey(store, `replay ${replay}`), players: seats.map(({ player_id }) => player_id) };
}

/** The address of a stored replay. Whoever has it can watch, so give it only to somebody who may watch already. */
export async function replayRoute(store: Store, game: string, replay: number): Promise<Route> {
  return { game, replay, key: (await privacyOf(store, replay))?.key };
}

/** Throws unless the replay is public, or the viewer played in it, moderates, or has its key. */
export async function requireReplayAccess(
  store: Store,
  viewer: ReplayViewer,
  replay: number,
  key: string | undefined,
): Promise<void> {
  if (viewer.moderates) return;
  const privacy = await privacyOf(store, replay);
  if (privacy && !privacy.players.includes(viewer.id) && !keyMatches(key, privacy.key))
    throw new Missing(`Replay ${replay} is of a private match; ask one of its players for the link.`);
}
