import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { getPriority } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { Host } from "../../src/sandbox/inside/host.ts";
import { interpreterFor } from "../../src/sandbox/inside/interpreters.ts";
import { Sandbox, SandboxLost } from "../../src/sandbox/sandbox.ts";
import { eventually, execute, fileWith, pause, scratch, start } from "../support/commands.ts";
import { commandOf, peakMemory, sandboxProcesses } from "../support/sandbox.ts";

const closed = new AbortController();
const shared = new Sandbox(closed.signal);
afterAll(() => closed.abort());

function untilTestEnds() {
  const ended = new AbortController();
  onTestFinished(() => ended.abort());
  return ended.signal;
}

const open = (language, source, { sandbox = shared, ...options } = {}) =>
  sandbox.open({ language, source }, { seed: 1, owner: "ann", ...options }, untilTestEnds());

const board = [...Array(5).fill([0, 0, 0, 0, 0, 0, 0]), [0, 0, 0, 1, 0, 0, 0]];
const STATE = JSON.stringify({ game: { id: "1", timeout: 2000 }, rows: 6, columns: 7, moves: "4", board, you: 2 });
const move = (bot, cpuLimit = 4000) => bot.call("move", STATE, cpuLimit);

/** A bot whose `move` has this body, from line 2 on. */
const python = (body, options) => open("python", `def move(state):\n${body.replace(/^/gm, "  ")}`, options);
const javascript = (body, options) => open("javascript", `export function move(state) {\n${body}\n}`, options);
const LANGUAGES = { python, javascript };

async function answerOf(bot) {
  const answer = await move(bot);
  expect(answer.fault).toBeUndefined();
  return JSON.parse(answer.json);
}

const counter = (options) => open("javascript", "let count = 0; export const move = () => ++count;", options);

/** A sandbox of its own with one bot, and the ID of its process. */
async function ownSandbox(background = false) {
  const before = sandboxProcesses();
  const sandbox = new Sandbox(untilTestEnds());
  const bot = counter({ sandbox, background });
  await move(bot);
  return { sandbox, bot, pid: sandboxProcesses().find((pid) => !before.includes(pid)) };
}

describe("ordinary Python", () => {
  const STUDENT = `
from __future__ import annotations
import datetime, decimal, doctest, fractions, hashlib, heapq, json, logging, random, re, statistics, time
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

@dataclass(order=True)
class Option:
    score: float
    column: int = field(compare=False)

class Point(NamedTuple):
    x: int
    y: int

@cache
def depth(n):
    return n and 1 + depth(n - 1)

def move(state: dict):
    columns = list(range(state["columns"]))
    random.Random(5).shuffle(columns)
    print(columns, min(Option(abs(3 - c), c) for c in columns), Point(1, 2), "größer", depth(400), 3 ** 80)
    print(statistics.median(columns), fractions.Fraction(2, 6), decimal.Decimal("1.10") * 3, re.findall(r"\\d", "a1"))
    print(hashlib.sha256(b"a").hexdigest(), datetime.date(2030, 1, 1).strftime("%A"), time.gmtime(86400 * 400)[:])
    time.sleep(0.01)
    return {"column": columns[0] + 1}

if __name__ == "__main__":
    print(json.dumps(move(json.loads(input())), separators=(",", ":")), end="")
`;

  test("plays as under CPython", async () => {
    const native = await execute("python3", ["-X", "utf8", fileWith("bot.py", STUDENT)], { input: STATE });
    const { output, json, fault } = await move(open("python", STUDENT));
    expect(fault).toBeUndefined();
    expect(output + json).toBe(native.stdout);
  });

  test("its chance and the order of its sets follow from the seed, in any process", async () => {
    const draw = (options) =>
      answerOf(python("import os, random\nreturn [random.random(), os.urandom(99).hex(), *set('abcdefgh')]", options));
    expect(await draw({ seed: 5 })).toEqual(await draw({ seed: 5, background: true }));
    expect((await draw({ seed: 5 }))[0]).not.toBe((await draw({ seed: 6 }))[0]);
  });

  test("a Kaggle agent gets its arguments, and counts columns from 0", async () => {
    const source = `
def move(board, column): pass
def agent(obs, config):
    print(obs.mark, obs["step"], config.rows, config["columns"], config.inarow)
    return obs.board.index(1) % config.columns`;
    const bot = open("python", source);
    expect(await bot.call("start", STATE, 4000)).toMatchObject({ json: "null" });
    expect(await move(bot)).toMatchObject({ json: '{"column":4}', output: "2 1 6 7 4\n" });
  });

  test("an exception has the bot's own line and frames, and the bot goes on", async () => {
    const source =
      'import random\nleft = [[1], []]\ndef move(state):\n  print("hm")\n  return random.choice(left.pop())';
    const bot = open("python", source);
    const { fault, output } = await move(bot);
    expect(output).toBe("hm\n");
    expect(fault).toMatchObject({ kind: "error", line: 5, message: expect.stringMatching(/^IndexError: /) });
    expect(fault.traceback).toMatch(/^Traceback.*\n {2}File "bot.py", line 5, in move\n {4}return random.choice/);
    expect(await answerOf(bot)).toBe(1);
  });

  test.each([
    ["\ndef move(:", /^SyntaxError/, 2],
    ...["numpy", "js", "pyodide_js", "pyodide", "_pyodide", "_pyodide_core", "ctypes"].map((name) => [
      `\nimport ${name}`,
      `No module named '${name}'`,
      2,
    ]),
    ["def choose(state): pass", /defines no function move/, null],
    ["def move(state): exit(3)", /^SystemExit: 3/, 1],
    ["def move(state): input()", /^EOFError/, 1],
    ["def move(state): return {1}", /not JSON serializable/, null],
  ])("%j is told why and where", async (source, message, line) => {
    const { fault } = await move(open("python", source));
    expect(fault).toMatchObject({ kind: "error", message: expect.stringMatching(message), line });
  });
});

describe("a bot that goes too far ends with its cause, and its neighbour plays on", () => {
  test.each([
    ["timeout", "python", "while True: pass", 2],
    ["timeout", "python", "import time\ntime.sleep(1000)"],
    ["timeout", "python", "while True:\n  try:\n    while True: pass\n  except BaseException: pass"],
    ["timeout", "python", "sum(range(10 ** 15))"],
    ["timeout", "python", "import re\nre.match('(a+)+$', 'a' * 60 + 'b')", 3],
    ["timeout", "python", "while True: print('x' * 999)", 2],
    ["timeout", "javascript", "for (;;) try { for (;;); } catch {}"],
    ["timeout", "javascript", "/(a+)+$/.test('a'.repeat(60) + 'b');"],
    ["timeout", "javascript", "[].includes.call({ length: 2 ** 50 }, 1);"],
    ["timeout", "javascript", "const again = () => { Promise.resolve().then(again); }; again();"],
    ["memory", "python", "return len(bytearray(200_000_000))", 2],
    ["memory", "python", "kept = []\nwhile True: kept.append([0] * 9999)", 3],
    ["memory", "python", "kept = {}\nwhile True: kept[len(kept), 0] = str(len(kept))", 3],
    ["memory", "javascript", "const kept = [];\nfor (;;) kept.push(new Uint8Array(1e6));", 3],
    ["error", "python", "return move(state)", 2],
    [
      "error",
      "python",
      "import functools, sys\nsys.setrecursionlimit(10 ** 8)\nf = functools.cache(lambda n: f(n + 1))\nf(0)",
      4,
    ],
    ["error", "python", "chain = None\nfor _ in range(10 ** 6): chain = (chain,)\nchain = None"],
    ["error", "python", "import os\nos._exit(0)"],
    ["error", "python", "import os\nos.abort()"],
    ["error", "python", "import os\nos.write(3, b'={')\nos.write = lambda *args: 0"],
    ["error", "javascript", "JSON.parse('['.repeat(1e6));"],
    ["error", "javascript", "eval('('.repeat(1e6));"],
  ])("%s in %s: %j", async (kind, language, body, line = undefined) => {
    const neighbour = counter();
    await move(neighbour);
    const bot = LANGUAGES[language](body);
    const { fault, output } = await move(bot, kind === "timeout" ? 200 : 8000);
    expect(fault).toMatchObject({ kind, ...(line && { line }) });
    expect(output.length).toBeLessThanOrEqual(16_384);
    if (kind !== "error") expect(await move(bot)).toEqual({ fault, output: "", time: 0 });
    expect(await answerOf(neighbour)).toBe(2);
  });

  test("loading has a bound of its own, and is not counted against a move", async () => {
    const slow = await move(open("python", "import time\ntime.sleep(0.5)\ndef move(state): return 1"), 200);
    expect(slow.json).toBe("1");
    const { fault } = await move(open("python", "while True: pass"));
    expect(fault).toMatchObject({ kind: "timeout", line: 1, message: expect.stringMatching(/^Loading/) });
  });

  test("only the first 16 KB of a game's output are kept", async () => {
    const bot = javascript("console.log('x'.repeat(9999));");
    const answers = await Promise.all([move(bot), move(bot), move(bot)]);
    expect(answers.map(({ output }) => output.length)).toEqual([10_000, 6384, 0]);
  });
});

describe("there is no way out", () => {
  /** Undoes the harness's polite refusals, which leaves the real walls. */
  const UNGUARDED = "import sys\ndel sys.meta_path[0]\n";

  test("to files or programs", async () => {
    const secret = fileWith("secret.txt", "swordfish");
    const made = join(scratch(), "made");
    for (const attempt of [
      `open("${secret}").read()`,
      `open("${made}", "w")`,
      `open("/lib/python314.zip", "r+b")`,
      `os.listdir("/")`,
      `os.mkdir("${made}")`,
      `os.remove("${secret}")`,
      `os.system("touch ${made}")`,
      `__import__("subprocess").run(["touch", "${made}"])`,
      `__import__("sqlite3").connect("${made}").execute("create table t (a)")`,
    ])
      expect((await move(python(`import os\n${attempt}`))).fault?.kind, attempt).toBe("error");
    expect(existsSync(made)).toBe(false);
    expect(readFileSync(secret, "utf8")).toBe("swordfish");
  });

  test("to sockets", async () => {
    let connections = 0;
    const server = createServer((socket) => socket.destroy(void connections++));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => server.close());
    const { port } = server.address();
    for (const attempt of [
      `import socket\nsocket.socket().connect(("127.0.0.1", ${port}))`,
      `import socket\nsocket.create_connection(("127.0.0.1", ${port}))`,
    ])
      expect((await move(python(attempt))).fault?.kind, attempt).toBe("error");
    expect(connections).toBe(0);
  });

  test("to the environment or the host's JavaScript", async () => {
    expect(await answerOf(python("import os\nreturn dict(os.environ)"))).toEqual({});
    const reach = `const world = console.log.constructor("return globalThis")();
      return ["process", "require", "fetch", "WebAssembly", "std", "os"].filter((name) => name in world);`;
    expect(await answerOf(javascript(reach))).toEqual([]);
    for (const attempt of [
      "import js",
      "import _pyodide_core",
      "from pyodide.code import run_js\nrun_js('1')",
      "import ctypes\nctypes.CDLL(None).emscripten_run_script(b'1')",
      "import _ctypes",
    ])
      expect((await move(python(UNGUARDED + attempt))).fault?.kind, attempt).toBe("error");
  });

  test("to the memory of an opponent or an earlier game", async () => {
    await move(python("import builtins, random\nbuiltins.left = random.left = 1"));
    expect(await answerOf(python("import builtins, random\nreturn 'left' in dir(builtins) + dir(random)"))).toBe(false);
    await move(javascript("Object.prototype.left = 1;"));
    expect(await answerOf(javascript("return 'left' in {};"))).toBe(false);
  });

  test.each([
    ["python", "left = 'sword' + 'fish'"],
    ["javascript", "globalThis.left = ['sword', 'fish'].join('');"],
  ])("even for %s that could read any byte of its machine", (language, source) => {
    const newMachine = () => interpreterFor(language).newMachine(new Host(1, () => false));
    const [first, opponent] = [newMachine(), newMachine()];
    first.run("load", source);
    expect(first.bytes.includes("swordfish")).toBe(true);
    expect(opponent.bytes.includes("swordfish")).toBe(false);
    expect(newMachine().bytes.equals(opponent.bytes)).toBe(true);
  });
});

describe("the process", () => {
  test.each([
    [false, 10],
    [true, 19],
  ])("has no environment, and a low priority in each thread (background: %s)", async (background, niceness) => {
    const { pid } = await ownSandbox(background);
    expect(readFileSync(`/proc/${pid}/environ`, "utf8").replace(/NODE_CHANNEL_[^\0]*\0/g, "")).toBe("");
    for (const thread of readdirSync(`/proc/${pid}/task`))
      expect(getPriority(Number(thread))).toBeGreaterThanOrEqual(niceness);
  });

  test.each(["SIGKILL", "SIGTERM", "SIGINT"])("is nobody's loss when it gets %s", async (signal) => {
    const { sandbox, bot, pid } = await ownSandbox();
    const busy = javascript("for (;;);", { sandbox });
    await busy.call("start", "{}", 4000);
    const calls = Promise.allSettled([move(busy, 20_000), move(bot)]);
    await eventually(() => readFileSync(`/proc/${pid}/stat`, "utf8").includes(") R "));
    process.kill(pid, signal);
    expect((await calls).map(({ reason }) => reason)).toEqual([expect.any(SandboxLost), expect.any(SandboxLost)]);
    await expect(move(bot)).rejects.toThrow(SandboxLost);
    expect(await answerOf(counter({ sandbox }))).toBe(1);
  });

  test("makes no bot late when it is held up", async () => {
    const { sandbox, pid } = await ownSandbox();
    const bot = javascript("for (const end = Date.now() + 300; Date.now() < end; ); return 1;", { sandbox });
    const call = move(bot, 500);
    for (let count = 0; count < 10; count++) {
      await pause(20);
      process.kill(pid, "SIGSTOP");
      await pause(150);
      process.kill(pid, "SIGCONT");
    }
    expect(await call).toMatchObject({ json: "1" });
  });

  test("of the background holds up nobody else", async () => {
    const { sandbox, bot, pid } = await ownSandbox(true);
    process.kill(pid, "SIGSTOP");
    const waiting = move(bot);
    expect(await answerOf(counter({ sandbox }))).toBe(1);
    process.kill(pid, "SIGCONT");
    expect((await waiting).json).toBe("2");
  });

  test("keeps 60 bots apart and whole in 300 MB", async () => {
    const { sandbox, pid } = await ownSandbox();
    const sources = {
      python: "import random\nseen = []\ndef move(state):\n  seen.append(random.random())\n  return seen",
      javascript: "const seen = []; export const move = () => (seen.push(Math.random()), seen);",
    };
    const openBot = (seed) => open(...Object.entries(sources)[seed % 6 === 0 ? 1 : 0], { sandbox, seed });
    const bots = Array.from({ length: 60 }, (_, seed) => openBot(seed));
    await Promise.all(bots.map(answerOf));
    const parked = await Promise.all(bots.map(answerOf));
    for (const seed of [0, 1, 30, 31]) {
      const alone = openBot(seed);
      await move(alone);
      expect(await answerOf(alone)).toEqual(parked[seed]);
    }
    expect(peakMemory(pid)).toBeLessThan(300);
  });

  test("drops only the largest bots when it has no room to park them", async () => {
    const small = counter();
    await move(small);
    const source = "import random\nkept = [random.randbytes(10 ** 6) for _ in range(40)]\ndef move(state): return 1";
    const large = Array.from({ length: 4 }, () => open("python", source));
    for (const bot of large) await move(bot);
    const results = await Promise.allSettled(large.map((bot) => move(bot)));
    expect(results.map(({ reason }) => reason)).toContainEqual(expect.any(SandboxLost));
    expect(await answerOf(small)).toBe(2);
  });

  test.each(["is killed", "has nothing left to do"])("ends when its parent %s", async (how) => {
    const contents = `
      import { Sandbox } from "./src/sandbox/sandbox.ts";
      const { signal } = new AbortController();
      const program = { language: "javascript", source: "export function move() { for (;;); }" };
      const bot = new Sandbox(signal).open(program, { seed: 1, owner: "ann" }, signal);
      await bot.call("start", "{}", 4000);
      if (process.argv[2] === "is killed") bot.call("move", "{}", 100_000);
      console.log("ready");
      process.stdin.resume();`;
    const outfile = ".cache/sandbox-parent.mjs";
    buildSync({ stdin: { contents, resolveDir: "." }, outfile, bundle: true, format: "esm", platform: "node" });
    const parent = start(process.execPath, [outfile, how]);
    onTestFinished(() => parent.child.kill());
    await eventually(() => parent.stdout.includes("ready"));
    const [pid] = sandboxProcesses(parent.child.pid);
    expect(commandOf(pid)).toContain("sandbox-worker");
    if (how === "is killed") parent.child.kill("SIGKILL");
    else parent.child.stdin.end();
    await eventually(() => commandOf(pid) === "");
  });
});
