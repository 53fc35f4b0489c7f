/**
 * Makes `work` run one at a time. A call during a run asks for one more run afterwards, however many such calls there
 * are, and resolves when that is done.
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
