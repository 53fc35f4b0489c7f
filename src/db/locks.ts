// A write that names keys excludes only the writes that share a key, and the writes that name none. It must hold a key
// for each row that it changes, and for everything that it reads and that another keyed write could change. The host's
// settings are the exception: their change reads nothing, so a write that has read the old ones counts as the earlier.
// A write waits for locks only before it begins, and takes them in a fixed order, so there can be no deadlock. In an
// exclusive write, which every write on SQLite is, these functions lock nothing.
import type { Database } from "./schema.ts";

/** The keys that a write locks, or undefined for an exclusive write. */
export type Scope = readonly string[] | undefined;

/** Rolls a write back and restarts it, with these keys added to its scope. */
export class LockContention extends Error {
  constructor(readonly keys: Scope) {
    super("Another write holds what this one needs.");
  }
}

export interface LastStep {
  readonly key: string;
  run(): Promise<unknown>;
}

/** The locks of one write, in a transaction that runs beside others. */
export interface LockHolder {
  holds(key: string): boolean;
  /** Locks the keys that are free, and returns the keys that the write now holds. */
  take(keys: readonly string[]): Promise<ReadonlySet<string>>;
  readonly lastSteps: LastStep[];
}

/** The write queue sets `lockHolder` on a transaction that runs beside others. An exclusive transaction has none. */
export type LockingTransaction = Database & { lockHolder?: LockHolder };

/** Locks the keys that are free, without waiting, and returns the keys that the write now holds. */
export async function tryLock(transaction: LockingTransaction, keys: readonly string[]): Promise<ReadonlySet<string>> {
  return transaction.lockHolder?.take(keys) ?? new Set(keys);
}

/**
 * Locks keys that a write discovers as it runs. If a key is taken, the write is rolled back and restarted. Returns
 * whether any key was newly locked, in which case earlier reads under that key may be stale.
 */
export async function lock(transaction: LockingTransaction, keys: readonly string[]): Promise<boolean> {
  const holder = transaction.lockHolder;
  const lacking = holder ? keys.filter((key) => !holder.holds(key)) : [];
  const taken = await tryLock(transaction, lacking);
  if (lacking.some((key) => !taken.has(key))) throw new LockContention(keys);
  return lacking.length > 0;
}

/** Makes the write exclusive. A keyed write is rolled back and restarted without keys. */
export function lockAll(transaction: LockingTransaction): void {
  if (transaction.lockHolder) throw new LockContention(undefined);
}

/**
 * Defers one statement on a hot row, such as a counter, until just before the commit, so that the row is locked only
 * briefly. Deferred statements run in the order of their keys. Keyed writes must not change that row in any other way.
 */
export async function beforeCommit(
  transaction: LockingTransaction,
  key: string,
  run: () => Promise<unknown>,
): Promise<void> {
  const holder = transaction.lockHolder;
  if (holder) holder.lastSteps.push({ key, run });
  else await run();
}

export function playerKey(id: number): string {
  return `player ${id}`;
}

/** Held by a write that deletes scores or replays. Several rows may share a replay, which goes with the last of them. */
export const REMOVAL_KEY = "removal";
