// Class lists from course systems, as a teacher imports them week after week.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { forgetAddresses } from "../src/features/moderation/store/personal-data.ts";
import { importPeople } from "../src/features/roster/store/import.ts";
import { readMembers } from "../src/features/roster/store/roster.ts";
import { fileWith, scratch } from "./support/commands.ts";
import { runHere } from "./support/in-process.ts";
import { useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();
const sample = (name) => `test/samples/lists/${name}.csv`;
const roster = (arcade, ...args) => arcade.run(["admin", "roster", ...args]);
async function load(arcade, file, ...args) {
  const { status, stdout, stderr } = await roster(arcade, "import", file, "--json", ...args);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}
const members = (arcade) => arcade.json(["admin", "roster", "list"]);
const fullNames = (people) => people.map(({ fullName }) => fullName);
const list = (text) => fileWith("class.csv", text);
const whoIs = async (arcade, code) => (await arcade.run("name", { guest: true, login: code })).stdout.trim();

test.each([
  ["canvas", [], "Student,ID,SIS User ID,SIS Login ID,Section"],
  ["blackboard", [], "Last Name,First Name,Username,Student ID"],
  ["classroom", ["--keep", "none"], "Last Name,First Name,Email Address"],
  ["moodle-grades", [], "First name,Last name,ID number,Institution,Department,Email address"],
  ["moodle-worksheet", [], "Identifier,Full name,Email address"],
])("a list from %s gives its ten pupils and their identifying columns", async (name, answers, headings) => {
  const arcade = await open();
  const cards = await load(arcade, sample(name), ...answers);
  expect(cards.map(({ name }) => name.split(" ")[0]).join()).toBe(
    "Amara,Sam,Sam,María,Siobhan,Jon,Marcus,Lakshminarayanan,Petra,Dana",
  );
  const [amara] = await arcade.store.read(readMembers);
  expect(amara.columns.map(({ heading }) => heading).join()).toBe(headings);
  expect(await load(arcade, sample(name), ...answers)).toEqual([]);
});

test("identifying columns are kept exactly as they came", async () => {
  const arcade = await open();
  await load(arcade, list('Student,SIS User ID,Quiz\n"MÜLLER,  Zoe\u0308",00042,7\n'));
  expect((await arcade.store.read(readMembers))[0].columns).toEqual([
    { heading: "Student", value: "MÜLLER,  Zoe\u0308" },
    { heading: "SIS User ID", value: "00042" },
  ]);
});

test("next week's list renames by ID, adds a namesake, and says who has gone", async () => {
  const arcade = await open();
  const cards = await load(arcade, sample("canvas"));
  await arcade.run(["admin", "rename", "Petra Novak", "Pet", "--unlock"]);
  const before = await members(arcade);
  const dry = await roster(arcade, "import", sample("canvas-week2"), "--dry-run");
  expect(await members(arcade)).toEqual(before);
  const { stdout } = await roster(arcade, "import", sample("canvas-week2"));
  for (const output of [dry.stdout, stdout]) {
    expect(output).toMatch(/Amara Okafor 2 .*\nLena Late .*\n\n.* 2 of the 10/);
    expect(output).toContain("line 14 is the course system's test student");
    expect(output).toContain("Jon Nguyen is now John Nguyen, and plays as John Nguyen");
    expect(output).toContain("Petra Novak is now Petra Horak, and plays as Pet\n");
  }
  expect(await whoIs(arcade, cards[5].code)).toBe("John Nguyen");
  const leavers = [cards[1], cards[9]];
  const command = /arcade admin roster (remove .*)/.exec(stdout)[1].split(" ");
  expect(command.slice(1)).toEqual(leavers.map(({ id }) => `id:${id}`));
  await roster(arcade, ...command);
  for (const { code } of leavers) expect(await whoIs(arcade, code)).toBe("");
  expect(await whoIs(arcade, cards[2].code)).toBe("Sam Lee 2");
  expect(await members(arcade)).toHaveLength(10);
});

test("one class is the same people in Canvas and in Moodle, which share its IDs", async () => {
  const arcade = await open();
  await load(arcade, sample("canvas"));
  for (const name of ["moodle-grades", "moodle-worksheet", "canvas"])
    expect(await load(arcade, sample(name))).toEqual([]);
});

test.each([
  ["a namesake from another system", "Name,Email\nAda King,ada@example.org\n"],
  ["a namesake without an ID", "Name\nAda King\n"],
  ["another name under the same number", "Name,Student ID\nCy Other,1001\n"],
])("%s is asked about, and nothing changes until then", async (_kind, text) => {
  for (const [answer, count] of [
    ["none", 3],
    ["2", 2],
  ]) {
    const arcade = await open();
    await load(arcade, list("Name,Student ID\nAda King,1001\nBo Late,1002\n"));
    const before = await members(arcade);
    expect(await roster(arcade, "import", list(text))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/line 2, .* may be Ada King \(id:\d+, 1001\).*--same/),
    });
    expect(await members(arcade)).toEqual(before);
    await load(arcade, list(text), "--same", answer);
    expect(await members(arcade)).toHaveLength(count);
  }
});

/** Imports a list, and returns a function that imports the next one. A slash stands for a line break. */
async function afterList(first) {
  const arcade = await open();
  const file = (text) => list(text.replaceAll("/", "\n"));
  const cards = await load(arcade, file(first));
  return { arcade, cards, next: (text, ...args) => roster(arcade, "import", file(text), ...args) };
}

test.each([
  ["a number from another system", "Name,ID", "Mia Lee,1001", "Max Lee,1001"],
  ["a row's number", "ID,Name", "101,Mia Lee/102,Bo Late", "101,Max Lee/102,Bo Late"],
  ["a small number", "ID,Name", "1,Mia Lee/2,Bo Late", "1,Max Lee/2,Cy Other"],
  ["a parent's address", "Name,Email", "Mia Lee,lee@example.org", "Max Lee,lee@example.org"],
  ["both parents' addresses", "Name,Mother,Father", "Mia Lee,m@a.test,f@a.test", "Mio Lee,m@a.test,f@a.test"],
  ["a number and an address", "ID,Name,Email", "101,Mia Lee,lee@a.test", "101,Mio Lee,lee@a.test"],
  ["a number and a login", "ID,Name,Username", "101,Mia Lee,mlee", "101,Max Lee,mlee"],
  ["one number twice", "ID,Name,Username", "1001,Mia Lee,1001", "1001,Mia Ng,1001"],
  ["a name and a small number", "ID,Name", "1,Mia Lee/2,Bo Late", "1,Mia Lee/2,Cy Other/3,Di Third"],
  ["a name and an address", "Name,Email,ID", "Mia Lee,lee@a.test,1001", "Mia Lee,lee@a.test,1002"],
  ["a name, in a list with small IDs", "ID,Name", "4,Mia Lee/7,Bo Late", "9,Mia Lee/7,Bo Late"],
])("a child who shares %s with another does not get their player", async (_kind, headings, first, second) => {
  const { arcade, cards, next } = await afterList(`${headings}/${first}`);
  const before = await members(arcade);
  expect(await next(`${headings}/${second}`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/line 2, .* may be Mia Lee \(.*\), who has the same .*--same/),
  });
  expect(await members(arcade)).toEqual(before);
  const [card] = JSON.parse((await next(`${headings}/${second}`, "--same", "none", "--json")).stdout);
  expect(second.split("/")[0]).toContain(card.fullName);
  expect([await whoIs(arcade, cards[0].code), await whoIs(arcade, card.code)]).toEqual(["Mia Lee", card.name]);
  const after = await members(arcade);
  await next(`${headings}/${second}`);
  expect(await members(arcade)).toEqual(after);
});

test.each([
  ["small IDs", "ID,Name/7,Jon Nguyen/12,Bo Late", "ID,Name/7,John Nguyen/12,Bo Late", "John Nguyen"],
  ["a small ID alone", "Name,ID/Jon Nguyen,7", "Name,ID/Jo Other,7", "Jo Other"],
  ["numbered rows", "Nr,Name/1,Jon Nguyen/2,Bo Late", "Nr,Name/1,Jo Other/2,Bo Late", "Jo Other"],
  ["rows numbered anew", "ID,Name/1,Petra Novak/2,Bo Late", "ID,Name/1,Bo Late/2,Petra Horak", "Petra Horak"],
  ["no IDs", "Name/Jon Nguyen/Bo Late", "Name/John Nguyen/Bo Late", "John Nguyen"],
  ["no IDs and no spaces", "Name/김민수/박지우", "Name/김민서/박지우", "김민서"],
  ["a new address", "Name,Email/Jo Ng,n@a.test/Bo Li,l@a.test", "Name,Email/Jo Wu,w@a.test/Bo Li,l@a.test", "Jo Wu"],
  [
    "only a new address",
    "Name,Email/Jo Ng,n@a.test/Bo Li,l@a.test",
    "Name,Email/Jo Ng,w@a.test/Bo Li,l@a.test",
    "Jo Ng",
  ],
  ["shifted numbers", "ID,Name/101,Jo Ng/102,Bo Li", "ID,Name/101,Bo Li/102,Jo Ng", "Jo Ng"],
  [
    "IDs that a spreadsheet rewrote",
    "Name,ID,Login/Jo Ng,0101,201/Bo Li,0102,202",
    "Name,ID,Login/Jo Ng,101,201.0/Bo Li,102,202.0",
    "Jo Ng",
  ],
])("a pupil whose line has changed, in a list with %s, stays one player", async (_kind, first, second, name) => {
  const { arcade, cards, next } = await afterList(first);
  expect(await next(second)).toMatchObject({ status: 1, stderr: expect.stringContaining(", who has ") });
  expect((await next(second, "--same", "all")).status).toBe(0);
  expect(await members(arcade)).toHaveLength(cards.length);
  expect(await whoIs(arcade, cards[0].code)).toBe(name);
});

test.each([
  ["a latecomer who shifts the rows", "ID,Name/1,Al New/2,Jo Ng/3,Bo Li", ["Al New"]],
  ["a second class", "ID,Name/1,Al New/2,Jo Other", ["Al New", "Jo Other"]],
  ["a line that is there twice", "ID,Name/1,Jo Ng/2,Bo Li/7,Al New/7,Al New", ["Al New"]],
])("with numbered rows, %s needs no question", async (_kind, second, added) => {
  const { next } = await afterList("ID,Name/1,Jo Ng/2,Bo Li");
  expect(fullNames(JSON.parse((await next(second, "--json")).stdout))).toEqual(added);
});

test("which of two namesakes has left is told by an ID, however small, and not by their order", async () => {
  const numbered = await afterList("ID,Name/4,Sam Lee/5,Sam Lee/6,Bo Li");
  expect((await numbered.next("ID,Name/5,Sam Lee/6,Bo Li")).stdout).toContain(`remove id:${numbered.cards[0].id}\n`);
  for (const [first, second] of [
    ["ID,Name/1,Sam Lee/2,Sam Lee/3,Bo Li", "ID,Name/1,Sam Lee/2,Bo Li"],
    ["Name/Sam Lee/Sam Lee/Bo Li", "Name/Sam Lee/Bo Li"],
  ])
    expect((await (await afterList(first)).next(second)).stderr).toContain("Where several fit");
});

test("two of one name are never paired off by their order", async () => {
  const arcade = await open();
  const [one, two] = await load(arcade, list("Name,Student ID\nSam Lee,1001\nSam Lee,1002\n"));
  const other = list("Name,Email\nSam Lee,two@example.org\nSam Lee,one@example.org\n");
  expect((await roster(arcade, "import", other, "--same", "all")).stderr).toContain("Where several fit");
  expect(await load(arcade, other, "--same", `all,2=id:${two.id}`)).toEqual([]);
  expect((await arcade.store.read(readMembers)).map(({ id, columns }) => [id, columns[1].value])).toEqual([
    [one.id, "one@example.org"],
    [two.id, "two@example.org"],
  ]);
});

test("at a terminal the import asks, and takes a slip", async () => {
  const arcade = await open();
  const tty = arcade.local(["admin", "roster", "import", list("Sukunimi;Etunimi\nPisteet;\nVarga;Ilka\nOkoro;Temi\n")]);
  for (const [question, answer] of [
    ["first person?", "2"],
    ["Which number", "2,1"],
    ["are people", "nope"],
    ["It must be all", "none"],
  ]) {
    await tty.sees(question);
    tty.send(`${answer}\r`);
  }
  await tty.sees("Added 2");
  expect(fullNames(await members(arcade))).toEqual(["Ilka Varga", "Temi Okoro"]);
});

test.each([
  ["windows-1250", "--encoding", "windows-1250", "Łukasz Wąsik"],
  ["mac-roman", "--encoding", "macintosh", "José Muñoz"],
  ["github-classroom", "--column", "identifier", "Ilka Varga"],
])("%s is refused until %s says how to read it", async (name, option, value, first) => {
  const arcade = await open();
  const { status, stderr } = await roster(arcade, "import", sample(name));
  expect([status, await members(arcade)]).toEqual([1, []]);
  expect(stderr).toMatch(option === "--encoding" ? /line 2.*CSV UTF-8.*--encoding/ : option);
  expect((await load(arcade, sample(name), option, value, "--keep", "all"))[0].fullName).toBe(first);
});

test("a Korean name is whole, with the family name first", async () => {
  expect(fullNames(await load(await open(), sample("korean")))).toEqual(["김민수", "박민수"]);
});

test("a wrong import is taken back, and leaves its names free", async () => {
  const arcade = await open();
  await load(arcade, sample("canvas"));
  await arcade.run(["admin", "event", "create", "cup", "--game", "connect4"]);
  await arcade.run(["admin", "event", "add", "cup", "Jon Nguyen"]);
  expect((await roster(arcade, "remove", "--all")).stderr).toContain("--yes");
  expect((await roster(arcade, "remove", "--all", "--yes")).status).toBe(0);
  expect(await arcade.json(["admin", "players"])).toEqual([]);
  expect(await arcade.json(["event", "standings", "cup"])).toEqual([]);
});

test("in a class, a pupil keeps their name, is found by their whole name, and is sent out when removed", async () => {
  const arcade = await open();
  const { code } = (await load(arcade, sample("canvas")))[3];
  await arcade.run(["admin", "set-up-class", "Room 12"]);
  expect((await arcade.run('name "Mr Teacher"', { login: code })).stderr).toContain("Only the host");
  const whole = "María José García Márquez";
  const [card] = await arcade.json(["admin", "roster", "new-code", whole]);
  expect(await arcade.json(["admin", "matches", "--player", whole])).toEqual([]);
  const pupil = arcade.ssh(undefined, { login: card.code });
  await pupil.sees("María José García M.");
  await clock.advance(1000);
  await roster(arcade, "remove", whole);
  await pupil.sees("taken you off the class list");
});

test("somebody who came stays seen when their address is forgotten", async () => {
  const arcade = await open();
  const [{ code }] = await load(arcade, list("Name\nAda King\nBo Late\n"));
  const visit = arcade.ssh(undefined, { login: code });
  await visit.sees("Ada King");
  await clock.advance(5000);
  await arcade.store.write((database) => database.updateTable("players").set({ seen_at: 0 }).execute());
  await forgetAddresses(arcade.store);
  expect((await members(arcade)).map(({ seen }) => seen)).toEqual([true, false]);
});

test("cards are for their owner's eyes, and an import that was killed before them makes them when run again", async () => {
  const arcade = await open();
  const folder = scratch();
  const path = join(folder, "cards.html");
  const person = { line: 2, fullName: "Ada King", identifiers: [], columns: [] };
  const lost = await importPeople(arcade.store, [person], { byOwner: true });
  writeFileSync(`${path}.ttycade-0123abcd.tmp`, lost.cards[0].code);
  const again = [list("Name\nAda King\n"), "--cards", path, "--url", "https://example.org/", "--replace"];
  const [{ code }] = await load(arcade, ...again);
  expect([readdirSync(folder), statSync(path).mode & 0o777]).toEqual([["cards.html"], 0o600]);
  expect(await load(arcade, ...again)).toEqual([]);
  expect(readFileSync(path, "utf8")).toContain(code);
  expect([await whoIs(arcade, lost.cards[0].code), await whoIs(arcade, code)]).toEqual(["", "Ada King"]);
});

test("a roster of 0.2.0 is recognised in a list that now has IDs", async () => {
  const home = scratch();
  writeFileSync(join(home, "arcade.db"), gunzipSync(readFileSync("test/fixtures/0.2.0/arcade.db.gz")));
  const file = list("Name,Student ID\nfifth,1005\nsixth,1006\nseventh,1007\n");
  const { stdout } = await runHere(home, ["arcade", "admin", "roster", "import", file, "--json"]);
  expect(fullNames(JSON.parse(stdout))).toEqual(["seventh"]);
});

test("a latecomer with a classmate's name is added only on request", async () => {
  const arcade = await open();
  await load(arcade, sample("canvas"));
  expect((await roster(arcade, "add", "Jon Nguyen")).stdout).toContain("--namesake");
  expect((await roster(arcade, "add", "Jon Nguyen", "--namesake")).stdout).toContain("Jon Nguyen 2");
});

test("the host's export has a pupil's columns, and erasing removes them", async () => {
  const arcade = await open();
  await load(arcade, sample("canvas"));
  const whole = "Lakshminarayanan Venkataraghavan";
  expect((await arcade.run(["admin", "export", whole])).stdout).toContain("S1008");
  await arcade.run(["admin", "erase", whole, "--yes"]);
  expect(JSON.stringify(await arcade.store.read(readMembers))).not.toContain("S1008");
});
