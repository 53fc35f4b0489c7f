import { Failure, UsageFailure } from "../../base/failure.ts";
import type { Session } from "../../session/session.ts";

/** For a command that cannot be undone. It throws unless the answer is yes. `warning` has no full stop. */
export async function confirm({ console }: Pick<Session, "console">, warning: string): Promise<void> {
  if (!console.canAsk) throw new UsageFailure(`${warning}, so give --yes.`);
  console.write(`${warning}. Type yes to go on: `);
  if ((await console.readLine())?.trim().toLowerCase() !== "yes") throw new Failure("Nothing was changed.");
}
