import { printableJson } from "../../base/text.ts";
import { drawSpectated } from "../../runtime/duel-frame.ts";
import { Playback } from "../../runtime/playback.ts";
import { drawWhole } from "../../runtime/viewer.ts";
import { Grid } from "../../terminal/grid.ts";
import { Painter } from "../../terminal/painter.ts";
import { themeFor } from "../../ui/theme.ts";
import type { Recording } from "./replay-file.ts";

const FRAMES_PER_PIECE = 20;

/** A replay as an asciinema recording (asciicast version 2), in pieces. */
export async function* formatCast({ game, replay }: Recording, ascii: boolean): AsyncGenerator<string> {
  const theme = themeFor("dark", 8, ascii);
  const grid = new Grid(80, 24);
  const painter = new Painter(theme.depth, ascii);
  const playback = new Playback(game, replay);
  const event = (time: number, output: string): string => `${printableJson([time / 1000, "o", output])}\n`;
  const header = { version: 2, width: grid.width, height: grid.height, env: { TERM: "xterm-256color" } };
  let piece = `${printableJson({ ...header, title: `ttycade: ${replay.rules}` })}\n${event(0, "\x1b[?25l\x1b[?7l")}`;
  for (let frames = 1; frames === 1 || playback.step(); frames++) {
    await drawWhole(grid, theme, (pane) =>
      drawSpectated(pane, theme, playback.match, { time: playback.time, revealed: true }),
    );
    const frame = painter.paint(grid);
    if (frame !== "") piece += event(playback.time, frame);
    if (frames % FRAMES_PER_PIECE > 0) continue;
    yield piece;
    piece = "";
  }
  yield piece + event(replay.duration + 1000, `\x1b[0m\x1b[?7h\x1b[?25h\x1b[${grid.height};1H`);
}
