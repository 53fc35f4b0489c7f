// Scheduled backups. A list in the data folder records the files made here, and no other file is ever deleted.

import { execFile } from "node:child_process";
import { access, constants, lstat, mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import type { Logger } from "pino";
import * as z from "zod/mini";
import { sleepUpTo } from "../../../base/abort.ts";
import { causeOf, errorCode, Failure } from "../../../base/failure.ts";
import { replaceFile } from "../../../db/replace-file.ts";
import type { Store } from "../../../db/store.ts";

const HOUR = 3_600_000;
/** The clock is polled at this interval, so that time during which the machine was suspended counts. */
const CHECK_TIME = 60_000;
const RETRY_TIME = 10 * 60_000;

/** The size and modification time distinguish a backup from another file that has taken its name. */
const BackupRecord = z.object({ path: z.string(), madeAt: z.number(), size: z.number(), changedAt: z.number() });
type BackupRecord = z.infer<typeof BackupRecord>;

interface BackupPlan {
  readonly folder: string;
  readonly hours: number;
  readonly keep: number;
}

/** Runs `arcade admin backup` in a child process, so that its blocking reads delay nobody's frames. */
async function backUpInChildProcess({ url = "" }: Store, path: string): Promise<void> {
  const env = { ...process.env, ARCADE_DATABASE: url };
  await promisify(execFile)(process.execPath, [process.argv[1] ?? "", "admin", "backup", path], { env }).catch(
    (error: Error & { stderr?: string }) => {
      throw new Failure(error.stderr || error.message);
    },
  );
}

async function isIntact({ path, size, changedAt }: BackupRecord): Promise<boolean> {
  const file = await lstat(path).catch(() => undefined);
  return !!file?.isFile() && file.size === size && file.mtimeMs === changedAt;
}

export class Backups {
  failures = 0;
  readonly #folder: string;
  readonly #listPath: string;
  /** The oldest first, in any folder. */
  #entries: BackupRecord[] = [];

  constructor(
    readonly store: Store,
    readonly plan: BackupPlan,
    readonly log: Pick<Logger, "info" | "error">,
    readonly backUp: (store: Store, path: string) => Promise<void> = backUpInChildProcess,
  ) {
    this.#folder = resolve(plan.folder);
    this.#listPath = join(store.folder, "backups.json");
  }

  /** When the newest backup was started, or 0 if there is none. */
  get lastMadeAt(): number {
    return this.#inFolder().at(-1)?.madeAt ?? 0;
  }

  /** Checks the folder and reads the list at start-up, so that the host sees any failure at once. */
  async prepare(): Promise<void> {
    try {
      for (const folder of [this.#folder, this.store.folder]) await mkdir(folder, { recursive: true, mode: 0o700 });
      await access(this.#folder, constants.W_OK);
    } catch (error) {
      throw new Failure(`Cannot keep backups in ${this.#folder}: ${causeOf(error)}.`);
    }
    try {
      this.#entries = z.array(BackupRecord).parse(JSON.parse(await readFile(this.#listPath, "utf8")));
    } catch (error) {
      if (errorCode(error) === "ENOENT") return;
      const cause = errorCode(error) ? causeOf(error) : "it is damaged";
      throw new Failure(`Cannot read ${this.#listPath}: ${cause}; without that file, all earlier backups are kept.`);
    }
    // A missing backup must not postpone the next backup.
    for (const entry of this.#inFolder())
      if (!(await isIntact(entry))) this.#entries = this.#entries.filter((other) => other !== entry);
  }

  /** Runs until the signal aborts, and finishes a backup that is under way. */
  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const worked = await this.makeIfDue();
      await sleepUpTo(worked ? CHECK_TIME : RETRY_TIME, signal);
    }
  }

  /** Returns false if the backup failed. Old backups are deleted only after a new backup has succeeded. */
  async makeIfDue(): Promise<boolean> {
    const madeAt = Date.now();
    // `abs`, because a time recorded while the clock was far ahead must not postpone all backups.
    if (Math.abs(madeAt - this.lastMadeAt) < this.plan.hours * HOUR) return true;
    const path = join(this.#folder, `arcade-${new Date(madeAt).toISOString().replace(/[-:]|\.\d+/g, "")}.db`);
    try {
      await this.backUp(this.store, path);
      const { size, mtimeMs } = await lstat(path);
      await this.#saveList([...this.#entries, { path, madeAt, size, changedAt: mtimeMs }]);
      await this.#prune();
      this.log.info({ path, size }, "backed up");
      return true;
    } catch (error) {
      this.failures++;
      this.log.error({ cause: causeOf(error) }, "the backup failed");
      return false;
    }
  }

  #inFolder(): BackupRecord[] {
    return this.#entries.filter(({ path }) => dirname(path) === this.#folder);
  }

  async #prune(): Promise<void> {
    const kept: BackupRecord[] = [];
    for (const entry of this.#inFolder().reverse()) {
      if (!(await isIntact(entry))) continue;
      if (kept.length < this.plan.keep) kept.unshift(entry);
      else await rm(entry.path);
    }
    await this.#saveList([...this.#entries.filter(({ path }) => dirname(path) !== this.#folder), ...kept]);
  }

  #saveList(entries: BackupRecord[]): Promise<void> {
    this.#entries = entries;
    return replaceFile(this.#listPath, { replace: true }, (file) => file.writeFile(JSON.stringify(entries, null, 2)));
  }
}
