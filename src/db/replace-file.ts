import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { type FileHandle, open, readdir, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { causeOf, Failure } from "../base/failure.ts";

interface ReplaceOptions {
  /** Whether a file that is there may be replaced. */
  readonly replace: boolean;
  /** Defaults to the mode of the replaced file. */
  readonly mode?: number;
}

/** Matches a draft and its companion files, such as its journal. */
const DRAFT_NAME = /\.ttycade-[\da-f]{8}\.tmp(\.raw)?(-journal|\.creating|\.lock)?$/;
/** A draft's writer may be on another machine, so only the draft's age can show that the writer was killed. */
const ABANDONED_TIME = 3_600_000;

/** A name for a draft beside that path. This first clears the folder of drafts that killed processes left in it. */
export async function newDraftPath(path: string): Promise<string> {
  const folder = dirname(path);
  const removeIfAbandoned = async (draft: string): Promise<void> => {
    if (Date.now() - (await stat(draft)).mtimeMs > ABANDONED_TIME) await rm(draft);
  };
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(
    names.filter((name) => DRAFT_NAME.test(name)).map((name) => removeIfAbandoned(join(folder, name))),
  );
  return `${path}.ttycade-${randomUUID().slice(0, 8)}.tmp`;
}

/** Removes all drafts of one file, whatever their age. */
export async function removeDrafts(path: string): Promise<void> {
  const target = await realpath(path);
  for (const name of await readdir(dirname(target)))
    if (DRAFT_NAME.test(name) && name.replace(DRAFT_NAME, "") === basename(target))
      await rm(join(dirname(target), name), { force: true });
}

/** Writes a file atomically: `fill` writes a draft beside it, which is then renamed. */
export async function replaceFile(
  path: string,
  { replace, mode }: ReplaceOptions,
  fill: (file: FileHandle, draft: string) => Promise<unknown>,
): Promise<void> {
  if (!replace && existsSync(path)) throw new Failure(`${path} already exists; give --replace, or another name.`);
  // Write to a symbolic link's target, so that the link is kept.
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  if (old && !old.isFile()) throw new Failure(`Cannot write ${path}: it is not a regular file.`);
  const draft = await newDraftPath(target);
  try {
    const file = await open(draft, "wx", mode ?? old?.mode);
    try {
      await fill(file, draft);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, target);
  } catch (error) {
    // A draft that cannot be removed must not hide the first error. `newDraftPath` removes it later.
    await Promise.allSettled([rm(draft, { force: true })]);
    throw error instanceof Error && "syscall" in error
      ? new Failure(`Cannot write ${path}: ${causeOf(error)}.`)
      : error;
  }
}
