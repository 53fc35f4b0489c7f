import { expect, test } from "vitest";
import { useArcade } from "./support/kit.ts";

const { open, clock } = useArcade();

/** The width and height of what is drawn above the line of hints. */
function extent({ lines }) {
  const rows = lines.slice(0, -1).flatMap((line, y) => (line === "" ? [] : { y, line }));
  const left = Math.min(...rows.map(({ line }) => line.search(/\S/)));
  return { width: Math.max(...rows.map(({ line }) => line.length)) - left, height: rows.at(-1).y - rows[0].y + 1 };
}

/** Goes to a screen, and checks at each size that it has these words, whole boxes, and a key for the way out or the help. */
async function visit(arcade, [address, ...labels], words) {
  const tty = arcade.web(address, { name: "ada" });
  for (const label of labels) await tty.choose(label);
  await tty.sees(words[0]);
  const views = await tty.atSizes();
  for (const { text, lines } of views) {
    for (const word of words) expect(text).toMatch(word);
    expect(lines.at(-1)).toMatch(/\? help|Esc \w+/);
    const corners = [..."╭╮╰╯"].map((corner) => text.split(corner).length);
    expect(new Set(corners).size, text).toBe(1);
  }
  return { tty, large: extent(views.at(-1)) };
}

test.each([
  [[""], ["You are ada", "Snake", "Paint", "Bot ladder"], "Quit"],
  [["", "Online"], ["ONLINE", "1 player to challenge or watch."], "Mutes"],
  [["", "Settings"], ["SETTINGS", /Name +ada/, "◂ dark ▸", "Sample"], "Your data"],
  [["snake"], ["SNAKE", "Daily challenge", "Eight snakes"], "Bot ladder"],
  [["snake", "Classic"], ["High scores: classic", "Play", "◂ classic ▸"], "Snake grows"],
  [["snake", "Campaign"], ["0 of 13 cleared", "The garden", "Eat 6"], "13 "],
  [["digits"], ["DIGITS", "The same digits"], "Join with a code"],
  [["coinfall"], ["COINFALL", "An endless fall", "Daily rush"], "Join with a code"],
  [["coinfall", "Classic"], ["COINFALL", /skydive +37 coins/, "◂ normal ▸"], "hyperspace"],
  [["connect4"], ["CONNECT 4", "◂ medium ▸", "Two at this keyboard", "No rated matches yet."], "Your matches"],
  [["paint"], ["PAINT", "New drawing", "New Coinfall map"], "Search"],
])("the lobby at %j fits a phone, down to its last item, and uses a large window", async (path, words, last) => {
  const { tty, large } = await visit(await open(), path, words);
  expect([large.width >= 130, large.height >= 38]).toEqual([true, true]);
  await tty.press("\x1b[F");
  for (const { text } of await tty.atSizes()) expect(text).toContain(`▸ ${last}`);
});

test.each([
  [
    ["snake", "Classic", "Play"],
    ["GET READY", "Score 0", "Length 1", /[▓▀]{3}/],
  ],
  [["snake", "Levels and options"], [/portals +28 × 15/]],
  [
    ["snake", "Arena"],
    ["YOU", /\d:\d\d/],
  ],
  [
    ["snake", "Watch the autopilot"],
    ["smart · 10 a second", /Score \d+/],
  ],
  [
    ["digits", "Classic"],
    ["Removed 0", "Guesses 0", "Pace 1.0/s"],
  ],
  [
    ["coinfall", "Rush"],
    ["GET READY", "♥", "0 m", /V|██████/],
  ],
  [
    ["coinfall", "Classic", "reef"],
    ["Score 0/70", "V", /T *H *E +R *E *E *F/],
  ],
  [
    ["connect4", "Two at this keyboard"],
    ["Player 1 to move", "Player 2", /1 +2 +3 +▼4▼ +5 +6 +7/],
  ],
  [
    ["connect4", "Private match"],
    ["Waiting for an opponent", /Code: \w{5}/, "7x6, 60 s a move"],
  ],
  [["place"], ["READY", /50, 50 +empty/]],
  [
    ["paint", "New drawing"],
    ["Menu", "Pen", "0, 0 of 80x20"],
  ],
])("the screen at %j has what matters at every size", async (path, words) => {
  await visit(await open(), path, words);
});

test("a long name leaves room for its score at game over and in the tables, at every size", async () => {
  const arcade = await open();
  const tty = arcade.ssh("snake --board B3x4|W4|W1S1E1W1|W4", { name: "漢字".repeat(5) });
  await clock.advance(2000);
  await tty.sees("Play again");
  for (const { text } of await tty.atSizes())
    expect(text).toMatch(/YOU WIN.*SCORE: 1.*▸ 1 +漢[^\n]* 1 +│.*Play again.*Watch the replay.*Leave/s);
  const { large } = await visit(arcade, ["", "High scores"], ["HIGH SCORES", /1 +(漢字){5} +(│\n│ +)?1 +2030-01-01/]);
  expect(large.height).toBeGreaterThan(38);
});
