// A public room is only in the memory of its node, where others reach it by its code. A private one also has a row, which
// says which node runs it, if any. So its code outlasts a restart: whoever finds it nowhere opens it where they are.

import { onAbort } from "../../../base/abort.ts";
import { makeCode } from "../../../base/codes.ts";
import { Failure } from "../../../base/failure.ts";
import { readClock } from "../../../db/clock.ts";
import { lock } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import type { Shutdown } from "../../../runtime/shutdown.ts";
import { HeatRoom } from "./heat-room.ts";
import { HostedRoom } from "./hosted-room.ts";
import { type LiveRoom, type RoomConfig, RoomMoved } from "./live-room.ts";
import { expire, unusedCode, WAITING_TIME } from "./offers.ts";
import { CODE_LENGTHS, formatTerms, type MatchRecord, matchKey, roomTopic, selectMatch } from "./records.ts";
import { hostRelay } from "./relay.ts";
import { RemoteRoom, searchRoom } from "./remote-room.ts";
import type { MatchOptions, RealTime } from "./types.ts";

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

/** The real-time rooms of this process, and the way to those of others. Enter a room at once, since it closes when it is empty. */
export class LiveRooms {
  readonly #hosted = new Map<string, HostedRoom>();
  readonly #heats = new Map<number, HeatRoom>();

  constructor(
    readonly store: Store,
    readonly shutdown: Shutdown,
    closed: AbortSignal,
  ) {
    onAbort(closed, () => {
      for (const heat of this.#heats.values()) heat.close();
    });
  }

  /** The fullest public room that still has that many seats, or else a new one. */
  quick<Setup, State, Move>(
    type: RealTime<Setup, State, Move>,
    terms: MatchOptions,
    players: number,
  ): LiveRoom<Setup, State, Move> {
    const fitting = [...this.#hosted.values()].filter(
      (room) => room.type === type && room.config.listed && room.freeSeats.length >= players,
    );
    const [fullest] = fitting.sort((a, b) => a.freeSeats.length - b.freeSeats.length);
    if (fullest) return fullest as HostedRoom<Setup, State, Move>;
    this.shutdown.refuseIfDraining();
    let code = makeCode(CODE_LENGTHS.publicRoom);
    while (this.#hosted.has(code)) code = makeCode(CODE_LENGTHS.publicRoom);
    const room = this.#host(type, { code, terms, listed: true });
    hostRelay(this.store.bus, room);
    return room;
  }

  /** Makes a private room, and returns its code. */
  create(type: RealTime, terms: MatchOptions): Promise<string> {
    return this.store.write(async (database) => {
      const code = await unusedCode(database);
      await database
        .insertInto("matches")
        .values({
          type: type.rules.id,
          code,
          status: "open",
          listed: 0,
          terms: formatTerms(terms),
          seed: 0,
          deadline: (await readClock(database)).now + WAITING_TIME,
          changed_at: Date.now(),
        })
        .execute();
      return code;
    }, []);
  }

  async find<Setup, State, Move>(
    type: RealTime<Setup, State, Move>,
    code: string,
    signal: AbortSignal,
  ): Promise<LiveRoom<Setup, State, Move> | undefined> {
    const { store } = this;
    const local = (): HostedRoom<Setup, State, Move> | undefined => {
      const room = this.#hosted.get(code);
      return room?.type === type ? (room as HostedRoom<Setup, State, Move>) : undefined;
    };
    if (!local() && code.length === CODE_LENGTHS.publicRoom) {
      const report = await searchRoom<Setup, Move>(store, code, signal);
      return (
        report && new RemoteRoom(store, this.shutdown, type, { code, listed: true, terms: type.usualTerms }, report)
      );
    }
    while (!local()) {
      const row = await this.#rowOf(code);
      if (row?.type !== type.rules.id) return undefined;
      const config = { code, listed: false, terms: JSON.parse(row.terms) };
      const report =
        row.node !== null && row.node !== store.bus.node
          ? await searchRoom<Setup, Move>(store, code, signal)
          : undefined;
      if (report) return new RemoteRoom(store, this.shutdown, type, config, report);
      this.shutdown.refuseIfDraining();
      if (!(await this.#setNode(code, row.node, store.bus.node))) continue;
      signal.throwIfAborted();
      if (!local()) this.#hostPrivately(type, config);
    }
    return local();
  }

  /** The room of a match with named players. It runs wherever it is first asked for, and does not outlive that process. */
  async heat<Setup, State, Move>(
    type: RealTime<Setup, State, Move>,
    id: number,
    signal: AbortSignal,
  ): Promise<LiveRoom<Setup, State, Move>> {
    const { store } = this;
    const local = (): HeatRoom<Setup, State, Move> | undefined =>
      this.#heats.get(id) as HeatRoom<Setup, State, Move> | undefined;
    if (!local()) this.shutdown.refuseIfDraining();
    const record = local()?.record ?? (await this.#claimHeat(id));
    const known = local();
    if (known) return known;
    if (record?.status !== "playing") throw new Failure("That heat is over.");
    const config = { code: record.code, listed: true, terms: record.terms, heat: true };
    if (record.node === store.bus.node) {
      const room = new HeatRoom(store, this.shutdown, type, config, record);
      this.#heats.set(id, room as HeatRoom);
      this.shutdown.waitFor(() => true, room.settled);
      onAbort(room.closed, () => this.#heats.delete(id));
      hostRelay(store.bus, room);
      return room;
    }
    for (let tries = 0; tries < 2; tries++) {
      const report = await searchRoom<Setup, Move>(store, record.code, signal);
      if (report) return new RemoteRoom(store, this.shutdown, type, config, report);
    }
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

  #rowOf(code: string): Promise<{ type: string; terms: string; node: string | null } | undefined> {
    return this.store.read((database) =>
      database
        .selectFrom("matches")
        .select(["type", "terms", "node"])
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

  #host<Setup, State, Move>(type: RealTime<Setup, State, Move>, config: RoomConfig): HostedRoom<Setup, State, Move> {
    const room = new HostedRoom(this.store, this.shutdown, type, config);
    this.#hosted.set(config.code, room as HostedRoom);
    onAbort(room.closed, () => this.#hosted.delete(config.code));
    return room;
  }

  #hostPrivately(type: RealTime, config: RoomConfig): void {
    const { bus } = this.store;
    const room = this.#host(type, config);
    hostRelay(bus, room);
    room.rearranged.add(() => void this.#saveTerms(room.config).catch(() => {}));
    // Another node takes the room over if this one does not answer in time.
    const checkNode = async (): Promise<void> => {
      const node = (await this.#rowOf(config.code))?.node;
      if (node && node !== bus.node) room.close(new RoomMoved());
      else if (node === null && !room.closed.aborted) await this.#setNode(config.code, null, bus.node);
    };
    bus.subscribe(roomTopic(config.code), () => checkNode().catch(() => {}), room.closed);
    onAbort(room.closed, () => void this.#setNode(config.code, bus.node, null).catch(() => {}));
  }
}
