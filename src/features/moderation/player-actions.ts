// What is done with a player as a whole, through the arcade and all its games.

import { Failure } from "../../base/failure.ts";
import { compactIfDue } from "../../db/compact.ts";
import { selvesOf } from "../accounts/store/device-links.ts";
import { playerById } from "../accounts/store/players.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { gameModeration } from "../gallery/moderation.ts";
import { erasePlayer } from "./store/erasure.ts";
import { setHidden } from "./store/hidden-players.ts";
import { personalData } from "./store/personal-data.ts";
import { dismissReportsAbout } from "./store/reports.ts";
import type { Moderation, SubmissionKind } from "./submission-kind.ts";

type Arcade = Pick<ArcadeSession, "games" | "services">;

function moderationsOf(games: readonly GameEntry[]): Moderation[] {
  return [...games.flatMap(({ moderation }) => moderation ?? []), gameModeration];
}

export function workKindsOf(games: readonly GameEntry[]): SubmissionKind[] {
  return moderationsOf(games).flatMap(({ works }) => works ?? []);
}

export function workKindNamed(games: readonly GameEntry[], noun: string): SubmissionKind {
  const kind = workKindsOf(games).find((one) => one.noun === noun);
  if (!kind) throw new Failure(`This arcade has no ${noun}s.`);
  return kind;
}

export async function hidePlayer({ games, services: { store } }: Arcade, playerId: number): Promise<void> {
  const again = !(await setHidden(store, workKindsOf(games), playerId, true));
  for (const moderation of moderationsOf(games)) await moderation.setHidden?.(store, playerId, true, again);
  await dismissReportsAbout(store, playerId);
}

/** Returns whether they were hidden. */
export async function showPlayer({ games, services: { store } }: Arcade, playerId: number): Promise<boolean> {
  const player = await store.read((database) => playerById(database, playerId));
  if (!player?.hidden || player.erased) return false;
  for (const moderation of moderationsOf(games)) await moderation.setHidden?.(store, playerId, false, false);
  return setHidden(store, workKindsOf(games), playerId, false);
}

export async function erase(arcade: Arcade & Pick<ArcadeSession, "principal">, playerId: number): Promise<void> {
  const {
    games,
    services: { store },
  } = arcade;
  await hidePlayer(arcade, playerId);
  const selves = await store.read((database) => selvesOf(database, playerId));
  for (const moderation of moderationsOf(games)) await moderation.erase(store, selves);
  await erasePlayer(store, playerId);
  // Compacting holds everybody up, so a player who erases themselves leaves it to the server's hourly chores.
  if (arcade.principal.moderates) await compactIfDue(store);
}

/** Without a principal, it is for the player themselves. */
export function exportPlayer(
  { games, services, principal }: Arcade & Partial<Pick<ArcadeSession, "principal">>,
  playerId: number,
): Promise<Record<string, unknown>> {
  // What the class list had about a pupil is not for moderators, who may be classmates.
  const withListColumns = !principal?.limited || principal.id === playerId;
  return services.store.read(async (database) => {
    const data = await personalData(database, playerId, withListColumns);
    const selves = await selvesOf(database, playerId);
    for (const moderation of moderationsOf(games)) Object.assign(data, await moderation.export(database, selves));
    return data;
  });
}
