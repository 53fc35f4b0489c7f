import { makeCode } from "../../../base/codes.ts";
import { readClock } from "../../../db/clock.ts";
import { lock } from "../../../db/locks.ts";
import type { Database } from "../../../db/schema.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import { freshSeed } from "../../../runtime/seed.ts";
import type { MatchOptions } from "./records.ts";
import { CODE_LENGTHS, codeKey, matchRow, SEAT_TIME } from "./records.ts";

interface RoundRequest {
  readonly type: GameDefinition;
  readonly terms: MatchOptions;
  readonly grace: number;
  readonly recipient: string;
}

async function unusedCodes(database: Database, count: number): Promise<string[]> {
  const codes = new Set<string>();
  while (codes.size < count) {
    while (codes.size < count) codes.add(makeCode(CODE_LENGTHS.stored));
    await lock(database, [...codes].map(codeKey));
    const used = await database
      .selectFrom("matches")
      .select("code")
      .where("code", "in", [...codes])
      .execute();
    for (const { code } of used) codes.delete(code);
  }
  return [...codes];
}

/**
 * Starts a listed match for each group of different players, who count as there, and returns the IDs in that order. It takes
 * the same few statements however many there are.
 */
export async function startMatches(
  database: Database,
  { type, terms, grace, recipient }: RoundRequest,
  groups: readonly (readonly number[])[],
): Promise<number[]> {
  if (groups.length === 0) return [];
  const now = Date.now();
  const deadline = (await readClock(database)).now + grace + SEAT_TIME;
  const codes = await unusedCodes(database, groups.length);
  const nameless = database.selectFrom("players").select("id").where("name_key", "is", null);
  const guests = new Set((await nameless.where("id", "in", groups.flat()).execute()).map(({ id }) => id));
  const rows = codes.map((code, index) => ({
    ...matchRow(type, terms, freshSeed(type)),
    code,
    status: "playing" as const,
    listed: 1,
    rated: Number(!groups[index]?.some((player) => guests.has(player))),
    deadline,
    recipient,
    grace,
  }));
  const made = await database.insertInto("matches").values(rows).returning(["id", "code"]).execute();
  const byCode = new Map(made.map(({ id, code }) => [code, id]));
  const ids = codes.map((code) => byCode.get(code) ?? 0);
  const seats = groups.flatMap((players, index) =>
    players.map((player_id, seat) => ({
      match_id: ids[index] ?? 0,
      seat,
      player_id,
      reserved: 1,
      present_until: now + SEAT_TIME,
    })),
  );
  await database.insertInto("match_seats").values(seats).execute();
  return ids;
}
