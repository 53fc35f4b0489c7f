import type { Preview } from "../../features/catalog/preview.ts";
import type { ColorName } from "../../ui/theme.ts";
import { box, characterFor, type Dab, ellipse, line } from "./shapes.ts";

export function paintPreview(): Preview {
  const shapes: [ColorName, Dab[]][] = [
    ["orange", box({ x: 3, y: 4 }, { x: 14, y: 8 })],
    ["red", [...line({ x: 5, y: 3 }, { x: 8, y: 0 }), ...line({ x: 9, y: 0 }, { x: 12, y: 3 })]],
    ["cyan", box({ x: 6, y: 5 }, { x: 10, y: 7 })],
    ["yellow", ellipse({ x: 22, y: 0 }, { x: 33, y: 4 }, true)],
    ["green", line({ x: 0, y: 9 }, { x: 35, y: 9 })],
  ];
  const dabs = shapes.flatMap(([role, shape]) => shape.map((dab) => ({ role, dab })));
  let drawn = dabs.length >> 1;
  return {
    advance() {
      drawn = (drawn + 4) % (dabs.length + 60);
    },
    draw(pane, theme) {
      const sheet = pane.centred(36, 10);
      for (const { role, dab } of dabs.slice(0, drawn)) {
        sheet.text(dab.x, dab.y, characterFor(dab, dab.slope ? "ascii" : "box", ""), { fg: theme[role] });
      }
    },
  };
}
