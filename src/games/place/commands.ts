import { Argument, type Command, Option } from "commander";
import { rowsOf } from "../../art/cell.ts";
import { Failure, UsageFailure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { findPlayer } from "../../features/accounts/store/player-directory.ts";
import { addExportOptions, deliver, type ExportOptions } from "../../features/commands/export.ts";
import { wholeNumber } from "../../features/commands/options.ts";
import { defineTableCommand } from "../../features/commands/table-command.ts";
import type { Session } from "../../session/session.ts";
import {
  canvasLosses,
  exportCanvas,
  FORMATS,
  type Format,
  historyAsJson,
  historyOf,
  type MomentOptions,
  selectMoment,
  whenOf,
} from "./exports.ts";
import { LiveCanvas } from "./live-canvas.ts";
import { COLORS, parseCharacter, pictureOf } from "./marks.ts";
import type { CanvasState } from "./store/canvas-state.ts";
import { listCanvases, MAX_CANVAS_SIDE } from "./store/canvases.ts";
import { freezeCanvas, isRolledBack, restoreRegion, rollBack, startCanvas, undoRollBack } from "./store/repairs.ts";

const coordinate = (name: string): Argument =>
  new Argument(`<${name}>`, "from 0, at the top left").argParser(wholeNumber(0, 9999));
const side = (name: string): Argument =>
  new Argument(`<${name}>`, "in cells").argParser(wholeNumber(1, MAX_CANVAS_SIDE));

function addMomentOptions(command: Command): Command {
  return command
    .option("--step <n>", "as it was after this many placements, as the time machine counts", wholeNumber(0, 1e9))
    .option("--at <time>", "as it was at this ISO 8601 time")
    .option("--canvas <n>", "the canvas's number", wholeNumber(1, 1e9));
}

async function* historyAsText(session: Session, moment: CanvasState): AsyncGenerator<string> {
  if (moment.number === 0) yield "Nothing has been placed.\n";
  for await (const page of historyOf(session.services.store, moment)) {
    const cell = (value: number): string => String(value).padStart(3);
    yield page.map(({ time, x, y, char, player }) => `${time} ${cell(x)} ${cell(y)}  ${char}  ${player}\n`).join("");
  }
}

export function definePlaceCommands(command: Command, session: Session): void {
  const { store } = session.services;
  const reading = (name: string, description: string): Command =>
    addMomentOptions(command.command(name).description(description));
  command
    .command("put")
    .description("place one character")
    .addArgument(coordinate("x"))
    .addArgument(coordinate("y"))
    .argument("<char>", "any printable character that fills one column")
    .addOption(new Option("--color <name>", "its colour").choices(COLORS).default("plain"))
    .action(async (x: number, y: number, char: string, { color }: { color: string }) => {
      const request = {
        x,
        y,
        glyph: parseCharacter(char),
        color: COLORS.indexOf(color),
        address: session.principal.limits?.address,
      };
      await session.services.shared(LiveCanvas).place({ ...request, player: await session.principal.player() });
      session.console.print(`Placed at ${x}, ${y}.`);
    });
  reading("show", "print the canvas").action(async (selection: MomentOptions) =>
    session.console.print(rowsOf(pictureOf(await selectMoment(store, selection))).join("\n")),
  );
  reading("history", "list every placement, oldest first")
    .option("--json", "print JSON")
    .action(async (options: MomentOptions & { json?: boolean }) => {
      const moment = await selectMoment(store, options);
      await session.console.printAll(options.json ? historyAsJson(store, moment) : historyAsText(session, moment));
    });
  addExportOptions(reading("export", "print or save the canvas, or its history as a GIF or JSON"), FORMATS).action(
    async (options: MomentOptions & ExportOptions<Format>) => {
      const moment = await selectMoment(store, options);
      await deliver(
        session,
        options,
        FORMATS,
        "txt",
        (format) => exportCanvas(store, moment, format, session.signal),
        (format) => canvasLosses(moment, format, session.signal),
      );
    },
  );
  defineTableCommand(
    command.command("canvases").description("list the canvases; the last is the present one"),
    session.console,
    {
      items: async () =>
        (await listCanvases(store)).map(({ id, width, height, count, frozen }) => ({
          canvas: id,
          width,
          height,
          placements: count,
          frozen: frozen === 1,
        })),
      columns: {
        CANVAS: ({ canvas }) => canvas,
        WIDTH: ({ width }) => width,
        HEIGHT: ({ height }) => height,
        PLACEMENTS: ({ placements }) => placements,
        STATE: ({ frozen }) => (frozen ? "frozen" : "open"),
      },
      empty: "No canvases.",
    },
  );
}

export function definePlaceAdmin(admin: Command, session: Session): void {
  const { store } = session.services;
  const place = admin.command("place").description("look after the canvas");
  place
    .command("rollback")
    .description("take back all that a player has placed; other people's later work stays")
    .argument("<player>", "a name, or an ID such as id:7")
    .option("--undo", "bring back what their last rollback took")
    .action(async (name: string, { undo }: { undo?: boolean }) => {
      const { id, shownName, hidden } = await findPlayer(store, name);
      if (undo && hidden) throw new Failure(`${shownName} is hidden; "unban" brings their work back.`);
      if (undo && !(await isRolledBack(store, id)))
        throw new Failure(`${shownName} has no rollback to undo on this canvas.`);
      const changed = countOf(await (undo ? undoRollBack : rollBack)(store, id), "cell");
      session.console.print(`${undo ? "Undid the rollback of" : "Rolled back"} ${shownName}: ${changed} changed.`);
    });
  addMomentOptions(place.command("restore"))
    .description("make a region what it was at an earlier moment")
    .addArgument(coordinate("x"))
    .addArgument(coordinate("y"))
    .addArgument(side("width"))
    .addArgument(side("height"))
    .action(async (x: number, y: number, width: number, height: number, selection: MomentOptions) => {
      if (selection.step === undefined && selection.at === undefined)
        throw new UsageFailure("Say which moment to restore, with --step or --at.");
      const changed = await restoreRegion(store, { x, y, width, height }, whenOf(selection));
      session.console.print(`Restored ${countOf(changed, "cell")}.`);
    });
  for (const frozen of [true, false]) {
    place
      .command(frozen ? "freeze" : "unfreeze")
      .description(frozen ? "stop all placing" : "allow placing again")
      .action(async () => {
        await freezeCanvas(store, frozen);
        session.console.print(`The canvas is ${frozen ? "frozen" : "open"}.`);
      });
  }
  place
    .command("new")
    .description("start a new canvas, and keep the old one")
    .addArgument(side("width"))
    .addArgument(side("height"))
    .action(async (width: number, height: number) =>
      session.console.print(`Started canvas ${await startCanvas(store, width, height)}, ${width} x ${height}.`),
    );
}
