// Who is where, on all nodes. Each session has a row. A node writes only the rows that changed, a few times a second, and
// reads only counts and a sample, so the work does not grow with the square of the players.
import { type Insertable, type SelectQueryBuilder, sql } from "kysely";
import { onAbort } from "../base/abort.ts";
import { coalesce } from "../base/coalesce.ts";
import { Listeners } from "../base/listeners.ts";
import { formatRoute, parseRoute, type Route } from "../base/route.ts";
import type { Database, Schema } from "../db/schema.ts";
import type { Store } from "../db/store.ts";
import { shownName } from "./names.ts";

export const PRESENCE_TOPIC = "presence";
/** Changes are gathered for this long, so that a rush of arrivals is one write and one read. */
const DELAY = 200;
/** A node renews itself well within this, so that after a crash its players stop counting. */
const NODE_TIME = 30_000;
/** For how long a player who was cut off is brought back to where they were. */
const RESUME_TIME = 10 * 60_000;
const SAMPLE = 200;
const ROWS_PER_STATEMENT = 500;

/** How a game in progress is shown to everybody online. */
export interface Listing {
  readonly label: string;
  readonly room: string;
  readonly joinable: boolean;
  readonly watchable: boolean;
  /** It cannot be reached from another node. */
  readonly nodeOnly?: boolean;
}

export interface Whereabouts {
  readonly route: Route;
  readonly listing?: Listing;
}

/** One session, as the others may know it. */
export interface Attendee {
  readonly playerId: number;
  readonly address: string | undefined;
  /** False for a command without a screen, and while the link is down. */
  readonly visible: boolean;
  readonly whereabouts: Whereabouts | undefined;
}

export interface ListedGame {
  readonly label: string;
  readonly route: Route;
  readonly joinable: boolean;
  readonly watchable: boolean;
}

/** Each player counts once, however many sessions they have. */
export interface Crowd {
  readonly count: number;
  readonly countByGame: ReadonlyMap<string, number>;
  /** Some of them, the longest here first. */
  readonly players: readonly { readonly id: number; readonly name: string }[];
  readonly gameCount: number;
  /** Some of them, those that can be joined first. */
  readonly games: readonly ListedGame[];
}

const NOBODY: Crowd = { count: 0, countByGame: new Map(), players: [], gameCount: 0, games: [] };

/** The sessions on nodes that are alive. */
export function livePresence(database: Database): SelectQueryBuilder<Schema, "presence", object> {
  return database
    .selectFrom("presence")
    .where("node", "in", database.selectFrom("nodes").select("id").where("until", ">", Date.now()));
}

async function readCrowd(database: Database, node: string): Promise<Crowd> {
  const visible = livePresence(database).where("visible", "=", 1);
  const distinct = sql<number>`count(distinct player_id)`.as("count");
  const { count } = await visible.select(distinct).executeTakeFirstOrThrow();
  const byGame = await visible.select(["game", distinct]).groupBy("game").execute();
  const players = await database
    .selectFrom(
      visible
        .select(["player_id", sql<number>`min(since)`.as("since")])
        .groupBy("player_id")
        .as("here"),
    )
    .innerJoin("players", "players.id", "here.player_id")
    .select(["id", "name", "name_key"])
    .orderBy("since")
    .orderBy("id")
    .limit(SAMPLE)
    .execute();
  const listed = visible
    .where("listed_room", "is not", null)
    .where((row) => row.or([row("node_only", "=", 0), row("node", "=", node)]))
    .select(["game", "listed_room"])
    .select(({ fn }) => [
      fn.max("label").as("label"),
      fn.max("joinable").as("joinable"),
      fn.max("watchable").as("watchable"),
    ])
    .groupBy(["game", "listed_room"]);
  const games = await listed.orderBy(sql`max(joinable)`, "desc").orderBy(sql`min(since)`).limit(SAMPLE).execute();
  const total = await database
    .selectFrom(listed.as("listed"))
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .executeTakeFirstOrThrow();
  return {
    count,
    countByGame: new Map(byGame.map((row) => [row.game ?? "", row.count])),
    players: players.map((row) => ({ id: row.id, name: shownName(row) })),
    gameCount: total.count,
    games: games.map((row) => ({
      label: row.label ?? "",
      route: { game: row.game ?? "", room: row.listed_room ?? "" },
      joinable: row.joinable === 1,
      watchable: row.watchable === 1,
    })),
  };
}

/** Where the player was when their link or the server went down a short while ago. */
export async function lastRoute(store: Store, playerId: number): Promise<Route | undefined> {
  const row = await store.read((database) =>
    database
      .selectFrom("players")
      .select("route")
      .where("id", "=", playerId)
      .where("seen_at", ">", Date.now() - RESUME_TIME)
      .executeTakeFirst(),
  );
  return parseRoute(row?.route ?? "");
}

/** A session's hold on its row. */
export interface Registration {
  update(attendee: Attendee): void;
  /** `interrupted` keeps the last route for the player's return. */
  leave(interrupted: boolean): void;
}

interface Entry {
  readonly slot: number;
  readonly since: number;
  attendee: Attendee;
}

export class Presence {
  /** Kept up to date only while somebody watches. */
  crowd = NOBODY;
  readonly #changes = new Listeners();
  readonly #entries = new Set<Entry>();
  readonly #changed = new Set<Entry>();
  readonly #write = coalesce(() => this.#writeChanges());
  readonly #read = coalesce(async () => {
    this.crowd = await this.store.read((database) => readCrowd(database, this.store.bus.node));
    this.#changes.emit();
  });
  #slots = 0;
  #renewedAt = -Infinity;
  #writeTimer: NodeJS.Timeout | undefined;
  #readTimer: NodeJS.Timeout | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  #watching: AbortController | undefined;

  constructor(readonly store: Store) {}

  register(attendee: Attendee): Registration {
    const entry = { slot: ++this.#slots, since: Date.now(), attendee };
    this.#entries.add(entry);
    this.#touch(entry);
    this.#heartbeat ??= setInterval(() => this.#write().catch(() => {}), NODE_TIME / 3).unref();
    return {
      update: (next) => {
        if (!this.#entries.has(entry) || JSON.stringify(next) === JSON.stringify(entry.attendee)) return;
        entry.attendee = next;
        this.#touch(entry);
      },
      leave: (interrupted) => {
        if (!interrupted) entry.attendee = { ...entry.attendee, whereabouts: undefined };
        this.#entries.delete(entry);
        this.#touch(entry);
      },
    };
  }

  /** Brings `crowd` up to date now. */
  async read(): Promise<Crowd> {
    await this.#read();
    return this.crowd;
  }

  /** How many of a player's sessions in this process can be seen. */
  sessionsOf(playerId: number): number {
    return [...this.#entries].filter(({ attendee }) => attendee.playerId === playerId && attendee.visible).length;
  }

  /** Calls back a moment after `crowd` has changed. */
  watch(callback: () => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.#changes.add(callback, signal);
    onAbort(signal, () => {
      if (this.#changes.size > 0) return;
      this.#watching?.abort();
      this.#watching = undefined;
    });
    if (this.#watching) return;
    this.#watching = new AbortController();
    const readSoon = (): void => {
      this.#readTimer ??= setTimeout(() => {
        this.#readTimer = undefined;
        this.#read().catch(() => {});
      }, DELAY / 2).unref();
    };
    this.store.bus.subscribe(PRESENCE_TOPIC, readSoon, this.#watching.signal);
    // A node with sessions hears of a dead one by clearing it away. One without writes nothing, so it has to look.
    const looking = setInterval(() => this.#entries.size === 0 && readSoon(), NODE_TIME / 3).unref();
    onAbort(this.#watching.signal, () => clearInterval(looking));
    readSoon();
  }

  /** Writes the last departures. */
  async close(): Promise<void> {
    clearInterval(this.#heartbeat);
    clearTimeout(this.#writeTimer);
    clearTimeout(this.#readTimer);
    await this.#write().catch(() => {});
  }

  #touch(entry: Entry): void {
    this.#changed.add(entry);
    this.#writeTimer ??= setTimeout(() => {
      this.#writeTimer = undefined;
      this.#write().catch(() => {});
    }, DELAY).unref();
  }

  #rowOf({ slot, since, attendee }: Entry): Insertable<Schema["presence"]> {
    const { route, listing } = attendee.whereabouts ?? {};
    return {
      node: this.store.bus.node,
      slot,
      since,
      player_id: attendee.playerId,
      visible: Number(attendee.visible),
      game: route?.game ?? null,
      listed_room: listing?.room ?? null,
      label: listing?.label ?? null,
      joinable: Number(listing?.joinable ?? false),
      watchable: Number(listing?.watchable ?? false),
      node_only: Number(listing?.nodeOnly ?? false),
    };
  }

  async #writeChanges(): Promise<void> {
    if (this.#changed.size + this.#entries.size === 0) return;
    const { node } = this.store.bus;
    const now = Date.now();
    // After a long stall, another node may have cleared this one's rows away.
    const changed = [...new Set([...this.#changed, ...(now - this.#renewedAt > NODE_TIME ? this.#entries : [])])];
    this.#changed.clear();
    try {
      await this.store.write(async (database, announce) => {
        const until = now + NODE_TIME;
        await database
          .insertInto("nodes")
          .values({ id: node, until })
          .onConflict((key) => key.column("id").doUpdateSet({ until }))
          .execute();
        const dead = await database.deleteFrom("nodes").where("until", "<", now).returning("id").execute();
        for (const { id } of dead) await database.deleteFrom("presence").where("node", "=", id).execute();
        for (let first = 0; first < changed.length; first += ROWS_PER_STATEMENT)
          await this.#writeRows(database, changed.slice(first, first + ROWS_PER_STATEMENT), now);
        const here = database.selectFrom("presence").select("player_id").where("node", "=", node);
        await database
          .updateTable("players")
          .set({ seen_at: now })
          .where("id", "in", here)
          .where("seen_at", "<", now - RESUME_TIME / 5)
          .execute();
        if (changed.length + dead.length > 0) announce(PRESENCE_TOPIC);
      });
      this.#renewedAt = now;
    } catch (error) {
      for (const entry of changed) this.#changed.add(entry);
      throw error;
    }
  }

  async #writeRows(database: Database, entries: readonly Entry[], now: number): Promise<void> {
    const slots = entries.map(({ slot }) => slot);
    await database.deleteFrom("presence").where("node", "=", this.store.bus.node).where("slot", "in", slots).execute();
    const rows = entries.filter((entry) => this.#entries.has(entry)).map((entry) => this.#rowOf(entry));
    if (rows.length > 0) await database.insertInto("presence").values(rows).execute();
    // Players with the same address and route share a statement, which is most of a class.
    const groups = new Map<string, { values: { address?: string; route: string }; ids: number[] }>();
    for (const { attendee } of entries) {
      const values = { address: attendee.address, route: formatRoute(attendee.whereabouts?.route) };
      const key = JSON.stringify(values);
      groups.set(key, groups.get(key) ?? { values, ids: [] });
      groups.get(key)?.ids.push(attendee.playerId);
    }
    for (const { values, ids } of groups.values())
      await database
        .updateTable("players")
        .set({ ...values, seen_at: now })
        .where("id", "in", ids)
        // An erased player's last session must not bring their address back.
        .where((row) => row.or([row("hidden_name", "is", null), row("hidden_name", "!=", "")]))
        .execute();
  }
}
