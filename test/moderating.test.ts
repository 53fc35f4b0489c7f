// Looking at works and reports on the console, and repairing the canvas.
import { expect, test } from "vitest";
import { appendSauce } from "../src/art/sauce.ts";
import { fileWith } from "./support/commands.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();
const PHONE = { width: 44, height: 22 };

async function as(arcade, name, command, input) {
  const result = await arcade.run(command, { name, input });
  expect(result, command).toMatchObject({ status: 0 });
  return result.stdout;
}

async function consoleAt(arcade, label) {
  await as(arcade, "mod", "name");
  await admin(arcade, "grant", "mod");
  const phone = arcade.ssh("admin console", { name: "mod", ...PHONE });
  await phone.sees("Here now");
  await phone.choose(label);
  return phone;
}

function tap(tty, text) {
  const y = tty.lines.findLastIndex((line) => line.includes(text));
  const place = `\x1b[<0;${tty.lines[y].indexOf(text) + 1};${y + 1}`;
  return `${place}M${place}m`;
}

/** Blank but for a mark at the top left, and that word at the bottom right. */
const sheet = (word, width, height) => `o${"\n".repeat(height - 1)}${word.padStart(width)}\n`;

async function publish(arcade, kind, content) {
  await as(arcade, "Rudy", `${kind === "map" ? "coinfall" : "paint"} upload - --name wide --replace`, content);
  if (kind === "drawing") await as(arcade, "Rudy", "paint publish wide");
}

const statuses = async (arcade) => (await arcade.json(["admin", "works"])).map(({ status }) => status);

test.each([
  ["drawing", 22],
  ["map", 90],
])("all of a %s is shown before it can be approved, whatever is tapped twice", async (kind, height) => {
  const arcade = await open();
  await admin(arcade, "set", "publishing", "approved");
  await publish(arcade, kind, sheet("RUDE", 81, height));
  const phone = await consoleAt(arcade, "Works");
  await phone.sees("wide");
  const onRow = tap(phone, "wide");
  await phone.press(onRow, onRow);
  await phone.sees("Part 1 of");
  await phone.press("d");
  await phone.sees("not seen all");
  expect(phone.text).not.toContain("Approve");
  await phone.choose("Look again");
  await phone.loses("Look again");
  await phone.press(...Array(5).fill([KEYS.right, KEYS.down]).flat());
  await phone.sees("RUDE");
  await phone.press("d");
  await phone.sees("not seen all");
  await phone.press(...Array(30).fill(KEYS.enter));
  expect(await statuses(arcade)).toEqual(["waiting"]);
  if (!phone.text.includes("Look again")) await phone.press(KEYS.enter);
  await phone.choose("Approve");
  await phone.sees('Approved "wide"');
  expect(await statuses(arcade)).toEqual(["public"]);
});

test("a drawing that changes while it is looked at is not approved", async () => {
  const arcade = await open();
  await admin(arcade, "set", "publishing", "approved");
  await publish(arcade, "drawing", "kind\n");
  const phone = await consoleAt(arcade, "Works");
  await phone.choose("wide");
  await phone.sees("All of it");
  await publish(arcade, "drawing", "RUDE\n");
  await phone.press(KEYS.enter);
  await phone.choose("Approve");
  await phone.sees("just been changed");
  expect(await statuses(arcade)).toEqual(["waiting"]);
});

test("the title in a drawing's file is shown with it", async () => {
  const arcade = await open();
  const file = appendSauce(Buffer.from("kind\r\n"), undefined, { width: 4, height: 1 }, false, "IBM VGA");
  file.write("A RUDE TITLE", file.length - 121);
  await arcade.run(["paint", "upload", fileWith("art.ans", file)]);
  await arcade.run(["paint", "publish", "art"]);
  await (await consoleAt(arcade, "Works")).sees("A RUDE TITLE");
});

test("saving over a published drawing says that it will wait for approval", async () => {
  const arcade = await open();
  await publish(arcade, "drawing", "kind\n");
  await admin(arcade, "set", "publishing", "approved");
  const rudy = arcade.ssh("paint wide", { name: "Rudy" });
  await rudy.sees("kind");
  await rudy.press("x", "\x13");
  await rudy.sees("it waits");
  expect(rudy.text).not.toContain("everybody");
  await rudy.choose("Replace it");
  await rudy.sees("once a moderator has approved it");
});

test.each(["drawing", "map"])("a reported %s is shown as it was, and can be hidden after it changed", async (kind) => {
  const arcade = await open();
  await publish(arcade, kind, "o RUDE\n");
  await as(arcade, "ada", `report ${kind} wide`);
  if (kind === "map") await publish(arcade, kind, "o DIARY\n");
  else {
    await as(arcade, "Rudy", "paint unpublish wide");
    await as(arcade, "Rudy", "paint upload - --name wide --replace", "DIARY\n");
  }
  const phone = await consoleAt(arcade, "Reports");
  await phone.sees("RUDE");
  await phone.press(KEYS.enter);
  await phone.sees("All of it");
  await phone.press(KEYS.enter);
  await phone.choose(`Hide the ${kind}`);
  await phone.sees("No open reports");
  expect(phone.output).not.toContain("DIARY");
  await publish(arcade, kind, "o RUDE\n");
  expect(await statuses(arcade)).toEqual(["hidden"]);
});

test("a removed drawing's report still shows it, until its maker is erased", async () => {
  const arcade = await open();
  await publish(arcade, "drawing", "RUDE\n");
  for (const name of ["ada", "bob"]) await as(arcade, name, "report drawing wide");
  await as(arcade, "Rudy", "paint remove wide");
  await admin(arcade, "erase", "--yes", "ada");
  const phone = await consoleAt(arcade, "Reports");
  await phone.sees("RUDE");
  await phone.press(KEYS.enter, KEYS.enter);
  await phone.sees("removed");
  expect(phone.text).not.toContain("Hide the");
  await admin(arcade, "erase", "--yes", "Rudy");
  expect(await arcade.store.read((database) => database.selectFrom("evidence").select("key").execute())).toEqual([]);
});

test("a private drawing that nobody has reported is not the moderators' to find", async () => {
  const arcade = await open();
  await as(arcade, "Rudy", "paint upload - --name diary", "DIARY\n");
  expect((await admin(arcade, "hide", "drawing", "id:1")).stderr).toContain("has been published");
});

/** Each of them in turn places their character on one cell. */
async function covered(arcade, marks, each = async () => {}) {
  for (const [name, character] of Object.entries(marks)) {
    await clock.advance(30_000);
    await as(arcade, name, `place put 1 0 ${character}`);
    await each();
  }
  return async () => (await as(arcade, "ada", "place show")).trim();
}

test("each player's mark on a cell has its own reports, which show that mark", async () => {
  const arcade = await open();
  await covered(arcade, { Rudy: "§", Vic: "¶" }, async () => {
    for (const name of ["ada", "bob"]) await as(arcade, name, "report cell 1,0");
  });
  await (await consoleAt(arcade, "Reports")).sees("§");
  await admin(arcade, "dismiss", "1");
  expect((await arcade.json(["admin", "reports"])).map(({ player }) => player)).toEqual(["Vic", "Vic"]);
});

test.each([
  ["Rudy", "Vic", "r"],
  ["Vic", "Rudy", "v"],
])("of two hidden players on one cell, unbanning %s brings their mark back", async (first, second, mark) => {
  const arcade = await open();
  const cell = await covered(arcade, { Rudy: "r", Vic: "v" });
  for (const name of ["Rudy", "Vic"]) await admin(arcade, "ban", "--hide", name);
  expect((await admin(arcade, "place", "rollback", "--undo", first)).stderr).toContain('"unban"');
  await admin(arcade, "unban", first);
  expect(await cell()).toBe(mark);
  await admin(arcade, "unban", second);
  expect(await cell()).toBe("v");
});

test("a rollback is undone from the console, once", async () => {
  const arcade = await open();
  const cell = await covered(arcade, { Rudy: "r" });
  await admin(arcade, "place", "rollback", "Rudy");
  const phone = await consoleAt(arcade, "More");
  await phone.choose("New names");
  await phone.choose("Rudy");
  await phone.choose("Undo the rollback");
  await phone.sees("Cancel");
  await phone.press(KEYS.down, KEYS.enter);
  await phone.sees("Undid the rollback");
  expect(await cell()).toBe("r");
  expect((await admin(arcade, "place", "rollback", "--undo", "Rudy")).stderr).toContain("no rollback to undo");
});

test("the console freezes the canvas, shows that it is frozen, and opens it again", async () => {
  const arcade = await open();
  const phone = await consoleAt(arcade, "Freeze the canvas");
  await phone.sees("Cancel");
  await phone.press(KEYS.down, KEYS.enter);
  await phone.sees(/Unfreeze the canvas +frozen/);
  expect((await arcade.run("place put 1 1 a", { name: "ada" })).stderr).toContain("frozen");
  await phone.press(KEYS.enter, KEYS.down, KEYS.enter);
  await phone.sees("▸ Freeze the canvas");
  await as(arcade, "ada", "place put 1 1 a");
});

test("taps alone reach the far corner of a large drawing, and draw nothing on the way", async () => {
  const arcade = await open();
  await publish(arcade, "drawing", sheet("CORNER", 81, 30));
  const phone = arcade.ssh("paint wide", { name: "Rudy", ...PHONE });
  await phone.sees("Menu");
  for (const arrow of "▸▸▼▼") await phone.press(tap(phone, arrow));
  await phone.sees("CORNER");
  expect(phone.text).not.toContain("unsaved");
});
