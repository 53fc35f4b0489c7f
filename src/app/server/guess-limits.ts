import type { Logger } from "pino";
import { TokenBuckets } from "../../base/token-bucket.ts";
import type { Limits } from "../../session/principal.ts";

/** The client that is entering codes, as far as it is known yet. */
export interface Guesser {
  /** Distinguishes the client from others at the same address. */
  readonly id: string;
  readonly name: string;
}

/**
 * Rate limits for wrong codes. A school shares one address, so the limit per client is well below the limit per
 * address. The limit per address stops somebody who keeps making new identities.
 */
export class GuessLimits {
  readonly #byClient = new TokenBuckets(100, 1 / 30);
  /** A hall of 500 behind one address may all type a code at once. */
  readonly #byAddress = new TokenBuckets(500, 1 / 10);
  readonly #personalByAddress = new TokenBuckets(500, 1 / 10);
  /** Limits the log to one warning a minute for each address and effect. */
  readonly #warnings = new TokenBuckets(1, 1 / 60);

  constructor(readonly log: Logger) {}

  for(address: string, guesser: () => Guesser): Pick<Limits, "guesses" | "wrongPersonalCodes"> {
    const take = (buckets: TokenBuckets, key: string, effect: string): boolean => {
      if (buckets.of(key).take()) return true;
      if (this.#warnings.of(`${address} ${effect}`).take())
        this.log.warn({ address, player: guesser().name || undefined, effect }, "too many wrong codes");
      return false;
    };
    const client = (): string => `${address} ${guesser().id}`;
    return {
      guesses: {
        take: () => {
          if (!take(this.#byClient, client(), "this client's join, room and link codes are refused")) return false;
          if (take(this.#byAddress, address, "this address's join, room and link codes are refused")) return true;
          this.#byClient.of(client()).charge(-1);
          return false;
        },
        charge: (amount) =>
          Math.max(this.#byClient.of(client()).charge(amount), this.#byAddress.of(address).charge(amount)),
      },
      wrongPersonalCodes: {
        take: () => take(this.#personalByAddress, address, "none: a right personal code still signs in"),
      },
    };
  }
}
