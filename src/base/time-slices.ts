// All players share one thread. Work whose size a player can choose goes to a worker, or runs here in time slices.

/** About as many lines of a map, or moves of a replay, as can be worked through in a millisecond or two. */
const SLICE_ITEMS = 250;
const SLICE_TIME = 5;

/** Work that yields wherever it may be interrupted, which should be at least once a millisecond. */
export type Steps<Result = void> = Generator<void, Result>;

/** Lets timers and sockets have their turn. */
export function yieldToEventLoop(): Promise<void> {
  return new Promise(setImmediate);
}

export function* slicesOf<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += SLICE_ITEMS) yield items.slice(start, start + SLICE_ITEMS);
}

/** Yields the items in slices, and lets the event loop run between them so that game ticks stay on time. */
export async function* inTimeSlices<Item>(items: readonly Item[]): AsyncGenerator<Item[]> {
  for (const slice of slicesOf(items)) {
    yield slice;
    if (items.length > SLICE_ITEMS) await yieldToEventLoop();
  }
}

/** Runs steps until they finish or `SLICE_TIME` milliseconds have passed. */
export function runTimeSlice<Result>(steps: Steps<Result>): IteratorResult<void, Result> {
  const deadline = performance.now() + SLICE_TIME;
  for (;;) {
    const step = steps.next();
    if (step.done || performance.now() >= deadline) return step;
  }
}

export async function finishInTimeSlices<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    const step = runTimeSlice(steps);
    if (step.done) return step.value;
    await yieldToEventLoop();
  }
}
