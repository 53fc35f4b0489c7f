import type { Call, Reply } from "../messages.ts";
import { Bot } from "./bot.ts";
import { cpuTime } from "./cpu-time.ts";
import { interpreterFor } from "./interpreters.ts";
import type { Watchdog } from "./watchdog.ts";

/** Four ordinary bots in Python, or eight in JavaScript. They touch less than half of their memory. */
const LIVE_LIMIT = 128 * 2 ** 20;
/** The two of one game are not parked for each other, however large they are. */
const NEVER_PARKED = 2;
const PARKED_LIMIT = 64 * 2 ** 20;
/** V8 is in no hurry to free a machine's memory, so it is told to once this much has been let go. */
const GARBAGE_LIMIT = 60 * 2 ** 20;

/** The bots of this process, within a bound on their memory. */
export class Bots {
  /** The one that was called last comes last. */
  readonly #bots = new Map<number, Bot>();
  #garbage = 0;

  constructor(private readonly watchdog: Watchdog) {}

  call(call: Call): Reply {
    const { opening } = call;
    const interpreter = opening && interpreterFor(opening.program.language);
    // Starting an interpreter is nobody's cost.
    const started = cpuTime();
    const bot = interpreter
      ? new Bot(interpreter, opening, this.watchdog, (size) => this.#letGo(size))
      : this.#bots.get(call.bot);
    if (!bot) return { cost: 0 };
    this.#bots.delete(call.bot);
    this.#bots.set(call.bot, bot);
    const answer = bot.call(call);
    this.#makeRoom();
    return { answer, cost: cpuTime() - started };
  }

  close(id: number): void {
    this.#bots.get(id)?.release();
    this.#bots.delete(id);
  }

  /** Parks the bots that have waited longest. If even that leaves too much, the largest are dropped. */
  #makeRoom(): void {
    const live = [...this.#bots.values()].filter((bot) => bot.liveSize > 0).reverse();
    let size = 0;
    const surplus = live.filter((bot, index) => {
      size += bot.liveSize;
      return size > LIVE_LIMIT && index >= NEVER_PARKED;
    });
    if (surplus.length === 0) return;
    for (const bot of surplus) bot.park();
    let parked = 0;
    for (const [id, bot] of [...this.#bots].sort(([, a], [, b]) => a.parkedSize - b.parkedSize)) {
      parked += bot.parkedSize;
      if (parked > PARKED_LIMIT) this.close(id);
    }
  }

  #letGo(size: number): void {
    this.#garbage += size;
    if (this.#garbage < GARBAGE_LIMIT) return;
    this.#garbage = 0;
    // By then, nothing on the stack holds the machine.
    queueMicrotask(() => globalThis.gc?.());
  }
}
