import { expect } from "vitest";
import { Listeners } from "../../src/base/listeners.ts";

/** It prints at each move, and fails on its third in line 8. All that is private has the word SECRET in it. */
export const CRASHING = `# SECRET-source
moves = []

def move(state):
    moves.append(1)
    print("SECRET-output", len(moves))
    if len(moves) == 3:
        raise ValueError("SECRET-fault")
    return len(moves)
`;

/** It plays the leftmost free column, and says so. */
export const LEFTMOST = `export function move({ board }) {
  console.log("leftmost");
  return board[0].indexOf(0) + 1;
}
`;

export async function submitBot(arcade, owner, name, input, game = "connect4") {
  const language = input.includes("export ") ? "javascript" : "python";
  const command = `bot submit - --name ${name} --game ${game} --language ${language}`;
  expect(await arcade.run(command, { name: owner, input })).toMatchObject({ status: 0 });
}

/** Plays one game, with the bot in the first seat, and returns it as `bot games` has it. */
export async function playOnce(arcade, owner, name, against = "random") {
  await arcade.run(`bot play --game connect4 --bot ${name} --bot ${against} --games 1`, { name: owner });
  return (await arcade.json(`bot games ${name}`, { name: owner })).find(({ ladder }) => !ladder);
}

/** Makes the browser of that name the same player as the key. */
export async function linkBrowser(arcade, name) {
  const [personalCode] = /(?<=personal code is )\S+/.exec((await arcade.run("code", { name })).stdout);
  const page = arcade.web("", { name, personalCode });
  await page.sees(`You are ${name}`);
  page.hangUp();
}

/** A page that also has its `handouts`, and can `upload` a file. */
export function openBrowser(arcade, address, options) {
  const tty = arcade.web(address, options);
  const files = new Listeners();
  tty.terminal.wire.page = { files, copy() {}, show: ({ handouts }) => (tty.handouts = handouts) };
  tty.upload = async (name, content) => {
    await tty.sees(/Choose your \w+'s file/);
    files.emit({ name, bytes: Buffer.from(content) });
    await tty.settled();
  };
  return tty;
}
