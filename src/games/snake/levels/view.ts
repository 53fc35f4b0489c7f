import type { Pane } from "../../../terminal/pane.ts";
import type { ColorName, Theme } from "../../../ui/theme.ts";
import { distance } from "../field.ts";
import { type Decoration, drawSolo, EYES, type Sprite } from "../view.ts";
import { timeBonus } from "./rules.ts";
import type { Crawler, Pickup, State } from "./state.ts";

/** Each has a sign of its own, so that none is told by colour alone. */
export const SIGNS: Readonly<Record<Pickup, readonly [string, ColorName]>> = {
  shrink: ["-%", "blue"],
  ghost: ["oO", "text"],
  life: ["+1", "red"],
  rainbow: ["**", "accent"],
  twin: ["x2", "cyan"],
};

const RAINBOW: readonly ColorName[] = ["red", "orange", "yellow", "green", "cyan", "blue", "purple"];

export function pickupSprite(kind: Pickup, theme: Theme): Sprite {
  return [SIGNS[kind][0], { fg: theme[SIGNS[kind][1]], bg: theme.background, bold: true, inverse: true }];
}

export function enemySprite(theme: Theme, text = "XX"): Sprite {
  return [text, { fg: theme.red, bg: theme.background, inverse: true }];
}

function decorationOf(state: State, theme: Theme): Decoration {
  return (put) => {
    const drawSnake = (
      { body, heading }: Crawler,
      sprite: (text: string | undefined, offset: number) => Sprite,
    ): void => {
      for (let offset = body.length - 1; offset >= 0; offset--)
        put(body.at(offset), sprite(offset === 0 ? EYES[heading] : undefined, offset));
    };
    for (const [cell, { kind, from }] of state.items)
      if (from <= state.time && !state.own[cell]) put(cell, pickupSprite(kind, theme));
    if (state.twin)
      drawSnake(state.twin, (text = "==") => [text, { fg: theme.cyan, bg: theme.background, inverse: true }]);
    for (const { snake } of state.enemies)
      if (snake) drawSnake(snake, (eyes) => enemySprite(theme, theme.depth > 0 ? eyes : undefined));
    if (state.until.ghost) drawSnake(state, () => ["░░", { fg: theme.text, bg: theme.panel }]);
    else if (state.until.rainbow) {
      drawSnake(state, (_, offset) => [
        "**",
        { fg: theme[RAINBOW[(offset + state.steps) % RAINBOW.length] ?? "red"], bg: theme.background, inverse: true },
      ]);
    }
  };
}

function drawEffects(line: Pane, theme: Theme, state: State): void {
  const labels: [Pickup, string][] = state.lives > 0 ? [["life", `lives ${state.lives}`]] : [];
  for (const kind of ["ghost", "rainbow", "twin"] as const) {
    const left = Math.max(0, state.until[kind] - state.time);
    if (kind === "twin" ? state.twin : state.until[kind]) labels.push([kind, `${kind} ${(left / 1000).toFixed(1)}`]);
  }
  let x = Math.max(0, (line.width - labels.reduce((sum, [, text]) => sum + text.length + 5, -2)) >> 1);
  for (const [kind, text] of labels)
    x = line.text(line.text(x, 0, ...pickupSprite(kind, theme)) + 1, 0, text, { fg: theme.text }) + 2;
}

export function drawLevel(
  pane: Pane,
  theme: Theme,
  state: State,
  { best }: { readonly best?: number },
  more?: Decoration,
): void {
  const { goal } = state.setup;
  const [food] = state.foods.toSorted(
    (a, b) => distance(state, a, state.body.head) - distance(state, b, state.body.head),
  );
  const below = drawSolo(pane.part(0, 0, pane.width, pane.height - 1), theme, state, {
    food,
    figures: [
      ["Goal", goal > 0 ? `${state.eaten}/${goal}` : undefined],
      ["Bonus", goal > 0 ? timeBonus(state) : undefined],
      ["Best", best],
    ],
    decorate(put) {
      more?.(put);
      decorationOf(state, theme)(put);
    },
  });
  drawEffects(pane.part(0, below), theme, state);
}
