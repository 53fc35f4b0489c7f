import { drawPicture } from "../../art/sheet.ts";
import { Failure, UsageFailure } from "../../base/failure.ts";
import type { Store } from "../../db/store.ts";
import type { Panel } from "../../play/lobby.ts";
import type { Moderation } from "../../play/moderation.ts";
import { withIsoTime } from "../../services/moderation/personal-data.ts";
import type { Complaint } from "../../services/moderation/reports.ts";
import { COLORS, pictureOf } from "./marks.ts";
import { CanvasState, type Cell } from "./store/canvas-state.ts";
import { findMoment, listCanvases } from "./store/canvases.ts";
import { rollBack, undoRollBack } from "./store/repairs.ts";

export function complaintAbout(moment: CanvasState, { x, y }: Cell): Complaint {
  const playerId = x < moment.canvas.width ? moment.markAt(x, y).player_id : null;
  if (playerId === null) throw new Failure(`Nobody has placed anything at ${x}, ${y}.`);
  return { kind: "cell", subject: `${x},${y}`, playerId };
}

/** Their placements keep their numbers, which have no gaps, and lose their characters, in the snapshots too. */
async function erase(store: Store, players: readonly number[]): Promise<void> {
  for (const canvas of await listCanvases(store)) {
    const blanked = await store.write((database) =>
      database
        .updateTable("placements")
        .set({ glyph: 32, color: 0 })
        .where("canvas_id", "=", canvas.id)
        .where("player_id", "in", players)
        .returning("number")
        .execute(),
    );
    const first = blanked.reduce((least, { number }) => Math.min(least, number), canvas.count + 1);
    const numbers = await store.read((database) =>
      database
        .selectFrom("snapshots")
        .select("number")
        .where("canvas_id", "=", canvas.id)
        .where("number", ">=", first)
        .execute(),
    );
    for (const { number } of numbers) {
      const moment = new CanvasState(canvas, new Set(players));
      await moment.unpack(
        await store.read((database) =>
          database
            .selectFrom("snapshots")
            .selectAll()
            .where("canvas_id", "=", canvas.id)
            .where("number", "=", number)
            .executeTakeFirstOrThrow(),
        ),
      );
      const data = await moment.pack();
      await store.write((database) =>
        database
          .updateTable("snapshots")
          .set({ data })
          .where("canvas_id", "=", canvas.id)
          .where("number", "=", number)
          .execute(),
      );
    }
  }
}

function parseCell(text: string): Cell {
  const [, x, y] = /^\s*(\d{1,4})[ ,]+(\d{1,4})\s*$/.exec(text)?.map(Number) ?? [];
  if (x === undefined || y === undefined) throw new UsageFailure("Give a cell as x,y, such as 12,40.");
  return { x, y };
}

/** One character is seldom rude by itself, so the cell is shown among its neighbours. */
async function previewCell(store: Store, subject: string): Promise<Panel["draw"]> {
  const { x, y } = parseCell(subject);
  const picture = pictureOf(await store.read((database) => findMoment(database, {})));
  return (pane, theme) => {
    const left = Math.max(0, Math.min(x - (pane.width >> 1), picture.width - pane.width));
    const top = Math.max(0, Math.min(y - (pane.height >> 1), picture.height - pane.height));
    drawPicture(pane, theme, picture, left, top);
    if (x < picture.width && y < picture.height)
      pane.text(x - left, y - top, picture.textAt(y * picture.width + x), { fg: theme.red, inverse: true });
  };
}

export const placeModeration: Moderation = {
  setHidden: (store, playerId, hidden, again) =>
    hidden ? rollBack(store, playerId, again) : undoRollBack(store, playerId),
  remedy: {
    label: "Roll back the canvas",
    warning: "All that they have placed goes, and what it covered comes back. They can go on playing.",
    words: ["place", "rollback"],
  },
  erase,
  async export(database, players) {
    const rows = await database
      .selectFrom("placements")
      .select(["canvas_id as canvas", "x", "y", "glyph", "color", "time"])
      .where("player_id", "in", players)
      .where("origin", "is", null)
      .execute();
    return {
      placements: withIsoTime(rows).map(({ glyph, color, ...row }) => ({
        ...row,
        char: String.fromCodePoint(glyph),
        color: COLORS[color],
      })),
    };
  },
  reportable: {
    noun: "cell",
    hint: "its x and y, such as 12,40",
    async find(store, text) {
      const cell = parseCell(text);
      return complaintAbout(await store.read((database) => findMoment(database, {})), cell);
    },
    preview: previewCell,
  },
};
