import type { Source } from "../formats/text-file.ts";

/**
 * Access to the host's files. Only the local command line gets this capability, and no command imports the file system,
 * so a remote player cannot reach a file by any command or option.
 */
export interface Files {
  open(path: string): Promise<Source>;
  absolute(path: string): string;
  /** A value that changes whenever the file does, or undefined if there is no such file. */
  stampOf(path: string): Promise<string | undefined>;
  /** With its parents. A folder that is there stays as it is. */
  makeFolder(path: string): Promise<void>;
  /** Writes all of the file or none of it. */
  save(
    path: string,
    content: AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>,
    replace: boolean,
  ): Promise<void>;
  /** Like `save`, for a file that only its owner may read. It also removes drafts that killed processes left behind. */
  saveSecret(path: string, content: string, replace: boolean): Promise<void>;
}

/** A GET or, with a body, a POST of JSON, within that many milliseconds. Like `Files`, it is never given to a remote player. */
export type HttpClient = (url: URL, body: string | undefined, timeout: number) => Promise<string>;
