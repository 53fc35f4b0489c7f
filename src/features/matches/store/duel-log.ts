// A duel is its log, and an entry counts once it has taken the next revision. So the players may be in any processes.

import type { Store } from "../../../db/store.ts";
import type { GameDefinition } from "../../../runtime/definition.ts";
import type { Forfeit, Replay, TimedEntry } from "../../../runtime/log.ts";
import { replayDocument } from "../../../runtime/log.ts";
import { optionsOf } from "../../../runtime/options.ts";
import type { Outcome } from "../../../runtime/outcome.ts";
import { describeOutcome, forfeitOutcome, isForfeit, pointsFor } from "../../../runtime/outcome.ts";
import { post } from "../../inbox/store/inbox.ts";
import { insertReplay, packReplay } from "../../replays/store/replays.ts";
import type { MatchRecord } from "./records.ts";
import { isBetweenPeople, isPresent, matchKey, namesOf, occupantsOf, roomTopic, selectMatch } from "./records.ts";
import { conclude } from "./results.ts";

/** How long the result of a match waits for a player who was not there at its end. */
const NOTICE_TIME = 7 * 24 * 60 * 60_000;

export type Log = Pick<MatchRecord, "played_time" | "moves">;

export function replayOf(game: GameDefinition, record: MatchRecord): Replay {
  const { type: rules, version, terms, seed, played_time: duration } = record;
  const setup = { ...optionsOf(game, terms), clock: terms.clock ?? 0, names: namesOf(record) };
  const who = occupantsOf(record).map((occupant) => occupant.who ?? null);
  const origin = record.source && { source: record.source, date: record.date ?? 0 };
  return { rules, version, setup, who, seed, ...origin, duration, moves: JSON.parse(record.moves) };
}

export function withEntry({ moves }: Log, [time, entry]: TimedEntry): Log {
  return {
    played_time: time,
    moves: `${moves.slice(0, -1)}${moves === "[]" ? "" : ","}${JSON.stringify([time, entry])}]`,
  };
}

/** Stores the next revision, and returns the match as it then is. Returns nothing if another process was first. */
export async function commitLog(
  store: Store,
  game: GameDefinition,
  record: MatchRecord,
  log: Log,
  outcome?: Outcome,
): Promise<MatchRecord | undefined> {
  const next = { ...record, ...log, revision: record.revision + 1 };
  const packed = outcome && (await packReplay(replayDocument(replayOf(game, next))));
  return store.write(
    async (database, announce) => {
      const stored = await database
        .updateTable("matches")
        .set({ ...log, revision: next.revision, changed_at: Date.now() })
        .where("id", "=", record.id)
        .where("revision", "=", record.revision)
        .returning("id")
        .executeTakeFirst();
      announce(roomTopic(record.code));
      if (!stored || !outcome || !packed) return stored && next;

      // The seats may have changed hands, or been left, since the caller read them.
      const last = (await selectMatch(database, record.id)) ?? next;
      const { ending, reason, places } = outcome;
      const played = JSON.parse(log.moves).length - Number(isForfeit(ending));
      const rated =
        last.rated === 1 &&
        ending !== "abandoned" &&
        played >= 2 &&
        last.seats[0]?.player_id !== last.seats[1]?.player_id;
      const seats = last.seats.map(({ seat, player_id: playerId }) => ({
        seat,
        playerId,
        points: pointsFor(outcome, seat),
        place: places[seat] ?? 1,
        rated,
      }));
      const replayId = await insertReplay(database, packed);
      await conclude({ database, announce }, last, { ending, reason, seats, replayId });
      const names = namesOf(last);
      for (const { seat, player_id } of isBetweenPeople(last) ? last.seats.filter((one) => !isPresent(one)) : []) {
        if (player_id === null) continue;
        const text = `${game.title} against ${names[1 - seat]}. ${describeOutcome(outcome, names, seat)}`;
        const about = last.seats[1 - seat]?.player_id;
        await post(database, announce, { to: player_id, kind: "notice", text, keep: NOTICE_TIME, about });
      }
      return selectMatch(database, record.id);
    },
    [matchKey(record.id)],
  );
}

/** Ends a duel for one seat. That takes no call of the game, so it also ends a match whose game is broken. */
export function commitForfeit(
  store: Store,
  game: GameDefinition,
  record: MatchRecord,
  entry: { readonly ending: Forfeit; readonly seat: number },
  time = record.played_time,
): Promise<MatchRecord | undefined> {
  const { seat } = entry;
  // A bot loses nothing to a person by being away.
  const [ending, reason] =
    entry.ending === "offline" ? (["abandoned", "the bot lost the connection"] as const) : [entry.ending];
  const log = withEntry(record, [time, { ending, seat }]);
  return commitLog(store, game, record, log, { ...forfeitOutcome(ending, seat), reason });
}
