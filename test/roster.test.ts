// A class list and its personal codes, as a teacher and the class meet them.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { forgetGuests } from "../src/features/accounts/store/player-directory.ts";
import { savePublicAddress } from "../src/features/hosting/store/public-address.ts";
import { KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();
const CODE = /\w{5}-\w{5}-\w{5}/;
const WRONG = /personal code is wrong/;

const admin = (arcade, ...args) => arcade.run(["admin", ...args]);
const importList = async (arcade, input) =>
  JSON.parse((await arcade.run(["admin", "roster", "import", "-", "--json"], { input })).stdout);
const playerNames = async (arcade) => (await arcade.json(["admin", "players"])).map(({ name }) => name).sort();

async function whoIs(arcade, options) {
  const { stdout, stderr } = await arcade.run("name", options);
  return stdout.trim() || stderr.trim();
}

async function openClass(options) {
  const arcade = await open(options);
  const [ada, alan] = await importList(arcade, "Name\nAda Lovelace\nAlan Turing\n");
  return { arcade, ada: ada.code, alan: alan.code };
}

function scratchFile(name) {
  const folder = mkdtempSync(join(tmpdir(), "ttycade-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, name);
}

test("a second import adds only the new people, namesakes too", async () => {
  const arcade = await open();
  const added = async (list) => (await importList(arcade, list)).map(({ name }) => name);
  expect(await added("Name\nSam Lee\nSam Lee\nMaria del Carmen Ruiz\n")).toEqual([
    "Sam Lee",
    "Sam Lee 2",
    "Maria del Carmen R.",
  ]);
  await admin(arcade, "rename", "Sam Lee 2", "sammy");
  expect(await added('Name\n"Ruiz, Maria del Carmen"\n"Lee, Sam"\n"LEE, SAM"\n')).toEqual([]);
  expect(await added("Name\nSam Lee\nSam Lee\nSam Lee\n")).toEqual(["Sam Lee 2"]);
  expect(await added("Name,Email\nJo Ng,a@example.org\nJo Ng,a@example.org\n")).toEqual(["Jo Ng"]);
  expect(await added("Name,Email\nJo Ng,b@example.org\n")).toEqual(["Jo Ng 2"]);
  expect(await added("Name,Email\nJo Ng,B@example.org\nJo Ng,a@example.org\n")).toEqual([]);
  await clock.advance(1000);
  await forgetGuests(arcade.store);
  const members = await arcade.json(["admin", "roster", "list"]);
  expect(members).toHaveLength(6);
  expect(members[2]).toMatchObject({ name: "Maria del Carmen R.", fullName: "Maria del Carmen Ruiz", seen: false });
});

test("the longest list is imported whole", async () => {
  const arcade = await open();
  await whoIs(arcade, { name: "Sam Lee 7" });
  const cards = await importList(arcade, `Name\n${"Sam Lee\n".repeat(2000)}`);
  expect(new Set(cards.map(({ name }) => name).concat("Sam Lee 7")).size).toBe(2001);
  expect(await whoIs(arcade, { login: cards[6].code })).toBe(cards[6].name);
});

test("a code signs in with or without a key, and stands in for the join code", async () => {
  const { arcade, ada, alan } = await openClass({ joinCode: "open sesame" });
  expect(await whoIs(arcade, { guest: true, login: ada.toLowerCase().replaceAll("-", "") })).toBe("Ada Lovelace");
  expect(await whoIs(arcade, { name: "laptop", login: ada })).toBe("Ada Lovelace");
  expect(await whoIs(arcade, { name: "laptop" })).toBe("Ada Lovelace");
  await arcade.web("", { name: "phone", personalCode: alan }).sees("Alan Turing");
  const asked = arcade.ssh(undefined, { guest: true });
  await asked.sees("Join code:");
  asked.send(`${alan}\r`);
  await asked.sees("Alan Turing");
  expect(await playerNames(arcade)).toEqual(["Ada Lovelace", "Alan Turing"]);
});

test("at a shared computer the next code switches player, and only an entry goes along", async () => {
  const { arcade, ada, alan } = await openClass();
  await admin(arcade, "event", "create", "cup", "--game", "connect4");
  await arcade.run("event join cup", { name: "lab" });
  const first = await arcade.run("name", { name: "lab", login: ada });
  expect(first.stderr).toContain("To be lab again");
  expect(await whoIs(arcade, { guest: true, login: CODE.exec(first.stderr)[0] })).toBe("lab");
  const staying = arcade.ssh(undefined, { name: "lab" });
  await staying.sees("Ada Lovelace");
  expect(await arcade.run("name", { name: "lab", login: alan })).toMatchObject({ stdout: "Alan Turing\n", stderr: "" });
  expect(await whoIs(arcade, { name: "lab" })).toBe("Alan Turing");
  await admin(arcade, "rename", "Ada Lovelace", "Countess");
  await staying.choose("Settings");
  await staying.sees(/Name.*Countess/);
  expect((await arcade.run(`code ${ada}`, { name: "lab" })).stdout).toBe("You are now Countess.\n");
  expect((await arcade.run("code --new", { name: "lab" })).stderr).toContain("came from the host");
  expect((await arcade.json("event standings cup")).map(({ name }) => name)).toEqual(["Countess"]);
});

test("a code is typed under Settings", async () => {
  const { arcade, ada } = await openClass();
  const guest = arcade.ssh(undefined, { guest: true });
  await guest.choose("Settings");
  await guest.choose("Personal code");
  await guest.choose("Enter a code");
  await guest.press(ada, KEYS.enter);
  await guest.sees("You are now Ada Lovelace.");
});

test("a code, right or mistyped, becomes no name and reaches no log", async () => {
  const { arcade, ada } = await openClass();
  const logged = [];
  arcade.sessions.log = { info: (entry) => logged.push(JSON.stringify(entry)) };
  const slips = [ada.slice(0, -1), `${ada}x`, `O${ada.slice(1, 7)}S${ada.slice(8)}`, ada.slice(0, 11)];
  for (const login of slips) expect(await whoIs(arcade, { name: "new", login })).toMatch(WRONG);
  expect((await arcade.run(`name ${ada}`, { login: ada })).stderr).toContain("names are public");
  await arcade.run(ada, { login: ada });
  expect(await playerNames(arcade)).toEqual(["Ada Lovelace", "Alan Turing"]);
  expect(logged.join()).toContain("Ada Lovelace");
  expect(logged.join()).not.toContain(ada.slice(1, 5));
  for (const name of ["schmidt1985", "r2d2c3po", "ec2-user"]) expect(await whoIs(arcade, { name })).toBe(name);
});

test("wrong codes are counted by address", async () => {
  const { arcade, ada } = await openClass();
  const guess = { guest: true, login: "B2B2B-B2B2B-B2B2B" };
  const answers = await Promise.all(Array.from({ length: 505 }, () => whoIs(arcade, guess)));
  expect(answers.filter((answer) => WRONG.test(answer))).toHaveLength(500);
  expect(answers.at(-1)).toContain("Too many wrong codes");
  expect(await whoIs(arcade, { login: ada, address: "192.0.2.9" })).toBe("Ada Lovelace");
  await clock.advance(10_000);
  expect([await whoIs(arcade, guess), await whoIs(arcade, guess)]).toEqual([
    expect.stringMatching(WRONG),
    expect.stringContaining("Too many wrong codes"),
  ]);
});

test("a ban holds, and does not close a shared computer to the class", async () => {
  const { arcade, ada, alan } = await openClass();
  const [spare] = CODE.exec((await arcade.run("code", { guest: true })).stdout);
  await whoIs(arcade, { name: "lab", login: ada });
  await admin(arcade, "ban", "Ada Lovelace");
  expect(await whoIs(arcade, { guest: true, login: ada })).toContain("You are banned");
  expect((await arcade.run(`code ${ada}`, { name: "other" })).stderr).toContain("You are banned");
  expect(await whoIs(arcade, { name: "lab", login: spare })).toContain("You are banned");
  expect(await whoIs(arcade, { name: "lab", login: alan })).toBe("Alan Turing");
});

test("a replaced code works no more, and whoever used it can be signed out", async () => {
  const { arcade, ada } = await openClass();
  const finder = arcade.ssh(undefined, { name: "finder", login: ada });
  await finder.sees("Ada Lovelace");
  const [{ code }] = await arcade.json(["admin", "roster", "new-code", "Ada Lovelace", "--sign-out"]);
  await finder.sees("replaced your personal code");
  expect(await whoIs(arcade, { login: ada })).toMatch(WRONG);
  expect(await whoIs(arcade, { name: "finder" })).toBe("finder");
  expect(await whoIs(arcade, { login: code })).toBe("Ada Lovelace");
});

test("a guest who joins an event is given a code, and comes back with it as the same entrant", async () => {
  const arcade = await open();
  await savePublicAddress(arcade.store, { url: "http://arcade.test/", ssh: { host: "arcade.test", port: 2222 } });
  await admin(arcade, "event", "create", "cup", "--game", "connect4");
  const { stdout } = await arcade.run("event join cup", { guest: true, name: "kim" });
  const [code] = CODE.exec(stdout);
  expect(stdout).toContain(`ssh -p 2222 ${code}@arcade.test\nhttp://arcade.test/?as=${code}`);
  expect((await arcade.run("event join cup", { guest: true, login: code })).stdout).not.toMatch(CODE);
  expect((await arcade.json("event standings cup")).map(({ name }) => name)).toEqual(["kim"]);
  expect((await arcade.run("code", { guest: true, login: code })).stderr).toContain("code --new");
});

test("a moderator imports from standard input, names no file, and cannot take over another moderator", async () => {
  const { arcade, ada } = await openClass();
  for (const name of ["Ada Lovelace", "Alan Turing"]) await admin(arcade, "grant", name);
  const run = (line) => arcade.run(`admin roster ${line}`, { login: ada, input: "Name\nGrace Hopper\n" });
  expect((await run("import list.csv")).stderr).toContain("out of reach");
  expect((await run(`import - --cards ${scratchFile("cards.html")}`)).stderr).toContain("out of reach");
  expect((await run("import -")).stdout).toMatch(/Grace Hopper +\w{5}-/);
  expect((await run('new-code "Alan Turing"')).stderr).toContain("is a moderator");
});

test("cards have each name as text, and nobody is added if they cannot be written", async () => {
  const arcade = await open();
  const path = scratchFile("cards.html");
  const run = (...args) =>
    arcade.run(["admin", "roster", "import", "-", "--json", ...args], { input: "Name\n<b>Bo\n" });
  const url = ["--url", "https://example.org/arcade"];
  expect((await run("--cards", path)).stderr).toContain("give --url");
  expect((await run("--cards", join(path, "below.html"), ...url)).stderr).toContain("folder does not exist");
  const [{ code }] = JSON.parse((await run("--cards", path, ...url)).stdout);
  expect((await run("--cards", path, ...url)).stderr).toContain("already exists");
  const page = readFileSync(path, "utf8");
  expect(page).toContain("<h1>&#60;b&#62;Bo</h1>");
  expect(page).toContain(`ssh -p 2222 ${code}@example.org`);
  expect(page).toContain(`QR code of https://example.org/arcade/?as=${code}`);
});

test("a code that is typed at the door does not stay on the screen, and the door's words fit a phone", async () => {
  const { arcade, ada } = await openClass();
  await admin(arcade, "set", "joining", "roster");
  const phone = arcade.web("", { name: "phone", width: 40, height: 18 });
  await phone.sees("Your personal code:");
  phone.send("AAAAA\r");
  await phone.loses("AAAAA");
  phone.send(`${ada}${" ".repeat(30)}\r`);
  await phone.sees("Ada Lovelace");
  await admin(arcade, "kick", "Ada Lovelace", "unsporting behaviour");
  await phone.sees(/^behaviour\.$/m);
  expect(phone.text).toMatch(/on its *\nclass list\./);
  expect(phone.text).not.toContain(ada.slice(0, 5));
});

test("somebody without a key who tries to link is shown the way that works", async () => {
  const arcade = await open();
  const [link] = /\w{4}-\w{4}/.exec((await arcade.run("link", { name: "ada" })).stdout);
  expect((await arcade.run(`link ${link}`, { guest: true })).stderr).toMatch(/Personal code.*ssh CODE@HOST/);
  const [code] = /\w{5}-\w{5}-\w{5}/.exec((await arcade.run("code", { name: "ada" })).stdout);
  expect(await whoIs(arcade, { guest: true, login: code })).toBe("ada");
});

test("namesakes are handed out with what tells them apart, and nobody else is", async () => {
  const input = "Name,E-mail\nSam Lee,one@example.org\nSam Lee,two@example.org\nAda King,ada@example.org\n";
  const { stdout } = await (await open()).run(["admin", "roster", "import", "-"], { input });
  expect(stdout).toMatch(/Sam Lee 2 .*\(two@example.org\)/);
  expect(stdout).not.toContain("ada@");
});
