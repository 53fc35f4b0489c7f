import type { Game } from "../../game/api.ts";
import { COLORS } from "./canvas.ts";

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
  kind: oneOf("solo", "turn-based"),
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
  pad: optional(oneOf("arrows", "digits")),
  start: method,
  key: method,
  move: method,
  draw: method,
  demo: optional(method),
};

function fieldsOf(game: Record<string, unknown>): Record<string, Field> {
  if (game.kind === "solo") {
    const timed = game.tick || game.interval ? method : optional(method);
    return { ...COMMON, isOver: method, score: method, summary: optional(method), tick: timed, interval: timed };
  }
  const seatColors: Field = {
    wanted: "a list of two colours",
    test: (value) => Array.isArray(value) && value.length === 2 && value.every(color.test),
  };
  return { ...COMMON, turn: method, result: method, cursor: optional(method), seatColors: optional(seatColors) };
}

/** Throws the first thing that is wrong with a plugin's default export, as a clause. */
export function checkGame(game: unknown): asserts game is Game {
  if (!isObject(game)) throw new TypeError('it must have "export default" and then an object');
  for (const [name, { wanted, test }] of Object.entries(fieldsOf(game))) {
    if (test(game[name])) continue;
    throw new TypeError(
      game[name] === undefined ? `it lacks "${name}", which must be ${wanted}` : `"${name}" must be ${wanted}`,
    );
  }
}
