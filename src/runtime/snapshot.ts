/** A state as JSON, with its maps and sets as lists. */
export function snapshot(state: unknown): string {
  return JSON.stringify(state, (_key, value) => {
    if (value instanceof Map || value instanceof Set) return [...value];
    return typeof value === "bigint" ? String(value) : value;
  });
}
