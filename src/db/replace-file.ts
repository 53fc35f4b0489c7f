import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { type FileHandle, open, realpath, rename, rm, stat } from "node:fs/promises";
import { causeOf, Failure } from "../base/failure.ts";

export interface Placing {
  /** Whether a file that is there may be replaced. */
  readonly replace: boolean;
  /** By default, that of the file that is replaced. */
  readonly mode?: number;
}

/** Has `fill` write a draft beside the file, and then puts it in place. The file appears whole or not at all. */
export async function replaceFile(
  path: string,
  { replace, mode }: Placing,
  fill: (file: FileHandle, draft: string) => Promise<unknown>,
): Promise<void> {
  if (!replace && existsSync(path)) throw new Failure(`${path} already exists; give --replace, or another name.`);
  // A link stays a link.
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  if (old && !old.isFile()) throw new Failure(`Cannot write ${path}: it is not a regular file.`);
  const draft = `${target}.${randomUUID().slice(0, 8)}.tmp`;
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
    await rm(draft, { force: true }).catch(() => {});
    throw error instanceof Error && "syscall" in error
      ? new Failure(`Cannot write ${path}: ${causeOf(error)}.`)
      : error;
  }
}
