import { createHash } from "node:crypto";
import { memo } from "../../base/memo.ts";

/** A short tag for a board or map, so that scores made on different ones never share a table. */
export const digest = memo((lines: readonly string[]): string => {
  const hash = createHash("sha256");
  for (const line of lines) hash.update(`${line}\n`);
  return `#${hash.digest("hex").slice(0, 8)}`;
});
