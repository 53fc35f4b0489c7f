import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually } from "../../test/support/commands.ts";
import { holdOpen, somebodyWaits } from "../../test/support/held-writes.ts";
import { useStores } from "../../test/support/stores.ts";
import { playerById, saveSettings, signIn } from "../features/accounts/store/players.ts";
import { Bots } from "../features/bots/store/bots.ts";
import { claimBot } from "../features/bots/store/ownership.ts";
import { botById } from "../features/bots/store/records.ts";
import { Inbox, post, send } from "../features/inbox/store/inbox.ts";
import { commitForfeit, commitLog, withEntry } from "../features/matches/store/duel-log.ts";
import { finishedMatchOf, saveMatch } from "../features/matches/store/finished-match.ts";
import { createMatch, rematch } from "../features/matches/store/offers.ts";
import { FIRST_RATING, topRatings } from "../features/matches/store/ratings.ts";
import { findMatch, selectMatches } from "../features/matches/store/records.ts";
import { Rooms } from "../features/matches/store/rooms.ts";
import { joinMatch, quickMatch } from "../features/matches/store/seats.ts";
import { readOnlineSummary } from "../features/presence/store/online-summary.ts";
import { Presence } from "../features/presence/store/presence.ts";
import { topPlayers } from "../features/scores/store/best-scores.ts";
import { saveScore } from "../features/scores/store/scores.ts";
import { connect4Game as type } from "../games/connect4/definition.ts";
import { placeAll } from "../games/place/store/placements.ts";
import { arenaGame } from "../games/snake/arena/definition.ts";
import { Match } from "../runtime/match.ts";
import { Shutdown } from "../runtime/shutdown.ts";

const open = useStores();

const TERMS = { rows: 6, columns: 7, clock: 0 };
const TABLE = { game: "snake", setting: "classic" };
const REPLAY = { setup: { map: "#".repeat(600) } };

/** One that the second bot has lost by an error. */
function botsMatch() {
  const match = new Match(type, { setup: TERMS, seed: 0, seats: [{ name: "easy" }, { name: "medium" }] });
  match.apply(0, { ending: "error", seat: 1 });
  return finishedMatchOf(match);
}

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const login = (store, name, value = name) => signIn(store, { kind: "key", value }, name);
const wish = (person) => ({ type, person, meetsSelf: false });
const score = (store, { id }, points) => saveScore(store, { ...TABLE, playerId: id, score: points }, REPLAY);
const move = (store, record, made) => commitLog(store, type, record, withEntry(record, [record.played_time, made]));
const resign = (store, record, seat) => commitForfeit(store, type, record, { ending: "resigned", seat });
const rowsOf = (store, table) => store.read((database) => database.selectFrom(table).selectAll().execute());
const place = (store, player, pace = { cooldown: 0, perAddress: 0 }) =>
  placeAll(store, [{ player, address: "192.0.2.1", x: 1, y: 1, glyph: 65, color: 1 }], pace);

/** Three nodes. `node(n)` takes them in turn. */
async function arcade(playerCount) {
  const store = await open();
  const players = await times(playerCount, (index) => login(store, `p${index}`));
  const stores = [store, await open(store), await open(store)];
  return { store, players, node: (index) => stores[index % stores.length] };
}

/** A rated match with two moves made. */
async function begun(store, ...people) {
  const seats = people.map((person) => ({ person, here: true }));
  const record = await findMatch(store, await createMatch(store, { type, terms: TERMS, seats, listed: true }));
  return move(store, await move(store, record, 0), 1);
}

describe("nodes that write at the same time", () => {
  test("end each match once, and lose no change of a rating", async () => {
    const { store, players, node } = await arcade(4);
    const records = await times(12, (n) => begun(node(n), players[n % 4], players[(n + 1 + (n % 3)) % 4]));
    const endings = await times(36, (n) => resign(node(n), records[Math.floor(n / 3)], n % 2));
    expect([endings.filter(Boolean).length, (await rowsOf(store, "replays")).length]).toEqual([12, 12]);
    const seats = await rowsOf(store, "match_seats");
    const expected = players.map(({ id, name }) => {
      const own = seats.filter(({ player_id }) => player_id === id);
      const wins = own.filter(({ points }) => points === 1).length;
      const rating = own.reduce((sum, { gain }) => sum + gain, FIRST_RATING);
      return expect.objectContaining({ name, rating, wins, losses: own.length - wins });
    });
    expect(await topRatings(store, "connect4", 9)).toEqual(expect.arrayContaining(expected));
    await times(6, (n) => rematch(node(n), type, endings.find(Boolean), n % 2));
    expect(await rowsOf(store, "matches")).toHaveLength(13);
  });

  test("lose no best score and no play, and store a new map once", async () => {
    const { store, players, node } = await arcade(4);
    await times(60, (n) => score(node(n), players[n % 4], (n * 37) % 60));
    for (const period of ["today", "all"])
      expect((await topPlayers(store, TABLE, period, 9)).map((row) => row.score)).toEqual([59, 58, 57, 56]);
    expect(await rowsOf(store, "score_tables")).toMatchObject([{ plays: 60 }]);
    expect(await rowsOf(store, "replay_maps")).toHaveLength(1);
  });

  test("get round neither a player's cooldown nor an address's, and number placements without a gap", async () => {
    const { store, players, node } = await arcade(8);
    const pace = { cooldown: 3_600_000, perAddress: 5 };
    await times(48, (n) => place(node(n), players[Math.floor(n / 6)], pace));
    const placements = await rowsOf(store, "placements");
    expect(placements.map(({ number }) => number).sort()).toEqual([1, 2, 3, 4, 5]);
    expect(new Set(placements.map(({ player_id }) => player_id)).size).toBe(5);
  });

  test("make one player for each identity, each with a name of their own, and lose no setting", async () => {
    const { store, node } = await arcade(1);
    const players = await times(36, (n) => login(node(n), ["pupil", "pupil2", "Pupil3"][(n >> 1) % 3], `key${n >> 1}`));
    expect([new Set(players.map(({ id }) => id)).size, (await rowsOf(store, "players")).length]).toEqual([18, 19]);
    await times(12, (n) => saveSettings(node(n), 1, { [n]: true }));
    const { settings } = await store.read((database) => playerById(database, 1));
    expect(Object.keys(JSON.parse(settings))).toHaveLength(12);
  });

  test("pair all who ask for a quick match, and give a free seat once", async () => {
    const { store, players, node } = await arcade(18);
    await times(18, (n) => quickMatch(node(n), wish(players[n]), TERMS, 0));
    const records = await store.read((database) => selectMatches(database, (query) => query, 99));
    expect(records.map(({ status }) => status)).toEqual(Array(9).fill("playing"));
    const { id } = await quickMatch(store, wish(players[0]), TERMS, 0);
    const seatings = await times(6, (n) =>
      n % 2 ? joinMatch(node(n), wish(players[n + 1]), id) : quickMatch(node(n), wish(players[n + 1]), TERMS, 0),
    );
    expect(seatings.filter((seating) => seating?.id === id)).toHaveLength(1);
  });

  test.runIf(process.env.TEST_POSTGRES)("have had no deadlock", async () => {
    const store = await open();
    const deadlocks = sql`select cast(sum(deadlocks) as integer) as count from pg_stat_database`;
    expect((await store.read((database) => deadlocks.execute(database))).rows).toEqual([{ count: 0 }]);
  });
});

describe.runIf(process.env.TEST_POSTGRES)("on PostgreSQL", () => {
  const WRITES = {
    "a move": (store, { match }) => move(store, match, 2),
    "a result": (store, { finishing }) => resign(store, finishing, 0),
    "a score": (store, { scorer }) => score(store, scorer, 7),
    "a setting": (store, { other }) => saveSettings(store, other.id, { theme: "light" }),
    "a login": (store, { name }) => login(store, name),
    "a message": (store, { other }) => send(store, { to: other.id, kind: "notice", text: "Hello." }),
    "a placement": (store, { other }) => place(store, other),
    "a game between bots": (store) => saveMatch(store, botsMatch()),
  };

  /** Matches and players that nobody else has. */
  async function party(store, name) {
    const [first, second, scorer, other] = await times(4, (index) => login(store, `${name}${index}`));
    await score(store, scorer, 1);
    const [match, finishing] = await times(2, () => begun(store, first, second));
    return { name, scorer, other, match, finishing };
  }

  test.each(Object.keys(WRITES))(
    "%s that is held open stops no other's write, on its node or another",
    async (kind) => {
      const { store, node } = await arcade(0);
      const parties = await times(3, (index) => party(store, "abc"[index]));
      const held = await holdOpen(store, (holding) => WRITES[kind](holding, parties[2]));
      for (const index of [0, 1]) {
        // All placements are on one canvas.
        for (const [name, write] of Object.entries(WRITES))
          if (name !== kind || kind !== "a placement") await write(node(index), parties[index]);
        const presence = new Presence(node(index));
        presence.register({ playerId: parties[index].other.id, visible: true });
        await presence.close();
      }
      expect((await store.read((database) => readOnlineSummary(database, ""))).count).toBe(2);
      expect(await topRatings(store, "connect4", 9)).toHaveLength(4);
      await held.release();
    },
  );

  test("a waiting room's terms and a bot's leaving are stored beside another's write", async () => {
    const { store, players, node } = await arcade(2);
    const [ada, bob] = players;
    const closed = new AbortController();
    onTestFinished(() => closed.abort());
    const rooms = new Rooms(store, new Shutdown(), closed.signal);
    const code = await rooms.create(arenaGame, { seconds: 120, waits: 1 });
    const room = await rooms.find(arenaGame, code, closed.signal);
    const visit = await room.enter({ name: ada.name, playerId: ada.id, players: 0, rated: true }, closed.signal);
    const bot = await claimBot(store, { ownerId: ada.id, name: "viper", game: "snake" });
    const held = await holdOpen(node(1), (holding) => saveSettings(holding, bob.id, { theme: "light" }));
    visit.arrange({ terms: { bots: 3 } });
    await eventually(async () => JSON.parse((await rowsOf(store, "matches"))[0].terms).bots === 3);
    await new Bots(store, closed.signal).host(bot, { closed: AbortSignal.abort(), cutOff: () => false });
    expect((await botById(store, bot.id)).online).toBe(false);
    await held.release();
  });

  test("a move in the same match waits, and then finds that it is too late", async () => {
    const { store, players, node } = await arcade(2);
    const record = await begun(store, ...players);
    const held = await holdOpen(store, (holding) => move(holding, record, 2));
    const late = times(2, (index) => move(node(index), record, 3));
    await somebodyWaits(store);
    expect([(await held.release()).revision, await late]).toEqual([3, [undefined, undefined]]);
  });

  test("a message arrives though one with a higher ID was committed first", async () => {
    const { store, players, node } = await arcade(1);
    const closed = new AbortController();
    onTestFinished(() => closed.abort());
    const inbox = new Inbox(node(1), closed.signal);
    const texts = [];
    inbox.subscribe(players[0].id, { attentive: () => true, receive: ({ text }) => texts.push(text) }, closed.signal);
    await inbox.start();
    const notice = (text) => ({ to: players[0].id, kind: "notice", text });
    const held = await holdOpen(store, (holding) =>
      holding.write((database, announce) => post(database, announce, notice("slow")), []),
    );
    await send(node(2), notice("quick"));
    await eventually(() => texts.length > 0);
    await held.release();
    await eventually(() => texts.length > 1);
    expect(texts).toEqual(["quick", "slow"]);
  });
});
