import type { Serializable } from "node:child_process";
import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { assetPath } from "../base/assets.ts";
import { causeOf } from "../base/failure.ts";
import { OVERRUN, SandboxLost } from "./messages.ts";

/** A process that has not been in use for this many heartbeats ends. */
const IDLE_BEATS = 300;

const NODE_OPTIONS = [
  "--disallow-code-generation-from-strings",
  "--expose-gc",
  "--max-old-space-size=256",
  "--v8-pool-size=1",
  "--max-semi-space-size=2",
  // In KB, of the 8 MB that a system gives. Recursion through C, as in `functools.cache`, needs it.
  "--stack-size=6000",
];

interface Handlers<Reply> {
  receive(reply: Reply): void;
  /** It is about to kill itself, since a call cannot be stopped. */
  overrun?(): void;
  /** Whether it holds something that would be lost with it. */
  inUse?(): boolean;
  ended(reason: unknown): void;
}

function couldNotStart(error: unknown): SandboxLost {
  return new SandboxLost(`The sandbox could not start: ${causeOf(error)}.`);
}

/** A child process of low priority, with no environment. */
export class SandboxProcess<Request extends Serializable, Reply> {
  readonly #process: ChildProcess;
  #idleBeats = 0;
  ended: { readonly reason: unknown } | undefined;

  constructor(
    [script, ...args]: readonly [script: string, niceness: number, ...more: string[]],
    private readonly handlers: Handlers<Reply>,
    /** A process without a heartbeat for this long is frozen. */
    silence = 60_000,
  ) {
    try {
      this.#process = spawn(process.execPath, [...NODE_OPTIONS, assetPath(script), ...args.map(String)], {
        env: {},
        stdio: ["ignore", "pipe", "ignore", "ipc"],
        serialization: "advanced",
        // Ctrl+C in the arcade's terminal must not reach it.
        detached: true,
        windowsHide: true,
      });
    } catch (error) {
      throw couldNotStart(error);
    }
    this.#process.on("error", (error) => this.end(couldNotStart(error)));
    this.#process.on("close", () => this.end(new SandboxLost("The sandbox's process was ended.")));
    this.#process.on("message", (reply) => handlers.receive(reply as Reply));
    // The socket's own timer is a real one, also where a test has replaced `setTimeout`.
    (this.#process.stdout as Socket | undefined)
      ?.on("data", (signs: Buffer) => this.#hear(signs))
      .setTimeout(silence, () => this.end(new SandboxLost("The sandbox's process stopped answering.")));
  }

  /** An idle sandbox does not keep the arcade from exiting. */
  setBusy(busy: boolean): void {
    for (const handle of [this.#process, this.#process.channel, this.#process.stdout as Socket | undefined])
      handle?.[busy ? "ref" : "unref"]();
  }

  send(request: Request): void {
    this.#idleBeats = 0;
    // If the process has gone, its "close" or "error" follows.
    if (this.#process.connected) this.#process.send(request, () => {});
  }

  end(reason: unknown): void {
    if (this.ended) return;
    this.ended = { reason };
    if (this.#process.pid !== undefined) this.#process.kill("SIGKILL");
    this.handlers.ended(reason);
  }

  #hear(signs: Buffer): void {
    if (signs.includes(OVERRUN)) {
      this.handlers.overrun?.();
      this.end(new SandboxLost("The sandbox's process had to be killed."));
    } else if (!this.handlers.inUse?.() && ++this.#idleBeats >= IDLE_BEATS) this.end(new SandboxLost("It was idle."));
  }
}
