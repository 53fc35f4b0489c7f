import { type Outcome, plainFault } from "../messages.ts";

const ANSWER_LIMIT = 64 * 1024;

/** A harness replies with "=" and the answer's JSON, or with "!" and a fault's. A bot can forge either. */
export function readReply(reply = "", limit = ANSWER_LIMIT): Outcome {
  const json = reply.slice(1);
  if (reply.startsWith("=") && json.length > limit)
    return { fault: plainFault("error", `Its answer is longer than ${limit / 1024} KB.`) };
  try {
    const value = JSON.parse(json);
    if (reply.startsWith("=")) return { json };
    const { message, line, step, traceback = "" } = value;
    if (typeof message === "string" && typeof traceback === "string") {
      const known = Number.isInteger(line) && line > 0 && line < 2 ** 20 ? line : null;
      const fault = { message: message.slice(0, 1000), line: known, traceback: traceback.slice(-8000) };
      return { fault: { kind: "error", ...fault, ...(typeof step === "string" && { step: step.slice(0, 20) }) } };
    }
  } catch {
    // It is treated as no reply.
  }
  return { fault: plainFault("error", "It ended without an answer.") };
}
