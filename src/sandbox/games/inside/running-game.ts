import * as z from "zod/mini";
import { causeOf } from "../../../base/failure.ts";
import type { Status } from "../../../runtime/instance.ts";
import { checkGame, FACTS, FUNCTIONS } from "../../../runtime/shape.ts";
import { runBounded, sourceOf } from "../../inside/bounded-run.ts";
import { Host } from "../../inside/host.ts";
import type { Interpreter } from "../../inside/interpreter.ts";
import type { JavaScript } from "../../inside/javascript.ts";
import type { Watchdog } from "../../inside/watchdog.ts";
import { type CodeFault, lateMessage, plainFault } from "../../messages.ts";
import type { Applied, GameOpening, Manifest, Operation } from "../messages.ts";
import { standInFor } from "../stand-in.ts";
import { ANSWERS, DESCRIBED, parseAnswer, readApplied } from "./answers.ts";
import { Painting } from "./painting.ts";
import { hashRules } from "./rules-hash.ts";

const ANSWER_LIMIT = 250 * 1024;
const MAX_MANIFEST = 16 * 1024;

/** The game has failed, and its machine cannot go on. */
export class Stopped extends Error {
  constructor(readonly fault: CodeFault) {
    super(fault.message);
  }
}

/**
 * One match in a machine of its own. All that the game can read follows from its setup and from the actions that it has
 * accepted, because the machine's memory is put back after anything else. So a replay cannot differ from the match.
 */
export class RunningGame {
  readonly host: Host;
  readonly machine: JavaScript;
  /** Milliseconds of CPU time for each call of the game. */
  cpuLimit = 0;
  /** Whether the author is told of changes that are undone. */
  checked = false;
  /** The CPU time after which a bot's clock stops being the same on any machine, so that it moves before its limit. */
  catchUpAfter = Infinity;
  #status: Status | undefined;
  #loaded = false;
  #salt = 0;

  constructor(
    interpreter: Interpreter<JavaScript>,
    private readonly watchdog: Watchdog,
    private readonly opening: GameOpening,
  ) {
    this.host = new Host(opening.setup?.seed ?? 0, () => watchdog.isLate);
    this.machine = interpreter.newMachine(this.host);
  }

  /** Makes the next step towards that time: loading, starting, or a tick. Returns false if there is none left. */
  approach(time: number): boolean {
    const { program, setup } = this.opening;
    const due = this.#status?.nextTick ?? Infinity;
    if (!this.#loaded) this.#run(0, "loading", () => this.machine.run("load", sourceOf(program)), 2 * this.cpuLimit);
    else if (setup && !this.#status) this.#step(0, "start", setup);
    else if (due <= time) this.#step(due, "apply", { time: due });
    else return false;
    this.#loaded = true;
    return true;
  }

  /** The ticks up to its time must have been run. */
  perform(operation: Operation): unknown {
    const { time, name } = operation;
    if (name === "apply" && !operation.action) return { status: this.#status };
    const restore = this.machine.checkpoint();
    try {
      if (name !== "apply") return this.#read(operation);
      const applied = this.#step(time, name, operation);
      if (applied.refusal === undefined) return applied;
      if (this.checked) this.#noteChange(restore, time, "A refused move", () => this.#call(name, operation));
      restore();
      return applied;
    } finally {
      this.host.ask = undefined;
      this.host.counting = undefined;
      if (name !== "apply") restore();
    }
  }

  #read(operation: Exclude<Operation, { name: "apply" }>): unknown {
    const { time, name } = operation;
    if (name === "manifest") return this.#describe();
    const painting = name === "draw" ? new Painting(operation) : undefined;
    const salt = name === "think" ? operation.seed : this.#salt++ + 2 ** 20 * time;
    const check = this.checked && (name === "draw" || name === "key");
    this.host.ask = painting?.ask;
    if (check) this.#run(time, name, () => this.#call("changed"));
    if (name === "think") this.host.counting = { catchUpAfter: this.catchUpAfter };
    const answer = this.#run(time, name, () => this.#call(name, { ...operation, theme: undefined, salt }));
    if (check && this.#run(time, name, () => this.#call("changed"))) this.#note(`"${name}"`);
    return this.#check(name, () => (name === "draw" ? painting?.finish(answer) : z.parse(ANSWERS[name], answer)));
  }

  /** Does the work once more, between two looks at the state. */
  #noteChange(restore: () => void, time: number, what: string, work: () => void): void {
    restore();
    const printed = this.host.takeOutput();
    for (const step of [() => this.#call("changed"), work]) this.#run(time, "move", step);
    this.host.takeOutput();
    this.host.print(Buffer.from(printed));
    if (this.#run(time, "move", () => this.#call("changed"))) this.#note(what);
  }

  #note(what: string): void {
    this.host.print(Buffer.from(`Note: ${what} changed the state. The change is undone; make it in move or tick.\n`));
  }

  #describe(): Manifest {
    let rules = "";
    const answer = this.#run(0, "loading", () => {
      this.#call("manifest");
      rules = hashRules(sourceOf(this.opening.program));
    });
    return this.#check("loading", () => {
      const given = z.parse(DESCRIBED, answer);
      const facts = Object.fromEntries(Object.entries(given.facts).filter(([name]) => FACTS.includes(name)));
      const manifest = { facts, functions: FUNCTIONS.filter((name) => given.functions.includes(name)), rules };
      if (JSON.stringify(manifest).length > MAX_MANIFEST) throw new Error("its help, hints and options can have 16 KB");
      checkGame(standInFor(manifest));
      return manifest;
    });
  }

  #step(time: number, name: "start" | "apply", argument: unknown): Applied {
    const answer = this.#run(time, name === "start" ? name : "move", () => this.#call(name, argument));
    const applied = this.#check("result", () => readApplied(answer, time, this.opening.setup?.seats ?? 0));
    if (applied.refusal === undefined) this.#status = applied.status;
    return { refusal: applied.refusal, status: this.#status as Status };
  }

  #call(name: string, argument: unknown = null): void {
    this.machine.run("call", name, JSON.stringify(argument));
  }

  /** `step` names what was being done, for a fault that the harness has not named. */
  #run(time: number, step: string, work: () => void, cpuLimit = this.cpuLimit): unknown {
    this.host.date = (this.opening.setup?.date ?? 0) + time;
    const late = `${lateMessage(cpuLimit).slice(0, -1)}, so it may have an endless loop.`;
    const result = runBounded(this.host, this.watchdog, { cpuLimit, late, answerLimit: ANSWER_LIMIT }, work);
    if ("fault" in result) throw new Stopped({ step, ...result.fault });
    return this.#check(step, () => parseAnswer(result.json));
  }

  #check<Value>(step: string, read: () => Value): Value {
    try {
      return read();
    } catch (error) {
      const cause =
        error instanceof z.core.$ZodError ? `its answer is wrong: ${error.issues[0]?.message}` : causeOf(error);
      throw new Stopped({ ...plainFault("error", cause), step });
    }
  }
}
