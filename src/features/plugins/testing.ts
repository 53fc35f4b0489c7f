// The functions of `ttycade/game`. Their declarations, with what they promise, are in game/api.ts.

import type * as Api from "../../game/api.ts";
import { randomFrom } from "../../game/random.ts";
import { guardedDefinition } from "../../runtime/guard.ts";
import type { Refusal } from "../../runtime/instance.ts";
import { type Match, trialMatch } from "../../runtime/match.ts";
import { checkGame } from "../../runtime/shape.ts";
import { snapshot } from "../../runtime/snapshot.ts";
import { Viewer } from "../../runtime/viewer.ts";
import type { Size } from "../../terminal/grid.ts";
import { Grid } from "../../terminal/grid.ts";
import type { Input } from "../../terminal/input.ts";
import { Pane } from "../../terminal/pane.ts";
import { themeFor } from "../../ui/theme.ts";

const PAD_KEYS = { arrows: ["up", "down", "left", "right", "enter"], digits: [..."0123456789"] };
const SEEDS = 5;
const STEPS = 200;

function startMatch<State, Move>(
  game: Api.Game<State, Move>,
  seed: number,
  setup?: Partial<Api.Setup>,
): Match<State, Move> {
  checkGame(game as unknown);
  return trialMatch(guardedDefinition(game), seed, setup?.options, setup?.seats);
}

function textOf<State, Move>(
  viewer: Viewer<State, Move>,
  match: Match<State, Move>,
  seat: number | undefined,
  size: Size,
): string {
  const { width, height } = size;
  const grid = new Grid(width, height);
  viewer.draw(new Pane(grid), themeFor("dark", 0, false), match, seat);
  const row = (y: number): string => Array.from({ length: width }, (_, x) => grid.textAt(y * width + x)).join("");
  return Array.from({ length: height }, (_, y) => row(y).trimEnd()).join("\n");
}

function keyPress(key: Api.Key): Input {
  const name = key === "space" ? " " : key;
  return { type: "key", name, steers: "nowhere", ...([...name].length === 1 && { text: name }) };
}

export const simulate: typeof Api.simulate = <State, Move>(
  game: Api.Game<State, Move>,
  seed = 1,
  setup?: Partial<Api.Setup>,
) => {
  const match = startMatch(game, seed, setup);
  const viewer = new Viewer(match.game);
  let chosen: number | "spectator" | undefined;
  let mover = 0;
  let refusal: string | undefined;
  const seat = (): number | undefined => {
    mover = match.turn[0] ?? mover;
    return chosen === "spectator" ? undefined : (chosen ?? mover);
  };
  const move = (made: Move | undefined): boolean => {
    const own = seat();
    if (made === undefined || own === undefined) return false;
    const answer = match.apply(match.time, { seat: own, move: made }) as Refusal | undefined;
    refusal = answer || undefined;
    return answer === undefined;
  };
  const input = (given: Input): void => void move(viewer.moveFor(match, seat() ?? -1, given) as Move | undefined);
  return {
    get state() {
      return match.state;
    },
    get over() {
      return match.outcome !== undefined;
    },
    get refusal() {
      return refusal;
    },
    move,
    sit(next) {
      chosen = next;
    },
    wait: (milliseconds) => void match.advance(match.time + milliseconds),
    press(...keys) {
      for (const key of keys) input(keyPress(key));
    },
    click: (x, y) => input({ type: "mouse", action: "press", button: "left", x, y }),
    text: (width = 40, height = 14) => textOf(viewer, match, seat(), { width, height }),
  };
};

/** Plays a match by chance, and returns its state after each step. It throws at the first rule of the model that the game breaks. */
export function probe<State, Move>(match: Match<State, Move>, keys: readonly Api.Key[], steps = STEPS): string[] {
  const { game, instance } = match;
  const viewer = new Viewer(game);
  const chance = randomFrom(match.seed);
  const states = [snapshot(match.state)];
  const unchanged = <Value>(what: string, value: Value): Value => {
    if (snapshot(match.state) !== states.at(-1)) throw new Error(`${what} of ${game.title} changes its state.`);
    return value;
  };
  while (states.length < steps && !match.outcome) {
    const seat = chance.pick(match.turn.length > 0 ? match.turn : [0]);
    const view = unchanged("The view", instance.view(seat) as State);
    for (const eyes of [undefined, seat]) unchanged("The draw", textOf(viewer, match, eyes, { width: 40, height: 14 }));
    const legal = match.turn.includes(seat) ? unchanged("The legal", game.legal?.(view, seat) ?? []) : [];
    const listed = legal.length > 0 && chance.int(2) === 0;
    const key = chance.pick(keys);
    const pressed = (): Move | undefined =>
      viewer.isTyping(match, seat) ? (key as Move) : (viewer.moveFor(match, seat, keyPress(key)) as Move | undefined);
    const move = listed ? chance.pick(legal) : unchanged("The key", pressed());
    if (move !== undefined && match.apply(match.time, { seat, move }) !== undefined) {
      if (listed) throw new Error(`${game.title} refuses the move ${JSON.stringify(move)}, which it lists as legal.`);
      unchanged("A refused move", move);
    }
    match.advance(match.time + chance.int(300));
    states.push(snapshot(match.state));
  }
  return states;
}

export const checkDeterminism: typeof Api.checkDeterminism = (
  game,
  keys = PAD_KEYS[game.pad === "digits" ? "digits" : "arrows"],
) => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const first = probe(startMatch(game, seed), keys);
    const step = probe(startMatch(game, seed), keys).findIndex((state, index) => state !== first[index]);
    if (step < 0) continue;
    throw new Error(
      `Two games of ${game.title} with seed ${seed} differ after ${step} keys; look for Math.random, Date, or a variable outside the state.`,
    );
  }
};
