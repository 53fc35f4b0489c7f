import { Failure } from "../../../base/failure.ts";
import { countOf } from "../../../base/numbers.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import type { Player } from "../../../features/accounts/store/players.ts";
import { hiddenPlayers } from "../../../features/moderation/store/hidden-players.ts";
import { REFUSAL_WHEN_HIDDEN } from "../../../features/moderation/store/policy.ts";
import type { Canvas, Mark } from "./canvas-state.ts";
import { append, CANVAS_TOPIC, lockCanvas } from "./canvases.ts";

/** The lock on cooldowns, so that two nodes cannot grant the same turn. */
const TURNS_KEY = "turns";

export interface Pace {
  /** Milliseconds between one player's placements. */
  readonly cooldown: number;
  /** Placements from one address in each cooldown, or 0 for any number. */
  readonly perAddress: number;
}

export interface Placer {
  readonly player: Player;
  readonly address: string | undefined;
}

export interface PlacementRequest extends Placer, Pick<Mark, "x" | "y" | "glyph" | "color"> {}

/** A refusal that ends after `wait` milliseconds. */
export class TooSoon extends Failure {
  constructor(
    readonly wait: number,
    cause: string,
  ) {
    super(`${cause}; wait ${countOf(Math.ceil(wait / 1000), "second")}.`);
  }
}

/**
 * A placer's keys in the `turns` table. A guest is a new player on each visit, so guests are also keyed by name and
 * address.
 */
function keysOf({ player, address }: Placer): string[] {
  return [`player ${player.id}`, ...(player.guest ? [`guest ${address} ${player.name}`] : [])];
}

/**
 * A guest inherits a namesake's cooldown only from before their own visit, since a whole class may be named "student".
 */
function turnOf(placer: Placer, turns: ReadonlyMap<string, number>, now: number): number {
  const { since } = placer.player;
  const [own = 0, namesake = 0] = keysOf(placer).map((key) => turns.get(key));
  return Math.max(own, namesake <= since && since <= now ? namesake : 0);
}

async function readTurns(database: Database, keys: readonly string[]): Promise<Map<string, number>> {
  const rows = await database
    .selectFrom("turns")
    .selectAll()
    .where("key", "in", [...new Set(keys)])
    .execute();
  return new Map(rows.map(({ key, time }) => [key, time]));
}

/**
 * Corrects turns that lie in the future. A turn less than a cooldown ahead may come from a node with a fast clock, and
 * counts as taken now. A turn further ahead predates a clock change, and counts as expired.
 */
function withoutFuture(turns: ReadonlyMap<string, number>, { cooldown }: Pace, now: number): Map<string, number> {
  return new Map(Array.from(turns, ([key, time]) => [key, time > now + cooldown ? 0 : Math.min(time, now)]));
}

/** Milliseconds until that player may place. */
export async function waitOf(store: Store, placer: Placer, pace: Pace): Promise<number> {
  const turns = await store.read((database) => readTurns(database, keysOf(placer)));
  const now = Date.now();
  return Math.max(0, turnOf(placer, withoutFuture(turns, pace, now), now) + pace.cooldown - now);
}

/**
 * Records the request's turn in `turns`, or returns the refusal. A player's entry is the time of their last placement.
 * An address's entry advances by `cooldown / perAddress` with each placement, and may not pass the present.
 */
function takeTurn(
  request: PlacementRequest,
  canvas: Canvas,
  turns: Map<string, number>,
  { cooldown, perAddress }: Pace,
  now: number,
): Failure | undefined {
  if (canvas.frozen) return new Failure("The host has frozen the canvas.");
  if (request.x >= canvas.width || request.y >= canvas.height) {
    return new Failure(
      `That is off the canvas: x goes up to ${canvas.width - 1}, and y up to ${canvas.height - 1}.`,
      2,
    );
  }
  const wait = turnOf(request, turns, now) + cooldown - now;
  if (wait > 0) return new TooSoon(wait, "You have just placed a character");
  if (request.address !== undefined && perAddress > 0) {
    const used =
      Math.max(now - cooldown, turns.get(`address ${request.address}`) ?? 0) + Math.floor(cooldown / perAddress);
    if (used > now) return new TooSoon(used - now, "Too many characters are being placed from your address");
    turns.set(`address ${request.address}`, used);
  }
  for (const key of keysOf(request)) turns.set(key, now);
  return undefined;
}

/** Judges and stores many requests in one transaction, and returns each one's refusal, if any. */
export function placeAll(
  store: Store,
  requests: readonly PlacementRequest[],
  pace: Pace,
): Promise<(Failure | undefined)[]> {
  return store.write(
    async (database, announce) => {
      const canvas = await lockCanvas(database);
      const now = Date.now();
      const stored = await readTurns(
        database,
        requests.flatMap((request) => [...keysOf(request), `address ${request.address}`]),
      );
      const turns = withoutFuture(stored, pace, now);
      // A placement can be in flight while its player is hidden, and would survive their rollback.
      const hidden = await hiddenPlayers(database);
      const refusals = requests.map((request) =>
        hidden.has(request.player.id) ? new Failure(REFUSAL_WHEN_HIDDEN) : takeTurn(request, canvas, turns, pace, now),
      );
      const accepted = requests.filter((_, index) => !refusals[index]);
      // Stored after a refusal too, or a turn in the future would restart its cooldown at each try.
      const changed = Array.from(turns, ([key, time]) => ({ key, time })).filter(
        ({ key, time }) => time !== stored.get(key),
      );
      if (changed.length > 0) {
        await database
          .insertInto("turns")
          .values(changed)
          .onConflict((conflict) => conflict.column("key").doUpdateSet((row) => ({ time: row.ref("excluded.time") })))
          .execute();
      }
      if (accepted.length === 0) return refusals;
      await append(
        database,
        canvas,
        accepted.map(({ x, y, glyph, color, player }) => ({ x, y, glyph, color, player_id: player.id, origin: null })),
        now,
      );
      announce(CANVAS_TOPIC);
      return refusals;
    },
    [TURNS_KEY],
  );
}
