// Runs inside the sandbox beside the bot, which can change all of it. So it is a convenience, and no part of the boundary.
globalThis.$harness = (({ print, reply, ask }) => {
  let bot;
  let lines;
  let hasReplied = false;

  function show(value) {
    if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
    const plain = (_key, part) =>
      part instanceof Map || part instanceof Set ? [...part] : typeof part === "bigint" ? String(part) : part;
    try {
      return JSON.stringify(value, plain);
    } catch {
      return String(value);
    }
  }

  /** The generator sfc32. */
  function seed(hex) {
    let [a, b, c, d] = hex.match(/.{8}/g).map((word) => Number.parseInt(word, 16) | 0);
    Math.random = () => {
      const result = (a + b + d) | 0;
      d = (d + 1) | 0;
      a = b ^ (b >>> 9);
      b = (c + (c << 3)) | 0;
      c = (((c << 21) | (c >>> 11)) + result) | 0;
      return (result >>> 0) / 2 ** 32;
    };
  }

  function send(text) {
    if (!hasReplied) reply(text);
    hasReplied = true;
  }

  const complain = (message) => send(`!${JSON.stringify({ message })}`);

  function fail(error) {
    const message = show(error).slice(0, 1000);
    const frames = String(error?.stack ?? "")
      .split("\n", 30)
      .filter((frame) => frame.includes("bot.js"));
    const { step, line: start } = $harness.running ?? {};
    const line = Number(/bot\.js:(\d+)/.exec(frames.join())?.[1] ?? start);
    send(`!${JSON.stringify({ message, line, step, traceback: [message, ...frames, ""].join("\n") })}`);
  }

  const succeed = (value) => send(`=${JSON.stringify(value) ?? "null"}`);

  const log = (...values) => void print(`${values.map(show).join(" ")}\n`);
  globalThis.console = { log, info: log, debug: log, warn: log, error: log };
  globalThis.performance = { now: Date.now };
  delete globalThis.print;
  delete globalThis.reply;
  delete globalThis.ask;

  return {
    seed,
    ask,
    /** Makes the functions that can be called. The harness of games has its own. */
    adapt(exports) {
      if (typeof exports.move === "function") return exports;
      complain("The file exports no function move(state).");
    },
    load(source) {
      lines = source.split("\n");
      import("bot.js")
        .then((exports) => {
          bot = $harness.adapt(exports, source);
          succeed();
        })
        .catch(fail);
    },
    call(name, state) {
      hasReplied = false;
      const result = typeof bot[name] === "function" ? bot[name](JSON.parse(state)) : null;
      if (typeof result?.then === "function") Promise.resolve(result).then(succeed).catch(fail);
      else succeed(result);
    },
    fail,
    finish: () => complain("It waits for a promise that nothing will resolve."),
    missing(name) {
      const line = 1 + lines.findIndex((text) => text.includes(`${name}"`) || text.includes(`${name}'`));
      const error = new Error(`There is no module "${name}" here. All code must be in one file.`);
      return Object.assign(error, { stack: line ? `    at bot.js:${line}` : "" });
    },
  };
})(globalThis);
