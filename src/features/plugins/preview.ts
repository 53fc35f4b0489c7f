import type { Game } from "../../game/api.ts";
import { freshSeed } from "../../runtime/seed.ts";
import { drawParagraph } from "../../ui/frame.ts";
import type { Preview } from "../catalog/preview.ts";
import { asStored, GameFault, type Guard, randomFrom } from "./calls.ts";
import { type Table, tableOf } from "./table.ts";
import { catchFault } from "./turn-rules.ts";

const FRAME = 200;
const FRAMES_PER_TURN = 3;

/** A fault takes the picture's place, and the menu goes on. */
export function previewOf(game: Game, guard: Guard): Preview {
  const random = randomFrom(freshSeed());
  const start = (): Table<unknown, unknown> => tableOf(game, guard, freshSeed());
  let table = catchFault(start);
  let frames = 0;
  const attempt = (work: (sound: Table<unknown, unknown>) => unknown): void => {
    const sound = table;
    const result = sound instanceof GameFault ? sound : catchFault(() => work(sound));
    if (result instanceof GameFault) table = result;
  };
  return {
    advance: () =>
      attempt((sound) => {
        if (game.kind === "turn-based" && ++frames % FRAMES_PER_TURN > 0) return;
        if (sound.over()) {
          table = start();
          return;
        }
        const move = guard("demo", () => asStored(game.demo?.(sound.state(), random)));
        if (move !== undefined) sound.move(move);
        sound.wait(FRAME);
      }),
    draw(pane, theme) {
      attempt((sound) => sound.draw(pane, theme));
      if (!(table instanceof GameFault)) return;
      pane.fill(" ", { bg: theme.background });
      drawParagraph(pane.inset(1, 0), 1, table.message, { fg: theme.red });
    },
  };
}
