import { causeOf, Failure, Missing } from "../base/failure.ts";
import { printable } from "../base/text.ts";
import { Quit } from "./ending.ts";
import type { Session } from "./session.ts";

/** Runs all that a session is for, tells the player if it failed, and returns the exit status. It never throws. */
export async function runSession(
  session: Session,
  work: () => Promise<void>,
  onBug?: (error: unknown) => void,
): Promise<number> {
  try {
    await work();
    return 0;
  } catch (error) {
    if (error instanceof Quit) return error.exitCode;
    if (error instanceof Failure) {
      const tip = error instanceof Missing ? error.tip : undefined;
      const message = tip ? `${error.message.slice(0, -1)}; ${tip}.` : error.message;
      session.console.printError(session.console.fitted(printable(message)));
      return error.exitCode;
    }
    onBug?.(error);
    session.console.printError(
      `Something went wrong inside ttycade${session.principal.limited ? "" : `: ${printable(causeOf(error))}`}.`,
    );
    return 1;
  } finally {
    session.end(new Quit(0));
  }
}
