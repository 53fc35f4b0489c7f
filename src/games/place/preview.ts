import type { Preview } from "../../features/catalog/preview.ts";
import type { ColorName } from "../../ui/theme.ts";

const DOODLE = [
  "  \\ | /        .--.      ##   ##  ",
  " -- O --    .-(    ).   #### #### ",
  "  / | \\    (___.__)__)  ######### ",
  "      /\\                  #####   ",
  "     /__\\     hello!        #     ",
  "     |[]|                         ",
  "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
];

function roleAt(x: number, y: number): ColorName {
  if (y === 6) return "cyan";
  if (x > 22) return "red";
  return x < 10 ? (y < 3 ? "yellow" : "orange") : y < 3 ? "text" : "green";
}

export function placePreview(): Preview {
  const cells = DOODLE.flatMap((row, y) =>
    [...row].flatMap((text, x) => (text === " " ? [] : { x, y, text, order: Math.random() })),
  ).sort((a, b) => a.order - b.order);
  let placed = cells.length >> 1;
  return {
    advance() {
      placed = (placed + 2) % (cells.length + 30);
    },
    draw(pane, theme) {
      const sheet = pane.centred(34, DOODLE.length);
      for (const [index, { x, y, text }] of cells.slice(0, placed + 1).entries()) {
        sheet.text(x, y, index === placed ? "#" : text, { fg: theme[roleAt(x, y)], inverse: index === placed });
      }
    },
  };
}
