// Moves the events on. Every server runs this; each step checks in its transaction that it is still to be done, so any
// number of nodes, and a crash at any point, lose and double nothing.

import { onAbort } from "../../../base/abort.ts";
import { coalesce } from "../../../base/coalesce.ts";
import { Failure } from "../../../base/failure.ts";
import type { Matches } from "../../matches/store/matches.ts";
import { receiveResults } from "../../matches/store/results.ts";
import { beginFixtures, isReady } from "./attendance.ts";
import type { Events } from "./events.ts";
import { RECIPIENT, recordResult } from "./fixtures.ts";
import { endContestIfDue, LAST_SCORES_TIME } from "./lifecycle.ts";
import { eventDefinition } from "./records.ts";
import { nextRoundIfDue } from "./rounds.ts";
import type { EventState } from "./state.ts";

/** Only while an event is running. Any other waits for a change. */
const BEAT = 500;

/** Resolves once it has begun, and runs until the signal aborts. */
export async function runEvents(events: Events, matches: Matches, signal: AbortSignal): Promise<void> {
  const { store } = events;
  let alarm: NodeJS.Timeout | undefined;
  const advance = async (state: EventState): Promise<void> => {
    const { event, thisRound } = state;
    if (event.status !== "running") return;
    const type = matches.types().find(({ id }) => id === event.rules);
    if (type && !event.bots && thisRound.some((fixture) => isReady(fixture, store.clock)))
      await beginFixtures(store, await eventDefinition(store, event, type), state);
    const overdue = store.clock.now - (event.due_at ?? Infinity);
    if (event.format !== "scores" && (overdue >= 0 || state.awaitsPlayers)) await nextRoundIfDue(store, event.name);
    if (event.format === "scores" && overdue >= LAST_SCORES_TIME) await endContestIfDue(store, event.id);
  };
  // A failure of the database is left to the next beat.
  const report = (error: unknown): void => void (error instanceof Failure || store.faults.emit(error));
  const step: () => Promise<void> = coalesce(async () => {
    if (signal.aborted) return;
    for (const state of events.current) await advance(state).catch(report);
    if (events.current.length > 0) await matches.endOverdue(RECIPIENT).catch(report);
    // A round starts when its countdown ends, and not up to a beat later.
    const waits = events.current.map(({ event }) => (event.due_at ?? 0) - store.clock.now);
    const soonest = Math.min(...waits.filter((wait) => wait > 0));
    clearTimeout(alarm);
    if (events.current.some(({ event }) => event.status === "running"))
      alarm = setTimeout(step, Math.min(BEAT, soonest + 1)).unref();
  });
  await events.start();
  receiveResults(store, RECIPIENT, recordResult, signal);
  events.changes.add(step, signal);
  onAbort(signal, () => clearTimeout(alarm));
  void step();
}
