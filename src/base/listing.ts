/** The first items of a list, up to a limit. */
export interface Listing<Item> {
  readonly items: readonly Item[];
  /** Whether the limit left any out. */
  readonly more: boolean;
}

/** Fetches one item more than the limit, to learn whether the list goes on. */
export async function listUpTo<Item>(
  limit: number,
  fetch: (limit: number) => Promise<readonly Item[]>,
): Promise<Listing<Item>> {
  const found = await fetch(limit + 1);
  return { items: found.slice(0, limit), more: found.length > limit };
}
