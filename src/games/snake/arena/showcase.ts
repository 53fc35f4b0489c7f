import type { Showcase } from "../../../features/big-screen/showcase.ts";
import { roomTerms } from "../../../features/matches/rooms.ts";
import { drawSpectated } from "../../../runtime/duel-frame.ts";
import { Grid } from "../../../terminal/grid.ts";
import { Pane } from "../../../terminal/pane.ts";
import { arenaGame } from "./definition.ts";
import { SIDE_WIDTH } from "./layout.ts";
import { HEIGHT, WIDTH } from "./rules.ts";

/** The fullest public room. If there is none it opens one, where bots play until somebody comes. */
export const arenaShowcase: Showcase = {
  title: arenaGame.title,
  invitation: "Choose Snake to join in",
  async open({ matches }, theme, signal) {
    const room = matches.rooms.quick(arenaGame, roomTerms(arenaGame));
    await room.enter(undefined, signal);
    return () => {
      const grid = new Grid(WIDTH + SIDE_WIDTH, HEIGHT / 2 + 1);
      if (room.match) drawSpectated(new Pane(grid), theme, room.match);
      return grid;
    };
  },
};
