/** An answer that is either there already or on its way. */
export type Awaitable<Value> = Value | Promise<Value>;

/** Like `then`, but it goes on at once if the value is there, so that work in this thread never waits for a turn. */
export function andThen<Value, Next>(
  value: Awaitable<Value>,
  next: (value: Value) => Awaitable<Next>,
): Awaitable<Next> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** Runs work that may or may not have to wait, and hands its error to `failed` in either case. */
export function attempt(work: () => Awaitable<unknown>, failed: (error: unknown) => void): void {
  try {
    const result = work();
    if (result instanceof Promise) result.catch(failed);
  } catch (error) {
    failed(error);
  }
}
