// The job that runs in worker threads.
import { cellRows } from "../classic/traces.ts";
import { type BuiltIn, makePilot } from "./built-in.ts";
import { type Course, Run } from "./run.ts";

export interface GameSummary {
  readonly won: boolean;
  readonly steps: number;
  readonly score: number;
  /** For `arcade snake check`, if the moves were kept. */
  readonly trace: object | undefined;
}

export function summaryOf({ state }: Run, course: Course, seed: number, moves: string | undefined): GameSummary {
  const { outcome, steps, score, width, height } = state;
  const output = (): object => ({
    game_over: Number(outcome !== "playing"),
    score,
    width,
    height,
    cells: cellRows(state),
  });
  const trace =
    moves === undefined ? undefined : { board: course.board, seed, snake_grows: 1, key_input: moves, output: output() };
  return { won: outcome === "won", steps, score, trace };
}

export function playGame({
  bot,
  course,
  seed,
  traced,
}: {
  bot: BuiltIn;
  course: Course;
  seed: number;
  traced: boolean;
}): GameSummary {
  const run = new Run(course, seed);
  const pilot = makePilot(bot);
  let moves = "";
  while (!run.over) {
    const heading = pilot.choose(run.sight);
    if (traced) moves += heading;
    run.step(heading);
  }
  return summaryOf(run, course, seed, traced ? moves : undefined);
}
