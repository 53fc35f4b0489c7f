const MAX_NAME_BYTES = 1000;

/** What is wrong with an answer to the classic game's `Name > `, if anything. */
export function nameProblem(name: string): string | undefined {
  if (nameLength(name) === 0) return "Name Invalid: must be longer than 0 characters.";
  if (Buffer.byteLength(name) > MAX_NAME_BYTES) return "Name Invalid: must be at most 1,000 bytes long.";
  return undefined;
}

/** In code points. */
export function nameLength(name: string): number {
  return [...name].length;
}
