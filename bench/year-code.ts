// A school's year of code. One bot, one game and one match are real, and the rest are made from their rows.
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Database from "libsql";
import { eventually, run, scratch } from "../test/support/commands.ts";
import { closeServers, generateKey, sshRun, startServer } from "../test/support/server.ts";
import { report } from "./measure.ts";
import { compare, compareServers } from "./year-compare.ts";
import { upTo } from "./year-host.ts";

const YEAR = { students: 300, botRevisions: 8000, games: 200, gameRevisions: 2000, assignments: 20 };
const LEVELS = ["random", "easy", "medium"];
/** Of each goal, for practice and again for the mark. */
const GOAL_GAMES = 10;
const LADDER_GAMES = 50;
const WEEK = 7 * 86_400_000;
const BOT = readFileSync("examples/bots/connect4.mjs", "utf8");
const GAME = readFileSync("examples/reversi.mjs", "utf8").replace('"reversi"', '"game0"');

const PAGES = [
  "games",
  "games?search=game7",
  "games/game1",
  "games/game1/source",
  "ladder",
  "ladder?game=connect4",
  "bot?name=bot7",
  "profile?name=player7",
  "scores",
  "ratings",
];

const COMMANDS = [
  "name",
  "games list",
  "games source game1",
  "games like game2; games like game2 --undo",
  "games unpublish game1; games publish game1",
  "profile player7",
  "bot list",
  "bot show bot7",
  "bot games bot7",
  "bot source bot7",
  "ladder connect4",
  "assignment list",
  "assignment show hw1",
  "admin assignment list",
  "admin assignment marks hw1",
  "admin assignment show hw1 player7",
  "admin matches",
  "admin matches --game connect4",
  "admin matches --player player7",
  "admin works",
  "admin roster list",
  "admin export player7",
];

const SCREENS = {
  "The menu": [undefined, "Settings"],
  "A student's homework": [undefined, "Homework", "\r", "hw\\d"],
  "The console's homework": ["admin console", "Reports", "j\r", "hw\\d"],
  "The gallery": ["games browse", "Reversi"],
  "A game in the gallery": ["games browse game2", "Remix"],
  "A bot": ["bot show bot7", "bot7"],
  "The console": ["admin console", "Reports"],
};

/** The first player has handed in a game and a bot, which has played. They are the moderator, and the first student. */
async function template(key) {
  const server = await startServer();
  const ask = async (command, input) => {
    const { stdout, stderr } = await sshRun(server, `${command} --json`, { key, name: "moderator", input });
    if (stderr) throw new Error(stderr);
    return JSON.parse(stdout);
  };
  await ask("games submit -", GAME);
  await ask("bot submit - --name bot1 --game connect4 --language javascript", BOT);
  await eventually(async () => (await ask("bot games bot1")).length > 0);
  server.child.kill();
  await server.exited;
  return join(server.home, "arcade.db");
}

/** Each line of `seats (id, code, first, second)` becomes a match of two bots, or of one against a level. */
const MATCHES = `
  insert into replays (id, data) select seats.id, data from seats, one_replay;
  insert into matches (id, type, version, code, status, listed, terms, seed, moves, played_time, ending, replay_id, changed_at)
    select seats.id, type, version, seats.code, status, 0, terms, seed, moves, played_time, ending, seats.id, changed_at from seats, one_match;
  insert into match_seats (match_id, seat, bot, bot_id, bot_revision, points, rating)
    select id, seat, iif(bot is null, 'easy', ''), bot, bot / bot, (id + seat) % 2, iif(code = 'ladder', 1000 + id % 99, null)
    from (select id, code, 0 as seat, first as bot from seats union all select id, code, 1, second from seats order by 1, 3);
  insert into bot_logs select match_id, seat, bot_id, seats.code, data from seats join match_seats on match_id = id, one_log
    where bot_id is not null;`;

/** All deadlines but the last have passed, every game has been played, and the ladder is settled. */
function fill(file, share) {
  const { students, botRevisions, games, gameRevisions, assignments } = Object.fromEntries(
    Object.entries(YEAR).map(([name, count]) => [name, count * share]),
  );
  const home = scratch();
  copyFileSync(file, join(home, "arcade.db"));
  const database = new Database(join(home, "arcade.db"));
  database.exec(`pragma foreign_keys = off; pragma journal_mode = off; pragma synchronous = off; pragma cache_size = -200000; begin;
    create temp table one_match as select * from matches limit 1;
    create temp table one_replay as select data from replays limit 1;
    create temp table one_log as select data from bot_logs limit 1;
    create temp table one_game as select * from game_revisions where name = 'game0';
    create temp table files (kind text, number integer, hash text, primary key (kind, number));
    create temp table seats (id integer primary key, code text, first integer, second integer);`);
  const emptied = "matches match_seats replays bot_logs ladder_ratings bots bot_revisions";
  for (const table of emptied.split(" ")) database.exec(`delete from ${table}`);
  const [source, noted] = ["sources", "files"].map((table) =>
    database.prepare(`insert into ${table} values (?, ?, ?)`),
  );
  const store = (kind, count, textOf) => {
    for (let number = 1; number <= count; number++) {
      const text = `${textOf(number)}// ${number}\n`;
      const hash = createHash("sha256").update(text).digest("hex");
      source.run([hash, gzipSync(text), Buffer.byteLength(text)]);
      noted.run([kind, number, hash]);
    }
  };
  store("bot", botRevisions, () => BOT);
  store("game", gameRevisions, (number) => GAME.replace('"game0"', `"game${1 + ((number - 1) % games)}"`));
  const now = Date.now();
  const [student, game] = [`(1 + (number - 1) % ${students})`, `(1 + (number - 1) % ${games})`];
  const each = LEVELS.length * GOAL_GAMES;
  const ladderGames = (students * LADDER_GAMES) / 2;
  database.exec(`
    ${upTo(students)} insert into players (id, name, name_key, full_name, settings, created_at, seen_at)
      select i, 'player' || i, 'player' || i, 'Student ' || i, '{}', 0, ${now} from n where i > 1;
    update players set route = '';
    insert into roster (player_id) select id from players;
    insert into bots (id, name, name_key, game, owner_id, online_until) select id, 'bot' || id, 'bot' || id, 'connect4', id, 0 from players;
    insert into bot_revisions select ${student}, 1 + (number - 1) / ${students}, hash, 'javascript', ${now}, 1200 from files where kind = 'bot';
    update bots set revision = (select max(revision) from bot_revisions where bot_id = bots.id);
    insert into ladder_ratings select game, version, 'bot ' || bots.id, claim, 20 + bots.id * 7 % 100 / 10.0, 1, ${LADDER_GAMES}, 0, '{}', 10
      from bots, one_match;
    ${upTo(games)} insert into outside_games select 'game' || i, i, iif(i % 5, null, 'game' || (i - 1)), i from n;
    insert into game_revisions (name, revision, owner_id, version, rules_hash, source_hash, language, manifest, published, created_at)
      select 'game' || ${game}, 1 + (number - 1) / ${games}, ${game}, version, rules_hash, hash, language,
        replace(manifest, '"game0"', '"game' || ${game} || '"'), 1, ${now} from files, one_game where kind = 'game' order by number;
    insert into game_players (game, player_id, plays, liked) select outside_games.id, players.id, 3, players.id % 2
      from outside_games, players where (author_id + players.id) % 10 = 0;
    ${upTo(assignments)} insert into assignments select i, 'hw' || i, 'hw' || i, type, version, null, terms, '', 'secret',
      ${now} + (i - ${assignments - 0.5}) * ${WEEK}, 0 from n, one_match;
    insert into goals select assignments.id, key, value, null, 0, 5, ${GOAL_GAMES}, 3 from assignments, json_each('${JSON.stringify(LEVELS)}');
    insert into hand_ins (assignment_id, player_id, bot_id, revision, fingerprint, created_at, practice_left, marking_left)
      select assignments.id, players.id, players.id, assignments.id, 'print' || players.id, 0, 0, iif(due > ${now}, ${each}, 0)
      from assignments, players order by 1, 2;
    ${upTo(2 * each)} insert into goal_games select id, (i - 1) / ${each}, (i - 1) % ${each} / ${GOAL_GAMES}, (i - 1) % ${GOAL_GAMES}, 0,
      iif((id + i) % 3, 'win', 'loss'), null, ${ladderGames} + (id - 1) * ${2 * each} + i
      from hand_ins cross join n where i <= ${2 * each} - marking_left;
    ${upTo(ladderGames)} insert into seats select i, 'ladder', 1 + i % ${students}, 1 + (i + 1 + i / ${students}) % ${students} from n;
    insert into seats select match_id, 'homework', bot_id, null from goal_games join hand_ins on id = hand_in_id;
    ${MATCHES}
    commit`);
  database.close();
  return home;
}

async function handIn(server, key, command, input) {
  const { stderr } = await sshRun(server, `${command} --json`, { key, input });
  if (stderr) throw new Error(stderr);
}

export async function code() {
  const key = generateKey();
  const file = await template(key);
  const homes = [fill(file, 0.1), fill(file, 1)];
  report("The database of a year's code", statSync(join(homes[1], "arcade.db")).size / 2 ** 20, "MB");
  const servers = await Promise.all(homes.map((home) => startServer(["--per-address", "0"], { home })));
  await compareServers(servers, { PAGES, COMMANDS, SCREENS }, key);
  await compare("arcade games list, as a whole process", homes, (home) => run(home, ["arcade", "games", "list"]), 3);
  const game = GAME.replace('"game0"', '"game1"');
  await compare("Handing in a game", servers, (server) => handIn(server, key, "games submit -", game), 3);
  const submit = "bot submit - --name bot1 --game connect4 --language javascript";
  await compare("Handing in a bot", servers, (server) => handIn(server, key, submit, BOT), 3);
  closeServers();
}
