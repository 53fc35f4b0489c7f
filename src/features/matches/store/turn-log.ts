// A turn-based match is its list of moves, and a move counts once it has taken the next revision. So the players may be in
// any processes.
import type { Store } from "../../../db/store.ts";
import { Playback, type Replay, replayDocument, type TimedMove } from "../../../runtime/replay.ts";
import { post } from "../../inbox/store/inbox.ts";
import { insertReplay, packReplay } from "../../replays/store/replays.ts";
import { isBetweenPeople, isPresent, type MatchRecord, matchKey, roomTopic, selectMatch } from "./records.ts";
import { conclude } from "./results.ts";
import { describeOutcome, type TurnBased } from "./types.ts";

/** How long the result of a match waits for a player who was not there at its end. */
const NOTICE_TIME = 7 * 24 * 60 * 60_000;

export type Log = Pick<MatchRecord, "played_time" | "moves">;

export function namesOf({ seats, hot_seat }: MatchRecord): string[] {
  return seats.map(({ seat, name, bot, bot_id }) =>
    hot_seat ? `Player ${seat + 1}` : bot === null || bot_id !== null ? name : `Computer (${bot})`,
  );
}

export function replayOf<Setup, State, Move>(
  type: TurnBased<Setup, State, Move>,
  record: MatchRecord,
): Replay<Setup, Move> {
  const { id: rules, version } = type.rules;
  const setup = type.setup(record.terms, namesOf(record));
  return { rules, version, setup, seed: record.seed, duration: record.played_time, moves: JSON.parse(record.moves) };
}

function play<Setup, State, Move>(
  type: TurnBased<Setup, State, Move>,
  record: MatchRecord,
): Playback<Setup, State, Move> {
  const playback = new Playback(type.rules, replayOf(type, record));
  playback.seek(record.played_time);
  return playback;
}

export function stateOf<Setup, State, Move>(type: TurnBased<Setup, State, Move>, record: MatchRecord): State {
  return play(type, record).state;
}

export function withMove({ moves }: Log, time: number, move: unknown): Log {
  const list: TimedMove<unknown>[] = JSON.parse(moves);
  return { played_time: time, moves: JSON.stringify([...list, [time, move]]) };
}

/** Stores the next revision, and returns the match as it then is. Returns nothing if the rules refuse it, or another process was first. */
export async function commitLog(
  store: Store,
  type: TurnBased,
  record: MatchRecord,
  log: Log,
): Promise<MatchRecord | undefined> {
  const next = { ...record, ...log, revision: record.revision + 1 };
  const { state, replay, refused } = play(type, next);
  if (refused !== undefined) return undefined;
  const outcome = type.outcome(state);
  const packed = outcome && (await packReplay(replayDocument(replay)));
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
      const { ending, winner, reason } = outcome;
      const played = replay.moves.length - Number(["resigned", "left"].includes(ending));
      const rated =
        last.rated === 1 &&
        ending !== "abandoned" &&
        played >= 2 &&
        last.seats[0]?.player_id !== last.seats[1]?.player_id;
      const seats = last.seats.map(({ seat, player_id }) => ({
        playerId: player_id,
        points: ending === "abandoned" ? 0 : winner === undefined ? 0.5 : Number(winner === seat),
        rated,
      }));
      await conclude({ database, announce }, last, {
        ending,
        reason,
        seats,
        replayId: await insertReplay(database, packed),
      });
      const names = namesOf(last);
      for (const { seat, player_id } of isBetweenPeople(last) ? last.seats.filter((one) => !isPresent(one)) : []) {
        const text = `${type.title} against ${names[1 - seat]}. ${describeOutcome(outcome, names, seat)}`;
        await post(database, announce, {
          to: player_id ?? 0,
          kind: "notice",
          text,
          keep: NOTICE_TIME,
          about: last.seats[1 - seat]?.player_id,
        });
      }
      return selectMatch(database, record.id);
    },
    [matchKey(record.id)],
  );
}
