import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { COMMON } from "../../../test/support/small-games.ts";
import { useStores } from "../../../test/support/stores.ts";
import { findMatch } from "../../features/matches/store/records.ts";
import { erasePlayer } from "../../features/moderation/store/erasure.ts";
import { setHidden } from "../../features/moderation/store/hidden-players.ts";
import { checkReplay } from "../../features/replays/replay-file.ts";
import { loadPublicReplay } from "../../features/replays/store/replay-access.ts";
import { connect4Game } from "../../games/connect4/definition.ts";
import { arenaGame } from "../../games/snake/arena/definition.ts";
import { describeOutcome } from "../../runtime/outcome.ts";
import { Playback } from "../../runtime/playback.ts";
import { definitionOf } from "../../runtime/short-forms.ts";
import { Services } from "../../session/services.ts";
import { MIGRATIONS } from "./list.ts";

const open = useStores();

const [LEE, LEE_2, ADA, BOB, EVE, KIM] = [1, 2, 3, 4, 5, 6];

/** Each move throws a die of ten sides, and the second seat wins with the fourth throw. */
const dice = definitionOf({
  ...COMMON,
  kind: "turn-based",
  id: "dice",
  version: 3,
  title: "Dice",
  start: () => [],
  turn: (throws) => throws.length % 2,
  move: (throws, { hand }, random) => void throws.push(`${hand} ${random.int(10)}`),
  result: (throws) => (throws.length === 4 ? { winner: 1, reason: "the last throw" } : undefined),
  draw() {},
});

const person = (player_id, more = {}) => ({ player_id, points: 0, ...more });

function connect4(names, seats, { moves = [0, 1, 0, 1, 0, 1, 0], clock = 0, overtime = 0, ...row } = {}) {
  const terms = { clock, columns: 7, rows: 6 };
  const log = moves.map((column, index) => [500 * (index + 1), column]);
  const duration = 500 * moves.length + overtime;
  return {
    row: { type: "connect4", terms, moves: log, played_time: duration, ending: "four", ...row },
    seats,
    replay: { rules: "connect4", version: 1, setup: { ...terms, names }, duration, moves: log },
  };
}

/** Bob and the player whose own name is "lee 2" leave early. Ada plays two snakes, and Eve has been hidden since. */
const ARENA = {
  row: { type: "snake-arena", terms: { seconds: 10 }, ending: "time" },
  seats: [ADA, ADA, EVE, KIM, LEE].map((id) => person(id)).concat({ bot: "Python (bot)", points: 1 }),
  replay: {
    rules: "snake-arena",
    version: 2,
    setup: { seconds: 10, names: ["ada", "ada 2", "eve", "bob", "lee", "Python (bot)", "", ""] },
    duration: 10_000,
    moves: [
      [100, [0, "U"]],
      [2000, { seat: 3, name: "Krait (bot)" }],
      [3000, { seat: 3, name: "kim (guest)" }],
      [4000, { seat: 6, name: "lee 2" }],
      [5000, { seat: 6, name: "" }],
    ],
  },
};

/** A store that release 0.2.0 left with these matches, opened by this one. Matches and replays are numbered from 1. */
async function upgraded(matches, ratings = []) {
  const old = await open(undefined, []);
  const later = MIGRATIONS.splice(10);
  await old
    .write(async (database) => {
      const insert = (table, row) => database.insertInto(table).values(row).execute();
      for (const name of ["lee", "lee 2", "ada", "bob", "eve", "kim"]) {
        const hidden = name === "eve" && { name: `(hidden ${EVE})`, hidden_name: name };
        const name_key = name === "kim" ? null : name;
        await insert("players", { name, name_key, settings: "{}", created_at: 0, seen_at: 0, ...hidden });
      }
      for (const [name, owner_id] of Object.entries({ viper: ADA, cobra: BOB }))
        await insert("bots", { name, name_key: name, game: "connect4", owner_id, online_until: 0 });
      for (const [index, { row, seats, replay }] of matches.entries()) {
        const id = index + 1;
        const document = { format: "ttycade-replay", formatVersion: 1, seed: 1, ...replay };
        if (replay) await insert("replays", { data: gzipSync(JSON.stringify(document)) });
        await insert("matches", {
          ...{ code: `CODE${id}`, status: "over", listed: 1, seed: 1, changed_at: id, replay_id: replay && id },
          ...{ ...row, terms: JSON.stringify(row.terms), moves: JSON.stringify(row.moves ?? []) },
        });
        for (const [seat, one] of seats.entries()) await insert("match_seats", { match_id: id, seat, ...one });
      }
      for (const row of ratings) await insert("ratings", { type: "connect4", draws: 0, ...row });
    })
    .finally(() => MIGRATIONS.push(...later));
  return open(old);
}

/** The replay's match at its end. */
async function watch(store, id) {
  const { game, replay } = await checkReplay(await loadPublicReplay(store, id), "it", [connect4Game, arenaGame, dice]);
  const { match, refused } = new Playback(game, replay).seek(replay.duration);
  expect(refused).toBeUndefined();
  return match;
}

const NAMED = [
  connect4(["lee", "lee 2"], [person(LEE), person(LEE_2)]),
  connect4(["Player 1", "Player 2"], [person(LEE), person(LEE)], { hot_seat: 1 }),
  connect4(["Computer (hard)", "kim (guest)"], [{ bot: "hard" }, person(KIM)]),
  connect4(
    ["viper", "cobra"],
    [1, 2].map((bot_id) => ({ bot: "", bot_id })),
  ),
  ARENA,
];

/** For each replay, the names that it starts with, and then those that come later. */
const NAMES = [
  ["lee", "lee 2"],
  ["Player 1", "Player 2"],
  ["Computer (hard)", "kim (guest)"],
  ["viper", "cobra"],
  ["ada", "ada 2", "(hidden 5)", "bob", "lee", "Python (bot)", "", "", "Krait (bot)", "kim (guest)", "lee 2", ""],
];

async function namesIn(store) {
  const replays = await Promise.all(NAMED.map(async (_, index) => (await watch(store, index + 1)).replay));
  return replays.map(({ setup, moves }) => [...setup.names, ...moves.flatMap(([, entry]) => entry.name ?? [])]);
}

const namesWith = (changes) => NAMES.map((names) => names.map((name) => changes[name] ?? name));

test("schema 10's replays show the same names, and no longer hold any person's", async () => {
  const store = await upgraded(NAMED);
  expect(await namesIn(store)).toEqual(NAMES);
  const { rows } = await store.read((database) => sql`select data from replays`.execute(database));
  expect(rows.map(({ data }) => gunzipSync(data)).join()).not.toMatch(/"(lee|ada|bob|eve|kim|viper|cobra)/);
  await setHidden(store, [], EVE, false);
  expect(await namesIn(store)).toEqual(namesWith({ "(hidden 5)": "eve" }));
});

test.each([
  [LEE, { lee: "(erased 1)" }],
  [LEE_2, { "lee 2": "(erased 2)" }],
  [ADA, { ada: "(erased 3)", "ada 2": "(erased 3) 2", viper: "(erased bot 1)" }],
  [BOB, { bob: "(erased 4)", cobra: "(erased bot 2)" }],
  [EVE, { "(hidden 5)": "(erased 5)" }],
  [KIM, { "kim (guest)": "(erased 6)" }],
])("erasing player %i changes only %j in schema 10's replays", async (id, changes) => {
  const store = await upgraded(NAMED);
  await setHidden(store, [], id, true);
  await erasePlayer(store, id);
  expect(await namesIn(store)).toEqual(namesWith(changes));
});

test("a plugin's unfinished match goes on with the same throws, and its replay has the moves of both releases", async () => {
  const moves = ["left", "right"].map((hand, after) => [500 * (after + 1), { after, move: { hand } }]);
  const row = { type: "dice", status: "playing", terms: { clock: 30, version: 3 }, moves, played_time: 1000 };
  const store = await upgraded([{ row: { ...row, revision: 2 }, seats: [{ player_id: ADA }, { player_id: BOB }] }]);
  const left = new AbortController();
  onTestFinished(() => left.abort());
  const duel = new Services(store, () => [dice]).matches.follow(dice, await findMatch(store, 1), left.signal);
  expect([duel.match.state, duel.turn, duel.timeLeft]).toEqual([["left 3", "right 6"], [0], 30_000]);
  for (const seat of [0, 1]) expect(await duel.play(seat, { hand: "both" })).toBeUndefined();
  const { state, outcome, names } = await watch(store, duel.record.replay_id);
  expect(state).toEqual(["left 3", "right 6", "both 7", "both 5"]);
  expect(describeOutcome(outcome, names)).toBe("bob wins: the last throw.");
});

test("a loss on time, which had no entry in the log, is still the end of its replay", async () => {
  const late = { moves: [3, 3, 4], clock: 5, overtime: 5000, ending: "time" };
  const store = await upgraded([connect4(["ada", "bob"], [person(ADA, { points: 1 }), person(BOB)], late)]);
  const { state, outcome, names } = await watch(store, 1);
  expect([state.played, describeOutcome(outcome, names)]).toEqual([[3, 3, 4], "ada wins: bob ran out of time."]);
});

test("each old match has the ratings that it gave, in the order in which the matches ended", async () => {
  const match = (gain, changed_at) =>
    connect4(["ada", "bob"], [person(ADA, { gain }), person(BOB, { gain: gain && -gain })], { changed_at });
  const store = await upgraded(
    [match(15, 20), match(16, 10), match(null, 25), match(-19, 30)],
    [
      { player_id: ADA, rating: 1212, wins: 2, losses: 1 },
      { player_id: BOB, rating: 1188, wins: 1, losses: 2 },
      { player_id: ADA, type: "snake-arena", rating: 1300, wins: 7, losses: 0 },
    ],
  );
  const records = await Promise.all([2, 1, 3, 4].map((id) => findMatch(store, id)));
  expect(records.map(({ seats }) => seats.map(({ rating }) => rating))).toEqual([
    [1216, 1184],
    [1231, 1169],
    [null, null],
    [1212, 1188],
  ]);
});
