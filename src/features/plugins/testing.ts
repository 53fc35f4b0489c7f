// The functions of `ttycade/game`. Their declarations, with what they promise, are in game/api.ts.
import type * as Api from "../../game/api.ts";
import { Grid } from "../../terminal/grid.ts";
import { Pane } from "../../terminal/pane.ts";
import { themeFor } from "../../ui/theme.ts";
import { randomFrom, unguarded } from "./calls.ts";
import { checkGame } from "./shape.ts";
import { tableOf } from "./table.ts";

const PAD_KEYS = { arrows: ["up", "down", "left", "right", "enter"], digits: [..."0123456789"] };
const SEEDS = 5;
const STEPS = 200;

export const simulate: typeof Api.simulate = <State, Move>(game: Api.Game<State, Move>, seed = 1) => {
  checkGame(game as unknown);
  const table = tableOf(game, unguarded, seed);
  const play = (move: Move | undefined): void => void (move !== undefined && table.move(move));
  return {
    get state() {
      return table.state();
    },
    get over() {
      return table.over();
    },
    move: table.move,
    wait: table.wait,
    press(...keys: Api.Key[]) {
      for (const key of keys) if (!table.over()) play(table.moveForKey(key));
    },
    click: (x: number, y: number) => play(table.moveForClick(x, y)),
    text(width = 40, height = 14) {
      const grid = new Grid(width, height);
      table.draw(new Pane(grid), themeFor("dark", 0, false));
      const row = (y: number): string => Array.from({ length: width }, (_, x) => grid.textAt(y * width + x)).join("");
      return Array.from({ length: height }, (_, y) => row(y).trimEnd()).join("\n");
    },
  };
};

function snapshot(state: unknown): string {
  return JSON.stringify(state, (_key, value) => {
    if (value instanceof Map || value instanceof Set) return [...value];
    return typeof value === "bigint" ? String(value) : value;
  });
}

export const checkDeterminism: typeof Api.checkDeterminism = (game, keys = PAD_KEYS[game.pad ?? "arrows"]) => {
  const history = (seed: number): string[] => {
    const simulation = simulate(game, seed);
    const chance = randomFrom(seed);
    const states = [snapshot(simulation.state)];
    while (states.length < STEPS && !simulation.over) {
      simulation.text();
      if (snapshot(simulation.state) !== states.at(-1)) throw new Error(`The draw of ${game.title} changes its state.`);
      simulation.press(chance.pick(keys));
      simulation.wait(chance.int(300));
      states.push(snapshot(simulation.state));
    }
    return states;
  };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const first = history(seed);
    const step = history(seed).findIndex((state, index) => state !== first[index]);
    if (step < 0) continue;
    throw new Error(
      `Two games of ${game.title} with seed ${seed} differ after ${step} keys; look for Math.random, Date, or a variable outside the state.`,
    );
  }
};
