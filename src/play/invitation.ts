import type { Session } from "../session/session.ts";
import { textDialog } from "../ui/dialogs.ts";

/** How others get into a private room. */
export function invitation(session: Session, game: string, code: string): string[] {
  const url = session.venue.hosting?.url;
  const way = url ? `${url}${game}?room=${code}` : `In another terminal: arcade ${game} join ${code}`;
  return [`Code: ${code}`, way];
}

export async function askForCode(
  session: Session,
  join: (session: Session, code: string) => Promise<void>,
): Promise<void> {
  const prompt = "The code that your friend sees:";
  const code = await session.show(textDialog({ title: "Join with a code", prompt, limit: 20, accept: String }));
  if (code) await join(session, code);
}
