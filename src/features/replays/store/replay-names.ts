// A replay keeps the names that its players had. They are in `setup.names`, and in the moves by which somebody takes a seat.
import { Missing } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import type { Database } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { ERASED_NAME, realName, shownName } from "../../accounts/store/names.ts";
import type { ReplayDocument } from "./replay-json.ts";
import { loadReplay } from "./replays.ts";

interface Named {
  readonly setup?: { readonly names?: readonly string[] };
  readonly moves?: readonly (readonly [
    time: number,
    move: { readonly seat?: number; readonly name?: string } | null,
  ])[];
}

/** Somebody whose name is to be replaced: found by the seat that they ended in, or by the name itself. */
export interface Alias {
  readonly seat?: number;
  readonly name?: string;
  readonly shown: string;
}

/** Returns the same object if nothing is to be replaced. */
export function withAliases(document: ReplayDocument, aliases: readonly Alias[]): ReplayDocument {
  const { setup, moves = [] } = document as Named;
  if (!Array.isArray(setup?.names)) return document;
  const replacements = new Map<string | undefined, string>();
  for (const { seat, name, shown } of aliases) {
    const last =
      seat === undefined
        ? name
        : (moves.findLast(([, move]) => move?.seat === seat && move.name)?.[1]?.name ?? setup.names[seat]);
    // Two at one keyboard are "NAME" and "NAME 2".
    if (last) replacements.set(last, shown).set(`${last} 2`, shown);
  }
  if (!setup.names.some((name) => replacements.has(name)) && !moves.some(([, move]) => replacements.has(move?.name)))
    return document;
  const changed: Named = {
    setup: { ...setup, names: setup.names.map((name) => replacements.get(name) ?? name) },
    moves: moves.map(([time, move]) => [
      time,
      replacements.has(move?.name) ? { ...move, name: replacements.get(move?.name) } : move,
    ]),
  };
  return { ...document, ...changed };
}

/** For those in a replay whom the host has hidden or renamed. */
async function aliasesIn(database: Database, replayId: number): Promise<Alias[]> {
  const seats = await database
    .selectFrom("matches")
    .innerJoin("match_seats", "match_id", "matches.id")
    .innerJoin("players", "players.id", "player_id")
    .select(["seat", "name", "name_key", "hidden_name", "name_locked", "hot_seat"])
    .where("replay_id", "=", replayId)
    .execute();
  const hidden = await database
    .selectFrom("players")
    .select(["name", "name_key", "hidden_name"])
    .where("hidden_name", "is not", null)
    .where("hidden_name", "!=", ERASED_NAME)
    .execute();
  const bots = await database
    .selectFrom("matches")
    .innerJoin("match_seats", "match_id", "matches.id")
    .innerJoin("bots", "bots.id", "bot_id")
    .select(["seat", "name as shown"])
    .where("replay_id", "=", replayId)
    .where("hidden_name", "is not", null)
    .execute();
  return [
    ...bots,
    ...hidden.map((row) => ({ name: realName(row), shown: row.name })),
    ...seats
      .filter((row) => !row.hot_seat && (row.hidden_name !== null || row.name_locked))
      .map((row) => ({ seat: row.seat, shown: shownName(row) })),
  ];
}

/** All entrants get the same seeds, so a replay would let one of them rehearse a game that is yet to come. */
async function refuseContestReplay(database: Database, replayId: number): Promise<void> {
  const contest = await database
    .selectFrom("fixtures")
    .innerJoin("events", "events.id", "event_id")
    .select("name")
    .where("replay_id", "=", replayId)
    .where("format", "=", "scores")
    .where("status", "!=", "over")
    .executeTakeFirst();
  if (contest) throw new Missing(`That game can be watched once ${quote(contest.name)} is over.`);
}

/** A stored replay as anybody may see it. */
export async function loadPublicReplay(store: Store, id: number): Promise<ReplayDocument> {
  const document = await loadReplay(store, id);
  const hidden = await store.read((database) =>
    database
      .selectFrom("scores")
      .innerJoin("score_tables", (join) =>
        join.onRef("score_tables.game", "=", "scores.game").onRef("score_tables.setting", "=", "scores.setting"),
      )
      .select("id")
      .where("replay_id", "=", id)
      .where("hidden", "!=", 0)
      .executeTakeFirst(),
  );
  if (hidden || document.erased)
    throw new Missing(`Replay ${id} shows a map that has been ${hidden ? "hidden" : "erased"}.`);
  await store.read((database) => refuseContestReplay(database, id));
  const named = Array.isArray((document as Named).setup?.names);
  return named ? withAliases(document, await store.read((database) => aliasesIn(database, id))) : document;
}

/** For a round that is about to be stored: `sitters` has each name that was in it, with its player. */
export async function withoutErased(
  store: Store,
  document: ReplayDocument,
  sitters: ReadonlyMap<string, number>,
): Promise<ReplayDocument> {
  const erased = await store.read((database) =>
    database
      .selectFrom("players")
      .select(["id", "name"])
      .where("id", "in", [0, ...sitters.values()])
      .where("hidden_name", "=", ERASED_NAME)
      .execute(),
  );
  return withAliases(
    document,
    [...sitters].flatMap(([name, id]) =>
      erased.filter((row) => row.id === id).map((row) => ({ name, shown: row.name })),
    ),
  );
}
