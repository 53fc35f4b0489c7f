// A tour of every screen of the arcade, by taps where a screen takes them.
import { KEYS } from "./kit.ts";

/** The grid that the page gives a phone of 360 x 640. */
export const PHONE = { width: 46, height: 27 };
/** As long as names can be. */
export const NAMES = ["Maximiliana_Wolfgang", "Bartholomew_Kentwood", "Wilhelmina_Montgomer", "Konstantinos_Papadak"];
const LONG_MAP = "A map with the longest name that the arcade allows its maps";

export const mouse = (code, x, y, final = "M") => `\x1b[<${code};${x + 1};${y + 1}${final}`;

/** Taps the entry with this text, or else the first place that shows it, as a page reports a tap. */
export async function tap(tty, text) {
  await tty.sees(text);
  if (tty.emulator.modes.mouseTrackingMode === "none") throw new Error(`This screen takes no taps:\n${tty.text}`);
  const entry = tty.lines.findIndex((line) => line.includes(`▸ ${text}`) || line.includes(`   ${text}`));
  const y = entry >= 0 ? entry : tty.lines.findIndex((line) => line.includes(text));
  const x = tty.lines[y].indexOf(text);
  await tty.press(mouse(0, x, y) + mouse(0, x, y, "m"));
}

/** The steps of a tour. `at` calls `look` at a screen, and at its help. */
export function tourOf(arcade, look, options = PHONE) {
  const terminals = [];
  const visit = (address, name = NAMES[0]) => {
    terminals.push(arcade.web(address, { name, ...options }));
    return terminals.at(-1);
  };
  const at = async (tty, text) => {
    await tty.sees(text);
    await look(tty);
    if (!tty.lines.at(-1).includes("? help")) return;
    await tty.press("?");
    await tty.sees("─ Help ");
    while (tty.text.includes(" ▼ ")) await tty.press(KEYS.down);
    await tty.sees("Ctrl+C");
    await look(tty);
    await tty.press(KEYS.escape);
  };
  /** Opens each entry by a tap, and comes back. */
  const peek = async (tty, entries) => {
    for (const [entry, text] of Object.entries(entries)) {
      await tap(tty, entry);
      await at(tty, text);
      await tty.press(KEYS.escape);
    }
  };
  return { terminals, visit, at, peek };
}

/** The games and menus. Returns the terminals. */
export async function walk(arcade, clock, look, options = PHONE) {
  const { terminals, visit, at, peek } = tourOf(arcade, look, options);
  await arcade.run(`coinfall upload - --name "${LONG_MAP}"`, { input: "  o  \n  o  \n" });

  const snake = visit("snake");
  await at(snake, "Classic");
  await peek(snake, { "Levels and options": "╭─ Levels", "Join with a code": "Ctrl+U", "Daily challenge": "Score" });
  await peek(snake, { Classic: "Snake grows", "Watch the autopilot": "a second", "Arena for two": "ARENA" });
  await tap(snake, "Campaign");
  await at(snake, "The garden");
  await tap(snake, "The garden");
  await at(snake, "Goal");
  await snake.press("p");
  await at(snake, "PAUSED");
  await snake.press("p");
  await clock.advance(6000);
  await at(snake, "Play again");
  await clock.advance(1000);
  await peek(snake, { "Watch the replay": "speed" });
  await snake.press(KEYS.escape, KEYS.escape);
  await tap(snake, "Private arena");
  await at(snake, "waiting room");
  await tap(snake, "Start");
  await at(snake, "ARENA");
  await snake.press("i");
  await at(snake, "arcade.test");
  await snake.press(KEYS.escape);
  await clock.advance(121_000);
  await at(snake, "Round over");
  await snake.press(KEYS.escape);

  const digits = visit("digits");
  await at(digits, "▸ Race");
  await tap(digits, "Classic");
  await at(digits, "Guesses");
  await clock.advance(14_000);
  await at(digits, "Play again");

  const coinfall = visit("coinfall");
  await at(coinfall, "▸ Rush");
  await tap(coinfall, "Classic");
  await at(coinfall, "skydive");
  await coinfall.press("x");
  await at(coinfall, "Keep it");
  await tap(coinfall, "Keep it");
  await tap(coinfall, "A map with");
  await at(coinfall, "Score");
  await clock.advance(6000);
  await at(coinfall, "Play again");

  const host = visit("connect4");
  await at(host, "Quick match");
  await peek(host, { "Quick match": "Waiting for", "Watch a match": "No match is on" });
  await tap(host, "Private match");
  await at(host, "room=");
  const [, code] = await host.sees(/room=(\w+)/);
  const guest = visit(`connect4?room=${code}`, NAMES[1]);
  await at(guest, "drop");
  await at(host, "drop");
  const menu = visit("");
  await at(menu, "Quit");
  await peek(menu, { Online: "to challenge" });
  const players = host.text.includes("Your move") ? [host, guest] : [guest, host];
  for (const [turn, column] of [..."1212121"].entries()) {
    await players[turn % 2].sees("Your move");
    await players[turn % 2].press(column);
  }
  await clock.advance(1000);
  for (const player of players) await at(player, "rematch");
  await tap(host, "review");
  await at(host, "next mistake");
  await host.press(KEYS.escape, KEYS.escape);
  await host.sees("Private match");
  await peek(host, { "Your matches": "╭─ Your matches" });
  await at(host, NAMES[1]);

  await tap(menu, "Your profile");
  for (const list of ["Replays", "Medals", "Ratings", "Bests"]) {
    await tap(menu, list);
    await at(menu, "aily streak");
  }
  await menu.press(KEYS.escape);
  await tap(menu, "High scores");
  for (let table = 1; table <= 4; table++) {
    await at(menu, `◂ ${table} of`);
    await tap(menu, " ▸");
  }
  await menu.press(KEYS.escape);
  await tap(menu, "Settings");
  await at(menu, "Theme");
  await peek(menu, { Name: "Ctrl+U" });
  await tap(menu, "Link a device");
  await at(menu, "Get a code");
  await tap(menu, "Get a code");
  await at(menu, "▸ OK");

  const place = visit("place");
  await at(place, "READY");
  await place.press("a", "漢");
  await at(place, "WAIT");
  for (const [entry, text] of [
    ["Jump to", "x and y"],
    ["Colour", "pick"],
    ["Time machine", "step"],
  ]) {
    await place.press(KEYS.enter);
    await at(place, "special character");
    await peek(place, { [entry]: text });
  }

  const paint = visit("paint");
  await at(paint, "New drawing");
  await tap(paint, "New drawing");
  await at(paint, "tool");
  await paint.press("a");
  await tap(paint, "Sel");
  await paint.press("v");
  await at(paint, "Nothing has been copied");
  for (const [entry, text] of [
    ["Character", "pick"],
    ["Resize", "Ctrl+U"],
    ["Save", "Ctrl+U"],
  ]) {
    await tap(paint, "Menu");
    await at(paint, "Redo");
    await peek(paint, { [entry]: text });
  }
  await paint.press(KEYS.escape);
  await at(paint, "Keep it as a draft");
  await tap(paint, "Keep it as a draft");
  await at(paint, "Untitled");
  await tap(paint, "New Snake level");
  await at(paint, "tool");
  return terminals;
}
