import { createReadStream } from "node:fs";
import { mkdir, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { causeOf, errorCode, Failure } from "../../base/failure.ts";
import { removeDrafts, replaceFile } from "../../db/replace-file.ts";
import type { Files } from "../../session/capabilities.ts";

async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path, { highWaterMark: 1 << 20 });
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${causeOf(error)}.`);
  }
}

export const localFiles: Files = {
  async open(path) {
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

  async makeFolder(path) {
    await mkdir(path, { recursive: true }).catch((error) => {
      throw new Failure(`Cannot make the folder ${path}: ${causeOf(error)}.`);
    });
  },

  save: (path, content, replace) =>
    replaceFile(path, { replace }, async (file) => {
      for await (const piece of content) await file.writeFile(piece);
    }),

  async saveSecret(path, content, replace) {
    await replaceFile(path, { replace, mode: 0o600 }, (file) => file.writeFile(content));
    await removeDrafts(path);
  },
};
