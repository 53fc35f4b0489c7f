// Who is where, on all nodes. Each session has a row. A node writes only the rows that changed, and its own counts, a few
// times a second. So its work does not grow with the players on other nodes.
import { isDeepStrictEqual } from "node:util";
import { inChunks } from "../../../base/chunks.ts";
import { coalesce } from "../../../base/coalesce.ts";
import { formatRoute, type Route } from "../../../base/route.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { LastSeen } from "./last-seen.ts";
import {
  countSessions,
  dependentNodes,
  type NodeCounts,
  type Overlaps,
  readOverlaps,
  type SessionRow,
  storeCounts,
} from "./node-counts.ts";

export const PRESENCE_TOPIC = "presence";
/** Changes are gathered for this long, so that a rush of arrivals is one write and one read. */
export const DELAY = 200;
/**
 * The length of a node's lease. The node renews it well in time, and after a crash its players stop counting when it
 * expires.
 */
export const NODE_TIME = 30_000;
/** With more nodes than this, announcements would be constant, so the nodes announce nothing and poll every second. */
export const FEW_NODES = 8;
const ROWS_PER_STATEMENT = 500;

/** How a game in progress is shown to everybody online. */
export interface GameListing {
  readonly label: string;
  readonly room: string;
  readonly joinable: boolean;
  readonly watchable: boolean;
  /** Whether the game cannot be reached from another node. */
  readonly nodeOnly?: boolean;
}

export interface PlayerLocation {
  readonly route: Route;
  readonly listing?: GameListing;
}

/** What other players may know about one session. */
export interface PresenceEntry {
  readonly playerId: number;
  readonly address: string | undefined;
  /** False for a command without a screen, and while the link is down. */
  readonly visible: boolean;
  readonly location: PlayerLocation | undefined;
}

/** Tells a node that another node has gained or lost a player or game which the two share. */
function recountTopic(node: string): string {
  return `presence ${node}`;
}

function clearDeadNodes(store: Store): Promise<void> {
  return store.write(async (database, announce) => {
    for (const { id } of await database.deleteFrom("nodes").where("until", "<", Date.now()).returning("id").execute()) {
      await database.deleteFrom("presence").where("node", "=", id).execute();
      await database.deleteFrom("node_games").where("node", "=", id).execute();
      announce(PRESENCE_TOPIC);
    }
  });
}

/** A session's handle on its presence row. */
interface Registration {
  update(entry: PresenceEntry): void;
  /** `interrupted` keeps the last route for the player's return. */
  leave(interrupted: boolean): void;
}

interface TrackedSession {
  readonly slot: number;
  readonly since: number;
  entry: PresenceEntry;
  /** Its row as it was last stored. */
  stored?: SessionRow;
}

export class Presence {
  readonly #sessions = new Set<TrackedSession>();
  readonly #changed = new Set<TrackedSession>();
  readonly #write = coalesce(() => this.#writeChanges());
  readonly #closed = new AbortController();
  readonly #lastSeen: LastSeen;
  #slots = 0;
  #overlaps: Overlaps = new Map();
  #storedCounts: NodeCounts | undefined;
  #renewalDue = false;
  #recountDue = false;
  #writeTimer: NodeJS.Timeout | undefined;
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(readonly store: Store) {
    this.#lastSeen = new LastSeen(store);
  }

  get hasSessions(): boolean {
    return this.#sessions.size > 0;
  }

  register(entry: PresenceEntry): Registration {
    const session = { slot: ++this.#slots, since: Date.now(), entry };
    this.#sessions.add(session);
    this.#touch(session);
    if (!this.#heartbeat) this.#start();
    return {
      update: (next) => {
        if (!this.#sessions.has(session) || JSON.stringify(next) === JSON.stringify(session.entry)) return;
        session.entry = next;
        this.#touch(session);
      },
      leave: (interrupted) => {
        if (!interrupted) session.entry = { ...session.entry, location: undefined };
        this.#sessions.delete(session);
        this.#touch(session);
      },
    };
  }

  /** Writes pending changes at once, without the usual delay. */
  async flush(): Promise<void> {
    clearTimeout(this.#writeTimer);
    this.#writeTimer = undefined;
    await this.#write().catch(this.store.logFault);
    await this.#lastSeen.idle();
  }

  /** How many of a player's sessions in this process can be seen. */
  sessionsOf(playerId: number): number {
    return [...this.#sessions].filter(({ entry }) => entry.playerId === playerId && entry.visible).length;
  }

  /** Writes the last departures. */
  async close(): Promise<void> {
    this.#closed.abort();
    clearInterval(this.#heartbeat);
    await this.flush();
  }

  #start(): void {
    const { bus } = this.store;
    this.#heartbeat = setInterval(() => {
      this.#renewalDue = true;
      this.#write().catch(this.store.logFault);
    }, NODE_TIME / 3).unref();
    const recount = (): void => {
      this.#recountDue = true;
      this.#writeSoon();
    };
    bus.subscribe(recountTopic(bus.node), recount, this.#closed.signal);
  }

  #touch(session: TrackedSession): void {
    this.#changed.add(session);
    this.#writeSoon();
  }

  #writeSoon(): void {
    this.#writeTimer ??= setTimeout(() => {
      this.#writeTimer = undefined;
      this.#write().catch(this.store.logFault);
    }, DELAY).unref();
  }

  #rowOf({ slot, since, entry }: TrackedSession): SessionRow {
    const { route, listing } = entry.location ?? {};
    return {
      node: this.store.bus.node,
      slot,
      since,
      player_id: entry.playerId,
      visible: Number(entry.visible),
      game: route?.game ?? null,
      listed_room: listing?.room ?? null,
      label: listing?.label ?? null,
      joinable: Number(listing?.joinable ?? false),
      watchable: Number(listing?.watchable ?? false),
      node_only: Number(listing?.nodeOnly ?? false),
    };
  }

  #count(): NodeCounts {
    return countSessions(
      [...this.#sessions].flatMap(({ stored }) => stored ?? []),
      this.#overlaps,
    );
  }

  /**
   * Each node reads the other nodes' rows only after storing its own. So if two nodes gain the same player at once, at
   * least one of them sees the overlap.
   */
  async #writeChanges(): Promise<void> {
    if (this.#changed.size + this.#sessions.size === 0) return;
    const { store } = this;
    const { node } = store.bus;
    const recounts = this.#recountDue || this.#renewalDue;
    this.#recountDue = false;
    const touched = this.#changed.size > 0 || this.#renewalDue ? await this.#store() : [];
    const nodes = await store.read((database) => database.selectFrom("nodes").select("until").execute());
    if (nodes.some(({ until }) => until < Date.now())) await clearDeadNodes(store);
    if (nodes.length <= 1) this.#overlaps = new Map();
    else {
      for (const rows of inChunks(touched, ROWS_PER_STATEMENT)) await this.#compare(rows);
      if (recounts) this.#overlaps = await store.read((database) => readOverlaps(database, node));
    }
    if (!isDeepStrictEqual(this.#count(), this.#storedCounts)) await this.#store();
  }

  /** Finds which of these rows a node with a lower ID counts, and asks overlapping nodes with higher IDs to recount. */
  async #compare(rows: readonly SessionRow[]): Promise<void> {
    const { store } = this;
    const { node } = store.bus;
    const slots = new Set(rows.map(({ slot }) => slot));
    const found = await store.read((database) => readOverlaps(database, node, [...slots]));
    this.#overlaps = new Map([...[...this.#overlaps].filter(([slot]) => !slots.has(slot)), ...found]);
    for (const other of await store.read((database) => dependentNodes(database, node, rows)))
      store.bus.publish(recountTopic(other), "recount");
  }

  /** Returns the rows that have changed, as they were and as they are. */
  async #store(): Promise<SessionRow[]> {
    const { node } = this.store.bus;
    const now = Date.now();
    const changed = new Set(this.#changed);
    const touched = [...changed].flatMap(({ stored }) => stored ?? []);
    for (const { entry } of changed)
      this.#lastSeen.note(entry.playerId, {
        address: entry.address,
        route: formatRoute(entry.location?.route),
      });
    if (this.#renewalDue) this.#lastSeen.renew(Array.from(this.#sessions, ({ entry }) => entry.playerId));
    this.#lastSeen.save();
    this.#changed.clear();
    this.#renewalDue = false;
    try {
      this.#storedCounts = await this.store.write(
        async (database, announce) => {
          const nodes = await database.selectFrom("nodes").select("id").execute();
          // After a long stall, another node may have cleared this one's rows away.
          const known = nodes.some(({ id }) => id === node);
          if (!known) for (const session of this.#sessions) changed.add(session);
          for (const sessions of inChunks([...changed], ROWS_PER_STATEMENT)) await this.#writeRows(database, sessions);
          const counts = this.#count();
          await storeCounts(database, node, counts, now + NODE_TIME);
          const differs = changed.size > 0 || !isDeepStrictEqual(counts, this.#storedCounts);
          if (differs && (!known || nodes.length <= FEW_NODES)) announce(PRESENCE_TOPIC);
          return counts;
        },
        [`node ${node}`],
      );
    } catch (error) {
      for (const session of changed) this.#changed.add(session);
      throw error;
    }
    return [...touched, ...[...changed].flatMap(({ stored }) => stored ?? [])];
  }

  async #writeRows(database: Database, sessions: readonly TrackedSession[]): Promise<void> {
    const slots = sessions.map(({ slot }) => slot);
    await database.deleteFrom("presence").where("node", "=", this.store.bus.node).where("slot", "in", slots).execute();
    for (const session of sessions) if (this.#sessions.has(session)) session.stored = this.#rowOf(session);
    const rows = sessions.flatMap((session) => (this.#sessions.has(session) && session.stored) || []);
    if (rows.length > 0) await database.insertInto("presence").values(rows).execute();
  }
}
