import { loadavg } from "node:os";
import { sql } from "kysely";
import { GAMES } from "../src/app/games.ts";
import { Store } from "../src/db/store.ts";
import { listPlayers } from "../src/features/accounts/store/player-directory.ts";
import { signIn } from "../src/features/accounts/store/players.ts";
import { storagesOf } from "../src/features/catalog/game-entry.ts";
import { setResult } from "../src/features/events/store/corrections.ts";
import { addEntrants } from "../src/features/events/store/entrants.ts";
import { Events } from "../src/features/events/store/events.ts";
import { eventNamed } from "../src/features/events/store/records.ts";
import { nextRound } from "../src/features/events/store/rounds.ts";
import { loadEvent } from "../src/features/events/store/state.ts";
import { eventually, pause } from "../test/support/commands.ts";
import { Entrant } from "../test/support/entrant.ts";
import {
  closeServers,
  fetchCookie,
  generateKey,
  sshPlay,
  sshRun,
  startServer,
  webPlay,
} from "../test/support/server.ts";
import { latenessFrom } from "./load.ts";
import { cpuTime, median, report } from "./measure.ts";

const ROUNDS = 5;
const PAIRED = 500;
/** The board of the last round has gone by then, so every player is called from the standings. */
const BREAK_SECONDS = 6;

/** Returns a function that runs `admin event` commands inside the server, as a moderator's do. */
async function moderatorOf(server) {
  const login = { name: "host", key: generateKey() };
  await sshRun(server, "connect4 history", login);
  await server.admin("grant", "host");
  return async (line) => {
    const { status, stderr } = await sshRun(server, `admin event ${line}`, login);
    if (status !== 0) throw new Error(`${line}: ${stderr}`);
  };
}

/** Half come by SSH and half by WebSocket, and all wait on the event's screen. */
async function gather(server, count) {
  const arrive = async (number) => {
    const tty = new Entrant();
    if (number % 2) await webPlay(server, { tty, game: "event", room: "cup", cookie: await fetchCookie(server) });
    else await sshPlay(server, "event open cup", { tty, name: `player${number}`, key: generateKey() });
    await tty.sees("Join");
    return tty;
  };
  const players = [];
  while (players.length < count)
    players.push(...(await Promise.all(Array.from({ length: 10 }, (_, index) => arrive(players.length + index)))));
  return players;
}

async function playSwiss(server, store, host, count) {
  await host(`create cup --game connect4 --rounds ${ROUNDS} --break ${BREAK_SECONDS}`);
  const players = await gather(server, count);
  const online = async () => (await listPlayers(store, true)).filter(({ name }) => name !== "host");
  await eventually(async () => (await online()).length === players.length);
  await addEntrants(store, "cup", await online());
  await pause(1000);
  const read = () => store.read((database) => eventNamed(database, "cup"));
  for (let round = 1; round <= ROUNDS; round++) {
    for (const player of players) {
      player.holding = true;
      player.boards = [];
    }
    const start = round === 1 ? Date.now() : (await read()).due_at;
    if (round === 1) await host("start cup");
    await pause(start - Date.now());
    const cpu = cpuTime(server.child.pid);
    const waiting = () => players.filter(({ boards }) => boards.length === 0);
    await eventually(
      () => waiting().length === 0,
      () => `${waiting().length} boards, such as here:\n${waiting()[0]?.text}`,
    );
    const times = players.map(({ boards }) => boards[0] - start);
    report(`Round ${round}: from its start to the last board on a screen`, Math.max(...times), "ms", "1,000");
    report("  to the median board", median(times), "ms");
    report("  the server's CPU meanwhile", cpuTime(server.child.pid) - cpu, "ms");
    const began = Date.now();
    for (const player of players) {
      player.holding = false;
      player.look();
    }
    const ended = async () => {
      await pause(200);
      const { due_at, status } = await read();
      return due_at !== null || status === "over";
    };
    await eventually(
      ended,
      () => `round ${round} to end:\n${players.find(({ text }) => /Your move| to move/.test(text))?.text}`,
    );
    report(`  its ${(7 * players.length) / 2} moves, made without thinking`, Date.now() - began, "ms");
  }
  const { event, fixtures } = await loadEvent(store, "cup");
  const played = fixtures.filter(({ points, replayId }) => String(points) === "1,0" && replayId !== null).length;
  if (event.status !== "over" || played !== (ROUNDS * players.length) / 2)
    throw new Error(`The event is ${event.status}, with ${played} games played to their end.`);
  for (const player of players) player.link.close();
}

/** Nobody of these is online. Somebody in the arena keeps the ticks coming. */
async function pairMany(server, store, host) {
  await host(`create big --game connect4 --rounds ${ROUNDS}`);
  const names = Array.from({ length: PAIRED }, (_, number) => `absent${number}`);
  await addEntrants(
    store,
    "big",
    await Promise.all(names.map((name) => signIn(store, { kind: "key", value: name }, name))),
  );
  const arena = await sshPlay(server, "snake arena");
  await arena.sees("Esc");
  await pause(2000);
  const lateness = await latenessFrom(server);
  const cpu = cpuTime(server.child.pid);
  const times = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const started = performance.now();
    await host(`${round === 1 ? "start" : "next"} big`);
    times.push(performance.now() - started);
    const results = sql`update fixtures set points = case id * 7919 % 11 % 5 when 0 then '[0.5,0.5]' when 1 then '[0,1]'
      when 2 then '[0,1]' else '[1,0]' end where points is null`;
    await store.write((database) => results.execute(database));
    await pause(300);
  }
  report(`Pairing ${PAIRED}, the slowest of ${ROUNDS} rounds, with the SSH login`, Math.max(...times), "ms", "1,000");
  report("  the server's CPU for a round, on average", (cpuTime(server.child.pid) - cpu) / ROUNDS, "ms");
  report("  the worst tick lateness meanwhile, at most", await lateness(1), "ms", "50");
  arena.link.close();
}

/** What a result costs a server in a round robin: storing it, and reading the standings again. */
async function roundRobin(store, host) {
  await host("create long --game connect4 --format round-robin --break 86400 --grace 86400");
  const names = Array.from({ length: 200 }, (_, number) => `absent${number}`);
  const people = await Promise.all(names.map((name) => signIn(store, { kind: "key", value: name }, name)));
  await addEntrants(store, "long", people);
  await host("start long");
  const closed = new AbortController();
  const events = new Events(store, closed.signal);
  const timeResults = async () => {
    await events.refresh();
    const times = [];
    for (const { id } of events.current.at(-1).thisRound.slice(1, 41)) {
      const started = performance.now();
      await setResult(store, "long", id, [1, 0]);
      await events.refresh();
      void events.current.at(-1).standings;
      times.push(performance.now() - started);
    }
    return median(times);
  };
  const early = await timeResults();
  for (let round = 1; round < 190; round++) {
    await store.write((database) => sql`update fixtures set points = '[1,0]' where points is null`.execute(database));
    await nextRound(store, "long");
  }
  const late = await timeResults();
  closed.abort();
  report("A result in a round robin of 200, in round 1", early, "ms");
  report("  in round 190", late, "ms");
  await host("end long");
  await host("remove long --yes");
}

export async function event(count = 300) {
  const server = await startServer(["--per-address", "0", "--metrics-port", "0"]);
  const store = new Store(server.home, undefined, storagesOf(GAMES));
  try {
    const host = await moderatorOf(server);
    await pairMany(server, store, host);
    await host("end big");
    await host("remove big --yes");
    await roundRobin(store, host);
    await playSwiss(server, store, host, Number(count));
    report("The machine's load over the last minute", loadavg()[0], "");
  } finally {
    closeServers();
    await store.close();
  }
}
