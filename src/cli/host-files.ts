import { randomUUID } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { open, realpath, rename, rm, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { causeOf, errorCode, Failure } from "../base/failure.ts";
import type { Host } from "../session/host.ts";

async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path, { highWaterMark: 1 << 20 });
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${causeOf(error)}.`);
  }
}

export const hostFiles: Omit<Host, "request"> = {
  async openFile(path) {
    try {
      const status = await stat(path);
      const chunks = { [Symbol.asyncIterator]: () => chunksOf(path) };
      return { name: path, size: status.isFile() ? status.size : undefined, chunks };
    } catch (error) {
      throw new Failure(`Cannot read ${path}: ${causeOf(error)}.`);
    }
  },

  absolute: (path) => resolve(path),

  stampOf: (path) =>
    stat(path).then(
      ({ mtimeMs, size }) => `${mtimeMs} ${size}`,
      (error) => (errorCode(error) === "ENOENT" ? undefined : "unreadable"),
    ),

  async saveFile(path, content, replace) {
    if (!replace && existsSync(path)) throw new Failure(`${path} already exists; give --replace, or another name.`);
    // A link stays a link, and a file keeps its permissions.
    const target = await realpath(path).catch(() => path);
    const old = await stat(target).catch(() => undefined);
    if (old && !old.isFile()) throw new Failure(`Cannot write ${path}: it is not a regular file.`);
    const draft = `${target}.${randomUUID().slice(0, 8)}.tmp`;
    try {
      const file = await open(draft, "wx", old?.mode);
      try {
        for await (const piece of content) await file.writeFile(piece);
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
  },
};
