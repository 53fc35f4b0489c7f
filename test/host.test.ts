// Moderation, as a teacher and a class meet it.
import { expect, test } from "vitest";
import { adminProgram } from "../src/app/admin.ts";
import { StoreFailure } from "../src/db/backend.ts";
import { listTables } from "../src/db/tables.ts";
import { forgetAddresses } from "../src/features/moderation/store/personal-data.ts";
import { unpackJson } from "../src/features/replays/store/replays.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const { open, clock, restart } = useArcade();
const MAP = " o \n\no  \n";

async function host(arcade, ...words) {
  const { status, stdout, stderr } = await admin(arcade, ...words);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  await clock.advance(300);
  return words.includes("--json") || words[0] === "export" ? JSON.parse(stdout) : stdout;
}

async function as(arcade, name, command, input) {
  const result = await arcade.run(command, { name, input });
  expect(result, command).toMatchObject({ status: 0 });
  return result.stdout;
}

/** Rudy leaves something in every game. Ada plays him, plays his map, and has work of her own under his. */
async function vandalized() {
  const arcade = await open({ placeCooldown: 0, cooldown: 0 });
  await as(arcade, "ada", "place put 1 1 a");
  for (const x of [1, 2]) {
    await clock.advance(30_000);
    await as(arcade, "Rudy", `place put ${x} 1 §`);
  }
  await as(arcade, "Rudy", "paint upload - --name scrawl", "SCRAWLED\n");
  await as(arcade, "Rudy", "paint publish scrawl");
  await as(arcade, "Rudy", "coinfall upload - --name smut", MAP);
  for (const name of ["ada", "Rudy"]) {
    const player = arcade.ssh("coinfall play smut", { name });
    await player.sees("Play again");
    player.hangUp();
  }
  const players = ["ada", "Rudy"].map((name) => arcade.ssh("connect4 quick", { name }));
  await players[1].sees(/Your move| to move/);
  await players[1].press(KEYS.escape);
  await players[1].choose("Resign");
  await players[0].sees("You win");
  for (const player of players) player.hangUp();
  return arcade;
}

/** All that a stranger can read. */
async function inPublic(arcade) {
  const { get } = pagesOf(arcade);
  const texts = [];
  const commands = [
    "paint list",
    "paint export scrawl",
    "coinfall list",
    "coinfall export smut",
    "scores",
    "scores --json",
    "connect4 history",
  ];
  for (const command of [
    ...commands,
    "place show",
    "place show --step 3",
    "place history",
    ...[1, 2, 3].map((id) => `replay export ${id}`),
  ])
    texts.push((await arcade.run(command, { name: "ada" })).stdout);
  for (const path of ["/gallery", "/scores", "/scores.json", "/ratings", "/place.json", "/drawing.txt?id=1"])
    texts.push((await get(path)).text);
  return texts.join("\n");
}

const TRACES = ["Rudy", "scrawl", "SCRAWLED", "smut", "§"];
const tracesIn = (text) => TRACES.filter((trace) => text.includes(trace));

test("one action hides a vandal everywhere, and unban brings it all back", async () => {
  const arcade = await vandalized();
  const canvas = () => as(arcade, "ada", "place show");
  const before = await canvas();
  expect(tracesIn(await inPublic(arcade))).toEqual(TRACES);
  await host(arcade, "ban", "Rudy", "--hide");
  expect(tracesIn(await inPublic(arcade))).toEqual([]);
  expect((await canvas()).trim()).toBe("a");
  expect((await arcade.run("name", { name: "Rudy" })).stderr).toContain("banned");
  await host(arcade, "unban", "Rudy");
  expect(tracesIn(await inPublic(arcade))).toEqual(TRACES);
  expect(await canvas()).toBe(before);
  expect(await host(arcade, "log", "--json")).toMatchObject([
    { actor: "(host)", action: "ban", subject: "Rudy", detail: "--hide" },
    { actor: "(host)", action: "unban", subject: "Rudy" },
  ]);
});

test("erasing asks first, leaves nothing in the database, and keeps others' results and the ban", async () => {
  const arcade = await vandalized();
  expect(tracesIn(JSON.stringify(await host(arcade, "export", "Rudy")))).toEqual(TRACES);
  await host(arcade, "ban", "Rudy", "go away Rudy");
  expect(await admin(arcade, "erase", "Rudy")).toMatchObject({ status: 2, stderr: expect.stringContaining("--yes") });
  await host(arcade, "erase", "Rudy", "--yes");
  expect(tracesIn(await inPublic(arcade))).toEqual([]);
  const stored = await arcade.store.read(async (database) => {
    const rows = [];
    for (const { name } of await listTables(database, arcade.store.storages)) {
      if (name === "identities") continue;
      for (const row of await database.selectFrom(name).selectAll().execute())
        rows.push(row.data ? await unpackJson(row.data) : row);
    }
    return JSON.stringify(rows);
  });
  expect(tracesIn(stored)).toEqual([]);
  expect(stored).not.toContain(`"glyph":${"§".codePointAt(0)}`);
  expect(await arcade.json("scores", { name: "ada" })).toMatchObject([
    { name: "ada", setting: expect.stringMatching(/^erased map/) },
  ]);
  const [match] = await arcade.json("connect4 history", { name: "ada" });
  expect(match.players[match.winner]).toBe("ada");
  expect((await arcade.run("name", { name: "Rudy" })).stderr).toContain("banned");
  await host(arcade, "unban", "id:2");
  expect(await as(arcade, "Rudy", "name")).toBe("Rudy\n");
});

test("players export and erase their own data, and an address is forgotten after 30 days", async () => {
  const arcade = await open();
  await as(arcade, "ada", "paint upload - --name mine", "x\n");
  await as(arcade, "bob", "name");
  await clock.advance(1000);
  const data = async (name) => JSON.parse(await as(arcade, name, "my-data export"));
  expect(await data("ada")).toMatchObject({ name: "ada", address: "192.0.2.1", drawings: [{ name: "mine" }] });
  await as(arcade, "ada", "my-data erase --yes");
  expect(await data("ada")).toMatchObject({ id: 3, drawings: [] });
  await clock.advance(1000);
  for (const [days, address] of [
    [29, "192.0.2.1"],
    [2, null],
  ]) {
    clock.set(Date.now() + days * 86_400_000);
    await forgetAddresses(arcade.store);
    expect((await host(arcade, "export", "bob")).address).toBe(address);
  }
});

test("the host's rename sticks, and names that pass for the arcade's own words are refused", async () => {
  const arcade = await open();
  for (const name of ["'(host)'", "id:1", "ID:7", "'(hidden 2)'"])
    expect((await arcade.run(`name ${name}`, { name: "ada" })).status).toBe(1);
  await host(arcade, "rename", "ada", "Student");
  expect((await arcade.run("name ada", { name: "ada" })).stderr).toContain("Only the host");
  await host(arcade, "rename", "Student", "Student", "--unlock");
  expect(await as(arcade, "ada", "name ada")).toBe("ada\n");
});

test("the filter covers login names, renames and works, and locked names stay", async () => {
  const arcade = await open();
  await host(arcade, "set", "names", "filtered");
  await host(arcade, "set", "words", "grumble");
  expect([await as(arcade, "sh1thead", "name"), await as(arcade, "Dickens", "name")]).toEqual([
    "player\n",
    "Dickens\n",
  ]);
  for (const command of ["name 'f u c k'", "paint upload - --name Grumb1e", "coinfall upload - --name grumble"])
    expect((await arcade.run(command, { name: "Dickens", input: MAP })).stderr).toContain("not allowed");
  await host(arcade, "set", "names", "locked");
  expect((await arcade.run("name Charles", { name: "Dickens" })).stderr).toContain("Only the host");
});

test("with approval nothing is public until a moderator says so, nor is a later change", async () => {
  const arcade = await open();
  await host(arcade, "set", "publishing", "approved");
  await as(arcade, "Rudy", "paint upload - --name scrawl", "fine\n");
  expect(await as(arcade, "Rudy", "paint publish scrawl")).toContain("once a moderator");
  expect(await as(arcade, "Rudy", "coinfall upload - --name smut", MAP)).toContain("once a moderator");
  expect(tracesIn(await inPublic(arcade))).toEqual([]);
  const works = await host(arcade, "works", "--json");
  expect(works.map(({ name, status }) => `${name} ${status}`)).toEqual(["smut waiting", "scrawl waiting"]);
  await host(arcade, "approve", "drawing", "scrawl");
  await host(arcade, "approve", "map", "smut");
  expect(tracesIn(await inPublic(arcade))).toEqual(["Rudy", "scrawl", "smut"]);
  await as(arcade, "Rudy", "paint upload - --name scrawl --replace", "SCRAWLED\n");
  expect((await admin(arcade, "approve", "drawing", "scrawl", "--revision", "1")).stderr).toContain(
    "just been changed",
  );
  expect(tracesIn(await inPublic(arcade))).toEqual(["smut"]);
  await host(arcade, "set", "publishing", "off");
  expect((await arcade.run("coinfall upload - --name more", { name: "Rudy", input: MAP })).stderr).toContain(
    "publishing off",
  );
});

test("a closed game is closed at once, on every node, in the menu, commands and pages", async () => {
  const first = await open();
  const arcade = await open({ beside: first });
  const [ada, bob] = [arcade.ssh(undefined, { name: "ada" }), arcade.ssh("paint", { name: "bob" })];
  await ada.choose("Snake");
  await ada.sees("Campaign");
  await host(first, "set", "games", "digits, Connect4");
  await host(first, "set", "title", "Club <b>é");
  await ada.sees("The host has closed Snake.");
  await ada.press(KEYS.enter);
  await ada.sees("Club <b>é");
  expect(ada.text).not.toContain("Coinfall");
  expect(await bob.exit()).toBe(1);
  expect((await arcade.run("place show")).stderr).toContain("closed Place");
  const { get } = pagesOf(arcade);
  for (const path of ["/gallery", "/place.json", "/projector", "/snake"]) expect((await get(path)).status).toBe(404);
  expect((await get("/scores")).text).toMatch(/Club &(lt|#60);b/);
  for (const words of [
    ["games", "chess"],
    ["names", "some"],
    ["colour", "red"],
    ["title", "x".repeat(41)],
  ])
    expect((await admin(first, "set", ...words)).status).toBe(2);
});

test("set up for a class lets in only the class list, and sends the others out", async () => {
  const arcade = await open();
  const stranger = arcade.ssh(undefined, { name: "eve" });
  await as(arcade, "teacher", "name");
  await host(arcade, "grant", "teacher");
  const [{ code }] = JSON.parse(await as(arcade, "teacher", "admin roster import - --json", "Name\nAda Byron\n"));
  await host(arcade, "set-up-class", "Year", "9");
  expect(await host(arcade, "settings", "--json")).toMatchObject({
    title: "Year 9",
    joining: "roster",
    names: "locked",
    publishing: "approved",
  });
  expect(await stranger.exit()).toBe(1);
  expect((await arcade.run("name", { name: "eve" })).stderr).toContain("class list");
  expect(await as(arcade, "teacher", "name")).toBe("teacher\n");
  const [late] = JSON.parse(await as(arcade, "teacher", "admin roster add Bo Late --json"));
  expect((await arcade.run("name", { name: "laptop", personalCode: late.code })).stdout).toBe("Bo Late\n");
  const student = arcade.web("", { name: "phone" });
  await student.sees("Your personal code:");
  student.send(`${code}\r`);
  await student.sees("You are Ada Byron");
});

test("a moderator deals with a report from a phone, and loses the console the moment that they are revoked", async () => {
  const arcade = await vandalized();
  await as(arcade, "mod", "name");
  await host(arcade, "grant", "mod");
  for (const what of ["drawing scrawl rude", "map smut", "cell 2,1", "name Rudy"])
    await as(arcade, "ada", `report ${what}`);
  expect((await arcade.run("report cell 9,9", { name: "ada" })).stderr).toContain("Nobody has placed");
  const phone = arcade.ssh(undefined, { name: "mod", width: 46, height: 27 });
  await phone.choose("Console");
  await phone.sees("4 open");
  await phone.choose("Reports");
  await phone.sees("SCRAWLED");
  await phone.press(KEYS.enter, KEYS.enter);
  await phone.choose("Ban and hide");
  await phone.sees("Unban undoes");
  await phone.press(KEYS.down, KEYS.enter);
  await phone.sees("No open reports");
  expect(tracesIn(await inPublic(arcade))).toEqual([]);
  expect((await host(arcade, "log", "--json")).at(-1)).toMatchObject({ actor: "mod", action: "ban", subject: "Rudy" });
  await host(arcade, "revoke", "mod");
  await phone.sees("no longer a moderator");
  await phone.press(KEYS.enter);
  await phone.sees("High scores");
  expect(phone.text).not.toContain("Console");
});

test("the console has an address, which brings a moderator back to it and lets nobody else in", async () => {
  const arcade = await open();
  await arcade.web("", { name: "mod" }).sees("Quit");
  await host(arcade, "grant", "id:1");
  const phone = arcade.web("", { name: "mod" });
  await phone.choose("Console");
  await phone.sees("Here now");
  expect(phone.address).toBe("admin");
  const later = await restart(arcade);
  await later.web("admin", { name: "mod" }).sees("Here now");
  const stranger = later.web("admin", { name: "eve" });
  await stranger.sees("moderator");
  expect(stranger.text).not.toContain("Here now");
});

test("the host makes and runs an event on the console", async () => {
  const arcade = await open();
  const desk = arcade.local(["admin", "console"]);
  for (const label of ["Events", "New event", "Connect 4", "round-robin"]) await desk.choose(label);
  await desk.sees("Its name");
  await desk.press(KEYS.enter);
  await desk.sees("--clock");
  await desk.press("--clock 20", KEYS.enter);
  await desk.sees("Made");
  for (const name of ["ada", "bob"]) await as(arcade, name, "event join 'Connect 4 cup'");
  for (const label of ["Connect 4 cup", "Start"]) await desk.choose(label);
  await desk.sees("running");
  await desk.press(KEYS.enter);
  await desk.choose("Set a result");
  await desk.sees("round 1");
  await desk.press(KEYS.enter);
  await desk.sees("A draw");
  await desk.press(KEYS.enter);
  await desk.sees("Won by");
});

test("the help explains the usual commands first, names all the others, and leaves each its own help", async () => {
  const arcade = await open();
  const help = await host(arcade, "--help");
  expect(help).toMatch(
    /console +open.*\n {2}event +.*\n {2}assignment +.*\n {2}settings +.*Also: .*grant.*remove-map/s,
  );
  expect(await host(arcade, "event", "--help")).toMatch(/Commands:\n {2}create/);
});

/** A moderator's console, as narrow as a phone and tall enough for its whole menu. */
async function phoneConsole(arcade) {
  await as(arcade, "mod", "name");
  await host(arcade, "grant", "mod");
  const phone = arcade.ssh(undefined, { name: "mod", width: 46, height: 36 });
  await phone.choose("Console");
  return phone;
}

test("a ban says whom it hits, a moderator cannot ban themselves, and a reported cell is shown", async () => {
  const arcade = await open({ placeCooldown: 0, cooldown: 0 });
  expect(await arcade.run("place put 70 30 §", { guest: true, name: "gus" })).toMatchObject({ status: 0 });
  await as(arcade, "ada", "report cell 70,30");
  const phone = await phoneConsole(arcade);
  expect((await arcade.run("admin ban --hide mod", { name: "mod" })).stderr).toContain("cannot ban yourself");
  await phone.choose("Reports");
  await phone.sees("§");
  await phone.press(KEYS.enter, KEYS.enter);
  await phone.choose("Ban and hide");
  await phone.sees("(guest) is banned");
  await phone.sees("room");
  await phone.press(KEYS.down, KEYS.enter);
  await phone.sees("No open reports");
  await phone.press(KEYS.escape);
  for (const label of ["More", "Banned"]) await phone.choose(label);
  await phone.sees("Choose one");
  await phone.press(KEYS.enter);
  await phone.sees("▸ Unban");
});

test("the console's settings warn of an empty class list, close games by name, and survive a second Enter", async () => {
  const arcade = await open();
  const phone = await phoneConsole(arcade);
  for (const label of ["Settings", "Set up for a class"]) await phone.choose(label);
  await phone.sees("The class list is empty");
  await phone.press(KEYS.escape);
  expect(await host(arcade, "set-up-class", "Year 9")).toContain("The class list is empty");
  await clock.advance(2000);
  await phone.sees("Year 9");
  await phone.choose("games");
  await phone.choose("Connect 4");
  await phone.sees("closed");
  await phone.press(KEYS.escape);
  await phone.choose("joining");
  await phone.sees("▸ roster");
  await phone.press(KEYS.enter);
  expect(await host(arcade, "settings", "--json")).toMatchObject({
    games: "snake,digits,coinfall,place,paint,games",
    joining: "roster",
  });
});

test("the console refuses an empty announcement, names a second event apart, and offers the results", async () => {
  const arcade = await open();
  await host(arcade, "event", "create", "Digits cup", "--game", "digits");
  const phone = await phoneConsole(arcade);
  await phone.choose("Announce");
  await phone.sees("A message for");
  await phone.press(KEYS.enter);
  await phone.sees("Type a message");
  await phone.press(KEYS.escape);
  for (const label of ["Events", "New event", "Digits"]) await phone.choose(label);
  await phone.sees("Digits cup 2");
  await phone.press("\x7f", "\x7f", KEYS.enter);
  await phone.sees("already an event");
  await phone.press(" B", KEYS.enter);
  await phone.sees("--minutes");
  await phone.press(KEYS.enter);
  await phone.sees("Made");
  await as(arcade, "ada", "event join 'Digits cup B'");
  await host(arcade, "event", "start", "Digits cup B");
  for (const label of ["Digits cup B", "Results as CSV"]) await phone.choose(label);
  await phone.sees(".csv");
});

test("the evening's main event stays at the top of the menu, however many short ones end before it", async () => {
  const arcade = await open();
  await as(arcade, "ada", "name");
  await host(arcade, "event", "create", "Grand final", "--game", "connect4");
  const bob = arcade.ssh(undefined, { name: "bob" });
  await bob.sees("Grand final");
  for (const name of ["Warm-up 1", "Warm-up 2", "Warm-up 3", "Warm-up 4"]) {
    await host(arcade, "event", "create", name, "--game", "digits");
    await host(arcade, "event", "add", name, "ada");
    for (const verb of ["start", "end"]) await host(arcade, "event", verb, name);
  }
  await arcade.ssh(undefined, { name: "cy" }).sees("▸ ★ Grand final");
});

function leavesOf(command, path = []) {
  return command.commands.length === 0
    ? [{ path, command }]
    : command.commands.flatMap((one) => leavesOf(one, [...path, one.name()]));
}

test("every admin command and every page, as a guest, a player, a banned player and a moderator", async () => {
  const arcade = await open({ joinCode: "sesame" });
  const joinCode = "sesame";
  for (const name of ["player", "banned", "mod", "other-mod"]) await arcade.run("name", { name, joinCode });
  for (const name of ["browser", "banned-browser"]) await arcade.web("", { name, joinCode }).sees("High scores");
  for (const name of ["mod", "other-mod"]) await host(arcade, "grant", name);
  for (const name of ["banned", "banned-browser"]) await host(arcade, "ban", name);
  await host(arcade, "grant", "banned");
  const logged = (await host(arcade, "log", "--json")).length;
  const leaves = leavesOf(adminProgram(arcade.session({ owner: true }).session));
  expect(leaves.length).toBeGreaterThan(35);
  const lineOf = ({ path, command }) => {
    const words = command.registeredArguments.map(
      (one) => one.argChoices?.[0] ?? (/^player/.test(one.name()) ? "other-mod" : "1"),
    );
    return [
      ...path,
      ...words,
      ...command.options.flatMap(({ mandatory, long }) => (mandatory ? [long, "1"] : [])),
    ].join(" ");
  };
  const lines = [...leaves.map(lineOf), "admin backup x", "admin restore x", "admin copy x"];
  for (const line of lines) {
    for (const who of [{ guest: true }, { name: "player" }, { name: "banned" }])
      expect((await arcade.run(line, { ...who, joinCode })).stderr, line).toMatch(
        /^Unknown .*"arcade --help"|You are banned/,
      );
  }
  expect(await host(arcade, "log", "--json")).toHaveLength(logged);
  const denied = [];
  for (const line of lines) {
    const { stderr } = await arcade.run(line, { name: "mod" });
    if (/Unknown command|Only the host|host's files/.test(stderr))
      denied.push(line.replace(/^admin | (1|x|other-mod)\b/g, ""));
  }
  const ownersOnly = ["grant", "revoke", "backup", "restore", "copy", "roster import", "assignment files --output"];
  const onAModerator = [
    "kick",
    "ban",
    "unban",
    "rename",
    "erase",
    "export",
    "roster new-code",
    "roster remove",
    "place rollback",
  ];
  expect(denied.sort()).toEqual([...ownersOnly, ...onAModerator].sort());

  // The moderator has run set-up-class.
  await host(arcade, "set", "joining", "anyone");
  const { paths, request } = pagesOf(arcade);
  for (const path of paths.filter((one) => one !== "/healthz")) {
    const statuses = [];
    for (const name of [undefined, "banned-browser", "browser"]) {
      const left = new AbortController();
      statuses.push((await request(path, name, left.signal)).status === 403);
      left.abort();
      await clock.advance(2000);
    }
    expect(statuses, path).toEqual([true, true, false]);
  }
});

test("a deed that is cut short is logged as not finished, and one that is refused is not logged", async () => {
  const arcade = await vandalized();
  expect((await admin(arcade, "unban", "ada")).status).toBe(1);
  expect(await host(arcade, "log", "--json")).toEqual([]);

  // The disk fills up once the ban is stored.
  const { store } = arcade;
  const write = store.write.bind(store);
  store.write = async (...given) => {
    const bans = await store.read((database) => database.selectFrom("bans").selectAll().execute());
    if (bans.length > 0) throw new StoreFailure("The disk is full.");
    return write(...given);
  };
  expect(await admin(arcade, "ban", "Rudy", "--hide")).toMatchObject({ status: 1, stderr: "The disk is full." });
  store.write = write;
  await host(arcade, "ban", "Rudy", "--hide");
  expect(await host(arcade, "log", "--json")).toMatchObject([
    { action: "ban", subject: "Rudy", detail: "--hide (not finished)" },
    { action: "ban", subject: "Rudy", detail: "--hide" },
  ]);
});

test("a sentence that ends in the host's own words has one mark at its end", async () => {
  const arcade = await open();
  const ada = arcade.ssh(undefined, { name: "ada" });
  await ada.sees("Quit");
  expect((await admin(arcade, "set", "welcome", "Be kind.")).stdout).toBe("Set welcome to Be kind.\n");
  expect((await admin(arcade, "rename", "ada", "Ada L.")).stdout).toBe("Renamed to Ada L.\n");
  await admin(arcade, "ban", "id:1", "Enough!");
  await ada.exit();
  expect(ada.output + ada.errors).toMatch(/arcade: Enough!(?!\.)/);
});

test("a phone finds a vandal by a part of their name, and cleans the canvas without a ban", async () => {
  const arcade = await open({ cooldown: 0 });
  await as(arcade, "Eve Müller", "place put 1 1 x");
  await as(arcade, "Steven", "name");
  const phone = await phoneConsole(arcade);
  await phone.choose("Find a player");
  await phone.press("eve", KEYS.enter);
  await phone.sees(/Steven.*Eve Müller|Eve Müller.*Steven/s);
  await phone.press(KEYS.escape);
  await phone.choose("Find a player");
  await phone.press("muller", KEYS.enter);
  await phone.choose("Roll back the canvas");
  await phone.sees("They can go on");
  await phone.choose("Roll back the canvas");
  await phone.sees("1 cell changed");
  await as(arcade, "Eve Müller", "place put 2 2 y");
  for (const label of ["More", "Any command"]) await phone.choose(label);
  await phone.press("place rollback “Eve Müller”", KEYS.enter);
  await clock.advance(1000);
  expect((await as(arcade, "Steven", "place export")).trim()).toBe("");
});

test("a moderator who opens a student's card is asked, and stays who they are unless they agree", async () => {
  const arcade = await open();
  await arcade.web("", { name: "teacher", login: "teacher" }).sees("Quit");
  await host(arcade, "grant", "id:1");
  const [{ code }] = await host(arcade, "roster", "add", "Larry Late", "--json");
  for (const [answer, player] of [
    ["n", "teacher"],
    ["y", "Larry Late"],
  ]) {
    const phone = arcade.web("", { name: "teacher", personalCode: code });
    await phone.sees("Become them here?");
    await phone.press(answer, KEYS.enter);
    await phone.sees(new RegExp(`You are (now )?${player}`));
  }
});
