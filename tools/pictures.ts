// Records the README's pictures, or those that its arguments name: a real server, played in Chromium.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { nextRandom, seedRandom } from "../src/game/random.ts";
import { launchBrowser, openPage, PHONE } from "../test/support/browser.ts";
import { json, pause, scratch } from "../test/support/commands.ts";
import { closeServers, generateKey, sshPlay, sshRun, startServer } from "../test/support/server.ts";
import { openWorkshop } from "../test/support/workshop.ts";
import { formatGif } from "./animation.ts";

const FOLDER = "docs/pictures";
const WINDOW = { viewport: { width: 760, height: 452 } };
const PROJECTOR = { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.625 };
const OTHERS = ["CalmHeron", "KeenLynx", "LuckyCrab", "MerryYak", "SunnyNewt", "WittyOtter"];
const COLORS = { y: 93, o: 33, g: 32, l: 92, b: 94, c: 96, w: 97, r: 91 };
/** Each piece is drawn in the colour of its letter. */
const LANDSCAPE = [
  ["y", 6, 1, ["\\  |  /", " .---. ", "(     )", " '---' ", "/  |  \\"]],
  ["w", 22, 1, ["   .--.", ".-(    ).", "(___.__)__)"]],
  ["w", 52, 2, ["  .-.", " (   ).", "(___(__)"]],
  [
    "c",
    30,
    5,
    ["        /\\", "       /  \\    /\\", "      / /\\ \\  /  \\", "     /_/  \\_\\/    \\", "    /        \\     \\"],
  ],
  ["r", 14, 8, ["  ▄▄▄▄▄", "▄███████▄"]],
  ["o", 14, 10, ["│ ┌┐ ▒▒ │", "└─┴┴────┘"]],
  ["g", 58, 7, ["  ▲", " ▲▲▲    ▲", "▲▲▲▲▲  ▲▲▲"]],
  ["o", 60, 10, ["█     █"]],
  ["l", 2, 12, ['",.'.repeat(23)]],
  ["b", 4, 13, ["~  ~~   ".repeat(8), "  ~~   ~".repeat(8)]],
  ["y", 26, 16, ["WELCOME TO THE CLUB"]],
];
const ANSI = LANDSCAPE.flatMap(([color, x, y, rows]) =>
  rows.map((row, down) => `\x1b[${y + down + 1};${x + 1}H\x1b[${COLORS[color]}m${row}`),
);

process.env.TEST_SCRATCH = scratch();
const server = await startServer(["--public-url", "http://arcade.example.org/", "--public-ssh", "arcade.example.org"]);
const browser = await launchBrowser();
const save = async (page, name) => writeFileSync(`${FOLDER}/${name}.png`, await page.screenshot());

/** A Swiss of two rounds, from the first arrival to the podium. Each frame is a move on every board. */
async function evening() {
  await server.admin("set", "title", "Games night");
  await server.admin("event", "create", "Autumn cup", "--game", "connect4", "--rounds", "2", "--break", "600");
  const screen = await openPage(browser, `${server.url}screen`, PROJECTOR);
  const people = [
    await openPage(browser, server.url, { ...WINDOW, deviceScaleFactor: 0.75 }),
    await openPage(browser, server.url, { ...PHONE, deviceScaleFactor: 0.7 }),
  ];
  const shots = [];
  const shoot = async (milliseconds) => {
    await pause(1200);
    const pngs = [];
    for (const { page } of [screen, ...people]) pngs.push(await page.screenshot());
    shots.push({ pngs, milliseconds });
  };
  const others = [];
  for (const name of OTHERS) {
    const tty = await sshPlay(server, 'event open "Autumn cup"', { name, key: generateKey() });
    await tty.choose("Join");
    others.push(tty);
    if (others.length % 2 === 0) await shoot(900);
  }
  for (const { page, choose, sees } of people) {
    await choose("★ Autumn cup");
    await choose("Join");
    await sees("Your name for the standings");
    await page.keyboard.press("Enter");
  }
  await shoot(1500);
  const generator = seedRandom(4);
  const column = () => String(2 + (nextRandom(generator) % 3) + (nextRandom(generator) % 3));
  const isOpen = async () =>
    (await json(server.home, ["arcade", "event", "matches", "Autumn cup"])).some(({ points }) => points === null);
  for (const step of ["start", "next"]) {
    await server.admin("event", step, "Autumn cup");
    for (let moves = 0; await isOpen(); moves++) {
      if (moves > 0 && (step === "start" || moves % 3 === 0)) await shoot(450);
      else await pause(1000);
      for (const { page, text } of people)
        if ((await text()).includes("Your move")) await page.keyboard.press(column());
      for (const tty of others) if (tty.text.includes("Your move")) tty.send(column());
    }
    await pause(9000);
    await shoot(3500);
  }
  writeFileSync(`${FOLDER}/evening.gif`, formatGif(shots));
  for (const { page } of [screen, ...people]) await page.close();
}

/** A bot from its starter to the ladder, with a mistake on the way. */
async function workshop() {
  const tab = await openWorkshop(browser, `${server.url}make?for=connect4`, { deviceScaleFactor: 0.75 });
  const { page, press, shows } = tab;
  const shots = [];
  const shoot = async (milliseconds, wait = 500) => {
    await pause(wait);
    shots.push({ pngs: [await page.screenshot()], milliseconds });
  };
  await tab.start(/^Connect 4 bot/);
  await page.getByLabel("Name", { exact: true }).fill("first-bot");
  await tab.editor.press("Control+End");
  await press(/^Run/);
  await tab.sees("move 1");
  for (let frame = 0; frame < 8; frame++) await shoot(500);
  await tab.editor.press("Control+End");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Home");
  await page.keyboard.insertText('print("I like", fre[0] + 1)\n    ');
  await shoot(1200);
  await press(/^Run/);
  await shows("Nothing is called fre here.");
  await shoot(3000);
  await tab.write((await tab.download()).source.replace("fre[", "free["));
  await press(/^Run/);
  for (let frame = 0; frame < 6; frame++) await shoot(500);
  await press("Play 20");
  await shows(/Won \d+ of 20/);
  await shoot(2000);
  await press("Hand in");
  await shows("on the ladder.");
  await shoot(3500);
  writeFileSync(`${FOLDER}/workshop.gif`, formatGif(shots));
  await page.close();
}

async function arena() {
  const { page, sees } = await openPage(browser, `${server.url}snake?room=arena`, WINDOW);
  await sees("ARENA");
  await pause(20_000);
  await save(page, "arena");
  await page.close();
}

async function puzzle() {
  const { page, sees, choose } = await openPage(browser, `${server.url}connect4`, WINDOW);
  await choose("Daily puzzle");
  await sees("Win in");
  await save(page, "puzzle");
  await page.close();
}

async function paint() {
  const login = { name: "club", key: generateKey() };
  await sshRun(server, "paint upload - --name valley", { ...login, input: `\x1b[20;80H ${ANSI.join("")}\x1b[0m` });
  await sshRun(server, "paint publish valley", login);
  const { page, sees } = await openPage(browser, `${server.url}paint`, WINDOW);
  await sees("valley");
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  await sees("Eraser");
  await save(page, "paint");
}

try {
  mkdirSync(FOLDER, { recursive: true });
  const wanted = process.argv.slice(2);
  for (const record of [evening, workshop, arena, puzzle, paint])
    if (wanted.length === 0 || wanted.includes(record.name)) await record();
} finally {
  await browser.close();
  closeServers();
  rmSync(process.env.TEST_SCRATCH, { recursive: true, force: true });
}
