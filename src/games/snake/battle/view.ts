import { truncate } from "../../../base/text.ts";
import type { MatchScene } from "../../../runtime/instance.ts";
import type { Match } from "../../../runtime/match.ts";
import { describeForfeit } from "../../../runtime/outcome.ts";
import type { Pane, Style } from "../../../terminal/pane.ts";
import { drawBox, drawMeter } from "../../../ui/frame.ts";
import { columns, rows } from "../../../ui/layout.ts";
import type { ColorName, Theme } from "../../../ui/theme.ts";
import { battleRules, type State, winnerOf } from "./rules.ts";
import { type Fighter, FULL_HEALTH, headingOf } from "./turn.ts";

/** A state with the names of its snakes. */
export type NamedState = State & Pick<MatchScene, "names" | "forfeits">;

export function namedState({ state, names, forfeits }: Match<State>): NamedState {
  return { ...state, names, forfeits };
}

const COLORS: readonly ColorName[] = ["green", "purple", "yellow", "cyan", "orange", "blue", "accent", "text"];
const ARROWS = { U: "▲", D: "▼", L: "◂", R: "▸" };
const LIST_WIDTH = 28;

function describeEnd({ names, forfeits, position }: NamedState, snake: Fighter): string {
  const { out, by = 0 } = snake;
  const causes = {
    "out-of-health": "starved",
    hazard: "died in a hazard",
    "wall-collision": "hit the wall",
    "snake-self-collision": "bit itself",
    "snake-collision": `ran into ${names[by]}`,
    "head-collision": `met ${names[by]} head on`,
    forfeit: describeForfeit(forfeits?.[position.snakes.indexOf(snake)] ?? "left"),
  };
  return out ? causes[out] : "";
}

/** How a finished game went for that snake. */
export function describeResult(state: NamedState, seat: number): string {
  const { names, survived, position } = state;
  const turns = survived[seat] ?? 0;
  const snake = position.snakes[seat] as Fighter;
  const fate = snake.out
    ? `On turn ${turns + 1} it ${describeEnd(state, snake)}.`
    : `On turn ${turns} it was still alive.`;
  if (names.length === 1) return `Alone. ${fate}`;
  // One that is put out by a fault has seen as many turns as those that live on.
  const outlived = (other: Fighter, index: number): boolean =>
    (survived[index] ?? 0) > turns || (!!snake.out && !other.out);
  const place = 1 + position.snakes.filter(outlived).length;
  const verdict = winnerOf(state) === seat ? "You win" : place === 1 ? "Draw" : `Place ${place} of ${names.length}`;
  return `Against ${names.filter((_name, other) => other !== seat).join(", ")}. ${verdict}. ${fate}`;
}

export function describeBattle(state: NamedState): string {
  const winner = winnerOf(state);
  if (!battleRules.result(state)) return `Turn ${state.turn}`;
  if (state.names.length === 1) return `Survived ${state.survived[0]} turns`;
  return `${winner === undefined ? "Draw" : `${state.names[winner]} wins`} on turn ${state.turn}`;
}

/** A cell is two columns by one row, times the scale. A board that is too tall follows the first living head. */
function drawBoard(pane: Pane, theme: Theme, { ground, position }: NamedState, scale: number): void {
  const { width, height } = ground;
  const head = position.snakes.find(({ out }) => !out)?.body[0] ?? 0;
  const scroll = (at: number, size: number, room: number): number =>
    Math.max(0, Math.min(size - room, at - (room >> 1)));
  const left = scroll(2 * scale * (head % width), 2 * scale * width, pane.width);
  const top = scroll(scale * (height - 1 - Math.floor(head / width)), scale * height, pane.height);
  const put = (cell: number, column: number, row: number, text: string, style: Style): void => {
    const y = scale * (height - 1 - Math.floor(cell / width)) - top;
    pane.text(2 * scale * (cell % width) - left + column, y + row, text, {
      ...style,
      bg: theme.background,
      bold: true,
    });
  };
  const label = (cell: number, text: string, style: Style): void => put(cell, scale - 1, (scale - 1) >> 1, text, style);
  for (let cell = 0; cell < width * height; cell++) label(cell, "·", { fg: theme.faint });
  for (const cell of position.food) label(cell, "●", { fg: theme.red });
  for (const [seat, snake] of position.snakes.entries()) {
    if (snake.out) continue;
    const { body } = snake;
    const plain = { fg: theme[COLORS[seat] ?? "text"] };
    const solid = { ...plain, inverse: true };
    // From the tail, so that pieces which are stacked there do not cover the joint.
    for (const [index, cell] of [...body.entries()].reverse()) {
      // A large cell leaves a gap at its right and bottom, except towards the next piece, so a coiled snake can be followed.
      const joins = (other: number): boolean => scale === 1 || body[index - 1] === other || body[index + 1] === other;
      const columns = 2 * scale - Number(!joins(cell + 1));
      for (let row = 0; row < scale - 1; row++) put(cell, 0, row, " ".repeat(columns), solid);
      put(cell, 0, scale - 1, "▀".repeat(columns), plain);
      if (joins(cell - width)) put(cell, 0, scale - 1, " ".repeat(Math.max(2, 2 * scale - 1)), solid);
      if (theme.depth === 0) label(cell, `${seat + 1}`, solid);
    }
    put(
      body[0] ?? 0,
      Math.max(0, scale - 2),
      (scale - 1) >> 1,
      `${seat + 1}${ARROWS[headingOf(ground, snake)]}`,
      solid,
    );
  }
}

function drawList(pane: Pane, theme: Theme, state: NamedState): void {
  const { snakes } = state.position;
  const step = pane.height >= 3 * snakes.length + 1 ? 3 : 2;
  pane.text(0, 0, truncate(describeBattle(state), pane.width), { fg: theme.text, bold: true });
  for (const [seat, snake] of snakes.entries()) {
    const entry = pane.part(0, step - 1 + step * seat, pane.width, 2);
    const color = theme[snake.out ? "muted" : (COLORS[seat] ?? "text")];
    entry.text(0, 0, truncate(`${seat + 1} ${state.names[seat]}`, pane.width - 4), { fg: color, bold: !snake.out });
    entry.right(0, String(snake.body.length), { fg: theme.muted });
    if (snake.out) entry.text(2, 1, truncate(describeEnd(state, snake), pane.width - 2), { fg: theme.muted });
    else drawMeter(entry.part(2, 1, pane.width - 2, 1), theme, snake.health / FULL_HEALTH, color);
  }
}

export function drawBattle(window: Pane, theme: Theme, state: NamedState): void {
  const { width, height, ruleset } = state.ground;
  const listHeight = 3 * state.names.length + 1;
  const wide = window.width >= 2 * width + LIST_WIDTH + 4;
  const scale = wide
    ? Math.max(1, Math.floor(Math.min((window.width - LIST_WIDTH - 4) / (2 * width), (window.height - 2) / height)))
    : 1;
  const box = { width: 2 * scale * width + 2, height: scale * height + 2 };
  const [board, list] = wide
    ? columns(window.centred(box.width + 2 + LIST_WIDTH, Math.max(box.height, listHeight)), [box.width, LIST_WIDTH], 2)
    : rows(window.centred(Math.max(box.width, LIST_WIDTH), box.height + listHeight), [box.height, { flex: 1 }]);
  drawBoard(drawBox(board.centred(box.width, box.height), theme, ruleset), theme, state, scale);
  drawList(list, theme, state);
}
