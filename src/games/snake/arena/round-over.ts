import { textWidth } from "../../../base/text.ts";
import type { Pane } from "../../../terminal/pane.ts";
import { drawDialog } from "../../../ui/frame.ts";
import { drawPodium, medalColor } from "../../../ui/podium.ts";
import type { Theme } from "../../../ui/theme.ts";
import { FILLER_NAMES } from "./filler.ts";
import { rankingOf, type State } from "./rules.ts";

/** `ranking` has the seats that count, best first. */
export function drawRoundOver(
  pane: Pane,
  theme: Theme,
  state: State,
  own: readonly number[],
  footer: string,
  ranking: readonly number[] = rankingOf(state),
): void {
  const width = Math.min(51, pane.width - 6);
  const inside = drawDialog(pane, theme, "Round over", width, 11);
  const third = Math.floor(inside.width / 3);
  const leaders = ranking.slice(0, 3).map((seat, place) => {
    const { name = "", score = 0 } = state.seats[seat] ?? {};
    return { rank: place + 1, name, detail: String(score) };
  });
  if (leaders.every(({ name }) => textWidth(name) <= third)) drawPodium(inside, theme, leaders);
  else {
    for (const { rank, name, detail } of leaders)
      inside.centre(2 * rank - 1, `${rank}. ${name}  ${detail}`, { fg: medalColor(theme, rank), bold: true });
  }
  const places = own.map((seat) => `#${ranking.indexOf(seat) + 1} with ${state.seats[seat]?.score}`);
  if (own.length > 0) inside.centre(9, `You came ${places.join(", and ")}`, { fg: theme.accent, bold: true });
  inside.centre(10, footer, { fg: theme.muted });
}

/** The bots that fill a heat's spare seats are not in its event. */
export function entrantsRanked(state: State): number[] {
  return rankingOf(state).filter((seat) => state.seats[seat]?.name !== FILLER_NAMES[seat]);
}
