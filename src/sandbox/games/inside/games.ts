import { Interpreter } from "../../inside/interpreter.ts";
import { compileJavaScript } from "../../inside/javascript.ts";
import { Watchdog } from "../../inside/watchdog.ts";
import { plainFault } from "../../messages.ts";
import { type GameCall, type GameReply, LANES, type LaneName } from "../messages.ts";
import { RunningGame, Stopped } from "./running-game.ts";

/** A call begins no further step after this many milliseconds, so that the next game gets its turn. */
const SLICE = 4;
/** The first calls of a process are slow while V8 compiles, which is no game's fault. */
const COLD = { calls: 60, cpuLimit: 150 };
/** What a machine takes besides its heap, and what all may take together. */
const OVERHEAD = 2 ** 20;
const MEMORY_LIMIT = 256 * 2 ** 20;
/** A machine that has not been called for this long is dropped. The arcade builds it again if it is wanted. */
const IDLE_TIME = 120_000;
/** The same, when room is short. */
const QUIET_TIME = 5000;
const GARBAGE_LIMIT = 32 * 2 ** 20;

interface Kept {
  readonly game: RunningGame;
  readonly owner: string;
  readonly size: number;
  readonly calledAt: number;
}

/** The games of this process, within a bound on their memory. */
export class Games {
  readonly #interpreter = new Interpreter(compileJavaScript("game-harness.js"));
  readonly #watchdog: Watchdog;
  /** The one that was called last comes last. */
  readonly #games = new Map<number, Kept>();
  #size = 0;
  #garbage = 0;
  #calls = 0;

  constructor(private readonly lane: LaneName) {
    this.#watchdog = new Watchdog(LANES[lane].grace);
    setInterval(() => this.#makeRoom(), IDLE_TIME / 4).unref();
  }

  call({ machine, owner, opening, operations, checked = false }: GameCall): GameReply {
    const { cpuLimit, heap } = LANES[this.lane];
    const known = this.#take(machine);
    const game = opening ? new RunningGame(this.#interpreter, this.#watchdog, opening) : known;
    const reply = { machine, results: [] as unknown[], output: [] as string[] };
    if (!game) return { ...reply, gone: true };
    game.cpuLimit = this.#calls++ < COLD.calls ? Math.max(cpuLimit, COLD.cpuLimit) : cpuLimit;
    game.checked = checked;
    game.catchUpAfter = this.lane === "search" ? cpuLimit / 2 : Infinity;
    game.host.renewOutput();
    const end = performance.now() + SLICE;
    try {
      for (const operation of operations) {
        let there: boolean;
        do there = !game.approach(operation.time);
        while (!there && performance.now() < end);
        if (there) reply.results.push(game.perform(operation));
        reply.output.push(game.host.takeOutput());
        if (!there || performance.now() >= end) break;
      }
      if (game.machine.used > heap) return this.#drop(game, { ...reply, fault: plainFault("memory", "It is large.") });
      this.#keep(machine, game, owner);
      return reply;
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
      return this.#drop(game, { ...reply, output: [...reply.output, game.host.takeOutput()], fault: error.fault });
    }
  }

  #take(machine: number): RunningGame | undefined {
    const { game, size = 0 } = this.#games.get(machine) ?? {};
    this.#games.delete(machine);
    this.#size -= size;
    return game;
  }

  #keep(machine: number, game: RunningGame, owner: string): void {
    const size = sizeOf(game);
    this.#games.set(machine, { game, owner, size, calledAt: performance.now() });
    this.#size += size;
    this.#makeRoom();
  }

  #drop(game: RunningGame, reply: GameReply): GameReply {
    this.#letGo(game);
    return { ...reply, gone: true };
  }

  #makeRoom(): void {
    for (const [machine, { calledAt }] of this.#games) {
      if (performance.now() - calledAt < (this.#size > MEMORY_LIMIT ? QUIET_TIME : IDLE_TIME)) break;
      this.#letGo(this.#take(machine) as RunningGame);
    }
    while (this.#size > MEMORY_LIMIT) this.#letGo(this.#take(this.#oldestOfLargestOwner()) as RunningGame);
  }

  /** So many matches of one game do not push out those of the others. */
  #oldestOfLargestOwner(): number {
    const shares = new Map<string, { readonly oldest: number; size: number }>();
    for (const [machine, { owner, size }] of this.#games) {
      const share = shares.get(owner) ?? { oldest: machine, size: 0 };
      shares.set(owner, share);
      share.size += size;
    }
    return [...shares.values()].reduce((most, one) => (one.size > most.size ? one : most)).oldest;
  }

  /** V8 is in no hurry to free a machine's memory. */
  #letGo(game: RunningGame): void {
    this.#garbage += sizeOf(game);
    if (this.#garbage < GARBAGE_LIMIT) return;
    this.#garbage = 0;
    setImmediate(() => globalThis.gc?.());
  }
}

function sizeOf({ machine }: RunningGame): number {
  // A heap that has been put back still holds the pages that it grew by.
  return OVERHEAD + Math.max(machine.used, machine.bytes.length - 16 * 2 ** 20);
}
