import { textWidth } from "../../../base/text.ts";
import type { Pane } from "../../../terminal/pane.ts";
import { drawDialog } from "../../../ui/frame.ts";
import type { Theme } from "../../../ui/theme.ts";
import { rankingOf, type State } from "./rules.ts";

export function drawPodium(pane: Pane, theme: Theme, state: State, own: readonly number[], footer: string): void {
  const ranking = rankingOf(state);
  const width = Math.min(51, pane.width - 6);
  const inside = drawDialog(pane, theme, "Round over", width, 11);
  const third = Math.floor(inside.width / 3);
  const cramped = ranking.slice(0, 3).some((seat) => textWidth(state.seats[seat]?.name ?? "") > third);
  for (const [column, place] of [1, 0, 2].entries()) {
    const seat = state.seats[ranking[place] ?? -1];
    if (!seat) continue;
    const step = inside.part(column * third, 2 * place, third, 8 - 2 * place);
    const color = [theme.yellow, theme.text, theme.orange][place];
    if (cramped) {
      inside.centre(1 + 2 * place, `${place + 1}. ${seat.name}  ${seat.score}`, { fg: color, bold: true });
      continue;
    }
    step.centre(0, seat.name, { fg: color, bold: true });
    step.centre(1, String(seat.score), { fg: theme.muted });
    step.part(1, 2, third - 2).fill(" ", { fg: color, bg: theme.background, inverse: true });
    step.centre(2, String(place + 1), { fg: color, bg: theme.background, bold: true, inverse: true });
  }
  const places = own.map((seat) => `#${ranking.indexOf(seat) + 1} with ${state.seats[seat]?.score}`);
  if (own.length > 0) inside.centre(9, `You came ${places.join(", and ")}`, { fg: theme.accent, bold: true });
  inside.centre(10, footer, { fg: theme.muted });
}
