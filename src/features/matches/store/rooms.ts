// A public room is only in the memory of its node, where others reach it by its code. A private one also has a row, which
// says which node runs it, if any. So its code outlasts a restart: whoever finds it nowhere opens it where they are.

import { onAbort } from "../../../base/abort.ts";
import { coalesce } from "../../../base/coalesce.ts";
import { makeCode } from "../../../base/codes.ts";
import { Failure } from "../../../base/failure.ts";
import { readClock } from "../../../db/clock.ts";
import { lock } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { asPlayed, mostSeats } from "../../../runtime/definition.ts";
import type { Shutdown } from "../../../runtime/shutdown.ts";
import { NAMES_TOPIC } from "../../accounts/store/players.ts";
import { currentNames, whoIn } from "../../replays/store/replay-names.ts";
import type { Visitor } from "./live-room.ts";
import { type LiveRoom, type RoomConfig, RoomMoved } from "./live-room.ts";
import { expire, unusedCode, WAITING_TIME } from "./offers.ts";
import type { MatchOptions } from "./records.ts";
import {
  CODE_LENGTHS,
  formatTerms,
  type MatchRecord,
  matchKey,
  matchRow,
  roomTopic,
  SEAT_TIME,
  selectMatch,
} from "./records.ts";
import { hostRelay } from "./relay.ts";
import { RemoteRoom, searchRoom } from "./remote-room.ts";
import { Room } from "./room.ts";

async function lockRoom(database: Database, code: string): Promise<void> {
  const rows = await database
    .selectFrom("matches")
    .select("id")
    .where("code", "=", code)
    .where("status", "!=", "over")
    .execute();
  await lock(
    database,
    rows.map(({ id }) => matchKey(id)),
  );
}

/** The rooms of this process, and the way to those of others. Enter a room at once, since it closes when it is empty. */
export class Rooms {
  readonly #hosted = new Map<string, Room>();
  readonly #heats = new Map<number, Room>();
  readonly #rename = coalesce(async () => {
    const rooms = [...this.#hosted.values(), ...this.#heats.values()];
    const people = rooms.flatMap(({ lineup, match }) => [
      ...lineup.members.map(({ who }) => who),
      ...(match ? whoIn(match.replay) : []),
    ]);
    const nameOf = await this.store.read((database) => currentNames(database, people));
    for (const room of rooms) room.rename(({ who }) => who && nameOf(who));
  });

  constructor(
    readonly store: Store,
    readonly shutdown: Shutdown,
    closed: AbortSignal,
  ) {
    onAbort(closed, () => {
      for (const heat of this.#heats.values()) heat.close();
    });
  }

  /** The public room on these terms that the visitor is in already, or else the fullest that has room for them, or else a new one. */
  quick<State, Move>(game: GameDefinition<State, Move>, terms: MatchOptions, visitor?: Visitor): LiveRoom<State, Move> {
    const wanted = formatTerms(terms);
    const people = (room: Room): number => room.lineup.members.length;
    const rooms = [...this.#hosted.values()].filter(
      (room) =>
        room.game.id === game.id &&
        room.game.source === game.source &&
        room.config.listed &&
        formatTerms(room.config.terms) === wanted,
    );
    const own = rooms.find((room) => visitor && room.lineup.has(visitor.playerId));
    const fitting = rooms.filter((room) => people(room) + (visitor?.players ?? 0) <= mostSeats(game));
    const found = own ?? fitting.sort((a, b) => people(b) - people(a))[0];
    if (found) return found as Room<State, Move>;
    this.shutdown.refuseIfDraining();
    let code = makeCode(CODE_LENGTHS.publicRoom);
    while (this.#hosted.has(code)) code = makeCode(CODE_LENGTHS.publicRoom);
    return this.#host(game, { code, terms, listed: true });
  }

  /** The fullest of this node's public rooms in which that game is being played. */
  busiest(game: GameDefinition): LiveRoom | undefined {
    return [...this.#hosted.values()]
      .filter((room) => room.game.id === game.id && room.config.listed && room.match && !room.match.outcome)
      .sort((a, b) => b.lineup.members.length - a.lineup.members.length)[0];
  }

  /** Makes a private room, and returns its code. */
  create(game: GameDefinition, terms: MatchOptions): Promise<string> {
    return this.store.write(async (database) => {
      const code = await unusedCode(database);
      const deadline = (await readClock(database)).now + WAITING_TIME;
      await database
        .insertInto("matches")
        .values({ ...matchRow(game, terms, 0), code, status: "open", listed: 0, deadline })
        .execute();
      return code;
    }, []);
  }

  async find<State, Move>(
    game: GameDefinition<State, Move>,
    code: string,
    signal: AbortSignal,
  ): Promise<LiveRoom<State, Move> | undefined> {
    const { store } = this;
    const local = (): Room<State, Move> | undefined => {
      const room = this.#hosted.get(code);
      return room?.game.id === game.id ? (room as Room<State, Move>) : undefined;
    };
    if (!local() && code.length === CODE_LENGTHS.publicRoom) {
      const report = await searchRoom(store, game, code, signal);
      return report && new RemoteRoom(store, this.shutdown, report.game, { code, listed: true, terms: report.terms });
    }
    while (!local()) {
      const row = await this.#rowOf(code);
      if (row?.type !== game.id) return undefined;
      const config = { code, listed: false, terms: JSON.parse(row.terms) };
      const elsewhere = row.node !== null && row.node !== store.bus.node;
      const report = elsewhere && (await searchRoom(store, game, code, signal));
      if (report) return new RemoteRoom(store, this.shutdown, report.game, config);
      const played = await asPlayed(game, row);
      this.shutdown.refuseIfDraining();
      if (!(await this.#setNode(code, row.node, store.bus.node))) continue;
      signal.throwIfAborted();
      if (!local()) return this.#hostPrivately(played, config);
    }
    return local();
  }

  /** The room of a match with named players. It runs wherever it is first asked for, and does not outlive that process. */
  async heat<State, Move>(
    game: GameDefinition<State, Move>,
    id: number,
    signal: AbortSignal,
  ): Promise<LiveRoom<State, Move>> {
    const { store } = this;
    if (!this.#heats.has(id)) this.shutdown.refuseIfDraining();
    const record = this.#heats.get(id)?.heat ?? (await this.#claimHeat(id));
    const known = this.#heats.get(id);
    if (record?.status !== "playing" || known?.closed.aborted) throw new Failure("That heat is over.");
    if (known) return known as Room<State, Move>;
    const config = { code: record.code, listed: true, terms: record.terms, heat: true };
    if (record.node === store.bus.node) return this.#hostHeat(game, config, record);
    for (let tries = 0; tries < 2; tries++)
      if (await searchRoom(store, game, record.code, signal)) return new RemoteRoom(store, this.shutdown, game, config);
    await store.write((database) => expire(database, id), [matchKey(id)]);
    throw new RoomMoved();
  }

  #claimHeat(id: number): Promise<MatchRecord | undefined> {
    return this.store.write(
      async (database) => {
        const { node } = this.store.bus;
        await database.updateTable("matches").set({ node }).where("id", "=", id).where("node", "is", null).execute();
        return selectMatch(database, id);
      },
      [matchKey(id)],
    );
  }

  #rowOf(code: string) {
    return this.store.read((database) =>
      database
        .selectFrom("matches")
        .select(["type", "version", "source", "terms", "node"])
        .where("code", "=", code)
        .where("status", "=", "open")
        .executeTakeFirst(),
    );
  }

  /** The room goes on by its own copy. This one is for whoever opens it next. */
  #saveTerms({ code, terms }: RoomConfig): Promise<unknown> {
    return this.store.write(
      async (database) => {
        await lockRoom(database, code);
        await database
          .updateTable("matches")
          .set({ terms: formatTerms(terms) })
          .where("code", "=", code)
          .where("status", "=", "open")
          .execute();
      },
      [roomTopic(code)],
    );
  }

  /** Returns false if another process has changed it first. */
  #setNode(code: string, from: string | null, to: string | null): Promise<boolean> {
    return this.store.write(
      async (database, announce) => {
        await lockRoom(database, code);
        const row = await database
          .updateTable("matches")
          .set({ node: to, deadline: (await readClock(database)).now + WAITING_TIME })
          .where("code", "=", code)
          .where("status", "!=", "over")
          .where("node", from === null ? "is" : "=", from)
          .returning("id")
          .executeTakeFirst();
        announce(roomTopic(code));
        return row !== undefined;
      },
      [roomTopic(code)],
    );
  }

  #open<State, Move>(game: GameDefinition<State, Move>, config: RoomConfig, heat?: MatchRecord): Room<State, Move> {
    const { store } = this;
    const room = new Room(store, this.shutdown, game, config, heat);
    hostRelay(store.bus, room as Room);
    store.bus.subscribe(NAMES_TOPIC, () => this.#rename().catch(store.logFault), room.closed);
    return room;
  }

  #host<State, Move>(game: GameDefinition<State, Move>, config: RoomConfig): Room<State, Move> {
    const room = this.#open(game, config);
    this.#hosted.set(config.code, room as Room);
    onAbort(room.closed, () => this.#hosted.delete(config.code));
    return room;
  }

  #hostPrivately<State, Move>(game: GameDefinition<State, Move>, config: RoomConfig): Room<State, Move> {
    const { bus, logFault } = this.store;
    const room = this.#host(game, config);
    room.rearranged.add(() => void this.#saveTerms(room.config).catch(logFault));
    // Another node takes the room over if this one does not answer in time.
    const checkNode = async (): Promise<void> => {
      const node = (await this.#rowOf(config.code))?.node;
      if (node && node !== bus.node) room.close(new RoomMoved());
      else if (node === null && !room.closed.aborted) await this.#setNode(config.code, null, bus.node);
    };
    bus.subscribe(roomTopic(config.code), () => checkNode().catch(logFault), room.closed);
    onAbort(room.closed, () => void this.#setNode(config.code, bus.node, null).catch(logFault));
    return room;
  }

  /** It is remembered until its result is stored, or asking for it meanwhile would start it again. */
  #hostHeat<State, Move>(
    game: GameDefinition<State, Move>,
    config: RoomConfig,
    record: MatchRecord,
  ): Room<State, Move> {
    const room = this.#open(game, config, record);
    const renewal = setInterval(() => this.#renewHeat(record.id).catch(this.store.logFault), SEAT_TIME / 3).unref();
    this.#heats.set(record.id, room as Room);
    // Nobody should play on in a heat whose event has ended, or whose result the host has set.
    const checkStatus = async (): Promise<void> => {
      const stored = await this.store.read((database) => selectMatch(database, record.id));
      if (stored?.status === "playing" || room.match?.outcome || this.shutdown.draining.aborted) return;
      room.close(new Failure("This heat was stopped."));
    };
    this.store.bus.subscribe(roomTopic(record.code), () => checkStatus().catch(this.store.logFault), room.closed);
    onAbort(room.closed, () => clearInterval(renewal));
    onAbort(room.settled, () => this.#heats.delete(record.id));
    return room;
  }

  /** The deadline is a lease: if this process dies it passes, and the match ends as interrupted. */
  #renewHeat(id: number): Promise<unknown> {
    return this.store.write(
      async (database) =>
        database
          .updateTable("matches")
          .set({ deadline: (await readClock(database)).now + SEAT_TIME })
          .where("id", "=", id)
          .where("deadline", ">", 0)
          .execute(),
      [matchKey(id)],
    );
  }
}
