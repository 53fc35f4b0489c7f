// A viewer's cursor is kept outside the sandbox, as JSON that also has sets, maps and the numbers that JSON lacks.

export function encodeCursor(cursor: unknown): string | undefined {
  return JSON.stringify(cursor, (_key, value) => {
    if (value instanceof Set) return { $set: [...value] };
    if (value instanceof Map) return { $map: [...value] };
    return typeof value === "number" && !Number.isFinite(value) ? { $number: String(value) } : value;
  });
}

/** `fresh` is a new cursor, whose class it gets. */
export function decodeCursor(json: unknown, fresh: unknown): unknown {
  if (typeof json !== "string") return fresh;
  const cursor = JSON.parse(json, (_key, value) => {
    if (value?.$set) return new Set(value.$set);
    if (value?.$map) return new Map(value.$map);
    return value?.$number ? Number(value.$number) : value;
  });
  return typeof cursor === "object" && cursor && fresh
    ? Object.setPrototypeOf(cursor, Object.getPrototypeOf(fresh))
    : cursor;
}
