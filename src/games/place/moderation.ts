import { drawPicture } from "../../art/sheet.ts";
import { Failure, UsageFailure } from "../../base/failure.ts";
import type { Store } from "../../db/store.ts";
import { withIsoTime } from "../../features/moderation/store/personal-data.ts";
import type { Complaint } from "../../features/moderation/store/reports.ts";
import type { Moderation } from "../../features/moderation/submission-kind.ts";
import type { Picture } from "../../ui/picture.ts";
import { scrollTo } from "../../ui/viewport.ts";
import { COLORS, pictureOf } from "./marks.ts";
import { CanvasState, type Cell } from "./store/canvas-state.ts";
import { canvasKey, findCanvas, findMoment, listCanvases, type When } from "./store/canvases.ts";
import { isRolledBack, rollBack, undoRollBack } from "./store/repairs.ts";

/** How much of the canvas a moderator sees around a reported cell. It fits a phone. */
const SURROUNDINGS = { width: 39, height: 15 };

export function complaintAbout(moment: CanvasState, { x, y }: Cell): Complaint {
  const playerId = x < moment.canvas.width ? moment.markAt(x, y).player_id : null;
  if (playerId === null) throw new Failure(`Nobody has placed anything at ${x}, ${y}.`);
  // The history keeps every moment, so the evidence only says which.
  const when: When = { canvas: moment.canvas.id, step: moment.number };
  const evidence = { key: `cell ${when.canvas} ${moment.markAt(x, y).origin}`, content: JSON.stringify(when) };
  return { kind: "cell", subject: `${x},${y}`, playerId, evidence };
}

/**
 * Blanks the players' placements, also in the snapshots. The rows stay, because placement numbers must have no gaps.
 */
async function erase(store: Store, players: readonly number[]): Promise<void> {
  for (const canvas of await listCanvases(store)) {
    const blanked = await store.write(
      (database) =>
        database
          .updateTable("placements")
          .set({ glyph: 32, color: 0 })
          .where("canvas_id", "=", canvas.id)
          .where("player_id", "in", players)
          .returning("number")
          .execute(),
      [canvasKey(canvas.id)],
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
      await store.write(
        (database) =>
          database
            .updateTable("snapshots")
            .set({ data })
            .where("canvas_id", "=", canvas.id)
            .where("number", "=", number)
            .execute(),
        [canvasKey(canvas.id)],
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
async function cellPicture(store: Store, subject: string, when = "{}"): Promise<Picture> {
  const { x, y } = parseCell(subject);
  const grid = pictureOf(await store.read((database) => findMoment(database, JSON.parse(when))));
  const [width, height] = [Math.min(SURROUNDINGS.width, grid.width), Math.min(SURROUNDINGS.height, grid.height)];
  const [left, top] = [scrollTo(x, width, grid.width), scrollTo(y, height, grid.height)];
  const focus = { x: x - left, y: y - top };
  return {
    width,
    height,
    focus,
    draw(pane, theme, corner) {
      drawPicture(pane.part(0, 0, width - corner.x, height - corner.y), theme, grid, left + corner.x, top + corner.y);
      if (x < grid.width && y < grid.height)
        pane.text(focus.x - corner.x, focus.y - corner.y, grid.textAt(y * grid.width + x), {
          fg: theme.red,
          inverse: true,
        });
    },
  };
}

const ROLL_BACK = {
  label: "Roll back the canvas",
  warning: "All that they have placed goes, and what it covered comes back. They can go on playing.",
  words: ["place", "rollback"],
};
const UNDO = {
  label: "Undo the rollback",
  warning: "What their last rollback took comes back, but not over later work.",
  words: ["place", "rollback", "--undo"],
};
const FREEZE = {
  label: "Freeze the canvas",
  warning: "Nobody can place anything until you unfreeze it.",
  words: ["place", "freeze"],
};
const UNFREEZE = {
  label: "Unfreeze the canvas",
  warning: "The canvas is frozen. This lets everybody place again.",
  words: ["place", "unfreeze"],
  sign: "frozen",
};

export const placeModeration: Moderation = {
  setHidden: (store, playerId, hidden, again) =>
    hidden ? rollBack(store, playerId, again) : undoRollBack(store, playerId),
  remedies: async (store, playerId) => ((await isRolledBack(store, playerId)) ? [ROLL_BACK, UNDO] : [ROLL_BACK]),
  control: async (store) => ((await store.read((database) => findCanvas(database))).frozen ? UNFREEZE : FREEZE),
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
    picture: cellPicture,
  },
};
