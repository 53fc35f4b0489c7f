import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { isShowing } from "./event-screen.ts";
import type { EventState } from "./store/state.ts";

/** A delay that lets a player who arrives by the event's own address reach its screen before any call. */
const ARRIVAL_TIME = 250;

/** A key for what the event is calling the player to: a match, or a running contest. */
function summonsOf(state: EventState, playerId: number): string | undefined {
  const { id, format, status } = state.event;
  if (format === "scores")
    return status === "running" && state.entrantOf(playerId)?.active ? `contest ${id}` : undefined;
  const call = state.callOf(playerId);
  return call && `match ${call.matchId}`;
}

/** Calls `go` with an event's name each time that the event calls the player, unless its screen is already showing. */
export function followCalls(session: ArcadeSession, go: (name: string) => void): void {
  const { principal, screens, services, signal } = session;
  const answered = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let listening = false;
  const check = (): void => {
    if (!listening || !screens.showing || signal.aborted) return;
    for (const state of services.events.current) {
      const summons = summonsOf(state, principal.id);
      if (summons === undefined || answered.has(summons)) continue;
      answered.add(summons);
      if (!isShowing(session, state.event.name)) go(state.event.name);
    }
  };
  const listenSoon = (): void => {
    listening = false;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      await services.events.start();
      listening = true;
      check();
    }, ARRIVAL_TIME).unref();
  };
  services.events.changes.add(check, signal);
  principal.changes.add(check, signal);
  screens.opened.add(listenSoon, signal);
  if (screens.showing) listenSoon();
}
