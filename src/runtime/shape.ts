import type { Game } from "../game/api.ts";
import { COLORS } from "./canvas-checks.ts";
import { MAX_SEATS } from "./definition.ts";

interface Field {
  readonly wanted: string;
  test(value: unknown): boolean;
}

export const ID_RULE = "2 to 20 lower-case letters, digits and dashes, starting with a letter";

export function isId(value: unknown): value is string {
  return typeof value === "string" && /^[a-z][a-z0-9-]{1,19}$/.test(value);
}

const isText = (value: unknown): value is string => typeof value === "string";
const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const optional = ({ wanted, test }: Field): Field => ({ wanted, test: (value) => value === undefined || test(value) });
const oneOf = (...names: string[]): Field => ({
  wanted: `one of ${names.map((name) => `"${name}"`).join(", ")}`,
  test: (value) => isText(value) && names.includes(value),
});
const line = (most: number): Field => ({
  wanted: `text of 1 to ${most} characters on one line`,
  test: (value) => isText(value) && value.trim() !== "" && value.length <= most && !/\p{Cc}/u.test(value),
});
const color = oneOf(...Object.keys(COLORS));
const method: Field = {
  wanted: "a function that is not async",
  test: (value) => typeof value === "function" && value.constructor.name === "Function",
};

const COMMON: Readonly<Record<string, Field>> = {
  kind: oneOf("solo", "turn-based", "general"),
  id: { wanted: ID_RULE, test: isId },
  version: { wanted: "a whole number from 1", test: (value) => Number.isSafeInteger(value) && Number(value) >= 1 },
  title: line(20),
  tagline: line(80),
  color: optional(color),
  help: optional({ wanted: "a list of paragraphs", test: (value) => Array.isArray(value) && value.every(isText) }),
  hints: optional({
    wanted: 'an object such as { "Enter": "jump" }',
    test: (value) => isObject(value) && !Array.isArray(value) && Object.values(value).every(isText),
  }),
  pad: optional(oneOf("arrows", "digits", "text", "none")),
  start: method,
  key: method,
  move: method,
  draw: method,
  demo: optional(method),
};

const seatColors: Field = {
  wanted: "a list of two colours",
  test: (value) => Array.isArray(value) && value.length === 2 && value.every(color.test),
};

const isCount = (value: unknown, most: number): boolean =>
  Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most;

const seats: Field = {
  wanted: `a number from 1 to ${MAX_SEATS}, or the fewest and the most, such as [2, 8]`,
  test: (value) =>
    Array.isArray(value)
      ? value.length === 2 && isCount(value[1], MAX_SEATS) && isCount(value[0], value[1])
      : isCount(value, MAX_SEATS),
};

/** The arcade has flags and fields of these names beside a game's options. */
const RESERVED_OPTIONS = [
  ...["ascii", "bots", "break", "clock", "database", "format", "game", "grace", "help", "json", "level", "limit"],
  ...["minutes", "names", "plugin", "rounds", "seed", "version", "waits"],
];

function isOption([name, option]: [string, unknown]): boolean {
  if (!/^[a-z]{1,20}$/.test(name) || RESERVED_OPTIONS.includes(name) || !isObject(option)) return false;
  const { label, values, default: chosen } = option;
  const isValue = (value: unknown): boolean =>
    typeof value === "boolean" || Number.isFinite(value) || line(20).test(value);
  const listed = Array.isArray(values) && values.length > 0 && values.every(isValue);
  return line(20).test(label) && listed && (chosen === undefined || values.includes(chosen));
}

const options: Field = {
  wanted: `an object such as { size: { label: "Size", values: [10, 20] } }, whose names are lower-case words other than ${RESERVED_OPTIONS.join(", ")}`,
  test: (value) => isObject(value) && !Array.isArray(value) && Object.entries(value).every(isOption),
};

const needed = (field: Field, condition: unknown): Field => (condition ? field : optional(field));

function generalFields(game: Record<string, unknown>): Record<string, Field> {
  const alone = [game.seats].flat()[0] === 1;
  const daily: Field = {
    wanted: "{} or { attempts: 3 }, in a game that one can play alone",
    test: (value) => alone && isObject(value) && (value.attempts === undefined || isCount(value.attempts, 1000)),
  };
  return {
    seats,
    options: optional(options),
    daily: optional(daily),
    seatColors: optional(seatColors),
    result: method,
    score: needed(method, alone),
    leave: needed(method, game.join),
    ...Object.fromEntries(
      ["turn", "join", "view", "legal", "bot", "cursor", "key", "ask"].map((name) => [name, optional(method)]),
    ),
  };
}

function fieldsOf(game: Record<string, unknown>): Record<string, Field> {
  const timed = needed(method, game.tick || game.interval);
  if (game.kind === "general") return { ...COMMON, tick: timed, interval: timed, ...generalFields(game) };
  if (game.kind === "solo")
    return { ...COMMON, isOver: method, score: method, summary: optional(method), tick: timed, interval: timed };
  const [legal, cursor] = [optional(method), optional(method)];
  return { ...COMMON, turn: method, result: method, legal, cursor, seatColors: optional(seatColors) };
}

/** The names of all its other fields. */
export const FACTS = [
  ...["kind", "id", "version", "title", "tagline", "color", "help", "hints", "pad"],
  ...["seats", "seatColors", "options", "daily"],
];

/** The names of all the functions that a game of any kind may have. */
export const FUNCTIONS = [
  ...["start", "turn", "move", "interval", "tick", "join", "leave", "result", "isOver", "score", "summary"],
  ...["view", "legal", "bot", "demo", "cursor", "key", "ask", "draw"],
];

/** Whether a name differs from another only in case, or by one letter that is added, left out or changed. */
function isSlip(written: string, meant: string): boolean {
  const [one, other] = [written.toLowerCase(), meant.toLowerCase()];
  const at = [...one].findIndex((letter, index) => letter !== other[index]);
  if (at < 0) return other.length - one.length <= 1;
  const same = (mine: number, theirs: number): boolean => one.slice(at + mine) === other.slice(at + theirs);
  return same(1, 0) || same(0, 1) || same(1, 1);
}

/** A field that the arcade would ignore is refused if it looks like one that is missing, and the source never reads it. */
function checkSpelling(game: Record<string, unknown>, known: readonly string[], source: string): void {
  for (const name of Object.keys(game).filter((key) => !known.includes(key) && /^\w+$/.test(key))) {
    const meant = known.find((key) => game[key] === undefined && isSlip(name, key));
    if (meant && !new RegExp(`\\.${name}\\b`).test(source))
      throw new TypeError(`it has "${name}", which the arcade does not know; write "${meant}"`);
  }
}

/** Throws the first thing that is wrong with a game's default export, as a clause. */
export function checkGame(game: unknown, source?: string): asserts game is Game {
  if (!isObject(game)) throw new TypeError('it must have "export default" and then an object');
  const fields = fieldsOf(game);
  if (source !== undefined) checkSpelling(game, Object.keys(fields), source);
  for (const [name, { wanted, test }] of Object.entries(fields)) {
    if (test(game[name])) continue;
    throw new TypeError(
      game[name] === undefined ? `it lacks "${name}", which must be ${wanted}` : `"${name}" must be ${wanted}`,
    );
  }
}
