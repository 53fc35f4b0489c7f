import type { Store } from "../../../db/store.ts";
import { Room } from "../../../runtime/game-loop.ts";
import { type BotRound, saveBotRound } from "../../bots/store/rounds.ts";
import type { MatchOptions, RealTime } from "./types.ts";

/** A bot in a seat, which may take its time: one that is built in, or one at the other end of a connection. */
export interface Controller<State, Move> {
  readonly name: string;
  /** For one that a player has entered. */
  readonly botId?: number;
  start?(state: State): Promise<unknown> | undefined;
  choose(state: State): Move | undefined | Promise<Move | undefined>;
  end?(state: State): Promise<unknown> | undefined;
}

/** What a game needs in order to be played between bots. */
export type BotGame<Setup, State, Move> = Pick<RealTime<Setup, State, Move>, "rules" | "setup" | "scores" | "observe">;

/** One round of a real-time game between bots. It has no clock: each step waits for all their answers. */
export class BotMatch<Setup, State, Move> {
  readonly #room: Room<Setup, State, Move>;

  constructor(
    readonly type: BotGame<Setup, State, Move>,
    readonly terms: MatchOptions,
    readonly controllers: readonly Controller<State, Move>[],
    seed: number,
  ) {
    this.#room = new Room(
      type.rules,
      type.setup(
        terms,
        controllers.map(({ name }) => name),
      ),
      seed,
    );
  }

  get state(): State {
    return this.#room.state;
  }

  get over(): boolean {
    return this.#room.over;
  }

  async start(): Promise<void> {
    await Promise.all(this.controllers.map((controller) => controller.start?.(this.state)));
  }

  async step(): Promise<void> {
    const moves = await Promise.all(this.controllers.map((controller) => controller.choose(this.state)));
    this.#room.step(moves.filter((move) => move !== undefined));
    this.type.observe?.(this.state);
  }

  async end(): Promise<void> {
    await Promise.all(this.controllers.map((controller) => controller.end?.(this.state)));
  }

  /** All with the top score win. */
  get round(): BotRound {
    const scores = this.type.scores(this.state);
    const seats = this.controllers.map(({ name, botId }, seat) => {
      const score = scores[seat] ?? 0;
      return { name, botId, score, points: Number(score === Math.max(...scores)) };
    });
    return { terms: this.terms, replay: this.#room.replay, seats, ending: "time" };
  }

  /** Stores the result, and returns the replay's number. */
  save(store: Store): Promise<number> {
    return saveBotRound(store, this.round);
  }
}
