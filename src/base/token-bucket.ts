/** A token bucket: up to `burst` can be spent at once, and it refills at `perSecond`. */
export class TokenBucket {
  #left: number;
  #checked = performance.now();

  constructor(
    readonly burst: number,
    readonly perSecond: number,
  ) {
    this.#left = burst;
  }

  get left(): number {
    const now = performance.now();
    this.#left = Math.min(this.burst, this.#left + ((now - this.#checked) * this.perSecond) / 1000);
    this.#checked = now;
    return this.#left;
  }

  /** Spends the amount if that much is left. */
  take(amount = 1): boolean {
    if (this.left < amount) return false;
    this.#left -= amount;
    return true;
  }

  /** Spends the amount even if that goes below zero, and returns the milliseconds until it is back at zero. */
  charge(amount: number): number {
    this.#left = this.left - amount;
    return this.#left >= 0 ? 0 : (-1000 * this.#left) / this.perSecond;
  }
}

/** A bucket for each key, such as an address. Full buckets are evicted, so memory follows recent use. */
export class TokenBuckets {
  readonly #byKey = new Map<string, TokenBucket>();
  #sweepAt = 1000;

  constructor(
    readonly burst: number,
    readonly perSecond: number,
  ) {}

  of(key: string): TokenBucket {
    let bucket = this.#byKey.get(key);
    if (bucket) return bucket;
    if (this.#byKey.size >= this.#sweepAt) {
      for (const [other, { left }] of this.#byKey) if (left >= this.burst) this.#byKey.delete(other);
      this.#sweepAt = 1000 + 2 * this.#byKey.size;
    }
    bucket = new TokenBucket(this.burst, this.perSecond);
    this.#byKey.set(key, bucket);
    return bucket;
  }
}
