// Starts an event, and pairs each of its rounds.

import { sql } from "kysely";
import { Failure } from "../../../base/failure.ts";
import { countOf } from "../../../base/numbers.ts";
import { quote } from "../../../base/text.ts";
import { awaitServer, readClock } from "../../../db/clock.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { Pool } from "../../../workers/pool.ts";
import { botsById } from "../../bots/store/records.ts";
import { FIRST_RATING } from "../../matches/store/ratings.ts";
import { onlinePlayers } from "./attendance.ts";
import { insertFixtures, settle } from "./fixtures.ts";
import type { Pairing, Tournament } from "./formats/format.ts";
import { FORMATS } from "./formats/formats.ts";
import { gamesOf, playsBothSides } from "./game-pairs.ts";
import { requireStatus } from "./lifecycle.ts";
import type * as jobs from "./pairing-worker.ts";
import { type EventRow, eventById, eventKey } from "./records.ts";
import { touch } from "./revision.ts";
import { type EventState, loadEvent } from "./state.ts";

const NEVER = new AbortController().signal;
const pairingPool = new Pool<typeof jobs>("pairing-worker.cjs", 1);

async function storeSeeds(database: Database, event: EventRow, { entrants }: Tournament): Promise<void> {
  if (entrants.length === 0) return;
  const cases = entrants.map(({ id }, index) => sql`when ${sql.lit(id)} then ${sql.lit(index + 1)}`);
  await database
    .updateTable("entrants")
    .set({ seed: sql`case id ${sql.join(cases, sql` `)} else seed end` })
    .where("event_id", "=", event.id)
    .execute();
}

async function withAttendance(database: Database, state: EventState, tournament: Tournament): Promise<Tournament> {
  const botIds = state.entrants.flatMap(({ botId }) => botId ?? []);
  const online = state.event.bots
    ? new Set((await botsById(database, botIds)).flatMap(({ id, online }) => (online ? id : [])))
    : await onlinePlayers(database);
  const offline = new Set(
    state.entrants.flatMap(({ id, botId, playerId }) => (online.has(botId ?? playerId) ? [] : id)),
  );
  return {
    ...tournament,
    entrants: tournament.entrants.map(({ id, active }) => ({ id, active, offline: offline.has(id) })),
  };
}

/**
 * Pairs a round without holding the lock, and stores it only if nothing has changed meanwhile. `plan` gives what to pair, or
 * nothing to leave the event alone. A round that is `due` waits for entrants who are away, while one that the host asks
 * for is paired with whoever is here. Returns the round that was paired, if one was.
 */
async function pairRound(
  store: Store,
  name: string,
  plan: (state: EventState) => Promise<Tournament | undefined>,
  cause: "due" | "host" = "host",
): Promise<number | undefined> {
  for (;;) {
    const state = await loadEvent(store, name);
    const { event } = state;
    const planned = await plan(state);
    if (!planned) return undefined;
    const tournament = await store.read((database) => withAttendance(database, state, planned));
    const scores = event.format === "scores";
    const pair = (field: Tournament): Promise<Pairing[]> =>
      pairingPool.run("pair", { format: event.format, tournament: field }, NEVER);
    const short = cause === "due" && FORMATS[event.format].lacksPlayers?.(tournament);
    const pairings = scores || short ? [] : await pair(tournament);
    // The plan takes everybody to be connected.
    const waits = !scores && pairings.length === 0 && (state.awaitsPlayers || (await pair(planned)).length > 0);
    if (waits && cause === "host")
      throw new Failure(
        `Too few entrants are connected for another round of ${quote(event.name)}. It waits for them; "event end" ends it.`,
      );
    if (waits && state.awaitsPlayers) return undefined;
    // Once enough are back, the break is held again, so that the rest have time to follow.
    if (cause === "due" && (waits || state.awaitsPlayers)) {
      await store.write(
        async (database, announce) => {
          if ((await eventById(database, event.id)).revision !== event.revision) return;
          if (waits) await touch({ database, announce }, event.id, { due_at: null });
          else await settle({ database, announce }, event.id);
        },
        [eventKey(event.id)],
      );
      return undefined;
    }
    const round = event.round + 1;
    const stored = await store.write(
      async (database, announce) => {
        const transaction = { database, announce };
        if ((await eventById(database, event.id)).revision !== event.revision) return false;
        if (event.round === 0) await storeSeeds(database, event, tournament);
        await insertFixtures(database, event, round, playsBothSides(event) ? pairings.flatMap(gamesOf) : pairings);
        await awaitServer(database);
        const due_at = scores ? (await readClock(database)).now + event.duration : null;
        // Where no legal round is left, the event ends early.
        const change =
          scores || pairings.length > 0
            ? { status: "running" as const, round, rounds: tournament.rounds }
            : { status: "over" as const, rounds: event.format === "swiss" ? event.round : event.rounds };
        await touch(transaction, event.id, { ...change, due_at });
        await settle(transaction, event.id);
        return true;
      },
      [eventKey(event.id)],
    );
    if (stored) return scores || pairings.length > 0 ? round : undefined;
  }
}

/** A Swiss gets fewer rounds than the host asked for if its entrants cannot play so many without meeting twice. */
export async function startEvent(store: Store, name: string): Promise<void> {
  await pairRound(store, name, async ({ event, entrants, tournament }) => {
    requireStatus(event, "open");
    const count = entrants.length;
    if (event.format !== "scores" && count < 2)
      throw new Failure(`${quote(event.name)} needs at least 2 entrants, and has ${count}.`);
    const most = event.format === "swiss" ? FORMATS["round-robin"].rounds(count) : Infinity;
    const rounds = Math.min(event.rounds ?? FORMATS[event.format].rounds(count, event.group_size), most);
    const rows = await store.read((database) =>
      database
        .selectFrom("entrants")
        .innerJoin("ratings", "ratings.player_id", "entrants.player_id")
        .select(["id", "rating"])
        .where("event_id", "=", event.id)
        .where("type", "=", event.rules)
        .where("bot_id", "is", null)
        .execute(),
    );
    const ratings = new Map(rows.map(({ id, rating }) => [id, rating]));
    const ratingOf = (id: number): number => ratings.get(id) ?? FIRST_RATING;
    return { ...tournament, rounds, entrants: entrants.toSorted((a, b) => ratingOf(b.id) - ratingOf(a.id)) };
  });
}

/** Returns the round that has begun, or nothing if none could be paired and the event is over. */
export function nextRound(store: Store, name: string): Promise<number | undefined> {
  return pairRound(store, name, async ({ event, results, tournament }) => {
    requireStatus(event, "running");
    if (event.format === "scores")
      throw new Failure(`${quote(event.name)} has no rounds; it ends when its time is up.`);
    const open = results.filter(({ points }) => !points).length;
    if (open > 0)
      throw new Failure(
        `Round ${event.round} still has ${countOf(open, "open match", "open matches")}; wait, or set a result with "event result".`,
      );
    return tournament;
  });
}

/** Like `nextRound` once the break is over. Of several nodes that try, one does it. */
export async function nextRoundIfDue(store: Store, name: string): Promise<void> {
  const plan = async ({ event, tournament, timeLeft, awaitsPlayers }: EventState): Promise<Tournament | undefined> =>
    awaitsPlayers || (event.status === "running" && timeLeft === 0) ? tournament : undefined;
  await pairRound(store, name, plan, "due");
}
