// The three published kinds of game, each as a definition.

import type * as Api from "../game/api.ts";
import { randomOf } from "../game/random.ts";
import type { Pad } from "../terminal/web-page.ts";
import type { GameDefinition } from "./definition.ts";
import { MAX_DURATION } from "./log.ts";

/** Far beyond the end of any game. */
const NEVER = 2 * MAX_DURATION;

function common<State, Move>(game: Api.Game<State, Move>) {
  const { id, version, title, color, hints, help = [game.tagline], pad } = game;
  const buttons: Pad | undefined = pad === "none" ? { kind: "columns", count: 0 } : pad && { kind: pad };
  return { id, game: id, version, title, color, hints, help, pad: buttons, demo: game.demo };
}

export function soloDefinition<State, Move>(game: Api.SoloGame<State, Move>): GameDefinition<State, Move> {
  const { interval } = game;
  return {
    ...common(game),
    seats: 1,
    start: (random) => game.start(random),
    // A move that is refused after it has drawn a random number is in the replay all the same.
    move(state, move, random) {
      let drew = false;
      const watched = randomOf((count) => {
        drew = true;
        return random.int(count);
      });
      return game.move(state, move, watched) !== false || drew;
    },
    interval: interval && ((state) => Math.min(interval(state), NEVER)),
    tick: game.tick,
    result: (state) => (game.isOver(state) ? {} : undefined),
    score: (state) => game.score(state),
    verdict: (state) => ["GAME OVER", String(game.summary?.(state) ?? "")],
    key: (key) => game.key(key),
    draw: (canvas, state, { time, best, onClick }) => game.draw(canvas, state, { time, best, onClick }),
  };
}

function turnDefinition<State, Move>(game: Api.TurnGame<State, Move>): GameDefinition<State, Move> {
  const { seatColors, turn, result, legal, cursor } = game;
  return {
    ...{ ...common(game), seatColors, turn, result, legal, cursor },
    seats: 2,
    start: (random) => game.start(random),
    move: (state, move, random) => game.move(state, move, random) !== false,
    key: (key, state, own) => game.key(key, state, own),
    draw: (canvas, state, { seat, cursor: own, onClick }) =>
      game.draw(canvas, state, { seat: seat as Api.Seat | undefined, cursor: own, onClick }),
  };
}

function generalDefinition<State, Move>(game: Api.GeneralGame<State, Move>): GameDefinition<State, Move> {
  const { seats, seatColors, options, daily, turn, move, interval, tick, join, leave, result, score } = game;
  const { view, legal, bot, cursor, key, ask } = game;
  return {
    ...{ ...common(game), seats, seatColors, options, daily, turn, move, interval, tick, join, leave, result, score },
    ...{ view, legal, bot, cursor, key, ask },
    wideSeed: true,
    start: (random, setup) =>
      game.start(random, { seats: setup.seats, options: { ...(setup.options as Api.Options) } }),
    draw: (canvas, state, { outcome: _, ...scene }) => game.draw(canvas, state, scene),
  };
}

/** The game's functions must not need `this`. Only what is published is taken, so a game cannot reach the additions. */
export function definitionOf<State, Move>(game: Api.Game<State, Move>): GameDefinition<State, Move> {
  if (game.kind === "solo") return soloDefinition(game);
  return game.kind === "turn-based" ? turnDefinition(game) : generalDefinition(game);
}
