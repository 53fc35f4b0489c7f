// Plays the practice and marking games while a server runs, and otherwise sleeps until the next deadline.

import { randomInt } from "node:crypto";
import { onAbort } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Cancelled } from "../../base/failure.ts";
import type { Services } from "../../session/services.ts";
import type { Catalog, GameEntry } from "../catalog/game-entry.ts";
import { playGoalGame } from "./goal-game.ts";
import { ASSIGNMENTS_TOPIC, type Assignment, selectAssignments } from "./store/assignments.ts";
import { recordGoalGame, selectWork, unplayedSlots, type Work } from "./store/goal-games.ts";

/** One game for each entry. Those in the background share a process with the ladder, and the rest with people's games. */
const LANES = [{ background: true }, { background: false }, { background: true }, { background: false }];
/** A hand-in keeps its lane for this long, so that the work is not listed again for each quick game. */
const TURN_TIME = 1000;
const RETRY_TIME = 5000;
/** A timer stands still while a laptop sleeps, and a deadline does not. */
const LONGEST_SLEEP = 60_000;

type Lane = (typeof LANES)[number];

class AssignmentRunner {
  /** The ID of the hand-in in each lane that is in use. */
  readonly #playing = new Map<Lane, number>();
  /** The milliseconds that each student's games have taken since the runner last rested. The least goes next. */
  readonly #spent = new Map<number, number>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly services: Services,
    readonly catalog: Catalog,
    readonly signal: AbortSignal,
  ) {
    onAbort(signal, () => clearTimeout(this.#timer));
  }

  readonly wake = coalesce(() => this.#fill().catch((error) => this.#retry(error)));

  async #fill(): Promise<void> {
    const { store } = this.services;
    if (this.signal.aborted || this.#playing.size === LANES.length) return;
    const { work, nextDeadline } = await store.read(selectWork);
    this.#wakeIn(nextDeadline + 1 - Date.now());
    if (work.length === 0) return this.#spent.clear();
    const assignments = new Map((await store.read(selectAssignments)).map((one) => [one.id, one]));
    const spent = ({ playerId }: Work): number => this.#spent.get(playerId) ?? 0;
    for (const one of work.sort((a, b) => spent(a) - spent(b))) {
      const lane = LANES.find((free) => !this.#playing.has(free));
      if (!lane) return;
      const assignment = assignments.get(one.assignmentId);
      const game = this.catalog.all.find(({ id }) => id === assignment?.game);
      if (assignment && game && ![...this.#playing.values()].includes(one.id))
        void this.#play(lane, game, assignment, one);
    }
  }

  async #play(lane: Lane, game: GameEntry, assignment: Assignment, work: Work): Promise<void> {
    const { store } = this.services;
    const use = { ...lane, owner: lane.background ? `player ${work.playerId}` : "homework" };
    const started = performance.now();
    // Its end frees what its bots hold in the sandbox.
    const over = new AbortController();
    this.signal.addEventListener("abort", () => over.abort(this.signal.reason), { signal: over.signal });
    this.#playing.set(lane, work.id);
    try {
      const slots = await store.read((database) => unplayedSlots(database, assignment, work));
      while (slots.length > 0 && performance.now() - started < TURN_TIME) {
        // In a random order, so that two nodes seldom play the same game.
        const [slot] = slots.splice(randomInt(slots.length), 1);
        if (slot)
          await recordGoalGame(
            store,
            work,
            await playGoalGame(this.services, { game, assignment, work, slot, use }, over.signal),
          );
      }
      this.#spent.set(work.playerId, (this.#spent.get(work.playerId) ?? 0) + performance.now() - started);
    } catch (error) {
      return this.#retry(error);
    } finally {
      over.abort(new Cancelled());
      this.#playing.delete(lane);
    }
    void this.wake();
  }

  #wakeIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (milliseconds < Infinity && !this.signal.aborted)
      this.#timer = setTimeout(this.wake, Math.min(milliseconds, LONGEST_SLEEP)).unref();
  }

  #retry(error: unknown): void {
    if (!this.signal.aborted) this.services.store.logFault(error);
    this.#wakeIn(RETRY_TIME);
  }
}

/** Runs until the signal aborts. */
export function runAssignments(services: Services, catalog: Catalog, signal: AbortSignal): void {
  const { wake } = new AssignmentRunner(services, catalog, signal);
  services.store.bus.subscribe(ASSIGNMENTS_TOPIC, wake, signal);
  catalog.changes.add(wake, signal);
  void wake();
}
