// Records the README's pictures: a real server, played in Chromium.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { launchBrowser, openPage, PHONE } from "../test/support/browser.ts";
import { pause, scratch } from "../test/support/commands.ts";
import { closeServers, generateKey, sshRun, startServer } from "../test/support/server.ts";
import { formatGif } from "./animation.ts";

const FOLDER = "docs/pictures";
const WINDOW = { viewport: { width: 760, height: 452 } };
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
const server = await startServer(["--cooldown", "0"]);
const browser = await launchBrowser();
const save = async (page, name) => writeFileSync(`${FOLDER}/${name}.png`, await page.screenshot());

async function animation() {
  const { page, sees } = await openPage(browser, server.url, WINDOW);
  const shots = [];
  /** Presses each key, and films for some milliseconds after it. */
  const film = async (keys, milliseconds) => {
    for (const key of keys) {
      if (key) await page.keyboard.press(key);
      for (const end = Date.now() + milliseconds; Date.now() < end; ) {
        const started = Date.now();
        const [png] = await Promise.all([page.screenshot(), pause(100)]);
        shots.push({ png, milliseconds: Date.now() - started });
      }
    }
  };
  await sees("Quit");
  await film(["", "ArrowDown", "ArrowDown", "ArrowDown"], 1300);
  await page.goto(`${server.url}snake?room=arena`);
  await sees("ARENA");
  await pause(9000);
  await film(
    ["ArrowDown", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp", "ArrowRight"],
    800,
  );
  await page.goto(`${server.url}connect4`);
  await sees("Computer");
  await page.keyboard.press("Enter");
  await sees("Your move");
  await film([..."443552"], 1100);
  await save(page, "connect4");
  writeFileSync(`${FOLDER}/arcade.gif`, formatGif(shots));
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

async function phone() {
  const { page, sees, tap } = await openPage(browser, `${server.url}coinfall`, { ...PHONE, deviceScaleFactor: 1 });
  await sees("skydive");
  await tap("ok");
  await pause(3500);
  await save(page, "phone");
}

try {
  mkdirSync(FOLDER, { recursive: true });
  for (const record of [animation, paint, phone]) await record();
} finally {
  await browser.close();
  closeServers();
  rmSync(process.env.TEST_SCRATCH, { recursive: true, force: true });
}
