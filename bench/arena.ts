import { ArenaPicture } from "../src/games/snake/arena/picture.ts";
import { ArenaView } from "../src/games/snake/arena/view.ts";
import { compose } from "../src/session/compose.ts";
import { Painter } from "../src/terminal/painter.ts";
import { patchOn } from "../src/terminal/patch.ts";
import { themeFor } from "../src/ui/theme.ts";
import { arenaRound, botsIn } from "../test/support/arena.ts";
import { report } from "./measure.ts";

const ROUNDS = 20;

function viewer(picture, seat) {
  const painter = new Painter(8, false);
  const theme = themeFor("dark", 8, false);
  const views = [];
  const screen = {
    hints: [],
    draw(pane) {
      views[0] = new ArenaView(picture, [seat], "", pane, theme);
      views[0].draw(patchOn(pane.grid));
    },
    update: (patch) => views[0].update(patch),
  };
  return () => painter.patch(screen) ?? painter.paint(compose([screen], { width: 80, height: 24 }, theme));
}

export function arena() {
  const spent = { step: 0, bots: 0, frames: 0 };
  const timed = (part, work) => {
    const started = performance.now();
    const result = work();
    spent[part] += 1000 * (performance.now() - started);
    return result;
  };
  let bytes = 0;
  let steps = 0;
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const match = arenaRound(120, seed);
    const picture = new ArenaPicture(match.state, match.names);
    const steer = botsIn(match, match.turn, 1);
    const viewers = match.turn.map((seat) => viewer(picture, seat));
    for (; !match.outcome; steps++) {
      for (const frame of timed("frames", () => viewers.map((paint) => paint()))) bytes += Buffer.byteLength(frame);
      timed("bots", steer);
      timed("step", () => [match.advance(match.nextTick), picture.update(match.names)]);
    }
  }
  report("Bytes for each player in a full room", bytes / 8 / ROUNDS / 120, "B/s", "2500");
  report("A room's step, and its drawing of the board", spent.step / steps, "µs", "100");
  report("Eight bots' thinking", spent.bots / steps, "µs");
  report("Turning the board into bytes for one player", spent.frames / steps / 8, "µs");
}
