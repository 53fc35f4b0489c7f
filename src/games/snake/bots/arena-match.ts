import type { Store } from "../../../db/store.ts";
import { BotMatch, type Controller } from "../../../features/matches/store/bot-match.ts";
import { patchOn } from "../../../terminal/patch.ts";
import { arenaMode } from "../arena/mode.ts";
import { pictureOf } from "../arena/picture.ts";
import { drawRoundOver } from "../arena/round-over.ts";
import type { Move, Setup, State } from "../arena/rules.ts";
import { ArenaView } from "../arena/view.ts";
import { type Bot, newGame } from "./bot.ts";
import { type Observation, observeArena } from "./observation.ts";
import type { Practice } from "./practice.ts";

function controllerOf(bot: Bot, seat: number, game: ReturnType<typeof newGame>): Controller<State, Move> {
  /** What it last saw, for the end of a round that finds it without a snake. */
  let last: Observation | undefined;
  const see = (state: State): Observation | undefined => {
    const sight = observeArena(state, seat);
    last = sight ?? last;
    return sight;
  };
  return {
    name: bot.name,
    botId: bot.botId,
    start(state) {
      const sight = see(state);
      return sight && bot.start(game, sight);
    },
    async choose(state) {
      const sight = see(state);
      const moving = state.steps + 1 >= (state.seats[seat]?.snake?.starts ?? Infinity);
      return sight && moving ? [seat, await bot.choose(sight)] : undefined;
    },
    end(state) {
      const sight = observeArena(state, seat, last?.you.body);
      return sight && bot.end(sight, state.seats[seat]?.snake !== undefined);
    },
  };
}

/** A round in the arena. One bot alone meets the arena's own; several meet only each other. */
export function arenaMatch(bots: readonly Bot[], seconds: number, seed: number): BotMatch<Setup, State, Move> {
  const game = newGame();
  const fillers = arenaMode.botNames.map((name, seat) => ({ name, ...arenaMode.bot(seat, seed) }));
  const controllers = [
    ...bots.map((bot, seat) => controllerOf(bot, seat, game)),
    ...(bots.length === 1 ? fillers.slice(1) : []),
  ];
  return new BotMatch(arenaMode, { seconds }, controllers, seed);
}

/** The same, to be watched. */
export function arenaPractice(store: Store, bots: readonly Bot[], seconds: number, seed: number): Practice {
  const match = arenaMatch(bots, seconds, seed);
  let footer = "";
  return {
    bots,
    get over() {
      return match.over;
    },
    get summary() {
      return match.state.seats.map(({ name, score }) => `${name} ${score}`).join(", ");
    },
    start: () => match.start(),
    step: () => match.step(),
    async end() {
      await match.end();
      footer = `Replay ${await match.save(store)}`;
    },
    draw(pane, theme) {
      new ArenaView(pictureOf(match.state), [], "", pane, theme).draw(patchOn(pane.grid));
      if (match.over) drawRoundOver(pane, theme, match.state, [], footer);
    },
  };
}
