import { onAbort } from "../../../base/abort.ts";
import { cleanCode } from "../../../base/codes.ts";
import { Failure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import type { Session } from "../../../session/session.ts";
import { guarded } from "../../../session/visitor.ts";
import type { Arena } from "./arena.ts";
import { arenaScreen } from "./arena-screen.ts";
import { Arenas } from "./arenas.ts";
import { DistantArena } from "./distant-arena.ts";
import type { Stage } from "./stage.ts";

async function visit(session: Session, stage: Stage, players: number, secret: boolean): Promise<void> {
  const left = new AbortController();
  const { name, playerId } = session;
  const entrants = [
    { name, playerId },
    { name: `${name} 2`, playerId },
  ].slice(0, players);
  stage.troubles.add((cause) => session.notify(`That round was not saved: ${cause}.`), left.signal);
  try {
    const seats = await stage.enter(entrants, left.signal);
    if (seats.length < players) session.notify("This room is full, so you are watching.");
    await session.show(arenaScreen(session, stage, seats, secret));
  } finally {
    left.abort();
  }
}

function openPublic(session: Session): Arena {
  const { venue } = session;
  const arena = venue.shared(Arenas).create(true);
  const label = `Snake arena ${arena.code}`;
  for (const [action, players] of [
    ["Join", 1],
    ["Watch", 0],
  ] as const) {
    onAbort(
      arena.closed,
      venue.list({
        action,
        label,
        open: (other) => (arena.closed.aborted ? playArena(other, { players }) : visit(other, arena, players, false)),
      }),
    );
  }
  return arena;
}

export interface Outing {
  /** At this keyboard: 0 to watch, 1 or 2. */
  readonly players: number;
  readonly secret?: boolean;
  /** The length of a private room's rounds. */
  readonly seconds?: number;
}

export function playArena(session: Session, { players, secret = false, seconds }: Outing): Promise<void> {
  return session.fullScreen(() => {
    const arenas = session.venue.shared(Arenas);
    return visit(
      session,
      secret ? arenas.create(false, seconds) : (arenas.withRoomFor(players) ?? openPublic(session)),
      players,
      secret,
    );
  });
}

export function joinArena(session: Session, typed: string, players = 1): Promise<void> {
  // The link to the public arena. No code has a vowel.
  if (typed === "arena") return playArena(session, { players });
  return session.fullScreen(async () => {
    const stage = await guarded(session.visitor, async () => {
      const code = cleanCode(typed);
      const found =
        session.venue.shared(Arenas).find(code) ?? (await DistantArena.find(session.store, code, session.signal));
      if (!found) throw new Failure(`No room has the code ${quote(typed)}; a room closes when its last player leaves.`);
      return found;
    });
    await visit(session, stage, players, true);
  });
}
