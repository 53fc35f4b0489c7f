import { makeCode } from "../base/codes.ts";
import { Failure } from "../base/failure.ts";
import type { Database } from "../db/schema.ts";
import type { Store } from "../db/store.ts";
import { type MatchRow, matchTopic, SEAT_TIME } from "./matches.ts";
import type { Player } from "./players.ts";

/** An offer whose maker never came back is dropped after this long. */
const OFFER_TIME = 60 * 60 * 1000;

export type Terms = Pick<MatchRow, "height" | "width" | "clock">;

/** A match, and which seat of it a player has. */
export interface Seating {
  readonly id: number;
  readonly seat: 0 | 1;
}

type NewMatch = Terms & Partial<Pick<MatchRow, "first_id" | "second_id" | "level" | "pool" | "rated">>;

async function insertMatch(
  database: Database,
  match: NewMatch,
  status: MatchRow["status"],
  listed: boolean,
): Promise<number> {
  const now = Date.now();
  await database
    .deleteFrom("matches")
    .where("status", "=", "open")
    .where("first_until", "<", now - OFFER_TIME)
    .where("changed_at", "<", now - OFFER_TIME)
    .execute();
  for (;;) {
    const row = await database
      .insertInto("matches")
      .values({
        ...match,
        status,
        listed: Number(listed),
        code: makeCode(5),
        first_until: now + SEAT_TIME,
        changed_at: now,
      })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    if (row) return row.id;
  }
}

/** A match against the computer, which has the seat without a player, or at one keyboard. */
export function startMatch(store: Store, match: NewMatch): Promise<number> {
  return store.write((database) => insertMatch(database, match, "playing", true));
}

type Offer = Pick<MatchRow, "id" | "first_id" | "first_until" | "rated">;

async function accept(database: Database, offer: Offer, player: Player, startsFirst: boolean): Promise<Seating> {
  const alone = offer.first_id === player.id;
  const now = Date.now();
  const seats =
    startsFirst && !alone
      ? {
          first_id: player.id,
          first_until: now + SEAT_TIME,
          second_id: offer.first_id,
          second_until: offer.first_until,
        }
      : { second_id: player.id, second_until: now + SEAT_TIME };
  await database
    .updateTable("matches")
    .set({ ...seats, status: "playing", rated: player.guest || alone ? 0 : offer.rated, changed_at: now })
    .where("id", "=", offer.id)
    .execute();
  return { id: offer.id, seat: startsFirst && !alone ? 0 : 1 };
}

export interface Wish {
  readonly player: Player;
  /** Whether this may be a second terminal of the player who made the offer. */
  readonly meetsSelf: boolean;
  /** Whether to move first, on taking up somebody's offer. */
  readonly startsFirst: boolean;
}

/** Takes up the oldest offer in a pool, or else makes one. An offer in no pool is found by its code alone. */
export function meet(store: Store, wish: Wish, terms: Terms, pool: string | null, listed: boolean): Promise<Seating> {
  const { player } = wish;
  return store.write(async (database, announce) => {
    const offer = await database
      .selectFrom("matches")
      .selectAll()
      .where("status", "=", "open")
      .where("pool", "=", pool ?? "")
      .where("first_until", ">", Date.now())
      .$if(!wish.meetsSelf, (query) => query.where("first_id", "!=", player.id))
      .orderBy("id")
      .executeTakeFirst();
    if (pool !== null) announce(pool);
    if (!offer) {
      const match = { ...terms, pool, first_id: player.id, rated: Number(!player.guest) };
      return { id: await insertMatch(database, match, "open", listed), seat: 0 };
    }
    announce(matchTopic(offer.id));
    return accept(database, offer, player, wish.startsFirst);
  });
}

/** Takes up one offer. Returns nothing if it is no longer open. */
export function acceptOffer(store: Store, wish: Wish, id: number): Promise<Seating | undefined> {
  return store.write(async (database, announce) => {
    const offer = await database
      .selectFrom("matches")
      .selectAll()
      .where("id", "=", id)
      .where("status", "=", "open")
      .executeTakeFirst();
    if (offer?.first_id === wish.player.id && !wish.meetsSelf)
      throw new Failure("That is your own match; give its code to your opponent.");
    announce(matchTopic(id));
    return offer && accept(database, offer, wish.player, wish.startsFirst);
  });
}

/** Returns false if somebody has taken the offer up. */
export function withdrawOffer(store: Store, id: number): Promise<boolean> {
  return store.write(async (database, announce) => {
    const offer = await database
      .deleteFrom("matches")
      .where("id", "=", id)
      .where("status", "=", "open")
      .returning("pool")
      .executeTakeFirst();
    if (offer?.pool) announce(offer.pool);
    return offer !== undefined;
  });
}

export async function hasOffer(store: Store, pool: string): Promise<boolean> {
  const offer = await store.read((database) =>
    database
      .selectFrom("matches")
      .select("id")
      .where("status", "=", "open")
      .where("pool", "=", pool)
      .executeTakeFirst(),
  );
  return offer !== undefined;
}
