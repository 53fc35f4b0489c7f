import { sleep } from "../../base/abort.ts";
import type { Files } from "../../session/capabilities.ts";

/** Asking by name finds every way of saving, also on a shared or network drive, which sends no events. */
const POLL = 40;
const SETTLE = 15;
/** Some editors remove or empty the file for a moment when they save it. */
const GRACE = 500;

/** Reads the file now and after each change. It is a `failed` reading only if the file stays that way for a moment. */
export async function watchFile<Content>(
  files: Files,
  path: string,
  { read, saved, failed }: { read(): Promise<Content>; saved(content: Content): void; failed(error: unknown): void },
  signal: AbortSignal,
): Promise<never> {
  let known: string | undefined | null = null;
  let failure: { readonly error: unknown; readonly since: number } | undefined;
  for (; ; await sleep(POLL, signal)) {
    const stamp = await files.stampOf(path);
    if (stamp === known) {
      if (!failure || performance.now() - failure.since < GRACE) continue;
      failed(failure.error);
      failure = undefined;
      continue;
    }
    await sleep(SETTLE, signal);
    const reading = await read().then(
      (content) => ({ content }),
      (error: unknown) => ({ error, since: performance.now() }),
    );
    // It is still being written.
    if ((await files.stampOf(path)) !== stamp) continue;
    known = stamp;
    failure = "error" in reading ? reading : undefined;
    if ("content" in reading) saved(reading.content);
  }
}
