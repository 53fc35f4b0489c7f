import { textWidth, truncate } from "../../base/text.ts";
import type { Match } from "../../runtime/match.ts";
import { describeOutcome } from "../../runtime/outcome.ts";
import type { Pane } from "../../terminal/pane.ts";
import { drawDialog } from "../../ui/frame.ts";
import { drawPodium, medalColor } from "../../ui/podium.ts";
import type { Theme } from "../../ui/theme.ts";

/** The podium of a finished match. In a heat, the bots that fill spare seats are not ranked. */
export function drawRoundOver(
  pane: Pane,
  theme: Theme,
  match: Match,
  own: readonly number[],
  footer: string,
  heat = false,
): void {
  const { seats, outcome, game } = match;
  const placeOf = (seat: number): number => outcome?.places[seat] ?? seats.length;
  const ranked = [...seats.keys()].filter((seat) => (heat ? seats[seat]?.who : seats[seat]?.name));
  const rankOf = (seat: number): number => 1 + ranked.filter((other) => placeOf(other) < placeOf(seat)).length;
  const leaders = ranked
    .sort((a, b) => placeOf(a) - placeOf(b))
    .slice(0, 3)
    .map((seat) => ({
      rank: rankOf(seat),
      name: match.names[seat] ?? "",
      detail: game.score ? String(match.scoreOf(seat)) : "",
    }));

  const inside = drawDialog(pane, theme, "Round over", Math.min(51, pane.width - 6), 11);
  if (leaders.every(({ name }) => textWidth(name) <= Math.floor(inside.width / 3))) drawPodium(inside, theme, leaders);
  else {
    for (const [row, { rank, name, detail }] of leaders.entries())
      inside.centre(2 * row + 1, `${rank}. ${name}  ${detail}`, { fg: medalColor(theme, rank), bold: true });
  }
  if (outcome?.reason || outcome?.loser !== undefined)
    inside.centre(8, truncate(describeOutcome(outcome, match.names), inside.width), { fg: theme.text });
  const places = own.map((seat) => `#${rankOf(seat)}${game.score ? ` with ${match.scoreOf(seat)}` : ""}`);
  if (own.length > 0) inside.centre(9, `You came ${places.join(", and ")}`, { fg: theme.accent, bold: true });
  inside.centre(10, footer, { fg: theme.muted });
}
