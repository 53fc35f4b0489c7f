/**
 * Keeps runs of `work` from overlapping. All calls made during a run share one further run, and resolve when that run
 * ends.
 */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    if (!next) {
      next = running.then(() => {
        next = undefined;
        return work();
      });
      running = Promise.allSettled([next]);
    }
    return next;
  };
}
