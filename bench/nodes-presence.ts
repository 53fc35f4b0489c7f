import { sql } from "kysely";
import { Store } from "../src/db/store.ts";
import { readOnlineSummary } from "../src/features/presence/store/online-summary.ts";
import { Presence } from "../src/features/presence/store/presence.ts";
import { eventually, scratch } from "../test/support/commands.ts";
import { cpuTime, report } from "./measure.ts";

const OWN = 1000;
const NODE_SIZE = 1000;
const ROUNDS = 40;
/** Players who come, and who go, between two of a node's writes. */
const TURNOVER = 5;

/** The rows that other nodes would have stored. A third of their players are in matches that can be watched. */
function othersRows(count) {
  const players = `generate_series(1, ${count}) as i`;
  const node = `'!' || (i - 1) / ${NODE_SIZE}`;
  return [
    `insert into players (id, name, name_key, settings, created_at, seen_at)
       select i, 'player' || i, 'player' || i, '{}', 0, 0 from generate_series(1, ${count + OWN + ROUNDS * TURNOVER}) as i`,
    `insert into presence select ${node}, i, i, i, 1, case i % 3 when 0 then 'connect4' when 1 then 'snake' end,
       case i % 3 when 0 then 'R' || i / 6 end, 'A match', 0, 1, 0 from ${players}`,
    `insert into nodes select node, ${Date.now() + 3_600_000}, count(*), count(distinct listed_room), 0
       from presence group by node`,
    "insert into node_games select node, coalesce(game, ''), count(*) from presence group by node, game",
  ];
}

/** The server counts the rows that each connection reads, and adds them to its totals when that ends. */
async function rowsRead(postgres, url) {
  const others =
    "select 1 from pg_stat_activity where datname = current_database() and application_name like 'ttycade%'";
  await eventually(async () => (await postgres.query(url, others)).length === 0);
  const [{ rows }] = await postgres.query(
    url,
    `select (select sum(seq_tup_read) from pg_stat_user_tables)
       + (select sum(idx_tup_read) from pg_stat_user_indexes) as rows`,
  );
  return Number(rows);
}

async function measure(postgres, count) {
  const url = await postgres.newDatabase();
  const filler = new Store(scratch(), url);
  for (const statement of [...othersRows(count), "analyze"])
    await filler.write((database) => sql.raw(statement).execute(database));
  await filler.close();
  const before = await rowsRead(postgres, url);
  const store = new Store(scratch(), url);
  const node = new Presence(store);
  let arrivals = 0;
  const arrive = () => {
    const id = count + ++arrivals;
    const listing = { label: "A match", room: `R${id}x`, joinable: false, watchable: true };
    const location = id % 3 ? undefined : { route: { game: "connect4" }, listing };
    return node.register({ playerId: id, address: "192.0.2.1", visible: true, location });
  };
  const sessions = Array.from({ length: OWN }, arrive);
  const serverTime = async () => {
    const pids = await postgres.query(url, "select pid from pg_stat_activity where application_name like 'ttycade%'");
    return pids.reduce((sum, { pid }) => sum + cpuTime(pid), 0);
  };
  await node.flush();
  const serverBefore = await serverTime();
  const started = process.cpuUsage();
  for (let round = 0; round < ROUNDS; round++) {
    for (const session of sessions.splice(0, TURNOVER)) session.leave(false);
    sessions.push(...Array.from({ length: TURNOVER }, arrive));
    await node.flush();
    const crowd = await store.read((database) => readOnlineSummary(database, store.bus.node));
    if (crowd.count !== count + OWN) throw new Error(`${crowd.count} are counted, and ${count + OWN} are online.`);
  }
  const { user, system } = process.cpuUsage(started);
  const server = (await serverTime()) - serverBefore;
  await node.close();
  await store.close();
  return { node: (user + system) / 1000, server, rows: (await rowsRead(postgres, url)) - before };
}

/** One node with 1,000 players stores who has come and gone, and reads the crowd. */
export async function presence(postgres) {
  // The first run only warms the code up.
  await measure(postgres, 1000);
  for (const count of [1000, 30_000]) {
    const { node, server, rows } = await measure(postgres, count);
    report(`A change of presence, ${count.toLocaleString("en")} elsewhere: the node's CPU`, node / ROUNDS, "ms");
    report("  PostgreSQL's CPU", server / ROUNDS, "ms");
    report("  rows that it reads", rows / ROUNDS, "");
  }
}
