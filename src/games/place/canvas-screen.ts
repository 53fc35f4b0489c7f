import { sheetColors } from "../../art/sheet.ts";
import { Failure } from "../../base/failure.ts";
import { countOf, formatAge, modulo } from "../../base/numbers.ts";
import { textWidth } from "../../base/text.ts";
import { reportDialog } from "../../features/moderation/submission-kind.ts";
import type { Session } from "../../session/session.ts";
import { keyName, type Mouse, type Point } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import { Camera } from "../../ui/camera.ts";
import { helpDialog, runChoice, textDialog } from "../../ui/dialogs.ts";
import { drawFooter, drawMeter } from "../../ui/frame.ts";
import type { Screen, ScreenMaker } from "../../ui/screen.ts";
import { SPECIAL_CHARACTERS, swatchDialog } from "../../ui/swatch-dialog.ts";
import type { Theme } from "../../ui/theme.ts";
import { offerExport } from "./exports.ts";
import { timeMachine } from "./history-screen.ts";
import type { LiveCanvas } from "./live-canvas.ts";
import { COLORS, inkOf, parseCharacter } from "./marks.ts";
import { complaintAbout } from "./moderation.ts";
import { type Placer, TooSoon } from "./store/placements.ts";
import { type CanvasScene, cellOnMap, drawScene, type Layout, layoutOf, patchScene } from "./view.ts";

/** With more players than this, the cursor blinks at half the rate, since each blink costs a whole frame. */
const MANY_PLAYERS = 100;
const BLINK_TIME = 500;
const NOTE_TIME = 3000;

function parsePoint(text: string, { width, height }: CanvasScene["canvas"]): Point {
  const [, x, y] = /^\D*?(\d+)[ ,;]+(\d+)\D*$/.exec(text)?.map(Number) ?? [];
  if (x !== undefined && y !== undefined && x < width && y < height) return { x, y };
  throw new Failure(`Give x from 0 to ${width - 1}, a space, and y from 0 to ${height - 1}.`);
}

function drawPalette(side: Pane, theme: Theme, color: number): void {
  for (const index of COLORS.keys()) {
    side.text(2 * (index % 8), 16 + (index >> 3), index === color ? "[]" : "  ", {
      fg: inkOf(index) || theme.text,
      bg: theme.background,
      inverse: theme.depth > 0,
    });
  }
}

/** Cooldowns use the monotonic clock, so that a change of the system time cannot lengthen them. */
export function canvasScreen(
  session: Session,
  live: LiveCanvas,
  first: CanvasScene,
  placer: Placer,
  firstWait: number,
): ScreenMaker<void> {
  return (view) => {
    const scene = (): CanvasScene => live.scene ?? first;
    const layout = (): Layout => layoutOf(session.screens.body, scene().canvas);
    const camera = new Camera(
      () => scene().canvas,
      () => layout().sheet,
    );
    let color = 0;
    let readyAt = performance.now() + firstWait;
    let lit = true;
    let busy = false;
    let note = { text: "", until: 0 };
    let drawn: { parts: Layout; theme: Theme; corner: Point; count: number } | undefined;
    let stopBlink = (): void => {};
    const blink = (on: boolean): void => {
      lit = on;
      stopBlink();
      stopBlink = view.after(live.playerCount > MANY_PLAYERS ? 2 * BLINK_TIME : BLINK_TIME, () => blink(!on));
    };
    blink(true);
    camera.centreOn({ x: first.canvas.width >> 1, y: first.canvas.height >> 1 });
    live.changes.add(() => {
      const { width, height } = scene().canvas;
      if (camera.cursor.x >= width || camera.cursor.y >= height) camera.moveTo(camera.cursor);
      view.refresh();
    }, view.signal);

    const place = async (text: string): Promise<void> => {
      if (busy) return;
      busy = true;
      try {
        const glyph = parseCharacter(text);
        if (readyAt > performance.now()) throw new TooSoon(readyAt - performance.now(), "Not yet");
        await live.place({ ...placer, ...camera.cursor, glyph, color });
        readyAt = performance.now() + live.pace.cooldown;
        blink(false);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (error instanceof TooSoon) readyAt = performance.now() + error.wait;
        note = { text: error.message, until: performance.now() + NOTE_TIME };
      } finally {
        busy = false;
      }
    };
    const jump = async (): Promise<void> => {
      const point = await session.screens.show(
        textDialog({
          title: "Jump to",
          prompt: "x and y, such as 12 40:",
          accept: (text) => parsePoint(text, scene().canvas),
        }),
      );
      if (point) camera.centreOn(point);
    };

    const pickColor = async (): Promise<void> => {
      const swatches = COLORS.map((label, index) => ({
        label,
        text: "██",
        style: (theme: Theme) => ({ fg: inkOf(index) || theme.text }),
      }));
      color = (await session.screens.show(swatchDialog("Colour", swatches, color))) ?? color;
    };

    const placeSpecial = async (): Promise<void> => {
      const swatches = SPECIAL_CHARACTERS.map((text) => ({
        text,
        label: "",
        style: (theme: Theme) => ({ fg: inkOf(color) || theme.text }),
      }));
      const chosen = await session.screens.show(swatchDialog("Character", swatches));
      const character = chosen === undefined ? undefined : SPECIAL_CHARACTERS[chosen];
      if (character) await place(character);
    };

    const openTimeMachine = (): Promise<void> => session.screens.show(timeMachine(session, scene(), camera.cursor));

    const openMenu = (): Promise<void> =>
      runChoice(
        session.screens,
        "Place",
        [],
        [
          ["Jump to", jump],
          ["Colour", pickColor],
          ["Place a special character", placeSpecial],
          ["Time machine", openTimeMachine],
          ["Export", () => offerExport(session, scene().moment)],
          ["Report this cell", () => reportDialog(session, complaintAbout(scene().moment, camera.cursor))],
          ["Help", () => session.screens.show(helpDialog(screen))],
        ],
      );

    const act = (action: () => Promise<void>): void => view.run(() => session.screens.attempt(action));

    const click = (mouse: Mouse): void => {
      const { sheet, map, side } = layout();
      const { corner } = camera;
      if (camera.followDrag(mouse, sheet) || mouse.button !== "left" || mouse.action === "release") return;
      if (sheet.contains(mouse.x, mouse.y))
        camera.moveTo({ x: corner.x + mouse.x - sheet.left, y: corner.y + mouse.y - sheet.top });
      else if (map?.contains(mouse.x, mouse.y)) camera.centreOn(cellOnMap(map, scene().canvas, mouse));
      else if (side?.part(0, 16, side.width, 2).contains(mouse.x, mouse.y))
        color = 8 * (mouse.y - side.top - 16) + ((mouse.x - side.left) >> 1);
    };
    const describeCell = (): string => {
      const { moment, canvas } = scene();
      const { x, y } = camera.cursor;
      const player = moment.players[y * canvas.width + x];
      const time = moment.times[y * canvas.width + x] ?? 0;
      return `${x}, ${y}  ${player ? `${live.nameOf(player, view.redraw)}, ${formatAge(Math.max(0, Date.now() - time))}` : "empty"}`;
    };
    const screen: Screen = {
      takesText: true,
      mouse: "drags",
      pad: { kind: "text", extras: [["Menu", "\r"]] },
      hints: [
        ["←↑↓→", "move"],
        ["Type", "place"],
        ["Tab", "colour"],
        ["Enter", "menu"],
        ["Esc", "back"],
      ],
      help: [
        `Everybody draws on one canvas. Type a character to put it under the cursor, then wait ${countOf(live.pace.cooldown / 1000, "second")} for your next. A space erases.`,
        "Shift with an arrow moves ten cells, Ctrl+G jumps, and Ctrl+R opens the time machine. You can drag the canvas, and click on it, the minimap and the colours.",
      ],
      input(input) {
        const key = keyName(input);
        const before = camera.cursor;
        if (camera.steer(input)) blink(true);
        else if (input.type === "mouse") click(input);
        else if (input.text !== undefined) view.run(() => place(input.text?.replace(/[\r\n]+$/, "") ?? ""));
        else if (key === "escape") view.close();
        else if (key === "tab" || key === "shift+tab") color = modulo(color + (key === "tab" ? 1 : -1), COLORS.length);
        else if (key === "enter") act(openMenu);
        else if (key === "ctrl+g") act(jump);
        else if (key === "ctrl+r") act(openTimeMachine);
        if (camera.cursor !== before) blink(true);
        view.redraw();
      },
      update(patch) {
        const { canvas, changes } = scene();
        if (!drawn || changes?.since !== drawn.count) return false;
        // The line about the cursor's cell follows at once for whoever placed, and at the next blink for the rest.
        if (readyAt > performance.now() && changes.cells.includes(camera.cursor.y * canvas.width + camera.cursor.x))
          return false;
        patchScene(patch, drawn.parts, drawn.theme, scene(), drawn.corner);
        drawn.count = canvas.count;
        return true;
      },
      draw(pane, theme) {
        const parts = layoutOf(pane, scene().canvas);
        const { corner, cursor } = camera;
        const wait = readyAt - performance.now();
        const { top, sheet, side, bottom } = parts;
        const sheetStyle = sheetColors(theme);
        drawScene(parts, theme, scene(), corner);
        drawn = { parts, theme, corner, count: scene().canvas.count };
        if (lit)
          sheet.text(cursor.x - corner.x, cursor.y - corner.y, "#", {
            fg: inkOf(color) || sheetStyle.fg,
            bold: true,
            inverse: true,
          });
        if (side) drawPalette(side, theme, color);
        const x = top.text(
          top.text(0, 0, "PLACE", { fg: theme.purple, bold: true }) + 2,
          0,
          `${live.playerCount} here`,
          {
            fg: theme.muted,
          },
        );
        top.text(top.text(x + 2, 0, "█ ", { fg: inkOf(color) || theme.text }), 0, COLORS[color] ?? "", {
          fg: theme.text,
        });
        if (scene().canvas.frozen) top.right(0, "FROZEN", { fg: theme.cyan, bold: true });
        else if (wait <= 0) top.right(0, "READY", { fg: theme.green, bold: true });
        else {
          top.right(0, `WAIT ${Math.ceil(wait / 1000)} s`, { fg: theme.yellow, bold: true });
          if (side) drawMeter(top.part(top.width - 32, 0, 20, 1), theme, 1 - wait / live.pace.cooldown, theme.yellow);
        }
        const noted = note.until > performance.now();
        const line = noted ? note.text : describeCell();
        const above = pane.part(bottom.left - pane.left, 0, bottom.width, bottom.top - pane.top + 1);
        drawFooter(above, theme, line, { fg: noted ? theme.red : theme.text, bold: noted }, "left");
        // A patch would paint over a message that covers part of the canvas.
        if (textWidth(line) > bottom.width) drawn = undefined;
      },
    };
    return screen;
  };
}
