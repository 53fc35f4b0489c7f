// Homework from the class list to the gradebook, mostly in a game of one move each whose results are known beforehand.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test, vi } from "vitest";
import { GAMES } from "../src/app/games.ts";
import { copyArcade } from "../src/db/copy.ts";
import { BROWSER_KEYS } from "../src/terminal/web-page.ts";
import { fileWith, scratch } from "./support/commands.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { outside } from "./support/outside.ts";
import { bids } from "./support/small-games.ts";
import { useStores } from "./support/stores.ts";

const openStore = useStores({ quick: true });
const { open, restart, clock } = useArcade({ ladders: false });
const MINUTE = 60_000;
const LIST = "Name,ID number\nAda Byron,007\nSam Lee,008\nSam Lee,009\n";
const later = (minutes) => new Date(Date.now() + minutes * MINUTE).toISOString();

async function host(arcade, ...words) {
  const { stdout, stderr } = await admin(arcade, "assignment", ...words);
  expect(stderr).toBe("");
  return stdout;
}

/** Each student is the options of a visit with their card. */
async function importClass(arcade, list = LIST) {
  const { stdout } = await admin(arcade, "roster", "import", fileWith("list.csv", list), "--json");
  return JSON.parse(stdout).map(({ code, id }) => ({ guest: true, login: code, personalCode: code, id }));
}

async function setUp({ goals = ["random:3/4=4", "smart:2/2=2.5"], game = "bids", list, before } = {}) {
  const arcade = await open({ games: [outside(bids(2)), ...GAMES] });
  const students = await importClass(arcade, list);
  await before?.(arcade);
  await host(
    arcade,
    "create",
    "hw",
    "--game",
    game,
    "--due",
    later(1),
    "--instructions",
    "Bid high.",
    "--goal",
    ...goals,
  );
  return { arcade, students };
}

const bidding = (answer) => `export const move = (state) => ${answer};`;
const submit = (arcade, who, name, input, { game = "bids", more = "--assignment hw" } = {}) =>
  arcade.run(`bot submit - --name ${name} --game ${game} --language javascript ${more}`.trim(), { ...who, input });

async function handIn(...args) {
  expect((await submit(...args)).stderr).toBe("");
}

const marks = async (arcade) => JSON.parse((await admin(arcade, "assignment", "marks", "hw", "--json")).stdout);
const standing = async (arcade) => (await marks(arcade)).map(({ status, points }) => `${status} ${points}`);
const shown = (arcade, who) => arcade.json("assignment show hw", who);
const rows = (arcade, table) => arcade.store.read((database) => database.selectFrom(table).selectAll().execute());

/** Waits until no game is left that could be played now. */
const played = (arcade) =>
  clock.until(async () =>
    (await marks(arcade)).every(
      ({ handedIn, trouble, goals }) => !handedIn || trouble || goals.every((goal) => goal.played === goal.games),
    ),
  );

async function passDeadline(arcade, minutes = 1) {
  await clock.advance(minutes * MINUTE + 1000);
  await played(arcade);
}

async function replaysOf(arcade, who) {
  const replays = [];
  for (const { replay } of (await shown(arcade, who)).games) {
    const { seed, moves } = JSON.parse((await arcade.run(`replay export ${replay}`, who)).stdout);
    replays.push({ seed, moves });
  }
  return replays;
}

test("the last file before the deadline is tried at once, and then marked on other seeds", async () => {
  const { arcade, students } = await setUp();
  const [ada, sam] = students;
  await handIn(arcade, ada, "low", bidding(0));
  await handIn(arcade, ada, "high", bidding(99));
  await handIn(arcade, ada, "high", bidding(0), { more: "" });
  await handIn(arcade, sam, "even", bidding(50));
  await played(arcade);
  expect(await arcade.json("assignment list", ada)).toMatchObject([
    {
      name: "hw",
      status: "open",
      points: null,
      handedIn: { bot: "high", revision: 1 },
      goals: [{}, { wins: 2, met: true }],
    },
  ]);
  const practice = await replaysOf(arcade, ada);
  expect(await rows(arcade, "matches")).toHaveLength(12);
  await passDeadline(arcade);
  const [first, second, third] = await marks(arcade);
  expect(first).toMatchObject({ fullName: "Ada Byron", status: "marked", points: 6.5 });
  expect(second.goals[1]).toMatchObject({ against: "smart", wins: 0, games: 2, met: false });
  expect(third).toMatchObject({ fullName: "Sam Lee", status: "missing", points: 0 });
  const seeds = async (who) => (await replaysOf(arcade, who)).map(({ seed }) => seed);
  expect(await seeds(ada)).toEqual(await seeds(sam));
  expect(new Set([...(await seeds(ada)), ...practice.map(({ seed }) => seed)]).size).toBe(12);
  const late = await submit(arcade, sam, "even", bidding(99));
  expect(late).toMatchObject({ status: 1, stderr: expect.stringMatching(/was due on .* nothing was handed in/) });
  expect(await arcade.json("bot list")).toContainEqual(expect.objectContaining({ name: "even", revision: 1 }));
});

test("a file that is still being tried at the deadline counts, and its student has no mark meanwhile", async () => {
  const { arcade, students } = await setUp();
  const write = arcade.store.write.bind(arcade.store);
  let release = null;
  const held = vi.spyOn(arcade.store, "write").mockImplementation(async (change, keys) => {
    if (String(change).includes("requireCodeAllowed")) await new Promise((resolve) => (release = resolve));
    return write(change, keys);
  });
  const command = "bot submit - --name mine --game bids --language javascript --assignment hw";
  const tty = arcade.ssh(command, { ...students[0], interactive: false });
  tty.send(bidding(99));
  tty.terminal.endInput();
  await clock.until(() => release);
  held.mockRestore();
  await clock.advance(MINUTE + 1000);
  expect(await standing(arcade)).toEqual(["marking null", "missing 0", "missing 0"]);
  release();
  expect(await tty.exit()).toBe(0);
  await played(arcade);
  expect((await standing(arcade))[0]).toBe("marked 6.5");
});

test.each(["connect4", "snake"])("in %s the same code gets the same games, whatever it looks at", async (game) => {
  const { arcade, students } = await setUp({ game, goals: ["random:1/2=1"] });
  const nosy = `export function move(state) {
    const seen = [...JSON.stringify([state, Date.now(), Math.random()])].reduce((sum, c) => (31 * sum + c.charCodeAt(0)) % 9973, 0);
    console.log(seen);
    return state.columns ? 1 + (seen % 7) : ["up", "left", "right"][seen % 3];
  }`;
  await handIn(arcade, students[0], "one", nosy, { game });
  await handIn(arcade, students[1], "another", `// Mine.\n${nosy}`, { game });
  await host(arcade, "extend", "hw", `id:${students[1].id}`, "--due", later(2));
  await passDeadline(arcade);
  await passDeadline(arcade);
  expect(await replaysOf(arcade, students[0])).toEqual(await replaysOf(arcade, students[1]));
  const logs = async (name, who) => {
    const games = await arcade.json(`bot games ${name}`, who);
    const all = await Promise.all(games.map(({ id }) => arcade.json(`bot log ${name} ${id}`, who)));
    return all.map(({ output }) => JSON.stringify(output)).sort();
  };
  expect(await logs("one", students[0])).toEqual(await logs("another", students[1]));
  expect((await marks(arcade)).map(({ sameAs }) => sameAs.length)).toEqual([1, 1, 0]);
});

test("marking begins at the next start, goes on after a kill, and stores each game once on two nodes", async () => {
  const { arcade, students } = await setUp({ goals: ["smart:20/20=1"] });
  for (const [index, who] of students.entries()) await handIn(arcade, who, `bot${index}`, bidding(99));
  await played(arcade);
  await arcade.close();
  await clock.advance(2 * MINUTE);
  const second = await open({ beside: arcade, games: arcade.games });
  await played(second);
  expect(await standing(second)).toEqual(Array(3).fill("marked 1"));

  await host(second, "extend", "hw", "--all", "--due", later(1));
  for (const [index, who] of students.entries()) await handIn(second, who, `bot${index}`, bidding(98));
  await played(second);
  const write = second.store.write.bind(second.store);
  let left = 10;
  second.store.write = (change, keys) => {
    if (keys?.[0]?.startsWith("hand-in") && left-- === 0) second.crash();
    return left < 0 ? new Promise(() => {}) : write(change, keys);
  };
  await clock.advance(MINUTE + 1000);
  expect(left).toBe(-1);
  const [third] = await Promise.all([1, 2].map(() => open({ beside: second, games: arcade.games })));
  await played(third);
  expect(await standing(third)).toEqual(Array(3).fill("marked 1"));
  expect(await rows(third, "matches")).toHaveLength(120);
});

test("an extension opens it again for that student alone, who is then marked again", async () => {
  const { arcade, students } = await setUp();
  const [ada, sam, other] = students;
  for (const [index, who] of [ada, sam].entries()) await handIn(arcade, who, `bot${index}`, bidding(0));
  await passDeadline(arcade);
  expect((await admin(arcade, "assignment", "extend", "hw", "Sam Lee", "--due", later(1))).stderr).toMatch(
    /id:\d+.*id:\d+/,
  );
  for (const { id } of [sam, other]) await host(arcade, "extend", "hw", `id:${id}`, "--due", later(1));
  expect(await standing(arcade)).toEqual(["marked 0", "open null", "open null"]);
  expect((await submit(arcade, ada, "bot0", bidding(99))).status).toBe(1);
  await handIn(arcade, sam, "bot1", bidding(99));
  const next = await restart(arcade);
  await passDeadline(next);
  expect(await standing(next)).toEqual(["marked 0", "marked 6.5", "missing 0"]);
});

test("code that is changed after its marked games could be seen gets other seeds, and the same code keeps its games", async () => {
  const { arcade, students } = await setUp({ goals: ["random:1/2=1"] });
  const [changer, keeper, absentee] = students;
  const seedsOf = async (who) => (await replaysOf(arcade, who)).map(({ seed }) => seed);
  await handIn(arcade, changer, "changer", bidding(0));
  await handIn(arcade, keeper, "keeper", bidding(0));
  await passDeadline(arcade);
  const first = await seedsOf(changer);
  await host(arcade, "extend", "hw", "--all", "--due", later(1));
  for (const bid of [0, 50, 99]) await handIn(arcade, changer, "changer", bidding(bid));
  await handIn(arcade, keeper, "keeper", `// Again.\n${bidding(0)}`);
  await handIn(arcade, absentee, "absentee", bidding(99));
  await passDeadline(arcade);
  expect([await seedsOf(keeper), await seedsOf(absentee)]).toEqual([first, first]);
  expect(await seedsOf(changer)).toHaveLength(2);
  expect(await seedsOf(changer)).not.toEqual(first);
});

test("an opponent's fault is no win: the host is told, and marks again once it is mended", async () => {
  const teacher = { name: "teacher" };
  const before = (arcade) =>
    handIn(arcade, teacher, "boss", bidding("state.you === 0 ? 10 : state.no.such"), { more: "" });
  const { arcade, students } = await setUp({ goals: ["boss:2/2=5"], before });
  await handIn(arcade, students[0], "mine", bidding(60));
  await handIn(arcade, teacher, "boss", bidding(10), { more: "" });
  await passDeadline(arcade);
  const { stdout, stderr } = await admin(arcade, "assignment", "marks", "hw", "--wait");
  expect([stdout, stderr]).toEqual([
    expect.stringContaining("held up"),
    expect.stringMatching(/"boss" failed: line 1.*remark/),
  ]);
  expect((await marks(arcade))[0]).toMatchObject({ status: "marking", points: null, goals: [{ wins: 1, played: 1 }] });
  expect(
    JSON.stringify([await shown(arcade, students[0]), await arcade.run("assignment list", students[0])]),
  ).not.toContain("such");
  expect(await host(arcade, "remark", "hw")).toContain("4 games");
  await arcade.run("bot remove boss", teacher);
  await played(arcade);
  expect((await standing(arcade))[0]).toBe("marked 5");
});

test("a student's games are private, and outlast their bot and its ban, but not their erasure", async () => {
  const { arcade, students } = await setUp();
  const [ada, sam] = students;
  await handIn(arcade, ada, "mine", `${bidding('state.you === 0 ? 99 : "SECRET".no.such')}`);
  await admin(arcade, "ban", `id:${ada.id}`, "--hide");
  await passDeadline(arcade);
  await admin(arcade, "unban", `id:${ada.id}`);
  const before = await shown(arcade, ada);
  expect(before.games[1]).toMatchObject({ result: "loss", fault: { kind: "error", line: 1 } });
  expect(await arcade.json("bot games mine", sam)).toEqual([]);
  expect((await shown(arcade, sam)).games).toEqual([]);
  for (const who of [sam, { guest: true }])
    expect((await arcade.run(`replay export ${before.games[0].replay}`, who)).stderr).toContain("private");
  expect((await arcade.run("admin assignment marks hw", sam)).status).not.toBe(0);
  expect((await arcade.run("bot remove mine", ada)).status).toBe(0);
  await arcade.run("my-data erase --yes", ada);
  expect(await shown(arcade, ada)).toEqual(before);
  expect((await arcade.run("assignment show hw --source", ada)).stdout).toContain("SECRET");
  const replay = arcade.ssh(`replay ${before.games[1].replay}`, { ...ada, width: 120, height: 40 });
  await replay.sees("mine");
  expect(JSON.parse((await arcade.run("my-data export", ada)).stdout).homework).toMatchObject([{ assignment: "hw" }]);
  const copy = await openStore();
  await copyArcade(arcade.store, copy);
  expect(await marks(await open({ beside: { store: copy }, games: arcade.games }))).toEqual(await marks(arcade));
  await admin(arcade, "erase", `id:${ada.id}`, "--yes");
  for (const table of ["sources", "bot_logs", "hand_ins", "goal_games", "matches", "replays"])
    expect(await rows(arcade, table)).toEqual([]);
});

test("students who were taken off the list and are listed again have their work and marks back", async () => {
  const { arcade, students } = await setUp();
  await handIn(arcade, students[0], "mine", bidding(99));
  await handIn(arcade, students[2], "high", bidding(99));
  await admin(arcade, "roster", "remove", "--all", "--yes");
  expect(await marks(arcade)).toEqual([]);
  const [ada, second] = await importClass(arcade, "Name,ID number\nSam Lee,009\nSam Lee,008\nAda Byron,007\n").then(
    (cards) => [students[0], students[2]].map(({ id }) => cards.find((card) => card.id === id)),
  );
  expect((await shown(arcade, second)).handedIn).toMatchObject({ bot: "high" });
  await admin(arcade, "roster", "remove", `id:${ada.id}`);
  expect((await admin(arcade, "roster", "add", "Ada Byron")).stdout).toContain("back, with their work");
  await importClass(arcade);
  await passDeadline(arcade);
  const csv = (await admin(arcade, "assignment", "marks", "hw", "--csv")).stdout;
  expect(parse(csv, { bom: true }).slice(1).map(String).sort()).toEqual([
    "Ada Byron,007,6.5",
    "Sam Lee,008,0",
    "Sam Lee,009,6.5",
  ]);
  await admin(arcade, "roster", "remove", `id:${ada.id}`);
  expect(await rows(arcade, "leavers")).toHaveLength(1);
  await admin(arcade, "erase", `id:${ada.id}`, "--yes");
  expect(await rows(arcade, "leavers")).toEqual([]);
});

test("the marks name copies and extensions in full, and say why nobody can hand in", async () => {
  const { arcade, students } = await setUp();
  for (const [index, student] of students.entries()) await handIn(arcade, student, `bot${index}`, bidding(99));
  await host(arcade, "extend", "hw", "Ada Byron", "--due", later(5));
  expect(await host(arcade, "marks", "hw")).toMatch(/Ada Byron: same code as Sam Lee, Sam Lee 2\nAda Byron: extended/);
  await admin(arcade, "set", "code", "off");
  await admin(arcade, "set", "games", "snake");
  expect((await admin(arcade, "assignment", "marks", "hw")).stderr).toBe(
    'Nobody can hand in, since the setting "games" closes "bids" and the setting "code" is off.',
  );
});

test("a teacher's own card is neither a leaver nor a row of the marks", async () => {
  const { arcade } = await setUp();
  await admin(arcade, "roster", "add", "Teacher");
  const named = async () => [
    (await admin(arcade, "roster", "import", fileWith("list.csv", LIST))).stdout.includes("Teacher"),
    (await admin(arcade, "assignment", "marks", "hw", "--csv")).stdout.includes("Teacher"),
    (await host(arcade, "marks", "hw")).includes("0 of 4 have handed in"),
  ];
  expect(await named()).toEqual([true, true, true]);
  await admin(arcade, "grant", "Teacher");
  expect(await named()).toEqual([false, false, false]);
});

test("removing an assignment frees its games, and the code that only it kept", async () => {
  const { arcade, students } = await setUp();
  await handIn(arcade, students[0], "mine", bidding(99));
  await played(arcade);
  await arcade.run("bot remove mine", students[0]);
  await host(arcade, "remove", "hw", "--yes");
  for (const table of ["sources", "goals", "matches", "replays"]) expect(await rows(arcade, table)).toEqual([]);
});

test("bad input names its cause and changes nothing", async () => {
  const arcade = await open();
  const create = async ({ name = "hw", game = "connect4", due = later(5), goal = "random:9/10=4" }) => {
    const { status, stderr } = await admin(
      arcade,
      "assignment",
      "create",
      name,
      "--game",
      game,
      "--due",
      due,
      "--goal",
      goal,
    );
    return status === 0 ? "made" : stderr;
  };
  expect(await create({})).toContain("no class list");
  const [ada] = await importClass(arcade);
  for (const [given, cause] of [
    [{ goal: "nobody:1/2=3" }, "unknown opponent"],
    [{ goal: "random:11/10=4" }, "more wins than games"],
    [{ goal: "random:0/0=4" }, "no win"],
    [{ goal: "random:9/1000=4" }, "more than 100 games"],
    [{ goal: "random:9/10" }, "BOT:WINS/GAMES=POINTS"],
    [{ due: later(-1) }, "in the past"],
    [{ due: "2099-02-30" }, "not an ISO 8601 time"],
    [{ game: "paint" }, "takes bots"],
    [{ name: " " }, "cannot be empty"],
  ])
    expect(await create(given)).toContain(cause);
  expect(await rows(arcade, "assignments")).toEqual([]);
  expect([await create({}), await create({ name: "HW" })]).toEqual(["made", expect.stringContaining("already")]);
  const refusal = async (who, options, source = bidding(1)) =>
    (await submit(arcade, who, "mine", source, { game: "connect4", ...options })).stderr;
  expect(await refusal({ name: "stranger" })).toContain("class list");
  expect(await refusal(ada, { game: "snake" })).toContain("needs a bot for connect4");
  expect(await refusal(ada, { more: "--assignment other" })).toContain("no assignment");
  expect(await refusal(ada, {}, "export const move = (")).toContain("not handed in");
  expect([await rows(arcade, "bots"), await rows(arcade, "hand_ins")]).toEqual([[], []]);
});

describe("the files for the teacher", () => {
  const csvOf = async (arcade) =>
    parse((await admin(arcade, "assignment", "marks", "hw", "--csv")).stdout, { bom: true });

  test.each([
    ["canvas", ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]],
    ["moodle-grades", ["First name", "Last name", "ID number", "Institution", "Department", "Email address"]],
  ])("a list from %s gets its own columns back", async (name, headings) => {
    const list = readFileSync(`test/samples/lists/${name}.csv`, "utf8");
    const { arcade, students } = await setUp({ list });
    await handIn(arcade, students[1], "mine", bidding(99));
    expect((await csvOf(arcade)).slice(1).map((row) => row.at(-1))).toEqual(students.map(() => ""));
    await passDeadline(arcade);
    const given = parse(list, { bom: true, relax_column_count: true })
      .slice(1)
      .filter((row) => row[1] && row[0] !== "Student, Test");
    expect(await csvOf(arcade)).toEqual([
      [...headings, "hw"],
      ...given.map((row, index) => [...row.slice(0, headings.length), index === 1 ? "6.5" : "0"]),
    ]);
  });

  test("zeros stay, text stays text, and no name leads out of the folder", async () => {
    const { arcade, students } = await setUp();
    await admin(arcade, "roster", "add", "=Eve ../../Up");
    const [{ code }] = JSON.parse((await admin(arcade, "roster", "new-code", "=Eve ../../Up", "--json")).stdout);
    for (const [index, who] of [...students, { guest: true, login: code, personalCode: code }].entries())
      await handIn(arcade, who, `bot${index}`, bidding(index));
    const table = await csvOf(arcade);
    expect([table[2], table[1]]).toEqual([
      ["Ada Byron", "007", ""],
      ["'=Eve ../../Up", "", ""],
    ]);
    const folder = join(scratch(), "new", "folder");
    await host(arcade, "files", "hw", "--output", folder);
    const files = readdirSync(folder).sort();
    expect(files.map((file) => file.replace(/\d+/, "N"))).toEqual([
      "Ada-Byron-N.mjs",
      "Eve-Up-N.mjs",
      "Sam-Lee-N.mjs",
      "Sam-Lee-N.mjs",
    ]);
    expect(readFileSync(join(folder, files[1]), "utf8")).toBe(bidding(3));
    await arcade.run("profile", { name: "helper" });
    await admin(arcade, "grant", "helper");
    expect((await arcade.run("admin assignment marks hw --csv", { name: "helper" })).stderr).toContain("only the host");
    await arcade.run(`admin assignment files hw --output ${folder}2`, { name: "helper" });
    expect(existsSync(`${folder}2`)).toBe(false);
  });
});

describe("on screen", () => {
  test("a student finds it in the menu, with the deadline in their own zone, and watches a game", async () => {
    const { arcade, students } = await setUp();
    await host(arcade, "extend", "hw", "--all", "--due", "2099-01-15T12:00Z");
    const tty = arcade.ssh(undefined, students[0]);
    tty.terminal.timeZone = "Asia/Tokyo";
    await tty.sees(/Homework +1 open/);
    await tty.choose("Homework");
    await tty.choose("hw");
    await tty.sees(/Due Thu 15 Jan 2099, 21:00 GMT\+9.*Nothing is handed in/s);
    await handIn(arcade, students[0], "mine", bidding(99));
    await played(arcade);
    await clock.advance(2000);
    await tty.sees(/practice 6.5\/6.5.*won 2, met/s);
    await tty.choose("win  v smart");
    await tty.sees(/replay/i);
    const stranger = arcade.ssh(undefined, { name: "stranger" });
    await stranger.sees("High scores");
    expect(stranger.text).not.toContain("Homework");
  });

  test("a browser's Forward reopens a student's page and code in the console", async () => {
    const { arcade, students } = await setUp();
    await handIn(arcade, students[0], "mine", bidding(99));
    const page = arcade.web("", { name: "teacher" });
    await page.sees("You are teacher");
    await admin(arcade, "grant", "teacher");
    for (const label of ["Console", "Homework", "hw", "Ada Byron", "Read the code"]) await page.choose(label);
    await page.sees("export const move");
    await page.press(...Array(4).fill(BROWSER_KEYS.back.bytes));
    await page.sees("Look after the arcade.");
    await page.press(...Array(4).fill(BROWSER_KEYS.forward.bytes));
    await page.sees("export const move");
  });

  test("a teacher sets one in the console, sees who has copied, and gives an extension", async () => {
    const arcade = await open({ games: [outside(bids(2))] });
    const students = await importClass(arcade);
    const tty = arcade.local(["admin", "console"]);
    await tty.choose("Homework");
    await tty.choose("New assignment");
    await tty.choose("Bids");
    for (const prompt of ["Its name", "Its goals", "A few sentences", "The deadline"]) {
      await tty.sees(prompt);
      await tty.press(KEYS.enter);
    }
    await tty.sees('Set "Bids bot" for 7 points');
    await tty.press(KEYS.escape);
    for (const [index, who] of students.slice(0, 2).entries())
      await handIn(arcade, who, `bot${index}`, `// ${index}\n${bidding(99)}`, { more: '--assignment "Bids bot"' });
    await tty.choose("Bids bot");
    await clock.advance(2000);
    await tty.sees(/2 of 3 have handed in.*= Ada Byron +practice 7\/7 ●●.*not begun/s);
    await tty.choose("= Ada Byron");
    await tty.choose("Give an extension");
    await tty.press(KEYS.enter);
    await tty.sees(/is now due on/);
    await tty.choose("Read the code");
    await tty.sees("// 0");
  });
});
