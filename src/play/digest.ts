import { createHash } from "node:crypto";

/** A short tag for a board or map, so that scores made on different ones never share a table. */
export function digest(lines: readonly string[]): string {
  const hash = createHash("sha256");
  for (const line of lines) hash.update(`${line}\n`);
  return `#${hash.digest("hex").slice(0, 8)}`;
}
