import type { Call, Reply } from "../messages.ts";
import { Bot } from "./bot.ts";
import { cpuTime } from "./cpu-time.ts";
import { interpreterFor } from "./interpreters.ts";
import { MEMORY_LIMIT } from "./machine.ts";
import type { Watchdog } from "./watchdog.ts";

/** Two bots at their limit, or eight ordinary ones in Python, which touch less than half of their memory. */
const LIVE_LIMIT = 2 * MEMORY_LIMIT;
const PARKED_LIMIT = 64 * 2 ** 20;
/** V8 is in no hurry to free a machine's memory, so it is told to once this much has been let go. */
const GARBAGE_LIMIT = 64 * 2 ** 20;

/** The bots of this process, within a bound on their memory. */
export class Bots {
  /** The one that was called last comes last. */
  readonly #bots = new Map<number, Bot>();
  #garbage = 0;

  constructor(private readonly watchdog: Watchdog) {}

  call(call: Call): Reply {
    const { opening } = call;
    // Starting an interpreter is nobody's cost.
    if (opening) interpreterFor(opening.program.language);
    const started = cpuTime();
    const bot = opening ? new Bot(opening.program, opening.seed, this.watchdog) : this.#bots.get(call.bot);
    if (!bot) return { cost: 0 };
    this.#bots.delete(call.bot);
    this.#bots.set(call.bot, bot);
    const answer = bot.call(call);
    // A bot that has ended may have left any amount.
    if (bot.liveSize === 0 && answer.time > 0) this.#letGo(MEMORY_LIMIT);
    this.#makeRoom();
    return { answer, cost: cpuTime() - started };
  }

  close(id: number): void {
    const size = this.#sizeOf(id);
    this.#bots.delete(id);
    this.#letGo(size);
  }

  /** Parks the bots that have waited longest. If even that leaves too much, the largest are dropped. */
  #makeRoom(): void {
    const bots = [...this.#bots];
    let live = bots.reduce((sum, [, bot]) => sum + bot.liveSize, 0);
    if (live <= LIVE_LIMIT) return;
    for (const [, bot] of bots) {
      const size = bot.liveSize;
      if (live <= LIVE_LIMIT || size === 0) continue;
      bot.park();
      live -= size;
      this.#letGo(size);
    }
    let parked = 0;
    for (const [id, bot] of bots.sort(([, a], [, b]) => a.parkedSize - b.parkedSize)) {
      parked += bot.parkedSize;
      if (parked > PARKED_LIMIT) this.close(id);
    }
  }

  #sizeOf(id: number): number {
    const bot = this.#bots.get(id);
    return bot ? bot.liveSize + bot.parkedSize : 0;
  }

  #letGo(size: number): void {
    this.#garbage += size;
    if (this.#garbage < GARBAGE_LIMIT) return;
    this.#garbage = 0;
    setImmediate(() => globalThis.gc?.());
  }
}
