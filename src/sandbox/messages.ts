// What passes between the arcade and a sandbox's process.
import { Failure } from "../base/failure.ts";

export type Language = "python" | "javascript" | "typescript";
export type FunctionName = "start" | "move" | "end";

export interface Program {
  readonly language: Language;
  readonly source: string;
}

export interface CodeFault {
  readonly kind: "error" | "timeout" | "memory";
  readonly message: string;
  readonly line: number | null;
  readonly traceback: string;
  /** In a game, the name of the function that was running. */
  readonly step?: string;
}

/** `json` is what the function returned, as JSON text ("null" for nothing). */
export type Outcome = { readonly json: string } | { readonly fault: CodeFault };

/** `output` is what the bot printed during this call, and `time` its own CPU time in milliseconds. */
export type Answer = { readonly output: string; readonly time: number } & Outcome;

/** The process was killed from outside or could not start. That is nobody's fault, so the game is played again. */
export class SandboxLost extends Failure {}

export interface Opening {
  readonly program: Program;
  readonly seed: number;
}

export interface Call {
  readonly bot: number;
  /** Comes with a bot's first call. */
  readonly opening?: Opening;
  readonly name: FunctionName;
  readonly stateJson: string;
  readonly cpuLimit: number;
}

export type Request = Call | { readonly close: number };

/** There is no answer if the bot was dropped for lack of room. `cost` counts loading and parking too. */
export interface Reply {
  readonly answer?: Answer;
  readonly cost: number;
}

/** The watchdog writes these to standard output: one each second, and the other before it kills its process. */
export const HEARTBEAT = ".";
export const OVERRUN = "!";

export function plainFault(kind: CodeFault["kind"], message: string): CodeFault {
  return { kind, message, line: null, traceback: "" };
}

export function lateMessage(cpuLimit: number): string {
  return `It used more than ${cpuLimit} ms of CPU time.`;
}
