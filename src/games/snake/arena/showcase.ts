import type { Showcase } from "../../../features/big-screen/showcase.ts";
import { Grid } from "../../../terminal/grid.ts";
import { Pane } from "../../../terminal/pane.ts";
import { SIDE_WIDTH } from "./layout.ts";
import { arenaMode } from "./mode.ts";
import { HEIGHT, WIDTH } from "./rules.ts";

/** The fullest public room. If there is none it opens one, where bots play until somebody comes. */
export const arenaShowcase: Showcase = {
  title: arenaMode.title,
  invitation: "Choose Snake to join in",
  async open({ matches }, theme, signal) {
    const room = matches.rooms.quick(arenaMode, arenaMode.usualTerms, 0);
    await room.enter([], signal);
    return () => {
      const grid = new Grid(WIDTH + SIDE_WIDTH, HEIGHT / 2 + 1);
      arenaMode.draw(new Pane(grid), theme, room.state, { time: 0 });
      return grid;
    };
  },
};
