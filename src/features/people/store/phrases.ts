// What the two players of a match can say to each other. Only a phrase's number travels, and nothing is stored.
import { Failure } from "../../../base/failure.ts";
import { TokenBucket, TokenBuckets } from "../../../base/token-bucket.ts";
import type { Store } from "../../../db/store.ts";
import { listensTo, senderOf } from "./mutes.ts";

export const PHRASES = ["Hello!", "Good luck!", "Nice move!", "Oops!", "Good game!", "Thank you!"] as const;
export type Phrase = (typeof PHRASES)[number];

const BURST = 3;
const PER_SECOND = 1 / 20;

/** One player's place at a match. Rematches keep the code. */
export interface Speaker {
  readonly code: string;
  readonly playerId: number;
  readonly opponentId: number;
}

interface Said {
  readonly from: number;
  readonly phrase: number;
}

function topicOf(code: string, listenerId: number): string {
  return `phrases ${code} ${listenerId}`;
}

export class Phrases {
  /** Keyed by recipient, since a guest who retakes their seat is a new player. */
  readonly #buckets = new TokenBuckets(BURST, PER_SECOND);
  readonly #store: Store;

  constructor({ store }: { readonly store: Store }) {
    this.#store = store;
  }

  say({ code, playerId, opponentId }: Speaker, phrase: Phrase): void {
    if (!this.#buckets.of(String(opponentId)).take()) throw new Failure("Wait a little before you say more.");
    const message = JSON.stringify({ from: playerId, phrase: PHRASES.indexOf(phrase) } satisfies Said);
    this.#store.bus.deliver(topicOf(code, opponentId), message);
    this.#store.bus.publish(topicOf(code, opponentId), message);
  }

  listen({ code, playerId }: Speaker, hear: (name: string, phrase: Phrase) => void, signal: AbortSignal): void {
    // The speaker's rate limit is separate on each node, so the listener applies the limit too.
    const bucket = new TokenBucket(BURST, PER_SECOND);
    const receive = async (said: Said): Promise<void> => {
      const phrase = PHRASES[said.phrase];
      if (!phrase || !bucket.take()) return;
      const name = await this.#store.read(async (database) => {
        const sender = await senderOf(database, said.from);
        return (await listensTo(database, playerId, sender, "phrases")) && sender.name;
      });
      if (name && !signal.aborted) hear(name, phrase);
    };
    this.#store.bus.subscribe(
      topicOf(code, playerId),
      (message) => message && receive(JSON.parse(message)).catch(this.#store.logFault),
      signal,
    );
  }
}
