import type { InstanceSetup } from "../../runtime/instance.ts";
import { type CodeFault, type Program, SandboxLost } from "../messages.ts";
import type { Lanes } from "./lanes.ts";
import type { LaneName, Operation } from "./messages.ts";

/** How many earlier actions are sent in one call. */
const BATCH = 200;
const RETRIES = 3;

/** A game's file, and what becomes of what it prints and of its faults. */
export interface GameFile {
  readonly hash: string;
  load(): Promise<Program>;
  /** Whose share of the time it uses. */
  readonly owner: string;
  /** For its author, who is then also told of changes that are undone. */
  readonly checked?: boolean;
  print?(text: string): void;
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

  constructor(
    private readonly lanes: Lanes,
    private lane: LaneName,
    private readonly file: GameFile,
    private readonly setup?: InstanceSetup,
    private readonly history: readonly Operation[] = [],
  ) {}

  /** The machine has made the action that has just been added to the history. */
  noteAccepted(): void {
    this.#had++;
  }

  /** One at a time. The operation comes after that many actions of the history. */
  async perform<Result>(operation: Operation, after = this.history.length): Promise<Result> {
    const { lanes, file, setup } = this;
    for (let losses = 0; ; ) {
      const opening = this.#machine === undefined ? { program: await file.load(), setup } : undefined;
      if (opening) this.#had = 0;
      this.#machine ??= lanes.newMachine();
      const missing = this.history.slice(this.#had, Math.min(after, this.#had + BATCH));
      const operations = this.#had + missing.length >= after ? [...missing, operation] : missing;
      const call = { machine: this.#machine, owner: file.owner, opening, operations, checked: file.checked };
      const reply = await lanes.call(this.lane, call).catch((error) => {
        if (!(error instanceof SandboxLost) || ++losses > RETRIES) throw error;
      });
      if (!reply || reply.gone) this.#machine = undefined;
      if (!reply) continue;
      const { results, output, fault } = reply;
      if (fault && fault.kind !== "error" && this.lane === "quick") {
        this.lane = "heavy";
        lanes.noteHeavy(file.hash);
        continue;
      }
      if (output[missing.length]) file.print?.(output[missing.length] ?? "");
      if (fault) throw file.fail(fault);
      this.#had += Math.min(results.length, missing.length);
      if (results.length > missing.length) return results[missing.length] as Result;
    }
  }
}
