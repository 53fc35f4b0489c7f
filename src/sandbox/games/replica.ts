import { GameFault } from "../../runtime/definition.ts";
import type { InstanceSetup } from "../../runtime/instance.ts";
import { type CodeFault, type Program, SandboxLost } from "../messages.ts";
import type { Lanes } from "./lanes.ts";
import type { LaneName, Operation } from "./messages.ts";

/** How many operations are sent in one call. */
const BATCH = 200;
const RETRIES = 3;
/** A call that takes longer is overdue. */
const STALL_TIME = 500;

/** A game's file, and what becomes of what it prints and of its faults. */
export interface GameFile {
  readonly hash: string;
  load(): Promise<Program>;
  /** Whose share of the time it uses. */
  readonly owner: string;
  /** For its author, who is then also told of changes that are undone. */
  readonly checked?: boolean;
  print?(text: string, during: Operation["name"]): void;
  /** Makes the error that ends the match. */
  fail(fault: CodeFault): Error;
}

/**
 * One machine that follows a match. A machine can be dropped, moved or killed at any time: it is then built again from the
 * actions that the game has accepted.
 */
export class Replica {
  /** Nothing until it is open. */
  #machine: number | undefined;
  /** How much of the history it has had. */
  #had = 0;
  /** When the call that has not been answered yet was made. */
  #calledAt = Infinity;
  #closed = false;

  constructor(
    private readonly lanes: Lanes,
    private lane: LaneName,
    private readonly file: GameFile,
    private readonly setup?: InstanceSetup,
    private readonly history: readonly Operation[] = [],
  ) {}

  get stalled(): boolean {
    return performance.now() - this.#calledAt > STALL_TIME;
  }

  close(): void {
    this.#closed = true;
  }

  /** The machine has made the action that has just been added to the history. */
  noteAccepted(): void {
    this.#had++;
  }

  /** One at a time. The operation comes after that many actions of the history, by default all. */
  async perform<Result>(operation: Operation, after?: number): Promise<Result> {
    let result: unknown;
    const keep = (given: unknown): boolean => {
      result = given;
      return false;
    };
    await this.performAll([operation], keep, after);
    return result as Result;
  }

  /** Sends many operations in each call, and goes on while `take` returns true for their results. */
  async performAll(wanted: readonly Operation[], take: (result: unknown) => boolean, upTo?: number): Promise<void> {
    const { lanes, file, setup } = this;
    for (let losses = 0, done = 0; done < wanted.length; ) {
      if (this.#closed) throw new GameFault("The match is no longer played.");
      const opening = this.#machine === undefined ? { program: await file.load(), setup } : undefined;
      if (opening) this.#had = 0;
      this.#machine ??= lanes.newMachine(this.lane);
      const after = upTo ?? this.history.length;
      const missing = this.history.slice(this.#had, Math.min(after, this.#had + BATCH));
      const fresh = this.#had + missing.length >= after ? wanted.slice(done, done + BATCH) : [];
      const operations = [...missing, ...fresh];
      const call = { machine: this.#machine, owner: file.owner, opening, operations, checked: file.checked };
      this.#calledAt = Math.min(this.#calledAt, performance.now());
      const reply = await lanes.call(this.lane, call).catch((error) => {
        if (error instanceof SandboxLost && ++losses <= RETRIES) return;
        this.#calledAt = Infinity;
        throw error;
      });
      if (reply) this.#calledAt = Infinity;
      if (!reply || reply.gone) this.#machine = undefined;
      if (!reply) continue;
      const { results, output, fault } = reply;
      if (fault && fault.kind !== "error" && this.lane === "quick") {
        this.lane = "heavy";
        lanes.noteHeavy(file.hash);
        continue;
      }
      this.#had += Math.min(results.length, missing.length);
      for (const [offset, { name }] of fresh.entries()) {
        const index = missing.length + offset;
        if (output[index]) file.print?.(output[index], name);
        if (index >= results.length) break;
        done++;
        if (take(results[index])) continue;
        // It has gone further than was wanted.
        if (index + 1 < Math.max(results.length, output.length)) this.#machine = undefined;
        return;
      }
      if (fault) throw file.fail(fault);
    }
  }
}
