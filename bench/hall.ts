// A lecture hall behind one address, on a server with no options and a year's data. Half are on laptops over SSH, and half on phones.
import { nextRandom, seedRandom } from "../src/game/random.ts";
import { eventually, pause } from "../test/support/commands.ts";
import { closeServers, generateKey, sshPlay, startServer, webPlay } from "../test/support/server.ts";
import { KEYS, Tty } from "../test/support/tty.ts";
import { cpuTime, percentile, report } from "./measure.ts";
import { fill } from "./year.ts";

const ARRIVAL_TIME = 10_000;
/** Everybody presses their key within this long. */
const SPREAD = 1000;
const ROUNDS = 3;
const PATIENCE = 60_000;
const generator = seedRandom(1);
const random = (below) => nextRandom(generator) % below;

/** Looks at its screen only when something has arrived, so that hundreds cost this process little. */
class Seat extends Tty {
  #wanted;

  constructor(width, height) {
    super(width, height);
    this.emulator.options.logLevel = "error";
  }

  receive(output) {
    const time = performance.now();
    this.emulator._core.writeSync(output);
    this.#wanted?.(time);
  }

  /** When the screen first passed the check. */
  when(check) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`Waited in vain for ${check} on:\n${this.text}`)), PATIENCE);
      this.#wanted = (time) => {
        if (!(check instanceof RegExp ? check.test(this.text) : check())) return;
        this.#wanted = undefined;
        clearTimeout(timer);
        resolve(time);
      };
      this.#wanted(performance.now());
    });
  }

  get pieces() {
    return this.text.match(/[([][XO●○][)\]]/g)?.length ?? 0;
  }
}

class Guest {
  constructor(number) {
    this.phone = number % 2 === 1;
    this.login = this.phone ? {} : { name: `guest${number}`, key: generateKey() };
  }

  /** Goes to a game, or to the menu, on a new connection. A phone's first visit loads the page and its files. */
  async open(server, game) {
    const before = this.seat;
    const size = this.phone ? { width: 40, height: 18 } : { width: 80, height: 24 };
    const tty = new Seat(size.width, size.height);
    this.seat = tty;
    if (this.phone && !this.login.cookie) {
      const page = await fetch(server.url);
      this.login.cookie = page.headers.get("set-cookie").split(";")[0];
      const files = [...(await page.text()).matchAll(/(?:src|href)="(\w+\.(?:js|css|svg))"/g)];
      for (const [, file] of files) await (await fetch(server.url + file)).body.cancel();
    }
    before?.link.close();
    if (this.phone) await webPlay(server, { tty, ...size, ...this.login, ...(game && { game }) });
    else await sshPlay(server, game && `--ascii ${game}`, { tty, ...this.login });
  }
}

/** Each starts at a random moment within `spread`. */
function together(people, spread, work) {
  return Promise.all(people.map((one) => pause(random(spread + 1)).then(() => work(one))));
}

async function measure(server, name, target, work) {
  const cpu = cpuTime(server.child.pid);
  const times = (await work()).flat();
  report(`${name}, 95th percentile`, percentile(times, 0.95), "ms", target);
  report(`  the slowest of ${times.length}`, Math.max(...times), "ms");
  report("  the server's CPU for each", (cpuTime(server.child.pid) - cpu) / times.length, "ms");
}

async function timed(seat, keys, check) {
  const started = performance.now();
  const shown = seat.when(check);
  seat.send(keys);
  return (await shown) - started;
}

function arrive(server, people, screen) {
  return together(people, ARRIVAL_TIME, async (guest) => {
    const started = performance.now();
    await guest.open(server);
    return (await guest.seat.when(screen)) - started;
  });
}

function gather(server, people, game, screen) {
  return together(people, ARRIVAL_TIME / 2, async (guest) => {
    await guest.open(server, game);
    await guest.seat.when(screen);
  });
}

async function place(server, people) {
  await gather(server, people, "place", /Ready/i);
  for (const { seat } of people) seat.send(KEYS.right.repeat(random(30)) + KEYS.down.repeat(random(30)));
  const stored = async () => (await (await fetch(`${server.url}place.txt`)).text()).includes("§");
  await measure(server, "A placement", "", () =>
    together(people, SPREAD, ({ seat }) => timed(seat, "§", /Wait|Too many/i)),
  );
  if (people.some(({ seat }) => seat.text.includes("Too many")) || !(await stored()))
    throw new Error("Placements were refused.");
}

async function select(seat, label) {
  await seat.when(/▸|> /);
  while (!new RegExp(`[▸>] ${label}`).test(seat.text)) {
    const before = seat.lines.find((line) => /^ *[▸>] /.test(line));
    await timed(seat, KEYS.down, () => seat.lines.find((line) => /^ *[▸>] /.test(line)) !== before);
  }
}

async function resign({ seat }) {
  if (/You win|You lose|Draw/.test(seat.text)) return;
  await timed(seat, "\x1b", /Keep playing/);
  await timed(seat, `${KEYS.down}\r`, /You lose/);
}

async function playComputer(server, people, level, steps) {
  await gather(server, people, "connect4", /Computer/);
  await together(people, ARRIVAL_TIME / 2, async ({ seat }) => {
    await select(seat, "Computer");
    await timed(seat, KEYS.right.repeat(steps), new RegExp(level));
    await timed(seat, "\r", /Your move/);
  });
  await measure(server, `The computer's move at ${level}`, "3,000", async () => {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      await pause(1000);
      const playing = people.filter(({ seat }) => seat.text.includes("Your move"));
      const move = ({ seat }) => {
        const { pieces } = seat;
        return timed(
          seat,
          String(2 + random(5)),
          () => seat.pieces === pieces + 2 || /is full|You win/.test(seat.text),
        );
      };
      times.push(...(await together(playing, SPREAD, move)));
    }
    return times;
  });
  await together(people, ARRIVAL_TIME / 2, resign);
}

async function playEachOther(server, people) {
  await gather(server, people, "connect4", /Quick match/);
  await together(people, ARRIVAL_TIME / 2, ({ seat }) => select(seat, "Quick match"));
  await measure(server, "From asking for a quick match to its board", "", () =>
    together(people, SPREAD, ({ seat }) => timed(seat, "\r", /Your move| to move/)),
  );
  const pairs = new Map();
  for (const { seat } of people) {
    const names = [...seat.text.matchAll(/ [XO●○] (\S+)/g)].map(([, name]) => name).join();
    pairs.set(names, [...(pairs.get(names) ?? []), seat]);
  }
  await measure(server, "A move, to the opponent's screen", "300", async () => {
    const times = [];
    for (let round = 0; round < 2 * ROUNDS; round++) {
      await pause(1000);
      const move = async (pair) => {
        const [mover, waiter] = pair[0].text.includes("Your move") ? pair : pair.toReversed();
        const started = performance.now();
        mover.send(String(1 + round));
        return (await waiter.when(/Your move/)) - started;
      };
      times.push(...(await together([...pairs.values()], SPREAD, move)));
    }
    return times;
  });
  await together([...pairs.values()], SPREAD, ([seat]) => resign({ seat }));
}

/** A snake that is left alone runs into the wall, always after the same time. */
async function finishTogether(server, people) {
  await gather(server, people, undefined, /Esc|Coinfall/);
  await together(people, ARRIVAL_TIME / 2, async ({ seat }) => {
    // They come back to where they were.
    if (!/Coinfall/.test(seat.text)) await timed(seat, "\x1b", /Coinfall/);
    await select(seat, "Snake");
    await timed(seat, "\r", /Classic/);
    await select(seat, "Classic");
    await timed(seat, "\r", /[▸>] Play/);
  });
  const play = ({ seat }) => timed(seat, "\r", /Play again/);
  const alone = await play(people[0]);
  await measure(server, "A result, later than for one who plays alone", "", async () =>
    (await together(people.slice(1), SPREAD, play)).map((time) => time - alone),
  );
}

/** `years` of data are stored first. */
export async function hall(count = 300, years = 1) {
  const store = await fill(Number(years));
  await store.close();
  let server = await startServer([], { home: store.folder });
  const people = Array.from({ length: Number(count) }, (_, number) => new Guest(number));
  await measure(server, "From connecting to the menu", "500", () => arrive(server, people, /Connect 4/));
  await place(server, people);
  await playComputer(server, people, "hard", 1);
  await playComputer(server, people, "perfect", 2);
  await playEachOther(server, people);
  await finishTogether(server, people);
  const names = await server.online();
  server = await server.restart();
  await measure(server, "Back after a restart", "500", () => arrive(server, people, /Esc|Coinfall/));
  await eventually(
    async () => String(await server.online()) === String(names),
    () => "everybody to be back under their own name",
  );
  closeServers();
}
