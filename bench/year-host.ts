// What a host and a visitor ask of a running server, and the rows that a year of hosting leaves.
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { sql } from "kysely";
import { sshConnect } from "../test/support/server.ts";

const ENTRANTS = 30;
const ROUNDS = 5;
const DAY = 86_400_000;
const PATIENCE = 20_000;

export function upTo(count) {
  return `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${count})`;
}

/** The events are Swiss tournaments that are over. Their games are the first matches. */
export async function fillHosting(store, { players, events, logEntries }) {
  const games = (ROUNDS * ENTRANTS) / 2;
  const first = `(i - 1) / ${games} * ${ENTRANTS} + 1`;
  const [round, slot] = [`((i - 1) % ${games} / ${ENTRANTS / 2})`, `((i - 1) % ${ENTRANTS / 2})`];
  for (const statement of [
    `${upTo(events)} insert into events (id, name, name_key, game, title, format, status, rules, setup, rounds, round,
         duration, grace, break_time, seed, changed_at)
       select i, 'cup' || i, 'cup' || i, 'connect4', 'Connect 4', 'swiss', 'over', 'connect4', '{}', ${ROUNDS}, ${ROUNDS},
         0, 0, 0, 1, ${Date.now()} - (${events + 1} - i) * ${DAY} from n`,
    `${upTo(events * ENTRANTS)} insert into entrants (id, event_id, player_id, seed)
       select i, 1 + (i - 1) / ${ENTRANTS}, 1 + i % ${players}, 1 + (i - 1) % ${ENTRANTS} from n`,
    `${upTo(events * games)} insert into fixtures (event_id, round, slot, entrants, points, match_id)
       select 1 + (i - 1) / ${games}, 1 + ${round}, ${slot},
         json_array(${first} + ${slot}, ${first} + ${ENTRANTS / 2} + (${slot} + ${round}) % ${ENTRANTS / 2}), '[1,0]', i from n`,
    `${upTo(logEntries)} insert into host_log (time, actor, action, subject, subject_id, detail)
       select i, 'host', 'kick', 'player' || (1 + i % ${players}), 1 + i % ${players}, '' from n`,
    "update players set named_at = id",
  ])
    await store.write((database) => sql.raw(statement).execute(database));
}

export const PAGES = [
  "scores",
  "scores.json",
  "ratings",
  "profile?name=player7",
  "events",
  "events/cup1",
  "events/cup1.csv",
  "gallery",
  "place.txt",
];

/** They run inside the server, so the start of a process does not hide what they cost. A semicolon parts two commands. */
export const COMMANDS = [
  "scores --search classic",
  "profile player7",
  "event standings cup1",
  "event matches cup1",
  "bot list",
  "connect4 ratings",
  "connect4 history",
  "coinfall list",
  "admin settings",
  "admin set title Club",
  "admin announce hello",
  "admin log",
  "admin matches",
  "admin matches --player player7",
  "admin matches --game snake",
  "admin players --online",
  "admin reports",
  "admin works",
  "admin roster list",
  "admin rename id:9 nine",
  "admin ban nine; admin unban nine",
  "admin export nine",
  "admin place unfreeze",
];

/** Each is a command, the keys to press at each text that shows, and the text that ends it. */
export const SCREENS = {
  "The menu": [undefined, "Quit"],
  "Connect 4's lobby": ["connect4", "Computer"],
  "Coinfall's lobby": ["coinfall", "Esc"],
  Place: ["place", "Esc"],
  "Paint's lobby": ["paint", "Esc"],
  "An event": ["event open cup1", "Standings"],
  "The console": ["admin console", "Reports"],
  "The console's works": ["admin console", "Reports", "jjjjjj\r", "Approve|drawing"],
  "The console's new names": ["admin console", "Reports", "\x1b[F\r", "Banned", "\r", "player\\d"],
  "The console's events": ["admin console", "Reports", "\r", "cup\\d"],
};

/** One SSH connection, on which a moderator runs commands and opens screens. */
export async function connectModerator(server, key) {
  const client = await sshConnect(server, { name: "moderator", key });
  const open = (command, pty) =>
    new Promise((resolve, reject) => {
      const opened = (error, channel) => (error ? reject(error) : resolve(channel));
      if (command === undefined) client.shell(pty, opened);
      else client.exec(command, { pty }, opened);
    });
  async function run(command) {
    const channel = await open(command, false);
    let errors = "";
    channel.resume().stderr.on("data", (text) => (errors += text));
    const [status] = await once(channel, "close");
    if (status !== 0) throw new Error(`${command}: ${errors}`);
  }
  async function look([command, ...steps]) {
    const channel = await open(command, { cols: 80, rows: 24, term: "xterm-256color" });
    const closed = once(channel, "close", { signal: AbortSignal.timeout(PATIENCE) }).catch(() => {});
    let output = "";
    let reached = false;
    channel.on("data", (text) => {
      output += text;
      if (reached || !new RegExp(steps[0]).test(output)) return;
      reached = steps.length === 1;
      channel.write(reached ? "\x03" : steps.splice(0, 2)[1]);
      output = "";
    });
    await closed;
    if (!reached)
      throw new Error(`${command} did not show ${steps[0]}:\n${stripVTControlCharacters(output).slice(0, 2000)}`);
  }
  await run("name");
  await server.admin("grant", "moderator");
  return { run, look, child: server.child };
}
