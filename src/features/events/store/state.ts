import { type ClockReading, readClock } from "../../../db/clock.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { firstStandings } from "./formats/first-ranking.ts";
import {
  countedAtEnd,
  type Fixture,
  fixturesByEntrant,
  missedLastGame,
  type Placing,
  type Tournament,
} from "./formats/format.ts";
import { FORMATS } from "./formats/formats.ts";
import { pairsOf, playsBothSides, resultOf } from "./game-pairs.ts";
import {
  type EntrantRecord,
  type EventRow,
  eventById,
  eventNamed,
  type FixtureRecord,
  firstOpenRound,
  selectEntrants,
  selectFixtures,
} from "./records.ts";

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
