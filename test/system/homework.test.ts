import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { DESKTOP, launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { eventually, fileWith } from "../support/commands.ts";
import { startPostgres } from "../support/postgres.ts";
import { closeServers, sshRun, startRelay, startServer } from "../support/server.ts";
import { openWorkshop } from "../support/workshop.ts";

afterEach(closeServers);

const PYTHON = readFileSync("examples/bots/connect4.py", "utf8");

async function setHomework(server) {
  const list = join("test", "samples", "lists", "canvas.csv");
  const cards = JSON.parse((await server.admin("roster", "import", list, "--json")).stdout);
  const goals = ["--goal", "random:1/4=4", "easy:5/6=3", "--instructions", "Begin with the starter."];
  const create = ["assignment", "create", "Connect 4 bot", "--game", "connect4", "--due", "2999-01-15T17:00", ...goals];
  expect((await server.admin(...create)).stderr).toBe("");
  return { cards };
}

const marksOf = async (server) =>
  JSON.parse((await server.admin("assignment", "marks", "Connect 4 bot", "--json")).stdout);

test("a student hands in from a browser in their own time zone, and a moderator sees it on a phone", async () => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer([], { env: { TZ: "UTC" } })]);
  onTestFinished(() => browser.close());
  const { cards } = await setHomework(server);
  await server.admin("assignment", "extend", "Connect 4 bot", "--all", "--due", "2999-01-20T17:00Z");
  const student = await openPage(browser, `${server.url}?as=${cards[0].code}`, {
    ...DESKTOP,
    timezoneId: "Asia/Tokyo",
  });
  await student.sees(/Homework +1 open/);
  await student.shoot("homework-menu");
  await student.choose("Homework");
  await student.sees("21 Jan 2999");
  await student.shoot("homework-list");
  await student.choose("Connect 4 bot");
  await student.choose("Hand in a file");
  const [chooser] = await Promise.all([
    student.page.waitForEvent("filechooser"),
    student.page.getByRole("button", { name: "Choose a file" }).click(),
  ]);
  await chooser.setFiles(fileWith("mini.py", PYTHON));
  await student.sees("Name your bot");
  await student.page.locator(".xterm textarea").press("Enter");
  await student.sees(/practice \d\/7/);
  await student.page.reload();
  await student.sees(/practice \d\/7/);
  await student.shoot("homework-student");
  await server.admin("grant", `id:${cards[3].id}`);
  const teacher = await openPage(browser, `${server.url}admin?as=${cards[3].code}`, PHONE);
  for (const label of ["Homework", "Connect 4 bot"]) await teacher.touch(label);
  await teacher.sees(/Amara Okafor +practice \d\/7 ●/);
  await teacher.shoot("homework-teacher");
  expect([student.problems, teacher.problems]).toEqual([[], []]);
});

test("in the workshop, Hand in is for the open assignment, whose goals show under the code", async () => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  onTestFinished(() => browser.close());
  const { cards } = await setHomework(server);
  await server.admin("assignment", "extend", "Connect 4 bot", "--all", "--due", "2999-01-20T17:00Z");
  const student = await openWorkshop(browser, `${server.url}make?as=${cards[0].code}`, { timezoneId: "Asia/Tokyo" });
  await student.shows("Your marks and games");
  await student.passesAxe("homework-start");
  await student.page.goto(`${server.url}homework`);
  for (const label of ["Connect 4 bot", "Write it in the workshop"]) await student.choose(label);
  await student.page.waitForURL(/make\?draft=/);
  await student.shows(/Due Mon 21 Jan 2999, 02:00/);
  await student.press("Hand in");
  await student.shows(/✓ Win 1 of 4 against random/);
  await student.shows(/revision 1, on .* In practice it earns/);
  await student.passesAxe("homework-workshop");
  await student.page.emulateMedia({ colorScheme: "light" });
  await student.passesAxe("homework-workshop-light");
  await student.page.getByLabel("Hand in for").selectOption("the ladder only");
  await student.page.reload();
  await student.shows("Your homework stays as it is.");
  await student.press("Hand in");
  await student.shows(/Revision 2 of .* is in/);
  expect((await marksOf(server))[0].handedIn).toMatchObject({ revision: 1 });
  await student.press("New or open");
  await student.start(/Due Mon 21 Jan 2999/);
  await student.shows(/revision 1, on /);
  expect(student.problems).toEqual([]);

  server.child.kill("SIGKILL");
  await student.press("Hand in");
  await student.page.locator("#mistake", { hasText: "Press Hand in again" }).waitFor();
});

test("an experiment stays for the ladder only when a conflict makes it a copy", async () => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  onTestFinished(() => browser.close());
  const { cards } = await setHomework(server);
  await server.admin("assignment", "extend", "Connect 4 bot", "--all", "--due", "2999-01-20T17:00Z");
  const relay = await startRelay(server.webPort);
  const url = `http://127.0.0.1:${relay.port}/make?as=${cards[0].code}`;
  const one = await openWorkshop(browser, `${url}&homework=Connect 4 bot`);
  await one.has("A Connect 4 bot");
  await one.saved();
  const tabs = [one, await openWorkshop(browser, url)];
  for (const { page } of tabs) await page.getByLabel("Hand in for").selectOption("the ladder only");
  relay.stall();
  await Promise.all(tabs.map((tab, index) => tab.prepend(`# ${index}\n`)));
  relay.reset();
  await eventually(() => tabs[0].page.url() !== tabs[1].page.url());
  for (const tab of tabs) {
    await tab.saved();
    await tab.page.reload();
    await tab.shows("Your homework stays as it is.");
  }
});

test("on PostgreSQL, one node finishes the games of another that is killed, and equal code has equal games", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.remove());
  const url = await postgres.newDatabase();
  const env = { ARCADE_DATABASE: url };
  const [one, two] = [await startServer([], { env }), await startServer([], { env })];
  const admin = (...words) => two.admin(...words, "--database", url);
  const { cards } = await setHomework({ admin });
  for (const [index, { code }] of cards.slice(0, 3).entries()) {
    const command = `bot submit - --name bot${index} --game connect4 --language python --assignment "Connect 4 bot"`;
    expect((await sshRun(one, command, { name: code, input: PYTHON })).stderr).toBe("");
  }
  one.child.kill("SIGKILL");
  const done = async () => {
    const marks = (await marksOf({ admin })).slice(0, 3);
    return marks.every(({ goals }) => goals.every(({ played, games }) => played === games)) && marks;
  };
  const [first, ...others] = await eventually(done, () => "the practice games", 120_000);
  expect(first).toMatchObject({ starter: true, goals: [{ met: true }, {}] });
  expect(others.map(({ goals }) => goals)).toEqual([first.goals, first.goals]);
  expect((await admin("assignment", "remark", "Connect 4 bot")).stdout).toContain("No game");
  expect((await admin("assignment", "remove", "Connect 4 bot", "--yes")).stdout).toContain("Removed");
});
