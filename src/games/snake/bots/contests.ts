import type { Pane } from "../../../terminal/pane.ts";
import { patchOn } from "../../../terminal/patch.ts";
import type { Theme } from "../../../ui/theme.ts";
import { FILLER_NAMES, Filler } from "../arena/filler.ts";
import { Picture } from "../arena/picture.ts";
import { arenaRules, SEATS, type State } from "../arena/rules.ts";
import { ArenaView, drawPodium } from "../arena/view.ts";
import { FOOD, type Heading, SNAKE } from "../field.ts";
import { drawLevel } from "../levels/view.ts";
import { type Decoration, drawSolo } from "../view.ts";
import { type Bot, newGame } from "./bot.ts";
import { type Course, Run } from "./run.ts";
import { arenaSight, type Sight } from "./sight.ts";

/** A game of bots. It has no clock: each step waits for their answers. */
export interface Contest {
  readonly bots: readonly Bot[];
  readonly over: boolean;
  readonly summary: string;
  start(): Promise<unknown>;
  step(): Promise<unknown>;
  end(): Promise<unknown>;
  draw(pane: Pane, theme: Theme): void;
}

export class SoloContest implements Contest {
  readonly run: Run;
  readonly bots: readonly Bot[];

  constructor(
    readonly bot: Bot,
    course: Course,
    seed: number,
  ) {
    this.run = new Run(course, seed);
    this.bots = [bot];
  }

  get over(): boolean {
    return this.run.over;
  }

  get summary(): string {
    const { outcome, score, steps } = this.run.state;
    return `${{ won: "Won", crashed: "Crashed", playing: "Stopped" }[outcome]} with ${score} after ${steps} steps`;
  }

  start(): Promise<void> {
    return this.bot.start(newGame(), this.run.sight);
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
    else drawLevel(pane, theme, state, { time: state.time }, decorate);
  }
}

/** A round in the arena. One bot alone meets the arena's own; several meet only each other. */
export class ArenaContest implements Contest {
  readonly state: State;
  readonly #picture: Picture;
  readonly #fillers: Filler[];
  /** What each last saw, for the end of a round that finds it without a snake. */
  readonly #sights: (Sight | undefined)[] = [];

  constructor(
    readonly bots: readonly Bot[],
    seconds: number,
    seed: number,
  ) {
    const names = [...bots.map(({ name }) => name), ...(bots.length === 1 ? FILLER_NAMES.slice(1, SEATS) : [])];
    this.state = arenaRules.start({ seconds, names }, seed);
    this.#picture = new Picture(this.state);
    this.#fillers = [...names.keys()].slice(bots.length).map((seat) => new Filler(seat, seed));
  }

  get over(): boolean {
    return arenaRules.isOver(this.state);
  }

  get summary(): string {
    return this.state.seats.map(({ name, score }) => `${name} ${score}`).join(", ");
  }

  start(): Promise<unknown> {
    const game = newGame();
    return this.#askAll((bot, sight) => bot.start(game, sight));
  }

  async step(): Promise<void> {
    const { state } = this;
    const moving = (seat: number): boolean => state.steps + 1 >= (state.seats[seat]?.snake?.starts ?? Infinity);
    const headings = await this.#askAll((bot, sight, seat) => (moving(seat) ? bot.choose(sight) : undefined));
    for (const [seat, heading] of [...headings, ...this.#fillers.map((filler) => filler.choose(state))].entries()) {
      if (heading) arenaRules.move(state, [seat, heading], 0);
    }
    arenaRules.tick(state);
    this.#picture.update();
  }

  end(): Promise<unknown> {
    return Promise.all(
      this.bots.map((bot, seat) => {
        const sight = arenaSight(this.state, seat, this.#sights[seat]?.you.body);
        return sight && bot.end(sight, this.state.seats[seat]?.snake !== undefined);
      }),
    );
  }

  draw(pane: Pane, theme: Theme): void {
    new ArenaView(this.#picture, [], "", pane, theme).draw(patchOn(pane.grid));
    if (this.over) drawPodium(pane, theme, this.state, [], "");
  }

  /** All at once, of those that have a snake. */
  #askAll<T>(ask: (bot: Bot, sight: Sight, seat: number) => T | Promise<T>): Promise<(T | undefined)[]> {
    return Promise.all(
      this.bots.map((bot, seat) => {
        const sight = arenaSight(this.state, seat);
        this.#sights[seat] = sight ?? this.#sights[seat];
        return sight && ask(bot, sight, seat);
      }),
    );
  }
}
