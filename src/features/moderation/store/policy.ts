// What the host's settings allow. Each check runs in the transaction of the write that it guards.
import { Failure } from "../../../base/failure.ts";
import type { Database } from "../../../db/schema.ts";
import { listOf, readSettings } from "../../hosting/store/settings.ts";

/** The bits of a submission's `held` column. A submission is public only while no bit is set. */
export const HIDDEN_REASON = { waiting: 1, byModerator: 2, withOwner: 4 };
/** The bits that a moderator has set. */
export const HIDDEN = HIDDEN_REASON.byModerator | HIDDEN_REASON.withOwner;

let built: { readonly words: string; readonly isRude: (name: string) => boolean } | undefined;

/** Held by a write that changes any submission in that table. */
export function worksKey(table: string): string {
  return `works ${table}`;
}

/** Also held by the score that makes a map's table, which is hidden with the map. */
export const MAPS_KEY = worksKey("maps");

/** The host at the machine, or a moderator. */
export async function isStaff(database: Database, playerId: number): Promise<boolean> {
  const local = database
    .selectFrom("identities")
    .select("kind")
    .where("player_id", "=", playerId)
    .where("kind", "=", "local");
  const row = await database
    .selectFrom("players")
    .select("id")
    .where("id", "=", playerId)
    .where(({ or, eb, exists }) => or([eb("moderator", "=", 1), exists(local)]))
    .executeTakeFirst();
  return row !== undefined;
}

export const REFUSAL_WHEN_HIDDEN = "A moderator has hidden your name and works.";

/** Refuses a hidden player's write. Their sessions are ended, but a write may already be in flight. */
export async function requireShown(database: Database, playerId: number): Promise<void> {
  const player = await database
    .selectFrom("players")
    .select("hidden_name")
    .where("id", "=", playerId)
    .executeTakeFirst();
  if (player?.hidden_name !== null) throw new Failure(REFUSAL_WHEN_HIDDEN);
}

export async function isFiltered(database: Database, name: string): Promise<boolean> {
  const { names, words } = await readSettings(database);
  if (names === "free") return false;
  if (built?.words !== words) built = { words, isRude: (await import("./word-filter.ts")).wordFilter(listOf(words)) };
  return built.isRude(name);
}

/** Refuses a name that the word filter catches, for anything that a player makes. Staff are exempt. */
export async function requireClean(database: Database, playerId: number, name: string): Promise<void> {
  if ((await isFiltered(database, name)) && !(await isStaff(database, playerId)))
    throw new Failure("That name is not allowed here; choose another.");
}

/** The bits of `HIDDEN_REASON` that a published submission gets when this player changes it. */
export async function hiddenReasonsOnChange(database: Database, playerId: number): Promise<number> {
  return (await readSettings(database)).publishing === "open" || (await isStaff(database, playerId))
    ? 0
    : HIDDEN_REASON.waiting;
}

/** Like `hiddenReasonsOnChange`, for a submission that is being published. Throws if publishing is not allowed. */
export async function hiddenReasonsOnPublishing(database: Database, playerId: number, name: string): Promise<number> {
  await requireShown(database, playerId);
  await requireClean(database, playerId, name);
  const hiddenReasons = await hiddenReasonsOnChange(database, playerId);
  if (hiddenReasons && (await readSettings(database)).publishing === "off")
    throw new Failure("The host has turned publishing off.");
  return hiddenReasons;
}

/** Tells the author why a submission is not public. */
export function describeHiddenReasons(hiddenReasons: number): string {
  if (hiddenReasons === 0) return "";
  return hiddenReasons === HIDDEN_REASON.waiting
    ? "Others will see it once a moderator has approved it."
    : "A moderator has hidden it.";
}
