import * as z from "zod/mini";
import { quote } from "../../../base/text.ts";
import { checkShape } from "../../../formats/json.ts";
import { MAX_SEED } from "../../../game/random.ts";
import { type Field, FOOD, GRASS, type Heading, SNAKE, WALL } from "../field.ts";
import { BoardFailure } from "../formats/board.ts";
import { nameLength, nameProblem } from "./name.ts";
import { classicRules, DEFAULT_BOARD, firstState, type State } from "./rules.ts";

function numeric(most: number, meaning: string): z.ZodMiniType<number> {
  const fits = (value: unknown): boolean => /^(\d+|true|false)$/.test(String(value)) && Number(value) <= most;
  return z.pipe(z.custom<unknown>(fits, { error: `should be ${meaning}` }), z.transform(Number));
}

const FLAG = numeric(1, "0 or 1");
const COUNT = numeric(Number.MAX_SAFE_INTEGER, "a whole number");
const TRACE = z.object({
  description: z.optional(z.string()),
  board: z.optional(z.string()),
  seed: numeric(MAX_SEED, `a whole number from 0 to ${MAX_SEED}`),
  snake_grows: FLAG,
  key_input: z.string().check(z.regex(/^[UDLRN]*$/, { error: "may only have the letters U, D, L, R and N" })),
  name: z.optional(z.string()),
  output: z.looseObject({}),
});
const REFUSAL = z.object({ board_error: z.string() });
const ENDING = z.object({
  game_over: FLAG,
  score: COUNT,
  width: z.pipe(COUNT, z.int().check(z.gte(1))),
  height: COUNT,
  cells: z.union([z.string(), z.array(z.string())], { error: "should be a list of rows, or one string" }),
  name: z.optional(z.string()),
  name_len: z.optional(COUNT),
});

export type Trace = Omit<z.infer<typeof TRACE>, "output"> & {
  readonly id: string;
  readonly output: z.infer<typeof REFUSAL> | z.infer<typeof ENDING>;
};

export function parseTrace(id: string, value: unknown, name: string): Trace {
  const trace = checkShape(TRACE, value, name, [id]);
  const shape: z.ZodMiniType<Trace["output"]> = "board_error" in trace.output ? REFUSAL : ENDING;
  return { ...trace, id, output: checkShape(shape, trace.output, name, [id, "output"]) };
}

function letterOf(cell: number): string {
  if (cell & WALL) return "X";
  if (cell & SNAKE) return cell & GRASS ? "s" : "S";
  if (cell & FOOD) return cell & GRASS ? "o" : "O";
  return cell & GRASS ? "G" : ".";
}

function inRows(letters: string, width: number): string[] {
  return Array.from({ length: Math.ceil(letters.length / width) }, (_, y) => letters.slice(y * width, (y + 1) * width));
}

/** The board in the letters of a trace's `cells`. */
export function cellRows(state: Field): string[] {
  return inRows(Array.from(state.cells, letterOf).join(""), state.width);
}

function compareEnding(trace: Trace, wanted: z.infer<typeof ENDING>, state: State): string[] {
  const name = trace.name === undefined ? undefined : (nameProblem(trace.name) ?? trace.name);
  const game_over = Number(state.outcome !== "playing");
  const actual = { ...state, game_over, name, name_len: name === undefined ? undefined : nameLength(name) };
  const show = (value: string | number | undefined): string =>
    typeof value === "string" ? quote(value) : String(value ?? "none");
  const faults = (["game_over", "score", "width", "height", "name", "name_len"] as const)
    .filter((field) => wanted[field] !== undefined && wanted[field] !== actual[field])
    .map((field) => `${field}: expected ${show(wanted[field])}, got ${show(actual[field])}`);

  const expected = typeof wanted.cells === "string" ? inRows(wanted.cells, wanted.width) : wanted.cells;
  const got = cellRows(state);
  const matches = (y: number): boolean =>
    expected[y]?.length === got[y]?.length &&
    [...(expected[y] ?? "")].every((letter, x) => letter === "?" || letter === got[y]?.[x]);
  const rows = Array.from({ length: Math.max(expected.length, got.length) }, (_, y) => y);
  if (faults.length === 0 && rows.every(matches)) return [];
  const side = (left = "", right = "", mark = ""): string =>
    `${left.padEnd(Math.max(8, state.width))}   ${right}${mark}`;
  return [...faults, side("expected", "got"), ...rows.map((y) => side(expected[y], got[y], matches(y) ? "" : "  <"))];
}

/** Plays a trace through the rules, yielding the state at the start and after each step. Returns what differs. */
export function* playTrace(trace: Trace, usualBoard = DEFAULT_BOARD): Generator<State, string[]> {
  const { output } = trace;
  const wantedError = "board_error" in output ? output.board_error : undefined;
  let state: State;
  try {
    state = firstState({ board: trace.board ?? usualBoard, grows: trace.snake_grows === 1 }, trace.seed);
  } catch (error) {
    if (!(error instanceof BoardFailure)) throw error;
    return error.code === wantedError ? [] : [`expected ${wantedError ?? "a valid board"}, got ${error.message}`];
  }
  if ("board_error" in output) return [`expected ${wantedError}, got a valid board`];
  yield state;
  for (const letter of trace.key_input) {
    if (letter !== "N" && state.outcome === "playing") classicRules.move(state, letter as Heading);
    classicRules.tick(state);
    yield state;
  }
  return compareEnding(trace, output, state);
}
