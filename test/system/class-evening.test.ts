// A class's evening on a real server, with all that can go wrong in it.
import { afterEach, expect, test } from "vitest";
import { eventually, json, pause, run } from "../support/commands.ts";
import { Entrant } from "../support/entrant.ts";
import { startPostgres } from "../support/postgres.ts";
import { closeServers, generateKey, sshPlay, sshRun, startServer } from "../support/server.ts";

afterEach(closeServers);

const NAMES = Array.from(
  { length: 30 },
  (_, index) => `Pupil${String.fromCharCode(97 + (index % 26))}${"xy"[index >> 4]}`,
);
const CANVAS_FILE = [
  "Student,ID,SIS User ID,SIS Login ID,Section,Current Score",
  "    Points Possible,,,,,(read only)",
  ...NAMES.map((name, index) => `"Zed, ${name}",${500 + index},S${index},login${index},Period 3,`),
].join("\r\n");

/** Points, and then Buchholz, worked out from the list of games without the product's code. */
function podiumOf(games, finishedRounds) {
  const own = (name) => games.filter(({ players }) => players.includes(name));
  const points = (name) => own(name).reduce((sum, game) => sum + game.points[game.players.indexOf(name)], 0);
  // An absentee is worth a draw for each finished round after their forfeit.
  const worth = (name) => (own(name)[0].absent?.includes(name) ? (finishedRounds - 1) / 2 : points(name));
  const buchholz = (name) =>
    own(name).reduce((sum, { players, absent }) => {
      const opponent = worth(players.find((other) => other !== name));
      return sum + (absent ? Math.min(points(name), opponent) : opponent);
    }, 0);
  const rows = [...new Set(games.flatMap(({ players }) => players))].map((name) => [
    name,
    points(name),
    buchholz(name),
  ]);
  const rankOf = ([, own, tie]) =>
    1 + rows.filter(([, other, its]) => other > own || (other === own && its > tie)).length;
  return rows.flatMap((row) => (rankOf(row) <= 3 ? `${rankOf(row)} ${row.join(" ")}` : [])).sort();
}

test("thirty play a Swiss with two absentees, a 70-second freeze and an early end, and a stranger learns no name", async () => {
  const server = await startServer(["--per-address", "0"]);
  const ask = (line) => json(server.home, ["arcade", ...line.split(" ")]);
  const host = async (line) => expect((await server.admin(...line.split(" "))).stderr).toBe("");
  const cards = JSON.parse(
    (await run(server.home, ["arcade", "admin", "roster", "import", "-", "--json"], { input: CANVAS_FILE })).stdout,
  );
  expect(cards).toHaveLength(30);
  await host("set-up-class Room12");
  await host("event create cup --game connect4 --grace 10 --break 3600");
  await host("event add cup --all");
  const pupils = [];
  for (const { code, name } of cards.slice(2)) {
    pupils.push(new Entrant((text) => text.includes(`● ${name}`)));
    await sshPlay(server, "event open cup", { name: code, tty: pupils.at(-1) });
    await pupils.at(-1).sees("You are in");
  }
  const games = () => ask("event matches cup");
  const roundEnds = () => eventually(async () => (await games()).every(({ points }) => points));
  const hold = (some, holding) => some.map((pupil) => Object.assign(pupil, { holding }).look());
  const boardsShow = (count) => eventually(() => pupils.every(({ boards }) => boards.length >= count));
  await host("event start cup");
  await roundEnds();

  hold(pupils, true);
  const before = pupils.map(({ boards }) => boards.length);
  await host("event next cup");
  await eventually(() => pupils.every(({ boards }, index) => boards.length > before[index]));
  server.child.kill("SIGSTOP");
  await pause(70_000);
  server.child.kill("SIGCONT");
  await pause(3000);
  expect((await games()).filter(({ round, points }) => round === 2 && !points)).toHaveLength(14);
  hold(pupils, false);
  await roundEnds();

  hold(pupils.slice(0, 6), true);
  await host("event next cup");
  await boardsShow(2);
  let third = [];
  await eventually(
    async () => {
      third = (await games()).filter(({ round }) => round === 3);
      return third.filter(({ points }) => points).length >= 8;
    },
    () => `eight results in ${JSON.stringify(third)}`,
  );
  await host("event end cup");

  const counted = await games();
  const absentees = cards.slice(0, 2).map(({ name }) => name);
  expect(counted.flatMap(({ absent = [] }) => absent).sort()).toEqual(absentees);
  expect(new Set((await ask("admin matches --limit 100")).map(({ ending }) => ending))).not.toContain("time");
  const standings = await ask("event standings cup");
  const podium = standings.filter(({ rank }) => rank <= 3);
  expect(podium.map((row) => `${row.rank} ${row.name} ${row.points} ${row.tieBreak}`).sort()).toEqual(
    podiumOf(counted, 2),
  );
  expect(
    standings
      .slice(-2)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(absentees);

  const paths = ["", "events", "events/cup", "events/cup.json", "scores", "ratings", "screen", "place.json"];
  const pages = await Promise.all(paths.map(async (path) => (await fetch(server.url + path)).text()));
  const answer = await sshRun(server, "event standings cup", { key: generateKey() });
  expect([...pages, answer.stdout, answer.stderr].join()).not.toMatch(/Pupil/);
});

test("a game that ends while PostgreSQL is away is saved when it is back", async () => {
  const postgres = await startPostgres();
  try {
    const url = await postgres.newDatabase();
    const server = await startServer(["--database", url]);
    const ada = await sshPlay(server, "digits", { name: "ada", key: generateKey() });
    await ada.sees("Type the digits");
    await postgres.stop();
    await eventually(async () => ada.send("0123456789") ?? /Removed +[1-9]|GAME OVER/.test(ada.text));
    await ada.sees("not saved", 60_000);
    await pause(5000);
    await postgres.start();
    const scores = () => json(server.home, ["arcade", "--database", url, "scores"]);
    await eventually(async () => (await scores()).length > 0);
    expect(await scores()).toMatchObject([{ name: "ada", game: "digits" }]);
  } finally {
    closeServers();
    await postgres.remove();
  }
});
