import { stepAgents } from "../../../runtime/agent-pace.ts";
import type { Match } from "../../../runtime/match.ts";
import type { Pane } from "../../../terminal/pane.ts";
import type { Theme } from "../../../ui/theme.ts";
import { FOOD, type Heading, SNAKE } from "../field.ts";
import { drawLevel } from "../levels/view.ts";
import { type Decoration, drawSolo } from "../view.ts";
import { type Bot, type BotStatus, newGame } from "./bot.ts";
import { type Course, Run } from "./run.ts";

/** A game of bots outside any contest. It has no clock: each step waits for their answers. */
export interface Practice {
  readonly bots: readonly BotStatus[];
  /** A step only waits for other threads or machines, and takes no time from the players. */
  readonly thinksElsewhere?: boolean;
  readonly over: boolean;
  readonly summary: string;
  start(): Promise<unknown>;
  step(): Promise<unknown>;
  end(): Promise<unknown>;
  draw(pane: Pane, theme: Theme): void;
}

export function stepsOf(match: Match): Pick<Practice, "start" | "step"> {
  return { start: () => match.tell("start"), step: () => stepAgents(match) };
}

export class SoloPractice implements Practice {
  readonly run: Run;
  readonly bots: readonly Bot[];

  constructor(
    readonly bot: Bot,
    course: Course,
    readonly seed: number,
  ) {
    this.run = new Run(course, seed);
    this.bots = [bot];
  }

  get thinksElsewhere(): boolean {
    return !this.bot.builtIn;
  }

  get over(): boolean {
    return this.run.over;
  }

  get summary(): string {
    const { outcome, score, steps } = this.run.state;
    return `${{ won: "Won", crashed: "Crashed", playing: "Stopped" }[outcome]} with ${score} after ${steps} steps`;
  }

  start(): Promise<void> {
    return this.bot.start(newGame(this.seed), this.run.sight);
  }

  async step(): Promise<Heading> {
    const heading = await this.bot.choose(this.run.sight);
    this.run.step(heading);
    return heading;
  }

  end(): Promise<void> {
    return this.bot.end(this.run.sight, this.run.state.outcome !== "crashed");
  }

  draw(pane: Pane, theme: Theme): void {
    const { state } = this.run;
    const decorate: Decoration = (put) => {
      for (const cell of this.bot.plan)
        if (!((state.cells[cell] ?? 0) & (SNAKE | FOOD))) put(cell, ["··", { fg: theme.accent, bold: true }]);
    };
    if ("grows" in state)
      drawSolo(pane, theme, state, { food: state.food, figures: [["Steps", state.steps]], decorate });
    else drawLevel(pane, theme, state, {}, decorate);
  }
}
