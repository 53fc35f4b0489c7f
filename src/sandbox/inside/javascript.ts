// QuickJS, from its WebAssembly file alone. The imports below are all that it can reach.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { readAsset } from "../../base/assets.ts";
import type { Host } from "./host.ts";
import { callText, type Imports, link, Machine, refuse, WASM_PAGE } from "./machine.ts";
import { Instance, Memory, Module } from "./webassembly.ts";

/** The build's exports have short names, which hold for the one version that package.json names. */
const EXPORTS = {
  construct: "u",
  malloc: "v",
  free: "M",
  throwValue: "w",
  setMaxStackSize: "D",
  newRuntime: "K",
  newContext: "N",
  freeValue: "P",
  freeString: "S",
  getString: "$",
  runJobs: "ga",
  setProperty: "ja",
  resolveException: "na",
  evaluate: "pa",
  getGlobal: "ua",
  newString: "_",
  newFunction: "Da",
  getArgument: "Ea",
  enableInterrupts: "Fa",
  enableModules: "Ha",
} as const;

type Exports = Record<keyof typeof EXPORTS, (...args: number[]) => number>;

/** Where that build has its variables, its heap, and the address of the heap's end. The stack lies between the first two. */
const LAYOUT = { staticEnd: 98_304, heapStart: 5_332_992, heapEndAt: 86_864 };
/** Spare bytes in the one copy of a machine's state. */
const MOST_KEPT = 2 * 2 ** 20;
let saved = Buffer.alloc(0);

const INITIAL_MEMORY = 16 * 2 ** 20;
const STACK_SIZE = 2 ** 20;
const FILE = "bot.js";
const PRINT = 1;
const REPLY = 2;
const ASK = 3;

/** Where the runtime and its context are. That is the same in every machine, since all are copies of one. */
interface Addresses {
  runtime: number;
  context: number;
}

/** `harness` names further scripts that are run before anybody's code. */
export function compileJavaScript(...harness: string[]): (host: Host) => JavaScript {
  const path = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
  const module = new Module(readFileSync(path));
  const addresses = { runtime: 0, context: 0 };
  return (host) => new JavaScript(host, module, addresses, ["harness.js", ...harness]);
}

export class JavaScript extends Machine {
  protected readonly memory = new Memory({ initial: INITIAL_MEMORY / WASM_PAGE, maximum: 32_768 });
  readonly #wasm: Exports;
  #source = "";

  constructor(
    host: Host,
    module: object,
    private readonly at: Addresses,
    private readonly harness: readonly string[],
  ) {
    super(host);
    const imports = link(Module.imports(module), this.#imports(), ({ kind }) =>
      kind === "memory" ? this.memory : refuse("abort"),
    );
    const { exports } = new Instance(module, imports);
    this.#wasm = Object.fromEntries(Object.entries(EXPORTS).map(([name, short]) => [name, exports[short]])) as Exports;
  }

  boot(): void {
    const { at } = this;
    const wasm = this.#wasm;
    wasm.construct();
    at.runtime = wasm.newRuntime();
    wasm.setMaxStackSize(at.runtime, STACK_SIZE);
    wasm.enableInterrupts(at.runtime);
    wasm.enableModules(at.runtime, 0);
    at.context = wasm.newContext(at.runtime, 0);
    for (const [name, id] of Object.entries({ print: PRINT, reply: REPLY, ask: ASK }))
      this.#setGlobal(
        name,
        this.withString(name, wasm, (text) => wasm.newFunction(at.context, text, 1, 0, id)),
      );
    for (const name of this.harness) this.#evaluate(readAsset(name).toString());
  }

  /** The bytes of its heap. */
  get used(): number {
    return Math.max(0, Math.min(this.bytes.readUInt32LE(LAYOUT.heapEndAt), this.bytes.length) - LAYOUT.heapStart);
  }

  /** Copies all of its state, and returns a function that brings that back. The copy lasts until the next is made. */
  checkpoint(): () => void {
    const { staticEnd, heapStart } = LAYOUT;
    const { used } = this;
    if (saved.length < staticEnd + used || saved.length > 8 * MOST_KEPT + used)
      saved = Buffer.allocUnsafeSlow(staticEnd + used + MOST_KEPT);
    this.bytes.copy(saved, 0, 0, staticEnd);
    this.bytes.copy(saved, staticEnd, heapStart, heapStart + used);
    return () => {
      saved.copy(this.bytes, 0, 0, staticEnd);
      saved.copy(this.bytes, heapStart, staticEnd, staticEnd + used);
    };
  }

  run(name: string, ...args: string[]): void {
    const { runtime, context } = this.at;
    const wasm = this.#wasm;
    if (name === "load") {
      // QuickJS takes the source as a C string.
      this.#source = (args[0] ?? "").replaceAll("\0", "\\x00");
      this.#evaluate(callText("$harness.seed", [this.host.fillRandomly(Buffer.alloc(16)).toString("hex")]));
    }
    this.#check(this.#evaluate(callText(`$harness.${name}`, args)));
    // The string is only room for a pointer that QuickJS wants to store.
    this.#check(this.withString("....", wasm, (room) => wasm.runJobs(runtime, -1, room)));
    if (this.host.reply === undefined) wasm.freeValue(context, this.#evaluate("$harness.finish()"));
  }

  /** Frees the value. If it is an exception, as after an interrupt, which no script can catch, the harness gets it. */
  #check(value: number): void {
    const error = this.#wasm.resolveException(this.at.context, value);
    if (error !== 0) {
      this.#setGlobal("$error", error);
      this.#evaluate("$harness.fail($error)");
    }
    this.#wasm.freeValue(this.at.context, value);
  }

  #evaluate(code: string): number {
    const wasm = this.#wasm;
    return this.withString("harness", wasm, (file) =>
      this.withString(code, wasm, (text, length) => wasm.evaluate(this.at.context, text, length, file, 0, 0)),
    );
  }

  #setGlobal(name: string, value: number): void {
    const { context } = this.at;
    const wasm = this.#wasm;
    const key = this.withString(name, wasm, (text) => wasm.newString(context, text));
    wasm.setProperty(context, wasm.getGlobal(context), key, value);
  }

  #imports(): Imports {
    const allowed = {
      resizeHeap: (size: number) => this.resizeHeap(size),
      now: () => Math.floor(this.host.now()),
      localTime: (seconds: bigint, address: number) => this.writeDate(seconds, address),
      nothing: () => 0,
      shouldInterrupt: () => this.host.shouldInterrupt(),
      loadModule: (_runtime: number, context: number, address: number) => {
        const name = this.stringAt(address).toString("utf8", 0, 200);
        // QuickJS frees the source.
        if (name === FILE) return this.withString(this.#source, { ...this.#wasm, free: () => {} }, (text) => text);
        this.#wasm.throwValue(context, this.#evaluate(callText("$harness.missing", [name])));
        return 0;
      },
      callHost: (context: number, _this: number, _count: number, args: number, id: number) => {
        const text = this.#wasm.getString(context, this.#wasm.getArgument(args, 0));
        if (id === PRINT) this.host.print(this.stringAt(text));
        if (id === REPLY) this.host.setReply(this.stringAt(text));
        const answer = id === ASK && this.host.ask?.(this.stringAt(text).toString());
        this.#wasm.freeString(context, text);
        return answer ? this.withString(answer, this.#wasm, (given) => this.#wasm.newString(context, given)) : 0;
      },
    };
    const { resizeHeap: k, now: p, localTime: m, nothing, shouldInterrupt: i, loadModule: h, callHost: s } = allowed;
    // e and f read the environment, n sets the time zone, and t forgets a function of the host.
    return { k, p, m, i, h, s, e: nothing, f: nothing, n: nothing, t: nothing };
  }
}
