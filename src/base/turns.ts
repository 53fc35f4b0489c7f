/** About as many lines of a map as can be worked through in a millisecond or two. */
const SLICE = 1000;

/** Yields the items in slices, and lets the event loop run between them so that game ticks stay on time. */
export async function* inTurns<Item>(items: readonly Item[]): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += SLICE) {
    if (start > 0) await new Promise(setImmediate);
    yield items.slice(start, start + SLICE);
  }
}
