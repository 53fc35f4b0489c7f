import { transform } from "sucrase";
import { type CodeFault, type Outcome, type Program, plainFault } from "../messages.ts";
import type { Host } from "./host.ts";
import { MEMORY_LIMIT, Refused } from "./machine.ts";
import { readReply } from "./reply.ts";
import type { Watchdog } from "./watchdog.ts";

interface Limits {
  readonly cpuLimit: number;
  /** The message for a timeout. */
  readonly late: string;
  readonly answerLimit?: number;
}

/** Runs work in a machine, and says how it ended. After a `fatal` fault the machine cannot go on. */
export function runBounded(
  host: Host,
  watchdog: Watchdog,
  { cpuLimit, late, answerLimit }: Limits,
  work: () => void,
): Outcome & { readonly time: number; readonly fatal?: boolean } {
  let crash: CodeFault | undefined;
  const started = host.resume();
  try {
    watchdog.run(started + cpuLimit, work);
  } catch (error) {
    crash = describeCrash(error);
  }
  const time = host.pause();
  const outcome = crash ? { fault: crash } : readReply(host.reply, answerLimit);
  const fault = "fault" in outcome ? outcome.fault : undefined;
  const endAs = (kind: CodeFault["kind"], message: string) => {
    // The interrupt would only puzzle the reader.
    const traceback = fault?.traceback.replace(/^(KeyboardInterrupt|InternalError: interrupted)$/m, message) ?? "";
    return { time, fatal: true, fault: { line: null, ...fault, kind, message, traceback } };
  };
  if (host.isOutOfMemory) return endAs("memory", `It needed more than ${MEMORY_LIMIT / 2 ** 20} MB of memory.`);
  if (time > cpuLimit) return endAs("timeout", late);
  // An interpreter that was left in the middle of its work cannot go on.
  return { time, ...outcome, fatal: !!crash };
}

export function sourceOf({ language, source }: Program): string {
  const text = source.replace(/^\uFEFF/, "");
  if (language !== "typescript") return text;
  return transform(text, { transforms: ["typescript"], disableESTransforms: true }).code;
}

function describeCrash(error: unknown): CodeFault {
  if (error instanceof Refused)
    return plainFault("error", `It tried something that the sandbox does not allow (${error.message}).`);
  if (error instanceof RangeError && error.message.includes("call stack"))
    return plainFault("error", "Its recursion went too deep.");
  // Sucrase's own.
  if (error instanceof SyntaxError && "loc" in error) {
    const message = `SyntaxError: ${error.message.slice(0, 1000)}`;
    return { kind: "error", message, line: (error.loc as { line: number }).line, traceback: `${message}\n` };
  }
  return plainFault("error", "It crashed its interpreter.");
}
