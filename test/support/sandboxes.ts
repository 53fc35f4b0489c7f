// Starting a sandbox's process takes longer than most tests do, so all the tests of a worker share these two.
import { GameSandbox, Sandbox } from "../../src/sandbox/sandbox.ts";

const NEVER = new AbortController().signal;

export const botSandbox = new Sandbox(NEVER);
export const gameSandbox = new GameSandbox(NEVER);
