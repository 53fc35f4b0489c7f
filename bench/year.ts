import { statSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { GAMES } from "../src/app/games.ts";
import { bestScores } from "../src/app/start-menu.ts";
import { fillBestScores } from "../src/db/best-scores.ts";
import { Store } from "../src/db/store.ts";
import { findPlayer, listPlayers } from "../src/features/accounts/store/player-directory.ts";
import { signIn } from "../src/features/accounts/store/players.ts";
import { storagesOf } from "../src/features/catalog/game-entry.ts";
import { topRatings } from "../src/features/matches/store/ratings.ts";
import { finishedMatches, unfinishedMatches } from "../src/features/matches/store/records.ts";
import { refusalFor } from "../src/features/moderation/store/bans.ts";
import { peopleOnline } from "../src/features/presence/store/online-players.ts";
import { describeOwnBest, loadProfile } from "../src/features/profiles/profile.ts";
import { loadReplay, packReplay } from "../src/features/replays/store/replays.ts";
import { loadRankings } from "../src/features/scores/score-table.ts";
import { todaysBest, topPlayers } from "../src/features/scores/store/best-scores.ts";
import { countTables, removeScore, saveScore, scoreTables } from "../src/features/scores/store/scores.ts";
import { fileWith, pause, run, scratch } from "../test/support/commands.ts";
import { closeServers, fetchCookie, generateKey, sshPlay, startServer, webPlay } from "../test/support/server.ts";
import { SHORT_REPLAY } from "../test/support/short-replay.ts";
import { percentile, report } from "./measure.ts";
import { code } from "./year-code.ts";
import { compare, compareServers, timed } from "./year-compare.ts";
import { COMMANDS, fillHosting, PAGES, SCREENS, upTo } from "./year-host.ts";
import { fillPaint, PAINT_QUERIES } from "./year-paint.ts";
import { fillPlace, PLACE_QUERIES } from "./year-place.ts";

const YEAR = {
  players: 5000,
  scores: 500_000,
  matches: 50_000,
  placements: 1_000_000,
  drawings: 5000,
  tables: 370,
  events: 300,
  logEntries: 20_000,
};
const YEAR_TIME = 365 * 24 * 60 * 60_000;
const CLASSIC = { game: "snake", setting: "classic" };

/** Half of the scores are in one table. The database is never analysed, since no host would think of that. */
export async function fill(share) {
  const size = Object.fromEntries(Object.entries(YEAR).map(([name, count]) => [name, count * share]));
  const store = new Store(scratch(), undefined, storagesOf(GAMES));
  const { data } = await packReplay(SHORT_REPLAY);
  const now = Date.now();
  const statements = [
    `${upTo(size.players)} insert into players (id, name, name_key, settings, created_at, seen_at)
       select i, 'player' || i, 'player' || i, '{}', 0, ${now} - i * 1000 from n`,
    "insert into identities select 'key', 'key' || id, id from players",
    `${upTo(size.scores + size.matches)} insert into replays (id, data) select i, x'${Buffer.from(data).toString("hex")}' from n`,
    `${upTo(size.scores)} insert into scores (game, setting, score, player_id, replay_id, played_at)
       select 'snake', iif(i % 2, 'classic', 'daily ' || (i * ${size.tables} / ${size.scores})), i * 7919 % 301,
         1 + i % ${size.players}, i, ${now} - (${size.scores} - i) * ${Math.round(YEAR_TIME / YEAR.scores)} from n`,
    "insert into score_tables (game, setting, plays, played_at) select game, setting, count(*), max(played_at) from scores group by game, setting",
    `${upTo(size.matches)} insert into matches (type, code, status, listed, terms, seed, replay_id, changed_at)
       select 'connect4', 'C' || i, 'over', 1, '{}', 0, ${size.scores} + i, ${now} from n`,
    `insert into match_seats (match_id, seat, player_id, points, gain)
       select id, seat, 1 + (id * 7 + seat) % ${size.players}, seat, 32 * seat - 16 from matches, (select 0 as seat union select 1)`,
    "insert into ratings select id, 'connect4', 1000 + id * 31 % 500, 5, 0, 5 from players",
  ];
  for (const statement of statements) await store.write((database) => sql.raw(statement).execute(database));
  for (const statement of fillBestScores()) await store.write((database) => statement.execute(database));
  await fillHosting(store, size);
  await fillPlace(store, size.players, size.placements);
  await fillPaint(store, size.players, size.drawings);
  return store;
}

const QUERIES = {
  "Signing in": async (store) => refusalFor(store, await signIn(store, { kind: "key", value: "key7" }, ""), "::1"),
  "The menu": (store) => bestScores(store, GAMES),
  "A game's lobby": (store) => topPlayers(store, CLASSIC, "all", 40),
  "This week's table": (store) => topPlayers(store, CLASSIC, "week", 40),
  "Today's best": (store) => todaysBest(store, 6, 5),
  "Saving and ranking a score, and removing it": async (store) => {
    const { id } = await saveScore(store, { ...CLASSIC, score: 3, playerId: 7 }, SHORT_REPLAY);
    await loadRankings(store, CLASSIC, id);
    await removeScore(store, `id:${id}`);
  },
  "The scores screen": async (store) => {
    await countTables(store, "");
    await topPlayers(store, (await scoreTables(store, { order: "last played", limit: 1 }))[0], "all", 101);
  },
  "A replay": (store) => loadReplay(store, 4321),
  Ratings: (store) => topRatings(store, "connect4", 14),
  "A player's matches": (store) => finishedMatches(store, "connect4", 7, 100),
  "A player's unfinished match": (store) => unfinishedMatches(store, 7),
  "Finding a player by name": (store) => findPlayer(store, "player77"),
  "A profile": (store) => loadProfile(store, 7, GAMES),
  "One's own best in the menu": (store) => describeOwnBest(store, 7, GAMES[0]),
  "A page of people online": (store) => peopleOnline(store, { search: "", limit: 21, offset: 0 }),
  "Who is online": (store) => listPlayers(store, true),
  ...PLACE_QUERIES,
  ...PAINT_QUERIES,
};

async function command(store, ...words) {
  const { status, stderr } = await run(store.folder, ["arcade", ...words]);
  if (status !== 0) throw new Error(`arcade ${words.join(" ")}: ${stderr}`);
}

/** Runs a command in another process while this one saves scores, and reports the longest that one of those took. */
async function beside(name, store, words, target) {
  let running = true;
  let longest = 0;
  const writing = (async () => {
    for (; running; await pause(20))
      longest = Math.max(
        longest,
        await timed(() => saveScore(store, { ...CLASSIC, score: 1, playerId: 7 }, SHORT_REPLAY)),
      );
  })();
  const time = await timed(() => command(store, ...words)).finally(() => {
    running = false;
  });
  await writing;
  report(`${name}, as a whole process`, time, "ms", target);
  report("  the slowest write of another player meanwhile", longest, "ms", "250");
}

async function crowd(server, count) {
  const keys = Array.from({ length: count / 2 }, generateKey);
  const arrive = async (n) => {
    await pause((10_000 * n) / count);
    const tty = {};
    const seen = new Promise((resolve) => {
      tty.receive = (text) => text.includes("Quit") && resolve();
    });
    return timed(async () => {
      if (n % 2) await webPlay(server, { tty, cookie: await fetchCookie(server) });
      else await sshPlay(server, undefined, { tty, key: keys[n / 2], name: `new${n}` });
      await seen;
    });
  };
  return Promise.all(Array.from({ length: count }, (_, n) => arrive(n)));
}

async function play() {
  const stores = [await fill(0.1), await fill(1)];
  const [, full] = stores;
  report("The database", statSync(join(full.folder, "arcade.db")).size / 2 ** 20, "MB");
  for (const [name, query] of Object.entries(QUERIES)) await compare(name, stores, query, 21);

  const servers = await Promise.all(stores.map(({ folder }) => startServer(["--per-address", "0"], { home: folder })));
  await compareServers(servers, { PAGES, COMMANDS, SCREENS });
  report(
    "300 open the menu in ten seconds, 95th percentile",
    percentile(await crowd(servers[1], 300), 0.95),
    "ms",
    "500",
  );
  closeServers();

  const ending = Array.from({ length: 300 }, (_, n) =>
    timed(async () => {
      const { id } = await saveScore(full, { ...CLASSIC, score: n, playerId: n + 1 }, SHORT_REPLAY);
      await loadRankings(full, CLASSIC, id);
    }),
  );
  report("300 games end together, the last result", Math.max(...(await Promise.all(ending))), "ms");
  await beside("A rollback of 10,000 cells", full, ["admin", "place", "rollback", "id:1"], "2,000");
  await beside("A backup", full, ["admin", "backup", join(scratch(), "backup.db")]);
  await beside("An upload of 250,000 coins", full, [
    "coinfall",
    "upload",
    fileWith("gold.txt", `${"o".repeat(100)}\n`.repeat(2500)),
  ]);
  await beside("Removing that map", full, ["admin", "remove-map", "gold"]);
  await beside("Listing every player", full, ["admin", "players"]);
  await beside("Listing every score table", full, ["scores"]);
  await Promise.all(stores.map((store) => store.close()));
}

/** `part` is play or code. */
export async function year(part) {
  if (!part || part === "play") await play();
  if (!part || part === "code") await code();
}
