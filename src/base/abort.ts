/**
 * A promise that rejects with the signal's reason on abort. `start` gets a second signal for cleanup, which aborts as
 * soon as the promise settles.
 */
export function cancellable<T>(
  signal: AbortSignal,
  start: (resolve: (value: T) => void, reject: (error: unknown) => void, settled: AbortSignal) => void,
): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    signal.throwIfAborted();
    const settled = new AbortController();
    const cancel = (): void => fail(signal.reason);
    const settle = (): void => {
      signal.removeEventListener("abort", cancel);
      settled.abort(null);
    };
    const fail = (error: unknown): void => {
      reject(error);
      settle();
    };
    const succeed = (value: T): void => {
      resolve(value);
      settle();
    };
    signal.addEventListener("abort", cancel);
    try {
      start(succeed, fail, settled.signal);
    } catch (error) {
      fail(error);
    }
  });
}

/** Prevents an unhandled rejection, for a promise whose error is delivered elsewhere or is no longer wanted. */
export function markHandled(promise: Promise<unknown>): void {
  void Promise.allSettled([promise]);
}

/** Waits for the promise, unless the signal aborts first. */
export function until<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  markHandled(promise);
  return cancellable<T>(signal, (resolve, reject) => void promise.then(resolve, reject));
}

export function onAbort(signal: AbortSignal, callback: () => void): void {
  if (signal.aborted) callback();
  else signal.addEventListener("abort", callback, { once: true });
}

export function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return cancellable<void>(signal, (resolve, _reject, settled) => {
    const timer = setTimeout(resolve, milliseconds);
    onAbort(settled, () => clearTimeout(timer));
  });
}

/** Like `sleep`, but an abort ends the wait early and does not reject. */
export async function sleepUpTo(milliseconds: number, signal: AbortSignal): Promise<void> {
  await Promise.allSettled([sleep(milliseconds, signal)]);
}
