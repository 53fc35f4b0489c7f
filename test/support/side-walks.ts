// Tours of the screens that walk.ts does not pass, with names as long as they can be.

import reversi from "../../examples/reversi.mjs";
import template from "../../src/game/template.mjs";
import { CRASHING, linkBrowser, playOnce, submitBot } from "./handed-in.ts";
import { admin, KEYS } from "./kit.ts";
import { outside } from "./outside.ts";
import { NAMES, tap, tourOf } from "./walk.ts";

const EVENT = "Winter-championship";

async function host(arcade, line) {
  const { status, stderr } = await admin(arcade, ...line.split(" "));
  if (status !== 0) throw new Error(stderr);
}

async function winInSeven(one, other, clock) {
  for (const player of [one, other]) await player.sees("drop");
  await clock.advance(1000);
  const players = one.text.includes("Your move") ? [one, other] : [other, one];
  for (const [turn, column] of [..."1212121"].entries()) {
    await players[turn % 2].sees("Your move");
    await players[turn % 2].press(column);
  }
}

export async function walkEvents(arcade, clock, look) {
  const { terminals, visit, at, peek } = tourOf(arcade, look);
  await host(arcade, `event create ${EVENT} --game connect4 --rounds 2`);
  const players = NAMES.slice(0, 3).map((name) => visit("", name));
  for (const player of players) {
    await at(player, EVENT);
    await tap(player, `★ ${EVENT}`);
    await at(player, "▸ Join");
    await tap(player, "Join");
    await clock.settle();
    if (player.text.includes("Your name")) await at(player, "Your name").then(() => player.press(KEYS.enter));
    await at(player, "You are in.");
  }
  await peek(players[0], { "Leave the event": "Stay", "All the standings": "╭─ Standings" });
  await host(arcade, `event start ${EVENT}`);
  const atBoard = () => players.filter(({ text }) => text.includes("drop"));
  await clock.until(() => atBoard().length === 2);
  const seated = atBoard();
  // A board that has just opened by itself takes no keys.
  await clock.advance(1000);
  const idle = players.find((player) => !seated.includes(player));
  for (const player of seated) await at(player, "drop");
  await at(idle, "bye");
  await tap(idle, "Watch the games");
  await at(idle, "╭─ Games");
  await tap(idle, "live");
  await at(idle, "to move");
  await winInSeven(...seated, clock);
  for (const player of seated) await at(player, /You win|wins|You lose/);
  await clock.advance(6000);
  await at(seated[0], "All the standings");
  await peek(seated[0], { "Leave the event": "forfeited", "Watch the games": "round 1" });
  await host(arcade, `event end ${EVENT}`);
  await at(seated[0], "Won by");

  for (const [name, options, screen] of [
    ["Heats", "--game snake-arena", "ARENA"],
    ["Contest", "--game digits", "▸ Play"],
  ]) {
    await host(arcade, `event create ${name} ${options}`);
    await host(arcade, `event add ${name} ${NAMES[0]} ${NAMES[1]}`);
    const entrants = NAMES.slice(0, 2).map((player) => visit(`event?room=${name}`, player));
    for (const player of players) player.hangUp();
    await at(entrants[0], "You are in.");
    await host(arcade, `event start ${name}`);
    await clock.advance(3000);
    await at(entrants[0], screen);
    await host(arcade, `event end ${name}`);
    for (const entrant of entrants) entrant.hangUp();
  }
  await host(arcade, "event create Robots --game connect4 --bots");
  const entrant = visit("event?room=Robots");
  await peek(entrant, { "Enter a bot": "Hand in a file" });
  await tap(entrant, "Enter a bot");
  await tap(entrant, "A server on");
  await at(entrant, "ssh");
  return terminals;
}

export const OUTSIDE_GAMES = [reversi, template].map((game) => outside(game));

export async function walkOutsideGames(arcade, clock, look) {
  const { terminals, visit, at, peek } = tourOf(arcade, look);
  await at(visit(""), "Reversi");
  const solo = visit("template");
  await at(solo, "▸ Play");
  await tap(solo, "Play");
  await at(solo, /Score/);
  await clock.advance(60_000);
  await at(solo, "Play again");
  const maker = visit("reversi");
  await at(maker, "Your matches");
  await tap(maker, "Private match");
  const [, code] = await maker.sees(/room=(\w+)/);
  await at(maker, "room=");
  const [friend, watcher] = [visit(`reversi?room=${code}`, NAMES[1]), visit(`reversi?room=${code}`, NAMES[2])];
  for (const player of [friend, maker, watcher]) await at(player, /Your move|to move/);
  await maker.press(KEYS.escape);
  await at(maker, "Resign");
  await tap(maker, "Resign");
  for (const player of [friend, watcher]) await at(player, "resigned");
  const pair = visit("reversi", NAMES[3]);
  await peek(pair, { "Two at this keyboard": "to move" });
  return terminals;
}

export async function walkSpectating(arcade, clock, look) {
  const { terminals, visit, at, peek } = tourOf(arcade, look);
  const [challenger, rival] = NAMES.slice(0, 2).map((name) => visit("", name));
  await tap(challenger, "Online");
  await tap(challenger, NAMES[1]);
  await at(challenger, "Challenge to");
  await tap(challenger, "Challenge to Connect 4");
  await at(challenger, /[Ww]aiting/);
  await at(rival, "Ctrl+K");
  await rival.press("\x0b");
  await at(rival, "Decline");
  await tap(rival, "Accept");
  await at(rival, "drop");
  await clock.advance(1000);
  await rival.press("\x10");
  await at(rival, "Good luck!");
  await tap(rival, "Good luck!");
  await at(challenger, "Good luck!");
  const watcher = visit("connect4", NAMES[2]);
  await tap(watcher, "Watch a match");
  await at(watcher, NAMES[1]);
  await tap(watcher, NAMES[1]);
  await at(watcher, "to move");
  await winInSeven(challenger, rival, clock);
  await at(watcher, "wins");
  for (const [address, entries, screen] of [
    ["snake", ["Classic", "Play"], "steer"],
    ["digits", ["Endurance"], "Guesses"],
    ["coinfall", ["Classic", "reef"], "Score"],
    ["coinfall", ["Rush"], "Score"],
    ["snake", ["Arena"], "ARENA"],
  ]) {
    const player = visit(address, NAMES[3]);
    for (const entry of entries) await tap(player, entry);
    await at(player, screen);
    await player.press("p");
    await clock.advance(1500);
    const viewer = visit("", NAMES[2]);
    await tap(viewer, "Online");
    await tap(viewer, NAMES[3]);
    await at(viewer, "Profile");
    await tap(viewer, "Watch");
    await at(viewer, /Watching|ARENA/);
    await player.press(KEYS.interrupt);
    viewer.hangUp();
  }
  await peek(visit("connect4", NAMES[2]), { "Challenge a bot": "No player's bot" });
  return terminals;
}

export async function walkSideScreens(arcade, _clock, look) {
  const { terminals, visit, at, peek } = tourOf(arcade, look);
  const place = visit("place");
  await place.sees("READY");
  await place.press(KEYS.enter);
  await peek(place, { Export: "place.png" });
  await arcade.run("paint upload - --name cat", { input: "\x1b[3;5;31m😀" });
  await arcade.run("paint publish cat");
  const paint = visit("paint");
  await tap(paint, "cat");
  await tap(paint, "Menu");
  await tap(paint, "Export");
  await at(paint, "Ctrl+U");
  await paint.press("cat", KEYS.enter);
  await at(paint, "drawing.png");
  const menu = visit("");
  await tap(menu, "Settings");
  await peek(menu, {
    Keys: "Pause",
    "Personal code": "╭─ Personal",
    "Report something": "╭─ Report",
    "Your data": "Erase it",
  });
  for (const entry of ["Your data", "Export it"]) await tap(menu, entry);
  await at(menu, "my-data.json");
  await menu.press(KEYS.escape, KEYS.escape);
  await host(arcade, `grant ${NAMES[0]}`);
  await tap(menu, "Console");
  const openEach = async (title, entries) => {
    await at(menu, title);
    for (const entry of entries) {
      await tap(menu, entry);
      await at(menu, entry.toUpperCase());
      await menu.press(KEYS.escape);
      await menu.sees(title);
    }
  };
  await openEach("CONSOLE", ["Events", "Here now", "Reports", "Works", "Settings"]);
  await tap(menu, "More");
  await openEach("MORE", ["New names", "Banned", "Log"]);
  return terminals;
}

export async function walkBots(arcade, clock, look) {
  const { terminals, visit, at } = tourOf(arcade, look);
  const name = "Wwwwwwwwwwwwwwww";
  await submitBot(arcade, "author", name, CRASHING);
  await submitBot(arcade, "author", name, CRASHING);
  const { replay } = await playOnce(arcade, "author", name);
  await linkBrowser(arcade, "author");
  const owner = visit("bots?room=connect4", "author");
  await at(owner, "Hand in a bot");
  await owner.press("\x1b[F");
  await tap(owner, name);
  for (const [entry, text] of [
    ["Play 10 games", "built in"],
    ["Read the source", "SECRET-source"],
    ["Revisions", "python"],
    ["Remove it", "Keep it"],
  ]) {
    await at(owner, "Challenge it");
    await tap(owner, entry);
    await at(owner, text);
    await owner.press(KEYS.escape);
  }
  const watcher = visit(`connect4?replay=${replay}`, "author");
  await at(watcher, "SECRET-output");
  await clock.advance(10_000);
  await at(watcher, "Fault on move 3");
  await watcher.press("o");
  await at(watcher, "Traceback");
  await at(visit(`connect4?replay=${replay}`), "failed with an error");
  return terminals;
}
