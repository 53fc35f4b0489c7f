import { onAbort } from "../../../base/abort.ts";
import { attempt } from "../../../base/awaitable.ts";
import { causeOf } from "../../../base/failure.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Store } from "../../../db/store.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { leastSeats, levelsOf, mostSeats, usualLevel } from "../../../runtime/definition.ts";
import type { Refusal } from "../../../runtime/instance.ts";
import type { Occupant } from "../../../runtime/log.ts";
import { isSame } from "../../../runtime/log.ts";
import { Match } from "../../../runtime/match.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import type { Shutdown } from "../../../runtime/shutdown.ts";
import { WallClock } from "../../../runtime/wall-clock.ts";
import { concludeHeat, finishedMatchOf, saveMatch } from "./finished-match.ts";
import type { Member } from "./lineup.ts";
import { Lineup } from "./lineup.ts";
import type { Arrangement, LiveRoom, RoomConfig, Visit, Visitor, Waiting } from "./live-room.ts";
import { RoomMoved, seatsOf, tableOf, usualBots } from "./live-room.ts";
import type { MatchRecord } from "./records.ts";

/** The board stands still for this long, so that the players can find themselves. */
const COUNTDOWN = 3000;

/** Between the end of one round and the next. */
export const BREAK_TIME = 7000;

/** Where nobody can drop in, a public room waits this long for more people. */
export const GATHER_TIME = 8000;

/** A player who has gone keeps their seat for this long, where others wait for their moves or they have a score to lose. */
const RETURN_TIME = 30_000;

interface Presence {
  readonly visitor: Visitor | undefined;
  readonly seated: boolean;
  here: boolean;
}

/** A room that runs in this process, round after round, for as long as anybody is there. A heat runs one round to its end. */
export class Room<State = unknown, Move = unknown> implements LiveRoom<State, Move> {
  readonly changes = new Listeners();
  readonly faults = new Listeners<unknown>();
  readonly troubles = new Listeners<string>();
  /** Told when the leader has changed the terms. */
  readonly rearranged = new Listeners();
  readonly lineup: Lineup;
  /** In the order in which they came. */
  readonly #visits = new Set<Presence>();
  readonly #closing = new AbortController();
  readonly #settling = new AbortController();
  /** The places whose people have come at some time. */
  readonly #came = new Set<number>();
  /** Members who have gone and still have their places, each with the timer that frees it. */
  readonly #away = new Map<Member, NodeJS.Timeout>();
  /** Only those who played a whole round are rated for it. */
  #starters: readonly Member[] = [];
  #clock: WallClock<State, Move> | undefined;
  #counting = false;
  #saving: Promise<unknown> | undefined;
  #writing = false;
  /** Whether a round is being written, or waits to be tried again. */
  #unstored = false;
  #opener: number | undefined;
  /** For whatever comes next: the start of a round, or the end of a break. */
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly store: Store,
    readonly shutdown: Shutdown,
    readonly game: GameDefinition<State, Move>,
    public config: RoomConfig,
    readonly heat?: MatchRecord,
  ) {
    this.lineup = new Lineup(game);
    for (const { name, player_id } of heat?.seats ?? [])
      if (player_id !== null)
        this.lineup.admit({ name, playerId: player_id, players: 1, rated: false, meetsSelf: true });
    if (heat) this.#startRound();
    else this.#gather();
    shutdown.waitFor(() => this.#writing || (this.#playing && this.lineup.members.length > 0), this.settled);
    const describe = (): { playerId: number; what: string }[] =>
      this.#playing && !heat ? scoresAtStake(this.match) : [];
    shutdown.protect({ describe, save: () => this.#save() }, this.closed);
  }

  /** Aborts when the last visitor has left. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  /** Aborts once it is closed, and has nothing more to store. */
  get settled(): AbortSignal {
    return this.#settling.signal;
  }

  get match(): Match<State, Move> | undefined {
    return this.#clock?.match;
  }

  get time(): number | undefined {
    return this.#counting ? undefined : this.#clock?.time;
  }

  get waiting(): Waiting | undefined {
    if (this.match) return undefined;
    const taken = this.#occupants.filter(({ name }) => name !== "");
    const here = [...this.#visits].filter((visit) => visit.here && visit.visitor);
    const leading = here.find(({ visitor }) => visitor?.playerId === this.#opener) ?? here.find(({ seated }) => seated);
    return {
      people: taken.flatMap(({ name, who }) => (who ? name : [])),
      bots: taken.flatMap(({ name, who }) => (who ? [] : name)),
      missing: Math.max(0, leastSeats(this.game) - taken.length),
      leader: this.config.terms.waits ? leading?.visitor : undefined,
    };
  }

  async enter(visitor: Visitor | undefined, signal: AbortSignal): Promise<Visit<Move>> {
    if (this.closed.aborted) throw new RoomMoved();
    const { lineup } = this;
    const invited = visitor && (!this.heat || lineup.has(visitor.playerId));
    const members = invited ? lineup.admit({ ...visitor, meetsSelf: visitor.meetsSelf && !this.heat }) : [];
    const presence = { visitor, seated: members.length > 0, here: true };
    this.#visits.add(presence);
    this.#opener ??= visitor?.playerId;
    for (const member of members) {
      this.#came.add(lineup.places.indexOf(member));
      if (member.visits++ === 0 && !this.heat && !this.#stopWaitingFor(member))
        this.#reseat(lineup.places.indexOf(member));
    }
    this.#gather();
    onAbort(signal, () => {
      this.#visits.delete(presence);
      for (const member of members) if (--member.visits === 0 && !this.heat) this.#depart(member);
      // Somebody who leaves after they are out has earned their score, so that round is played to its end.
      if (this.#visits.size === 0 && !(this.#playing && (this.heat || this.#clock?.hurried))) this.close();
      else this.#gather();
    });

    const who = members.map((member) => member.who);
    const refusals = new Listeners<Refusal>();
    const refused = (refusal: Refusal): void => void (refusal && refusals.emit(refusal));
    return {
      who,
      refusals,
      send: (seat, move) => {
        if (who.some((one) => isSame(this.match?.seats[seat]?.who, one))) this.#clock?.send({ seat, move }, refused);
      },
      arrange: (arrangement) => {
        if (visitor && this.waiting?.leader?.playerId === visitor.playerId) this.#arrange(arrangement);
      },
      attend: (here) => {
        presence.here = here;
        if (!this.match) this.changes.emit();
      },
    };
  }

  /** `nameOf` gives a player's name as it is now. */
  rename(nameOf: (occupant: Pick<Occupant, "who">) => string | undefined): void {
    for (const member of this.lineup.members) member.name = nameOf(member) ?? member.name;
    this.match?.rename(nameOf);
    if (!this.match) this.changes.emit();
  }

  /** With a fault, those who are still there are told of it. */
  close(fault?: unknown): void {
    this.#clock?.stop();
    clearTimeout(this.#timer);
    this.#closing.abort();
    if (!this.#unstored) this.#settling.abort();
    if (fault) this.faults.emit(fault);
  }

  get #playing(): boolean {
    return !!this.match && !this.match.outcome;
  }

  /** A heat has only the bots that it needs, unless the game names one for every seat. */
  get #occupants(): Occupant[] {
    const { game, lineup } = this;
    const needed = game.botNames?.length ?? Math.max(0, leastSeats(game) - lineup.members.length);
    const replaced = game.standIns ? Math.max(0, lineup.members.length - 1) : 0;
    const wanted = this.heat ? needed : Number(this.config.terms.bots ?? usualBots(game)) - replaced;
    return lineup.occupants(levelsOf(game).length > 0 ? wanted : 0);
  }

  #arrange(arrangement: Arrangement): void {
    if (this.closed.aborted) return;
    if (arrangement !== "start") {
      this.config = { ...this.config, terms: { ...this.config.terms, ...arrangement.terms } };
      this.rearranged.emit();
      this.changes.emit();
    } else if (this.waiting?.missing === 0) this.#startSafely();
  }

  /** In a running match that people can drop in to, the seat goes to whoever has the place now. */
  #reseat(seat: number): void {
    const { match } = this;
    const occupant = this.#occupants[seat];
    if (!this.game.join || !match || match.outcome || !occupant) return;
    this.#clock?.send({ seat, name: occupant.name, who: occupant.who });
    this.#seatBot(match, seat, occupant);
  }

  /** Where people drop in and no bot takes over, a dropped link must not cost the score. */
  #depart(member: Member): void {
    const { game, lineup, match } = this;
    const waits = game.join && !usualLevel(game) && this.#playing && match?.scoreOf(lineup.places.indexOf(member));
    const release = (): void => this.#release(member);
    if (waits) this.#away.set(member, setTimeout(release, RETURN_TIME));
    else release();
  }

  /** Returns whether the member was away. */
  #stopWaitingFor(member: Member): boolean {
    clearTimeout(this.#away.get(member));
    return this.#away.delete(member);
  }

  #release(member: Member): void {
    const { lineup, match, game } = this;
    this.#stopWaitingFor(member);
    const place = lineup.places.indexOf(member);
    lineup.places[place] = undefined;
    this.#reseat(place);
    const clock = this.#clock;
    const [seat] = match && !game.join && !game.tick ? seatsOf(match, [member.who]) : [];
    if (seat === undefined || !clock) return;
    const giveUp = (): void => void (lineup.has(member.who.player) || clock.send({ ending: "left", seat }));
    const timer = setTimeout(giveUp, RETURN_TIME);
    onAbort(clock.stopped, () => clearTimeout(timer));
  }

  #seatBot(match: Match<State, Move>, seat: number, { name, who }: Occupant): void {
    const level = usualLevel(this.game);
    if (level && name !== "" && !who) match.seatBot(seat, level, freshSeed(), this.closed);
    else match.agents[seat] = undefined;
  }

  /** A room without a leader starts once it has enough players. A public one waits for more, unless they can drop in. */
  #gather(): void {
    const { waiting, game, config } = this;
    if (!waiting || this.closed.aborted) return;
    const ready = !config.terms.waits && waiting.missing === 0 && (!!game.join || waiting.people.length > 0);
    if (!ready) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    } else if (game.join || !config.listed || waiting.people.length === mostSeats(game)) this.#startSafely();
    else this.#timer ??= setTimeout(() => this.#startSafely(), GATHER_TIME);
    if (!this.match) this.changes.emit();
  }

  #startSafely(): void {
    if (!this.shutdown.draining.aborted)
      attempt(
        () => this.#startRound(),
        (error) => this.close(error),
      );
  }

  #startRound(): void {
    const { game, heat } = this;
    const seats = this.#occupants;
    const match = new Match(game, { setup: this.config.terms, seed: heat?.seed ?? freshSeed(game), seats });
    const clock = new WallClock(match);
    clearTimeout(this.#timer);
    this.#timer = this.#saving = undefined;
    this.#clock = clock;
    this.#starters = this.lineup.members;
    for (const [seat, occupant] of seats.entries()) this.#seatBot(match, seat, occupant);
    onAbort(clock.stopped, () => {
      for (const member of this.#away.keys()) this.#release(member);
    });
    match.faults.add((error) => this.close(error));
    match.changes.add((cause) => {
      clock.hurried ||=
        !!game.hasFinished && seats.every(({ who }, seat) => !who || game.hasFinished?.(match.state, seat));
      if (cause !== "move" || !game.movesWaitForTick || match.outcome) this.changes.emit();
      if (match.outcome && !clock.stopped.aborted) this.#endRound();
    });
    clock.changes.add(() => this.changes.emit());

    const start = (): void => {
      this.#counting = false;
      if (match.outcome) this.#endRound();
      else clock.resume();
    };
    this.#counting = !!heat || (!!game.tick && !game.join);
    if (this.#counting) this.#timer = setTimeout(start, COUNTDOWN);
    else start();
    this.changes.emit();
  }

  #endRound(): void {
    const { match, game } = this;
    this.#clock?.stop();
    const scored = scoresAtStake(match).length > 0;
    const played = match?.seats.some(({ who }) => who) && !(game.join && game.score);
    if (this.heat || scored || played) this.#save().catch((error) => this.troubles.emit(causeOf(error)));
    if (this.#visits.size === 0) this.close();
    if (this.heat || this.closed.aborted) return;
    this.#timer = setTimeout(() => {
      if (this.shutdown.draining.aborted) return;
      this.#timer = this.#saving = this.#clock = undefined;
      if (this.config.terms.waits || this.waiting?.missing || (!game.join && !this.lineup.members.length))
        this.#gather();
      else this.#startSafely();
    }, BREAK_TIME);
  }

  #save(): Promise<unknown> {
    const { store, match, heat, config } = this;
    if (!match || this.#saving) return this.#saving ?? Promise.resolve();
    this.#clock?.stop();
    const finished = finishedMatchOf(
      match,
      config.terms,
      (seat) => config.listed && !heat && this.#isRated(match, seat),
    );
    const venue = { ...config, table: tableOf(this.game, config) };
    const write = async (retry: boolean): Promise<void> => {
      await (heat ? concludeHeat(store, heat.id, finished, this.#came) : saveMatch(store, finished, venue, retry));
      this.#unstored = false;
      if (this.closed.aborted) this.#settling.abort();
    };
    this.#writing = this.#unstored = true;
    this.#saving = this.shutdown.saveEventually(write).finally(() => (this.#writing = false));
    return this.#saving;
  }

  /** Two at one keyboard are not rated. Where nobody can drop in, leaving early does not escape the rating. */
  #isRated(match: Match<State, Move>, seat: number): boolean {
    const player = match.seats[seat]?.who?.player;
    const member = this.#starters.find(({ who }) => who.player === player);
    const once = match.seats.filter(({ who }) => who?.player === player).length === 1;
    return !!member?.rated && once && (!this.game.join || this.lineup.places[seat] === member);
  }
}

/** The people's scores that would be lost with the match. */
export function scoresAtStake(match: Match | undefined): { playerId: number; what: string }[] {
  return (match?.seats ?? []).flatMap(({ who }, seat) => {
    const score = match?.scoreOf(seat);
    return who?.player && score ? { playerId: who.player, what: `Your score of ${score}` } : [];
  });
}
