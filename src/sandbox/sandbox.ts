import { setMaxListeners } from "node:events";
import { onAbort, until } from "../base/abort.ts";
import type { Child } from "./child.ts";
import type { Answer, FunctionName, Program } from "./messages.ts";

export { describeCodeFault, GameSandbox, hashOf } from "./games/game-sandbox.ts";
export type { Manifest } from "./games/messages.ts";
export type { GameFile } from "./games/replica.ts";
export { standInFor } from "./games/stand-in.ts";
export type { Answer, CodeFault, Language, Program } from "./messages.ts";
export { SandboxLost } from "./messages.ts";

export interface RunningBot {
  /** Calls are answered in their order. Rejects with `SandboxLost`, or with the reason of an abort. */
  call(name: FunctionName, stateJson: string, cpuLimit: number): Promise<Answer>;
}

interface BotOptions {
  readonly seed: number;
  /** Each owner gets a fair share of the time. */
  readonly owner: string;
  /** Background work has a process of its own with the lowest priority, so no other call waits for it. */
  readonly background?: boolean;
}

/** Runs code that nobody trusts. docs/sandbox.md describes the boundary. */
export class Sandbox {
  readonly #children = new Map<boolean, Child>();

  constructor(private readonly closed: AbortSignal) {
    onAbort(closed, () => {
      for (const child of this.#children.values()) child.end(closed.reason);
    });
  }

  /** Whether a call in this language would not wait for its interpreter to start. */
  hasStarted(language: Program["language"]): boolean {
    const child = this.#children.get(false);
    return !!child && !child.hasEnded && child.started.has(language);
  }

  /** One bot for one game, until the signal aborts. The file is loaded at the first call. */
  open(program: Program, options: BotOptions, signal: AbortSignal): RunningBot {
    // Any number of bots may share a signal.
    setMaxListeners(0, signal);
    return new SandboxedBot(async () => {
      const { Child } = await import("./child.ts");
      this.closed.throwIfAborted();
      signal.throwIfAborted();
      const { seed, owner, background = false } = options;
      let child = this.#children.get(background);
      if (!child || child.hasEnded) {
        child = new Child(background);
        this.#children.set(background, child);
      }
      return child.open(program, seed, owner, signal);
    }, signal);
  }
}

export class SandboxedBot implements RunningBot {
  #placed: Promise<RunningBot["call"]> | undefined;

  constructor(
    private readonly place: () => Promise<RunningBot["call"]>,
    private readonly signal: AbortSignal,
  ) {}

  call(name: FunctionName, stateJson: string, cpuLimit: number): Promise<Answer> {
    this.#placed ??= this.place();
    return until(
      this.#placed.then((call) => call(name, stateJson, cpuLimit)),
      this.signal,
    );
  }
}
