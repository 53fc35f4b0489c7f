// CPython, from Pyodide's WebAssembly file and its standard library. None of Pyodide's JavaScript is ever loaded, so
// there is no bridge to close: the imports below are all that Python can reach.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { readAsset } from "../../base/assets.ts";
import { keepExports } from "./exports.ts";
import type { Host } from "./host.ts";
import { callText, type Imports, link, Machine, MEMORY_LIMIT, refuse } from "./machine.ts";
import { Global, type ImportName, Instance, type Memory, Module } from "./webassembly.ts";

const FUNCTIONS = [
  "__wasm_call_ctors",
  "emscripten_stack_init",
  "emscripten_stack_get_base",
  "malloc",
  "free",
  "putenv",
  "Py_InitializeEx",
  "PyThreadState_Get",
  "PyUnstable_ThreadState_SetStackProtection",
  "PyRun_SimpleString",
] as const;

type Exports = Record<(typeof FUNCTIONS)[number], (...args: number[]) => number> & {
  memory: Memory;
  __indirect_function_table: { get(index: number): (...args: number[]) => number };
  Py_EMSCRIPTEN_SIGNAL_HANDLING: { readonly value: number };
};

/** The harness clears these again. The fixed hash seed gives sets the same order in every game. */
const SETTINGS = ["PYTHONHOME=/", "PYTHONHASHSEED=0", "PYTHONUTF8=1", "PYTHONUNBUFFERED=1", "PYTHONNOUSERSITE=1"];
const LIBRARY_PATH = "/lib/python314.zip";
/** Python sees only the stack in its memory. With this much, its calls stop before V8's own stack runs out. */
const STACK_SIZE = 512 * 1024;
const REPLY_FD = 3;
const LIBRARY_FDS = [4, 5, 6, 7, 8, 9, 10, 11];

// Emscripten's numbers.
const EACCES = 2;
const EBADF = 8;
const ENOENT = 44;
const SIGINT = 2;
const O_ACCMODE = 3;
const FILE_MODE = 0o100444;
const PIPE_MODE = 0o010666;
const STAT_SIZE = 96;

export function compilePython(): (host: Host) => Machine {
  const read = (name: string): Buffer => readFileSync(createRequire(import.meta.url).resolve(`pyodide/${name}`));
  const names = [...FUNCTIONS, "memory", "__indirect_function_table", "Py_EMSCRIPTEN_SIGNAL_HANDLING"];
  const module = new Module(keepExports(read("pyodide.asm.wasm"), names));
  const wanted = Module.imports(module);
  const library = read("python_stdlib.zip");
  return (host) => new Python(host, module, wanted, library);
}

/** A system call that is not on the list fails as it would without permission. Anything else ends the bot. */
function stub({ module, name, kind }: ImportName, nullPointer: object): unknown {
  if (kind === "global") return nullPointer;
  if (name.startsWith("__syscall_")) return () => -EACCES;
  if (module.startsWith("wasi") && name !== "proc_exit") return () => EACCES;
  return refuse(name);
}

class Python extends Machine {
  protected readonly memory: Memory;
  readonly #wasm: Exports;
  readonly #table: ((...args: number[]) => number)[] = [];

  constructor(
    host: Host,
    module: object,
    wanted: readonly ImportName[],
    private readonly library: Buffer,
  ) {
    super(host);
    const nullPointer = new Global({ value: "i32", mutable: true }, 0);
    const allowed = { ...this.#interpreterImports(), ...this.#clockImports(), ...this.#fileImports() };
    const imports = link(wanted, allowed, (one) => stub(one, nullPointer));
    this.#wasm = new Instance(module, imports).exports as Exports;
    this.memory = this.#wasm.memory;
    this.#wasm.emscripten_stack_init();
  }

  boot(): void {
    const wasm = this.#wasm;
    wasm.__wasm_call_ctors();
    // `putenv` keeps the strings.
    for (const setting of SETTINGS) this.withString(setting, { ...wasm, free: () => {} }, wasm.putenv);
    wasm.Py_InitializeEx(1);
    const stackStart = wasm.emscripten_stack_get_base() - STACK_SIZE;
    wasm.PyUnstable_ThreadState_SetStackProtection(wasm.PyThreadState_Get(), stackStart, STACK_SIZE);
    this.bytes.writeInt32LE(1, wasm.Py_EMSCRIPTEN_SIGNAL_HANDLING.value);
    if (this.#execute(readAsset("harness.py").toString()) !== 0) throw new Error(this.host.takeOutput());
  }

  run(name: string, ...args: string[]): void {
    this.#execute(callText(name, args));
  }

  #execute(code: string): number {
    return this.withString(code, this.#wasm, this.#wasm.PyRun_SimpleString);
  }

  #interpreterImports(): Imports {
    return {
      // Calls a C function whatever its number of parameters. The table has only this instance's functions and imports.
      _PyEM_TrampolineCall_JS: (index: number, a: number, b: number, c: number) => {
        this.#table[index] ??= this.#wasm.__indirect_function_table.get(index);
        return this.#table[index](a, b, c);
      },
      _Py_CheckEmscriptenSignals_Helper: () => (this.host.shouldInterrupt() ? SIGINT : 0),
      // Starting calls these three, and needs nothing from them.
      _Py_emscripten_runtime: () => 0,
      _emscripten_get_progname: () => null,
      __hiwire_deduplicate_new: () => null,
      emscripten_resize_heap: (size: number) => this.resizeHeap(size),
      emscripten_get_heap_max: () => MEMORY_LIMIT,
      environ_sizes_get: (count: number, size: number) => this.#store(count, 0) + this.#store(size, 0),
      environ_get: () => 0,
      random_get: (address: number, count: number) => {
        this.host.fillRandomly(this.bytes.subarray(address, address + count));
        return 0;
      },
    };
  }

  #clockImports(): Imports {
    const storeTime = (address: number, milliseconds: number): number => {
      this.bytes.writeBigInt64LE(BigInt(Math.round(milliseconds * 1e6)), address);
      return 0;
    };
    const toSeconds = (address: number): bigint => {
      const field = (index: number): number => this.bytes.readInt32LE(address + 4 * index);
      const seconds = BigInt(Date.UTC(field(5) + 1900, field(4), field(3), field(2), field(1), field(0)) / 1000);
      this.writeDate(seconds, address);
      return seconds;
    };
    return {
      emscripten_get_now: () => this.host.now(),
      emscripten_date_now: () => this.host.now(),
      clock_time_get: (_clock: number, _precision: bigint, address: number) => storeTime(address, this.host.now()),
      clock_res_get: (_clock: number, address: number) => storeTime(address, 0.001),
      _localtime_js: (seconds: bigint, address: number) => this.writeDate(seconds, address),
      _gmtime_js: (seconds: bigint, address: number) => this.writeDate(seconds, address),
      _mktime_js: toSeconds,
      _timegm_js: toSeconds,
      _tzset_js: (_offset: number, _daylight: number, ...names: number[]) => {
        for (const address of names) this.bytes.write("UTC\0", address);
      },
    };
  }

  /** There is one file, which is read from this process's memory. Standard input is empty. */
  #fileImports(): Imports {
    const { files } = this.host;
    const isLibrary = (path: number): boolean => this.stringAt(path).equals(Buffer.from(LIBRARY_PATH));
    const isOpen = (fd: number): boolean => files.has(fd) || (fd >= 0 && fd <= REPLY_FD);
    const describe = (address: number, isFile: boolean): number => {
      this.bytes.fill(0, address, address + STAT_SIZE);
      return (
        this.#store(address + 4, isFile ? FILE_MODE : PIPE_MODE) +
        this.#store(address + 24, isFile ? this.library.length : 0)
      );
    };
    return {
      __syscall_openat: (_folder: number, path: number, flags: number) => {
        if (flags & O_ACCMODE) return -EACCES;
        const fd = LIBRARY_FDS.find((one) => !files.has(one));
        if (!isLibrary(path) || fd === undefined) return -ENOENT;
        files.set(fd, 0);
        return fd;
      },
      __syscall_stat64: (path: number, address: number) => (isLibrary(path) ? describe(address, true) : -ENOENT),
      __syscall_fstat64: (fd: number, address: number) => (isOpen(fd) ? describe(address, files.has(fd)) : -EBADF),
      // These two say that Pyodide has not taken over the call for a socket. Importing `selectors` polls once.
      _try_fcntl64: () => false,
      _maybe_poll_async: () => null,
      __syscall_fcntl64: (fd: number) => (isOpen(fd) ? 0 : -EBADF),
      __syscall_getcwd: (address: number) => this.bytes.write("/\0", address),
      fd_close: (fd: number) => (files.delete(fd) ? 0 : EBADF),
      fd_seek: (fd: number, offset: bigint, whence: number, address: number) => {
        if (!files.has(fd)) return EBADF;
        const position = Math.max(0, ([0, files.get(fd), this.library.length][whence] ?? 0) + Number(offset));
        files.set(fd, position);
        this.bytes.writeBigInt64LE(BigInt(position), address);
        return 0;
      },
      fd_read: (fd: number, vectors: number, count: number, result: number) =>
        this.#transfer(vectors, count, result, (target) => {
          const position = files.get(fd);
          if (position === undefined) return 0;
          const size = this.library.subarray(position).copy(target);
          files.set(fd, position + size);
          return size;
        }),
      fd_write: (fd: number, vectors: number, count: number, result: number) => {
        if (fd < 1 || fd > REPLY_FD) return EBADF;
        return this.#transfer(vectors, count, result, (bytes) => {
          if (fd === REPLY_FD) this.host.setReply(bytes);
          else this.host.print(bytes);
          return bytes.length;
        });
      },
    };
  }

  /** Moves bytes to or from each `struct iovec`, and stores how many that were. */
  #transfer(vectors: number, count: number, result: number, move: (bytes: Buffer) => number): number {
    let total = 0;
    for (let at = vectors; at < vectors + 8 * count; at += 8) {
      const start = this.bytes.readUInt32LE(at);
      total += move(this.bytes.subarray(start, start + this.bytes.readUInt32LE(at + 4)));
    }
    return this.#store(result, total);
  }

  /** Returns the number for success. */
  #store(address: number, value: number): number {
    this.bytes.writeUInt32LE(value, address);
    return 0;
  }
}
