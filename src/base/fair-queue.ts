/** Jobs wait here, and the next is that of the owner who has had the least time. Idleness earns no credit. */
export class FairQueue<Job extends { readonly owner: string }> {
  #jobs: Job[] = [];
  /** How far each owner is ahead of the one who was served last. */
  readonly #leads = new Map<string, number>();

  add(job: Job): void {
    this.#jobs.push(job);
  }

  remove(isMeant: (job: Job) => boolean): Job[] {
    const removed = this.#jobs.filter(isMeant);
    this.#jobs = this.#jobs.filter((job) => !isMeant(job));
    return removed;
  }

  take(): Job | undefined {
    if (this.#jobs.length === 0) return undefined;
    const next = this.#jobs.reduce((best, job) => (this.#leadOf(job) < this.#leadOf(best) ? job : best));
    const passed = this.#leadOf(next);
    for (const [owner, lead] of this.#leads) {
      if (lead > passed) this.#leads.set(owner, lead - passed);
      else this.#leads.delete(owner);
    }
    return this.remove((job) => job === next)[0];
  }

  charge(owner: string, time: number): void {
    this.#leads.set(owner, this.#leadOf({ owner }) + time);
  }

  #leadOf({ owner }: { readonly owner: string }): number {
    return this.#leads.get(owner) ?? 0;
  }
}
