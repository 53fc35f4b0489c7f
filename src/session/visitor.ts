import { Failure } from "../base/failure.ts";
import type { TokenBucket } from "../base/token-bucket.ts";
import type { Identity } from "../services/players.ts";

/** Where a remote session comes from, and what its address still has to spend. */
export interface Visitor {
  readonly address: string;
  readonly identity: Identity | undefined;
  /** Wrong codes of any kind. */
  readonly guesses: TokenBucket;
  readonly uploadBytes: TokenBucket;
}

/** Runs something that takes a secret code. Each failure uses up a guess, so codes cannot be found by trying. */
export async function guarded<T>(visitor: Visitor | undefined, attempt: () => Promise<T>): Promise<T> {
  if (visitor && !visitor.guesses.take())
    throw new Failure("Too many wrong codes came from your address; try again in a minute.");
  const result = await attempt();
  visitor?.guesses.charge(-1);
  return result;
}
