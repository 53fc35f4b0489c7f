import type { Session } from "../session/session.ts";

/** How others get into a private room. */
export function invitation(session: Session, game: string, code: string): string[] {
  const url = session.venue.hosting?.url;
  const way = url ? `${url}${game}?room=${code}` : `In another terminal: arcade ${game} join ${code}`;
  return [`Code: ${code}`, way];
}
