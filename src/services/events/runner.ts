// Moves the events on. Every server runs this; each step checks in its transaction that it is still to be done, so any
// number of nodes, and a crash at any point, lose and double nothing.
import { onAbort } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import type { Store } from "../../db/store.ts";
import type { Matches } from "../matches/matches.ts";
import { receiveResults } from "../matches/results.ts";
import { beginFixtures, isReady } from "./calling.ts";
import type { Events } from "./events.ts";
import { finishEvent, nextRoundIfDue, restartGrace } from "./hosting.ts";
import { RECIPIENT, recordResult } from "./progress.ts";
import { type EventRow, type EventState, eventById, selectEvents, touch } from "./records.ts";

const BEAT = 500;
/** Games that are cut off when the time is up get this long to be stored. */
const LAST_SCORES_TIME = 2000;

function isTimeUp({ format, status, due_at }: EventRow): boolean {
  return format === "scores" && status === "running" && (due_at ?? Infinity) + LAST_SCORES_TIME <= Date.now();
}

function endIfDue(store: Store, id: number): Promise<void> {
  return store.write(async (database, announce) => {
    const event = await eventById(database, id);
    if (isTimeUp(event)) await finishEvent({ database, announce }, event);
  });
}

/** For a command, which cannot count on a server to have ended the contests whose time is up. */
export async function endDueContests(store: Store): Promise<void> {
  const running = await store.read((database) => selectEvents(database).where("status", "=", "running").execute());
  for (const { id } of running.filter(isTimeUp)) await endIfDue(store, id);
}

/** Time in which the server was down is nobody's fault. */
function forgiveDowntime(store: Store): Promise<void> {
  return store.write(async (database, announce) => {
    for (const event of await selectEvents(database).where("status", "=", "running").execute()) {
      await restartGrace(database, event);
      await touch({ database, announce }, event.id);
    }
  });
}

/** Resolves once it has begun, and runs until the signal aborts. */
export async function runEvents(events: Events, matches: Matches, signal: AbortSignal): Promise<void> {
  const { store } = events;
  let alarm: NodeJS.Timeout | undefined;
  const advance = async (state: EventState): Promise<void> => {
    const { event, thisRound } = state;
    if (event.status !== "running") return;
    const type = matches.types().find(({ rules }) => rules.id === event.rules);
    if (type && !event.bots && thisRound.some(isReady)) await beginFixtures(store, type, state);
    if (event.due_at === null || event.due_at > Date.now()) return;
    await (event.format === "scores" ? endIfDue(store, event.id) : nextRoundIfDue(store, event.name));
  };
  // A failure of the database is left to the next beat.
  const report = (error: unknown): void => void (error instanceof Failure || store.faults.emit(error));
  const step: () => Promise<void> = coalesce(async () => {
    if (signal.aborted) return;
    for (const state of events.current) await advance(state).catch(report);
    if (events.current.length > 0) await matches.endOverdue(RECIPIENT).catch(report);
    // A round starts when its countdown ends, and not up to a beat later.
    const waits = events.current.map(({ event }) => (event.due_at ?? 0) - Date.now());
    const soonest = Math.min(...waits.filter((wait) => wait > 0));
    clearTimeout(alarm);
    if (soonest <= BEAT) alarm = setTimeout(step, soonest + 1).unref();
  });
  await forgiveDowntime(store);
  await events.start();
  receiveResults(store, RECIPIENT, recordResult, signal);
  events.changes.add(step, signal);
  const timer = setInterval(step, BEAT).unref();
  onAbort(signal, () => clearInterval(timer));
}
