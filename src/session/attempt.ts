import { Failure } from "../base/failure.ts";
import { noticeDialog } from "../ui/dialogs.ts";
import type { Session } from "./session.ts";

/** Runs something chosen from a menu. If it fails in an expected way, the player reads why and is back in that menu. */
export async function attempt(session: Session, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Failure) || session.signal.aborted) throw error;
    await session.show(noticeDialog("Sorry", error.message));
  }
}
