import { formatNumber } from "../../base/numbers.ts";
import { TokenBuckets } from "../../base/token-bucket.ts";
import type { Admission } from "../../transports/gateway.ts";

/** Counts connections, from before their handshake until they close. */
export class ConnectionLimits {
  total = 0;
  readonly #byAddress = new Map<string, number>();
  readonly #arrivals: TokenBuckets;

  constructor(
    readonly perAddress: number,
    readonly maxTotal: number,
  ) {
    this.#arrivals = new TokenBuckets(Math.max(100, 2 * perAddress), Math.max(10, perAddress / 20));
  }

  admit(address: string): Admission {
    const count = this.#byAddress.get(address) ?? 0;
    if (this.total >= this.maxTotal) return { refusal: "The arcade is full; try again in a while." };
    if (this.perAddress > 0 && count >= this.perAddress) {
      return {
        refusal: `Your address already has its limit of ${formatNumber(count)} connections; the host can raise --per-address.`,
      };
    }
    if (this.perAddress > 0 && !this.#arrivals.of(address).take()) {
      return { refusal: "Your address is connecting too often; wait a few seconds." };
    }
    this.#count(address, 1);
    return { release: () => this.#count(address, -1) };
  }

  #count(address: string, change: number): void {
    const count = (this.#byAddress.get(address) ?? 0) + change;
    this.total += change;
    if (count > 0) this.#byAddress.set(address, count);
    else this.#byAddress.delete(address);
  }
}
