import type { Language } from "../messages.ts";
import type { Host } from "./host.ts";
import { Interpreter } from "./interpreter.ts";
import { compileJavaScript } from "./javascript.ts";
import type { Machine } from "./machine.ts";
import { compilePython } from "./python.ts";

const started = new Map<() => (host: Host) => Machine, Interpreter>();

export function interpreterFor(language: Language): Interpreter {
  const compile = language === "python" ? compilePython : compileJavaScript;
  const interpreter = started.get(compile) ?? new Interpreter(compile());
  started.set(compile, interpreter);
  return interpreter;
}
