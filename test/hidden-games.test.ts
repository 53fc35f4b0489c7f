// A handed-in game that is not public shows nowhere, whatever has been played in it. Every name of these games has "zebra" in it.

import { expect, test } from "vitest";
import { watchScreen } from "./support/big-screen.ts";
import { admin, KEYS, useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";

const { open, clock } = useArcade({ ladders: false });

const SOLO = `export default {
  kind: "solo", id: "zebra-run", version: 1, title: "Zebra run", tagline: "A zebra.",
  start: () => ({ taps: 0 }),
  key: (key) => (key === "enter" ? 1 : undefined),
  move(state) { state.taps++; },
  isOver: (state) => state.taps === 1,
  score: (state) => 10 * state.taps,
  draw: (canvas, state) => canvas.text(0, 0, "zebra " + state.taps),
};`;

const DUEL = `export default {
  kind: "turn-based", id: "zebra-duel", version: 1, title: "Zebra duel", tagline: "Two zebras.",
  start: () => ({ steps: 0 }),
  key: (key) => (key === "enter" ? 1 : undefined),
  turn: (state) => state.steps % 2,
  legal: () => [1],
  move(state) { state.steps++; },
  result: (state) => (state.steps === 2 ? { winner: 1 } : undefined),
  draw: (canvas, state) => canvas.text(0, 0, "zebra " + state.steps),
};`;

const IDS = ["zebra-run", "zebra-duel"];

const COMMANDS = [
  ...["--help", "help scores", "bot submit --help", "bot starter --game none", "scores none", "ladder none"],
  ...["games list", "scores", "scores --period today", "profile cy", "bot list", "bot show viper", "bot games viper"],
  ...["event list", "event standings cup", "event matches cup"].flatMap((line) => [line, `${line} --json`]),
  ...["scores --json", "profile cy --json", "bot list --json", "bot games viper --json"],
  ...[1, 2, 3].flatMap((id) => [`replay export ${id}`, `replay export ${id} --cast`]),
];

const PAGES = [
  ...["/games", "/scores", "/scores.json", "/ratings", "/profile?name=cy", "/ladder", "/bot?name=viper", "/none"],
  ...["/events", "/events/cup", "/events/cup.json"],
];

/** These have an ID in them, so their answer may repeat it, but has no title, picture or code. */
const GUESSED = {
  commands: ["ID", "ID ratings", "scores ID", "ladder ID", "games source ID", "games remix ID", "games like ID"],
  pages: [
    ...["", "/preview", "/source", "/source?revision=1", "/remix"].map((rest) => `/games/ID${rest}`),
    ...["/scores", "/scores.json", "/ratings", "/ladder", "/bot/starter"].map((path) => `${path}?game=ID`),
  ],
  addresses: ["ID", "ID?replay=1", "ID?replay=2", "browse?room=ID", "bots?room=ID"],
};

/** Cy and Di leave a score, ratings, replays and a bot, and are still in the games. */
async function playAll(arcade) {
  const solo = arcade.ssh("zebra-run", { name: "cy" });
  await solo.sees("zebra 0");
  await solo.press(KEYS.enter);
  await solo.sees("GAME OVER");
  const pair = ["cy", "di"].map((name) => arcade.ssh("zebra-duel quick", { name }));
  for (const tty of pair) await tty.sees("zebra 0");
  for (const tty of [...pair, ...pair]) if (!tty.text.includes("zebra 2")) await tty.press(KEYS.enter);
  await pair[0].sees("zebra 2");
  const input = "export const move = () => 1;";
  await arcade.json("bot submit - --name viper --game zebra-duel --language javascript", { name: "cy", input });
  await arcade.json("bot play --game zebra-duel --bot viper --bot random --games 1", { name: "cy" });
}

/** The places in which a stranger meets the games. */
async function sightings(arcade) {
  const seen = [];
  const look = (place, text) => /zebra/i.test(text) && seen.push(`${place}: ${/.{0,40}zebra.{0,40}/i.exec(text)[0]}`);
  const command = async (line) => Object.values(await arcade.run(line, { name: "bob" })).join("\n");
  const { get } = pagesOf(arcade);
  const screenAt = async (address, label) => {
    const tty = arcade.web(address, { name: "eve" });
    await clock.advance(500);
    if (label) await tty.choose(label);
    await clock.advance(500);
    tty.hangUp();
    return tty.text;
  };
  for (const line of COMMANDS) look(line, await command(line));
  for (const path of PAGES) look(path, (await get(path, "eve")).text);
  for (const address of ["", "browse", "bots", "bots?room=1", "event?room=cup"]) look(address, await screenAt(address));
  for (const label of ["High scores", "Online"]) look(label, await screenAt("", label));
  for (const id of IDS) {
    const each = async (places, read) => {
      for (const place of places) look(place, (await read(place.replace("ID", id))).replaceAll(id, ""));
    };
    await each(GUESSED.commands, command);
    await each(GUESSED.pages, async (path) => (await get(path, "eve")).text);
    await each(GUESSED.addresses, screenAt);
  }
  const screen = watchScreen(arcade, clock);
  const shown = new Set();
  for (let slide = 0; slide < 9; slide++) {
    await clock.advance(10_000);
    shown.add(JSON.stringify(screen.parts));
  }
  screen.close();
  look("the big screen", [...shown].join("\n"));
  return seen;
}

async function handIn(arcade, ...verbs) {
  for (const input of [SOLO, DUEL]) {
    const { id } = await arcade.json("games submit -", { name: "ada", input });
    for (const verb of verbs) expect((await arcade.run(verb.replace("ID", id), { name: "ada" })).stderr).toBe("");
  }
}

test("a game that waits for approval shows nowhere, though its guests play it; approved, it does", async () => {
  const arcade = await open();
  await admin(arcade, "set", "publishing", "approved");
  for (const name of ["cy", "di"]) await arcade.run("profile", { name });
  await handIn(arcade, "games invite ID cy", "games invite ID di", "games publish ID");
  await playAll(arcade);
  expect(await sightings(arcade)).toEqual([]);
  for (const id of IDS) await admin(arcade, "approve", "game", id);
  const places = (await sightings(arcade)).map((sighting) => sighting.split(":")[0]);
  expect(places).toEqual(
    expect.arrayContaining([
      "scores",
      "profile cy",
      "replay export 1",
      "/games",
      "browse",
      "Online",
      "High scores",
      "ID?replay=1",
      "the big screen",
    ]),
  );
});

test.each([
  ["has unpublished it", (arcade, id) => arcade.run(`games unpublish ${id}`, { name: "ada" })],
  ["is banned", (arcade) => admin(arcade, "ban", "ada")],
  ["has had it hidden", (arcade, id) => admin(arcade, "hide", "game", id)],
  ["is erased", (arcade) => admin(arcade, "erase", "ada", "--yes")],
])("a game whose author %s shows nowhere, also after an event in it", async (_, hide) => {
  const arcade = await open();
  await handIn(arcade, "games publish ID");
  await playAll(arcade);
  await admin(arcade, "event", "create", "cup", "--game", "zebra-run");
  for (const name of ["cy", "di"]) await arcade.run("event join cup", { name });
  await admin(arcade, "event", "start", "cup");
  await admin(arcade, "event", "end", "cup");
  for (const id of IDS) await hide(arcade, id);
  expect(await sightings(arcade)).toEqual([]);
});

test.each([
  ["duel", DUEL],
  ["room", DUEL.replace('"turn-based"', '"general", seats: [2, 3]')],
])("a revision that waits for approval never meets a stranger in a %s", async (_, source) => {
  const arcade = await open();
  const waiting = source.replace("zebra-duel", "herd");
  await arcade.json("games submit -", { name: "ada", input: waiting.replace(/zebra/gi, "horse") });
  await arcade.run("games publish herd", { name: "ada" });
  await admin(arcade, "set", "publishing", "approved");
  await arcade.json("games submit -", { name: "ada", input: waiting });
  const visits = [];
  for (const name of ["ada", "bob", "cy"]) {
    visits.push(arcade.ssh("herd quick", { name }));
    await clock.advance(1000);
  }
  const [ada, ...strangers] = visits;
  for (const tty of strangers) await tty.sees("horse 0");
  expect(ada.output).not.toContain("horse");
  expect(strangers.map(({ output }) => output).join()).not.toMatch(/zebra/i);
});
