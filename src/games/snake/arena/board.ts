import type { Board, BoardContext } from "../../../features/matches/board.ts";
import { arrowOf, directionOf } from "../../../terminal/input.ts";
import { patchOn } from "../../../terminal/patch.ts";
import { steeringLabel } from "../../../ui/key-map.ts";
import type { Hint } from "../../../ui/screen.ts";
import { leadFor, linkHints, SLOW_LINK_HELP } from "../../../ui/slow-link.ts";
import type { Heading } from "../field.ts";
import { headingFor } from "../field.ts";
import { Ahead } from "./ahead.ts";
import { pictureOf } from "./picture.ts";
import type { State } from "./rules.ts";
import { KILL_POINTS } from "./rules.ts";
import { ArenaView } from "./view.ts";

const ARENA_HELP = [
  "Yours is the white snake, or the black one on a white board, and a second player's is yellow. With few colours, the others' heads are their numbers. With none, yours are @ and &.",
  `A red fruit scores 1, and a snake that runs into you scores ${KILL_POINTS}. A snake that crashes turns into fruit, and is back a second later with its score.`,
  "A new snake cannot hurt or be hurt for its first three seconds; others' are grey then. All snakes move at once, so in a head-on meeting both crash. The game goes on behind this help.",
];

export function arenaBoard({ view, screens, match: matchOf, seats, play }: BoardContext<State, Heading>): Board {
  const match = matchOf();
  const picture = pictureOf(match);
  const ahead = new Ahead(screens, match.state, seats, view);
  const steering = (): Hint[] => {
    const { length } = seats();
    if (length < 2) return length === 0 ? [] : [["←↑↓→", "steer"]];
    return [
      ["←↑↓→", "player 1"],
      [steeringLabel(screens.keys), "player 2"],
    ];
  };
  let shown: ArenaView | undefined;

  return {
    get hints() {
      return ahead.delay > 0 ? [...linkHints(screens), ...steering()] : steering();
    },
    get help() {
      return ahead.delay > 0 && leadFor(screens) > 0 ? [...ARENA_HELP, SLOW_LINK_HELP] : ARENA_HELP;
    },
    changed() {
      picture.update(match.names);
      ahead.changed();
    },
    input(input) {
      const heading = headingFor(directionOf(input) ?? "");
      const seat = seats().at(arrowOf(input) ? 0 : -1);
      if (heading && seat !== undefined) play(seat, heading);
    },
    draw(pane, theme, { message }) {
      picture.update(match.names);
      shown = new ArenaView(picture, seats(), message, pane, theme, shown);
      shown.draw(patchOn(pane.grid), ahead.overlay);
    },
    update: (patch) => shown?.own.length === seats().length && shown.update(patch, ahead.overlay),
  };
}
