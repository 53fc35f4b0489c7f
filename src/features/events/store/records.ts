import { type Selectable, sql } from "kysely";
import { Missing } from "../../../base/failure.ts";
import { printable, quote } from "../../../base/text.ts";
import { type ClockReading, readClock } from "../../../db/clock.ts";
import { lock } from "../../../db/locks.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store, Transaction } from "../../../db/store.ts";
import type { GameDefinition, Origin } from "../../../runtime/definition.ts";
import { asPlayed } from "../../../runtime/definition.ts";
import { nameKey, shownName } from "../../accounts/store/names.ts";
import { UNSHOWN_GAMES } from "../../gallery/store/games.ts";
import { HIDDEN } from "../../moderation/store/policy.ts";
import { firstStandings } from "./formats/first-ranking.ts";
import {
  type Competitor,
  countedAtEnd,
  type Fixture,
  fixturesByEntrant,
  missedLastGame,
  type Placing,
  type Tournament,
} from "./formats/format.ts";
import { FORMATS } from "./formats/formats.ts";
import { pairsOf, playsBothSides, resultOf } from "./game-pairs.ts";

export const EVENTS_TOPIC = "events";
/** The version of the ranking rules. An event that is over keeps the version that it ended with. */
export const RANKING = 2;

/** An event without its setup, which can hold a whole map. */
export type EventRow = Omit<Selectable<Schema["events"]>, "setup">;

const COLUMNS = [
  "id",
  "name",
  "name_key",
  "game",
  "format",
  "status",
  "bots",
  "rules",
  "map_name",
  "map_owner_id",
  "rounds",
  "round",
  "duration",
  "grace",
  "break_time",
  "seed",
  "group_size",
  "due_at",
  "paused_at",
  "revision",
  "corrections",
  "ranking",
  "changed_at",
] as const;

export interface EntrantRecord extends Competitor {
  /** For a bot, its owner. */
  readonly playerId: number;
  readonly botId: number | null;
  readonly name: string;
  /** As the class list has it, if they are on one. */
  readonly fullName: string | null;
}

export interface FixtureRecord extends Fixture {
  readonly id: number;
  readonly startAt: number | null;
  readonly matchId: number | null;
  readonly replayId: number | null;
}

export interface Standing extends Placing {
  readonly entrant: EntrantRecord;
  /** 1 for gold, 2 for silver and 3 for bronze, once the event is over. */
  readonly medal: number | undefined;
}

/**
 * Medals go to those of the first three ranks who have played. Each moves up past those who have not, which version 1 of
 * the ranking rules did not do.
 */
function medalsOf({ status, ranking }: EventRow, placings: readonly Placing[]): Map<number, number> {
  const medallists = status === "over" ? placings.filter(({ rank, played }) => rank <= 3 && played > 0) : [];
  const placeOf = (rank: number): number => 1 + medallists.findIndex((other) => other.rank === rank);
  return new Map(medallists.map(({ id, rank }) => [id, ranking === 1 ? rank : placeOf(rank)]));
}

/** The setting of the score table that has a contest's games. */
export function contestSetting({ name }: Pick<EventRow, "name">): string {
  return `event ${name}`;
}

/** An event keeps its results when its game leaves the gallery, but names the game so. */
export const UNSHOWN = "(not public)";

function unlessUnshown<Column extends "game" | "title">(column: Column) {
  const name = sql<string>`case when events.rules in ${UNSHOWN_GAMES} then ${sql.lit(UNSHOWN)} else ${sql.ref(`events.${column}`)} end`;
  return name.as(column);
}

export function selectEvents(database: Database) {
  return database.selectFrom("events").select([...COLUMNS, unlessUnshown("title")]);
}

export async function eventNamed(database: Database, name: string): Promise<EventRow> {
  const event = await selectEvents(database)
    .where("name_key", "=", nameKey(printable(name)))
    .executeTakeFirst();
  if (!event) throw new Missing(`There is no event named ${quote(name)}.`, `"arcade event list" shows the names`);
  return event;
}

export function eventById(database: Database, id: number): Promise<EventRow> {
  return selectEvents(database).where("id", "=", id).executeTakeFirstOrThrow();
}

/** Held by a write that changes the event, its entrants or its fixtures. */
export function eventKey(id: number): string {
  return `event ${id}`;
}

/** For a write that makes an event, or finds one by its name. Those of one event then keep their order. */
export function eventNameKey(name: string): string {
  return `event name ${nameKey(printable(name))}`;
}

/** Like `eventNamed`, and the write holds its key afterwards. */
export async function lockEventNamed(database: Database, name: string): Promise<EventRow> {
  for (;;) {
    const event = await eventNamed(database, name);
    if (!(await lock(database, [eventKey(event.id)]))) return event;
  }
}

/** An event is played by the file that its game had when it was made. */
export async function eventDefinition<Game extends GameDefinition>(
  store: Store,
  { id }: EventRow,
  newest: Game,
): Promise<Game> {
  if (!newest.revise) return newest;
  return asPlayed(newest, (await store.read((database) => setupOf(database, id))) as Origin);
}

export async function setupOf(database: Database, id: number): Promise<unknown> {
  return JSON.parse(
    (await database.selectFrom("events").select("setup").where("id", "=", id).executeTakeFirstOrThrow()).setup,
  );
}

/** Whether a moderator has hidden the map that it has a copy of, or the player who made that. */
export async function hasHiddenMap(database: Database, { game, map_name, map_owner_id }: EventRow): Promise<boolean> {
  if (map_name === null) return false;
  const map = await database
    .selectFrom("maps")
    .select("held")
    .where("game", "=", game)
    .where("name", "=", map_name)
    .where("owner_id", map_owner_id === null ? "is" : "=", map_owner_id)
    .executeTakeFirst();
  const owner = await database
    .selectFrom("players")
    .select("hidden_name")
    .where("id", "=", map_owner_id ?? 0)
    .executeTakeFirst();
  return ((map?.held ?? 0) & HIDDEN) !== 0 || typeof owner?.hidden_name === "string";
}

/** Every change to an event goes through here, so that its revision rises and all who show it look again. */
export async function touch(
  { database, announce }: Transaction,
  id: number,
  change: Partial<Omit<EventRow, "id" | "revision">> = {},
): Promise<void> {
  const event = await database
    .updateTable("events")
    .set((row) => ({ ...change, revision: row("revision", "+", 1), changed_at: Date.now() }))
    .where("id", "=", id)
    .returning("status")
    .executeTakeFirst();
  // A correction can open a knock-out again, which takes its medals back.
  if (event?.status === "over" || change.ranking !== undefined) await awardMedals(database, id);
  announce(EVENTS_TOPIC);
}

/** The events that the query finds, as they are once the write holds their keys. */
export async function lockEvents(database: Database, query: { execute(): Promise<EventRow[]> }): Promise<EventRow[]> {
  const events = await query.execute();
  const locked = await lock(
    database,
    events.map(({ id }) => eventKey(id)),
  );
  return locked ? lockEvents(database, query) : events;
}

/** Like `touch`, for a change to a game that was finished before, which all who follow the event must read again. */
export async function touchHistory(transaction: Transaction, id: number): Promise<void> {
  const events = transaction.database.updateTable("events").where("id", "=", id);
  await events.set((row) => ({ corrections: row("corrections", "+", 1) })).execute();
  await touch(transaction, id);
}

/** They are stored so that a profile need not rank whole events. */
async function awardMedals(database: Database, id: number): Promise<void> {
  const { standings } = await selectState(database, id);
  const entrants = database.updateTable("entrants").where("event_id", "=", id);
  await entrants.set({ medal: null }).where("medal", "is not", null).execute();
  for (const medal of [1, 2, 3]) {
    const ids = standings.filter((standing) => standing.medal === medal).map((standing) => standing.id);
    if (ids.length > 0) await entrants.set({ medal }).where("id", "in", ids).execute();
  }
}

/** The fixtures from that round on, and after that ID. */
export async function selectFixtures(
  database: Database,
  eventId: number,
  fromRound = 0,
  afterId = 0,
): Promise<FixtureRecord[]> {
  const rows = await database
    .selectFrom("fixtures")
    .selectAll()
    .where("event_id", "=", eventId)
    .where("round", ">=", fromRound)
    .$if(afterId > 0, (query) => query.where("id", ">", afterId))
    .orderBy("round")
    .orderBy("id")
    .execute();
  return rows.map((row) => ({
    id: row.id,
    round: row.round,
    slot: row.slot,
    entrants: JSON.parse(row.entrants),
    points: JSON.parse(row.points ?? "null"),
    absent: JSON.parse(row.absent),
    startAt: row.start_at,
    matchId: row.match_id,
    replayId: row.replay_id,
  }));
}

/** The first round that can have an open game. A correction can give any round of a knock-out a decider. */
export function firstOpenRound({ format, round }: EventRow): number {
  return format === "knockout" ? 0 : round;
}

/** Best seed first, and then in the order of joining. */
export async function selectEntrants(database: Database, eventId: number): Promise<EntrantRecord[]> {
  const rows = await database
    .selectFrom("entrants")
    .innerJoin("players", "players.id", "player_id")
    .leftJoin("bots", "bots.id", "bot_id")
    .select(["entrants.id", "player_id", "active", "seed", "players.name", "players.name_key", "full_name"])
    .select(["bot_id", "bots.name as bot_name"])
    .where("event_id", "=", eventId)
    .execute();
  return rows
    .sort((a, b) => (a.seed ?? Infinity) - (b.seed ?? Infinity) || a.id - b.id)
    .map((row) => ({
      id: row.id,
      playerId: row.player_id,
      active: row.active === 1,
      botId: row.bot_id,
      name: row.bot_name ?? shownName(row),
      fullName: row.full_name,
    }));
}

/** An event at one revision, with what its screens ask of it worked out once. */
export class EventState {
  /** The games, without those that an early end has struck out. */
  readonly fixtures: readonly FixtureRecord[];
  /** The games of the present round, and any that is open in an earlier one. */
  readonly thisRound: readonly FixtureRecord[];
  readonly tournament: Tournament & { readonly fixtures: readonly FixtureRecord[] };
  /** What counts in the standings: each game or, where bots play from both sides, each pair of games. */
  readonly results: readonly FixtureRecord[];
  readonly #byId: ReadonlyMap<number, EntrantRecord>;
  readonly #byPlayer: ReadonlyMap<number, EntrantRecord>;
  readonly #pairs: ReadonlyMap<number, FixtureRecord[]>;
  readonly #current = new Map<number, FixtureRecord>();
  #games: ReadonlyMap<number, Fixture[]> | undefined;
  #out: ReadonlySet<number> | undefined;
  #standings: readonly Standing[] | undefined;

  constructor(
    readonly event: EventRow,
    readonly entrants: readonly EntrantRecord[],
    readonly storedFixtures: readonly FixtureRecord[],
    readonly clock: ClockReading,
  ) {
    const { round, rounds, seed, status } = event;
    const over = status === "over";
    const pairs = playsBothSides(event) ? pairsOf(storedFixtures) : undefined;
    this.#pairs = new Map(pairs?.map((pair) => [pair[0].id, pair]));
    const results = pairs?.map(resultOf) ?? storedFixtures;
    this.tournament = {
      entrants,
      fixtures: results,
      round,
      rounds: rounds ?? 0,
      over,
      seed,
      groupSize: event.group_size,
    };
    this.results = over ? countedAtEnd(results) : results;
    this.fixtures = over ? this.results.flatMap((result) => this.gamesOf(result)) : storedFixtures;
    this.thisRound = this.fixtures.filter((fixture) => fixture.round === round || !fixture.points);
    this.#byId = new Map(entrants.map((entrant) => [entrant.id, entrant]));
    this.#byPlayer = new Map(event.bots ? [] : entrants.map((entrant) => [entrant.playerId, entrant]));
    for (const fixture of this.thisRound) {
      for (const id of fixture.entrants) if (this.#current.get(id)?.points !== null) this.#current.set(id, fixture);
    }
  }

  /** Milliseconds until the next round or the end of the contest, if a clock is running or paused. */
  get timeLeft(): number | undefined {
    const { due_at, paused_at } = this.event;
    return due_at === null ? undefined : Math.max(0, due_at - (paused_at ?? this.clock.now));
  }

  get standings(): readonly Standing[] {
    if (this.#standings) return this.#standings;
    const { format, ranking } = this.event;
    const placings =
      ranking === 1 ? firstStandings(format, this.tournament) : FORMATS[format].standings(this.tournament);
    const medals = medalsOf(this.event, placings);
    this.#standings = placings.map((placing) => ({
      ...placing,
      entrant: this.#byId.get(placing.id) as EntrantRecord,
      medal: medals.get(placing.id),
    }));
    return this.#standings;
  }

  /** Whether a break is over, and the next round waits because too few entrants are connected. */
  get awaitsPlayers(): boolean {
    return (
      this.event.status === "running" && this.event.due_at === null && this.thisRound.every(({ points }) => points)
    );
  }

  /** Whether the entrant forfeited their last game by not coming. */
  missedLastGame(id: number): boolean {
    this.#games ??= fixturesByEntrant(this.tournament);
    return missedLastGame(this.#games.get(id) ?? [], id);
  }

  /** The games that one of the results is made of. */
  gamesOf(result: FixtureRecord): FixtureRecord[] {
    return this.#pairs.get(result.id) ?? [result];
  }

  /** Which game of its pair or tie this is: "Game 2" or "Decider". Nothing where they play only one. */
  nameOfGame(game: FixtureRecord): string | undefined {
    if (this.event.format !== "knockout" && !playsBothSides(this.event)) return undefined;
    const earlier = this.fixtures.filter(
      ({ round, slot, id }) => round === game.round && slot === game.slot && id < game.id,
    );
    return ["Game 1", "Game 2", "Decider"][earlier.length];
  }

  /** Whether they have lost their place in a knock-out or in heats. */
  isOut(id: number): boolean {
    this.#out ??= new Set(FORMATS[this.event.format].eliminated?.(this.tournament));
    return this.#out.has(id);
  }

  namesOf({ entrants }: Pick<Fixture, "entrants">): string[] {
    return entrants.map((id) => this.#byId.get(id)?.name ?? "");
  }

  entrant(id: number): EntrantRecord | undefined {
    return this.#byId.get(id);
  }

  /** Nobody is an entrant of an event for bots, so nobody is called to its games. */
  entrantOf(playerId: number): EntrantRecord | undefined {
    return this.#byPlayer.get(playerId);
  }

  /** The player's first open game of this round, or else their last. */
  fixtureOf(playerId: number): FixtureRecord | undefined {
    return this.#current.get(this.entrantOf(playerId)?.id ?? 0);
  }

  /** The game whose board is waiting for the player now. */
  callOf(playerId: number): FixtureRecord | undefined {
    const fixture = this.fixtureOf(playerId);
    return fixture?.points === null && fixture.matchId !== null && this.entrantOf(playerId)?.active
      ? fixture
      : undefined;
  }
}

/** Finished rounds, and a contest's games, change only by a correction. So a result costs the same late as early. */
async function fixturesSince(database: Database, event: EventRow, known?: EventState): Promise<FixtureRecord[]> {
  if (known?.event.corrections !== event.corrections) return selectFixtures(database, event.id);
  const { storedFixtures } = known;
  if (event.format === "scores")
    return storedFixtures.concat(await selectFixtures(database, event.id, 0, storedFixtures.at(-1)?.id));
  const from = firstOpenRound(known.event);
  return storedFixtures.filter(({ round }) => round < from).concat(await selectFixtures(database, event.id, from));
}

interface Follower {
  readonly clock: ClockReading;
  /** An earlier state of the event, whose finished games need not be read again. */
  readonly known: EventState | undefined;
}

/** Outside a transaction, the event is read again afterwards, so that its parts are of one revision. */
export async function selectState(database: Database, id: number, follower?: Follower): Promise<EventState> {
  for (let tries = 1; ; tries++) {
    const event = await eventById(database, id);
    const fixtures = await fixturesSince(database, event, follower?.known);
    const entrants = await selectEntrants(database, id);
    const state = new EventState(event, entrants, fixtures, follower?.clock ?? (await readClock(database)));
    if (tries === 3 || (await eventById(database, id)).revision === event.revision) return state;
  }
}

export function loadEvent(store: Store, name: string): Promise<EventState> {
  return store.read(async (database) => selectState(database, (await eventNamed(database, name)).id));
}

interface EventSummary extends Pick<EventRow, "name" | "game" | "format" | "status" | "round" | "rounds"> {
  readonly entrants: number;
}

/** Oldest first. A page counts from the newest. */
export function listEvents(
  store: Store,
  page?: { readonly limit: number; readonly offset: number },
): Promise<EventSummary[]> {
  return store.read(async (database) => {
    const count = database
      .selectFrom("entrants")
      .select(({ fn }) => fn.countAll<number>().as("count"))
      .where("active", "=", 1)
      .where(sql<boolean>`event_id = events.id`);
    const rows = await database
      .selectFrom("events")
      .select(["name", unlessUnshown("game"), "format", "status", count.as("entrants"), "round", "rounds"])
      .orderBy("id", "desc")
      .$if(page !== undefined, (all) => all.limit(page?.limit ?? 0).offset(page?.offset ?? 0))
      .execute();
    return rows.reverse().map((row) => ({ ...row, entrants: row.entrants ?? 0 }));
  });
}
