import type { Store } from "../../../db/store.ts";
import { drawRoundOver } from "../../../features/matches/round-over.ts";
import { finishedMatchOf, saveMatch } from "../../../features/matches/store/finished-match.ts";
import type { Agent } from "../../../runtime/agent.ts";
import { drawSpectated } from "../../../runtime/duel-frame.ts";
import { Match } from "../../../runtime/match.ts";
import { arenaGame } from "../arena/definition.ts";
import { FILLER_NAMES, Filler } from "../arena/filler.ts";
import type { State } from "../arena/rules.ts";
import type { Heading } from "../field.ts";
import type { Bot } from "./bot.ts";
import { newGame } from "./bot.ts";
import type { Observation } from "./observation.ts";
import { observeArena } from "./observation.ts";
import type { Practice } from "./practice.ts";
import { stepsOf } from "./practice.ts";

function agentOf(bot: Bot, seat: number, game: ReturnType<typeof newGame>): Agent<State, Heading> {
  /** What it last saw, for the end of a round that finds it without a snake. */
  let last: Observation | undefined;
  const see = (state: State, names: readonly string[]): Observation | undefined => {
    const sight = observeArena(state, names, seat);
    last = sight ?? last;
    return sight;
  };
  return {
    start(state, names) {
      const sight = see(state, names);
      return sight && bot.start(game, sight);
    },
    choose(state, names) {
      const sight = see(state, names);
      const moving = state.steps + 1 >= (state.seats[seat]?.snake?.starts ?? Infinity);
      return sight && moving ? bot.choose(sight) : undefined;
    },
    end(state, names) {
      const sight = observeArena(state, names, seat, last?.you.body);
      return sight && bot.end(sight, state.seats[seat]?.snake !== undefined);
    },
  };
}

/** A round in the arena. One bot alone meets the arena's own; several meet only each other. */
export function arenaMatch(bots: readonly Bot[], seconds: number, seed: number): Match<State, Heading> {
  const game = newGame(seed);
  const given = bots.map(({ name, who }) => ({ name, who }));
  const seats = [...given, ...(bots.length === 1 ? FILLER_NAMES.slice(1).map((name) => ({ name })) : [])];
  const match = new Match(arenaGame, { setup: { seconds }, seed, seats });
  for (const seat of seats.keys()) {
    const bot = bots[seat];
    match.agents[seat] = bot ? agentOf(bot, seat, game) : new Filler(seat, seed);
  }
  return match;
}

/** The same, to be watched. */
export function arenaPractice(store: Store, bots: readonly Bot[], seconds: number, seed: number): Practice {
  const match = arenaMatch(bots, seconds, seed);
  let footer = "";
  return {
    bots,
    ...stepsOf(match),
    get over() {
      return !!match.outcome;
    },
    get summary() {
      return match.names.map((name, seat) => `${name} ${match.scoreOf(seat)}`).join(", ");
    },
    async end() {
      await match.tell("end");
      footer = `Replay ${await saveMatch(store, finishedMatchOf(match))}`;
    },
    draw(pane, theme) {
      drawSpectated(pane, theme, match);
      if (match.outcome) drawRoundOver(pane, theme, match, [], footer);
    },
  };
}
