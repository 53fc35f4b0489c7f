import type { Source } from "../formats/text-file.ts";

/**
 * What only someone at the host's own command line may do. No command imports the file system or the network, so a
 * session without this cannot reach either, whatever the command or option.
 */
export interface Host {
  openFile(path: string): Promise<Source>;
  /** A GET or, with a body, a POST of JSON, within that many milliseconds. */
  request(url: URL, body: string | undefined, timeout: number): Promise<string>;
  absolute(path: string): string;
  /** Something that changes whenever the file does, or nothing if there is no such file. */
  stampOf(path: string): Promise<string | undefined>;
  /** Writes all of the file or none of it. */
  saveFile(
    path: string,
    content: AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>,
    replace: boolean,
  ): Promise<void>;
}
