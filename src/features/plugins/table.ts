import type { Game, Key, SoloGame, TurnGame } from "../../game/api.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Theme } from "../../ui/theme.ts";
import { asStored, type Guard } from "./calls.ts";
import { ClickTargets } from "./click-targets.ts";
import { drawSolo } from "./solo-mode.ts";
import { soloRules } from "./solo-rules.ts";
import { type Position, positionAfter } from "./turn-rules.ts";
import { Viewer } from "./viewer.ts";

/** A game of either kind with no session and no real clock, for the menu's preview and for tests. */
export interface Table<State, Move> {
  state(): State;
  over(): boolean;
  move(move: Move): boolean;
  moveForKey(key: Key): Move | undefined;
  moveForClick(x: number, y: number): Move | undefined;
  wait(milliseconds: number): void;
  draw(pane: Pane, theme: Theme): void;
}

function soloTable<State, Move>(game: SoloGame<State, Move>, guard: Guard, seed: number): Table<State, Move> {
  const rules = soloRules(game, guard);
  const state = rules.start({}, seed);
  let time = 0;
  let targets = new ClickTargets<Move>();
  return {
    state: () => state.own,
    over: () => state.over,
    move: (move) => !state.over && rules.move(state, move, time),
    moveForKey: (key) => guard("key", () => asStored(game.key(key))),
    moveForClick: (x, y) => targets.moveAt(x, y),
    wait(milliseconds) {
      time += milliseconds;
      while (!state.over && state.nextTick <= time) rules.tick(state);
    },
    draw(pane, theme) {
      targets = drawSolo(game, guard, pane, theme, state.own, { time });
    },
  };
}

function turnTable<State, Move>(game: TurnGame<State, Move>, guard: Guard, seed: number): Table<State, Move> {
  const viewer = new Viewer(game, guard);
  const moves: Move[] = [];
  let position = positionAfter(game, guard, seed, moves) as Position<State>;
  return {
    state: () => position.own,
    over: () => position.outcome !== undefined,
    // As in a real match, each position is made afresh from the moves.
    move(move) {
      const next = positionAfter(game, guard, seed, [...moves, move]);
      if (!next) return false;
      moves.push(move);
      position = next;
      return true;
    },
    moveForKey: (key) => viewer.moveForKey(key, position.own, position.turn),
    moveForClick: (x, y) => viewer.moveForClick(x, y),
    wait() {},
    draw: (pane, theme) => viewer.draw(pane, theme, position.own, position.turn, !position.outcome),
  };
}

export function tableOf<State, Move>(game: Game<State, Move>, guard: Guard, seed: number): Table<State, Move> {
  return game.kind === "solo" ? soloTable(game, guard, seed) : turnTable(game, guard, seed);
}
