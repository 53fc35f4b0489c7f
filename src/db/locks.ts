// A write that names keys excludes only the writes that have one of them, and those that name none. It must hold a key for
// each row that it changes, and for each fact that it relies on and that another such write could change. It waits only
// before it has begun, for all its keys in one order, so there can be no deadlock. Where a write is alone, as it always is
// on SQLite, the functions here lock nothing.
import type { Database } from "./schema.ts";

/** What a write excludes others from: some keys, or everything. */
export type Scope = readonly string[] | undefined;

/** Makes a write start again, and first wait for these keys too. */
export class LockContention extends Error {
  constructor(readonly keys: Scope) {
    super("Another write holds what this one needs.");
  }
}

export interface LastStep {
  readonly key: string;
  run(): Promise<unknown>;
}

/** One write's side of a transaction that others run beside. */
export interface LockHolder {
  holds(key: string): boolean;
  /** Takes those that are free, and returns them. */
  take(keys: readonly string[]): Promise<ReadonlySet<string>>;
  readonly lastSteps: LastStep[];
}

/** The write queue sets `lockHolder` on a transaction that runs beside others. An exclusive transaction has none. */
export type LockingTransaction = Database & { lockHolder?: LockHolder };

/** Takes those of the keys that are free, and returns them. */
export async function tryLock(transaction: LockingTransaction, keys: readonly string[]): Promise<ReadonlySet<string>> {
  return transaction.lockHolder?.take(keys) ?? new Set(keys);
}

/**
 * For keys that a write learns of on its way. If one is not free, the write is undone and run again. Returns whether
 * any is new to it, in which case what it has read under them may be out of date.
 */
export async function lock(transaction: LockingTransaction, keys: readonly string[]): Promise<boolean> {
  const holder = transaction.lockHolder;
  const lacking = holder ? keys.filter((key) => !holder.holds(key)) : [];
  const taken = await tryLock(transaction, lacking);
  if (lacking.some((key) => !taken.has(key))) throw new LockContention(keys);
  return lacking.length > 0;
}

/** For a write that finds that it has to be alone. Unless it is, it is undone and run again. */
export function lockAll(transaction: LockingTransaction): void {
  if (transaction.lockHolder) throw new LockContention(undefined);
}

/**
 * For one statement on a row that many writes change, such as a count, which must change nowhere else in a write with
 * keys. Such statements come just before the commit, in the order of their keys, so the row is held only for that moment.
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
