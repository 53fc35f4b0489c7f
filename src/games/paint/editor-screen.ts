import { Failure } from "../../base/failure.ts";
import { modulo } from "../../base/numbers.ts";
import { graphemeWidth, printable, textWidth } from "../../base/text.ts";
import type { Unsaved } from "../../runtime/shutdown.ts";
import { MAX_PASTE } from "../../terminal/decoder.ts";
import { CONTINUATION } from "../../terminal/grid.ts";
import { arrowOf, directionOf, type Input, keyName, type Mouse } from "../../terminal/input.ts";
import { Camera } from "../../ui/camera.ts";
import { helpDialog, runChoice } from "../../ui/dialogs.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import type { Hint, Screen, ScreenMaker } from "../../ui/screen.ts";
import { type Action, actionsFor, equip } from "./actions.ts";
import { Editor, TOOLS, type Tool } from "./editor.ts";
import { cellLimit } from "./gallery.ts";
import type { OpenDrawing } from "./open-drawing.ts";
import { save } from "./save-dialogs.ts";
import { buttonsOf, drawEditor, scrollButtonsOf, sheetOf, windowOf, zoomOf } from "./view.ts";

const HELP = [
  "Draw with the mouse, or with keys: Enter presses, the arrows drag, and Enter lets go. Shift with an arrow moves ten cells, and the arrows at the bottom right scroll a large drawing. A character that you type becomes the brush, and with the pen is drawn at once.",
  "To move something, select it, then press inside the selection and drag. C or Ctrl+C copies it, X cuts it, V pastes and Delete clears it. Text pasted into the terminal lands at the cursor.",
  "The menu has every command and its key. A right click on a colour makes it the background. Unsaved work is kept as a draft, and Open in the menu lists your drafts.",
];

function toolHints(tool: Tool, active: boolean): Hint[] {
  if (tool === "Text") return [["Type", "write"]];
  if (tool === "Select")
    return [
      ["Enter", active ? "let go" : "select or move"],
      ["C X V", "copy, cut, paste"],
    ];
  if (tool === "Fill" || tool === "Pick") return [["Enter", tool.toLowerCase()]];
  return [["Enter", active ? "finish" : "start"]];
}

const GUEST_NOTE = "As a guest, you have your drafts only until you disconnect.";

/** How the player left the editor: back to where they came from, or to open something else. */
type Exit = "back" | "open";

function editorScreen(doc: OpenDrawing, guest: boolean): ScreenMaker<Exit> {
  return (view) => {
    const { session } = doc;
    const editor = new Editor(doc.drawing, cellLimit(session));
    const camera = new Camera(
      () => doc.drawing.grid,
      () => windowOf(session.screens.body, doc),
    );
    const takesText = (): boolean => !["Select", "Pick", "Eraser"].includes(editor.tool);
    let note = "";
    let byMouse = false;
    /** Where the Text tool's next line starts. */
    let margin = 0;
    /** Whether the Text tool has written in the last column. */
    let lineFull = false;
    equip(editor, doc);
    view.signal.addEventListener("abort", () => editor.release());

    const perform = ({ run }: Action): void => {
      editor.release();
      view.run(() => session.screens.attempt(async () => run()).then(() => camera.moveTo(camera.cursor)));
      camera.moveTo(camera.cursor);
    };
    const leave = async (exit: Exit): Promise<void> => {
      const close = (): void => view.close(exit);
      if (!doc.unsaved) return close();
      const notes = ["The drawing has unsaved changes.", ...(guest ? [GUEST_NOTE] : [])];
      await runChoice(session.screens, "Leave?", notes, [
        ["Save", async () => (await save(doc)) && close()],
        ["Keep it as a draft", () => doc.draft.keep().then(close)],
        ["Discard the changes", () => doc.settle({}).then(close)],
      ]);
    };

    const menu: Action = {
      label: "Menu",
      key: "o",
      async run() {
        const actions = [
          ...actionsFor(doc, editor, camera),
          { label: "Open", run: () => leave("open") },
          { label: "Help", run: () => session.screens.show(helpDialog(screen)) },
        ];
        const describe = ({ label, key }: Action): { label: string; detail: string } => ({
          label,
          detail: key ? `Ctrl+${key.toUpperCase()}` : "",
        });
        await (await session.screens.show(pickDialog("Paint", actions, describe, "", 40)))?.run();
      },
    };

    const point = (mouse: Mouse): void => {
      const sheet = sheetOf(session.screens.body);
      const { corner } = camera;
      const cell = { x: corner.x + Math.floor(mouse.x / zoomOf(doc)), y: corner.y + mouse.y - sheet.top };
      // A move without a button means that the release got lost.
      if (byMouse && mouse.action !== "drag") editor.release();
      byMouse &&= mouse.action === "drag";
      if (mouse.action === "press" && !sheet.contains(mouse.x, mouse.y)) {
        const buttons = buttonsOf(session.screens.body, session.screens.theme, doc, editor, () => perform(menu));
        buttons.push(...scrollButtonsOf(session.screens.body, session.screens.theme, camera));
        buttons
          .find(({ x, y, text }) => y === mouse.y && mouse.x >= x && mouse.x < x + textWidth(text))
          ?.press(mouse.button === "right");
      } else if (mouse.button === "left" && (byMouse || mouse.action === "press")) {
        if (!byMouse && (cell.x >= doc.drawing.grid.width || cell.y >= doc.drawing.grid.height)) return;
        camera.moveTo(cell);
        margin = camera.cursor.x;
        lineFull = false;
        // A tap is a press and a release, so on a phone Enter starts a shape and a tap finishes it.
        if (editor.active) editor.drag(camera.cursor);
        else editor.press(camera.cursor);
        byMouse = true;
      }
    };
    const type = (typed: string): void => {
      const text = doc.mapEditor?.square && typed !== " " ? typed.toUpperCase().slice(0, typed.length) : typed;
      const { x, y } = camera.cursor;
      if (printable(text) !== text) return;
      if (editor.tool === "Text") {
        const width = graphemeWidth(text);
        if (lineFull || x + width > doc.drawing.grid.width)
          throw new Failure("That is the end of the line; Enter starts the next, and Ctrl+R makes room.");
        camera.moveTo({ x: x + editor.write(camera.cursor, text), y });
        lineFull = x + width === doc.drawing.grid.width;
        return;
      }
      if (text !== " " && graphemeWidth(text) === 1) editor.brush.text = text;
      if (editor.tool === "Pen") editor.write(camera.cursor, text === " " ? editor.brush.text : text);
      else editor.drag(camera.cursor);
    };
    const copy = (): boolean => {
      if (!editor.copy()) return false;
      session.screens.terminal.page?.copy(editor.copiedText ?? "");
      return true;
    };
    // Text that returns unchanged from the browser's clipboard is pasted from the editor's copy, which has the colours.
    const paste = (text: string): void =>
      editor.paste(camera.cursor, text.replace(/\r\n?/g, "\n") === editor.copiedText ? undefined : text);
    const handle = (input: Input): void => {
      const key = keyName(input);
      const { x, y } = camera.cursor;
      const writing = editor.tool === "Text";
      const action = [menu, ...actionsFor(doc, editor, camera)].find((one) => key === `ctrl+${one.key}`);
      if (camera.steer(input, takesText() ? arrowOf(input) : directionOf(input))) {
        margin = camera.cursor.x;
        lineFull = false;
        editor.drag(camera.cursor);
      } else if (input.type === "mouse") point(input);
      else if (input.type === "paste" && input.text.length >= MAX_PASTE)
        throw new Failure("That is too much to paste; open it as a file.");
      else if (input.type === "paste") paste(input.text);
      else if (action) perform(action);
      // The selection stays, or a second Ctrl+C would end the session.
      else if (key === "ctrl+c" && copy()) doc.status = "Copied. V pastes it.";
      else if (key === "escape") editor.cancel() || perform({ label: "Leave", run: () => leave("back") });
      else if (key === "tab" || key === "shift+tab") {
        editor.tool = TOOLS[modulo(TOOLS.indexOf(editor.tool) + (key === "tab" ? 1 : -1), TOOLS.length)] ?? "Pen";
      } else if (key === "backspace" || key === "delete" || key === "ctrl+x" || (key === "x" && !takesText())) {
        if (key.endsWith("x") && !copy()) return;
        if (key === "backspace" && writing) {
          const { glyphs, width } = doc.drawing.grid;
          const last = lineFull ? x : Math.max(0, x - 1);
          camera.moveTo({ x: glyphs[y * width + last] === CONTINUATION ? last - 1 : last, y });
        }
        lineFull = false;
        editor.erase(camera.cursor);
      } else if (key === "enter" && writing) {
        camera.moveTo({ x: margin, y: y + 1 });
        lineFull = false;
      } else if (key === "enter" || (key === " " && !writing && editor.tool !== "Pen")) {
        if (editor.active) editor.release();
        else editor.press(camera.cursor);
      } else if (takesText() && input.text !== undefined) type(input.text);
      else if (key === "c" && copy()) editor.cancel();
      else if (key === "v") editor.paste(camera.cursor);
    };
    const screen: Screen = {
      get takesText() {
        return takesText();
      },
      mouse: "drags",
      get claimedKeys() {
        return editor.selection ? ["ctrl+z", "ctrl+c"] : ["ctrl+z"];
      },
      pad: { kind: "text" },
      get hints() {
        const test: Hint[] = doc.mapEditor ? [["Ctrl+P", "test-play"]] : [];
        return [
          ["Ctrl+O", "menu"],
          ["Tab", "tool"],
          ...toolHints(editor.tool, editor.active),
          ...test,
          ["Ctrl+S", "save"],
          ["Ctrl+Z", "undo"],
          ["Esc", "back"],
        ] as const;
      },
      help: HELP,
      input(input) {
        if (input.type !== "mouse" || input.action !== "move") {
          note = "";
          doc.status = "";
        }
        try {
          const wasActive = editor.active;
          handle(input);
          if (wasActive || editor.active) doc.draft.schedule();
        } catch (error) {
          if (!(error instanceof Failure)) throw error;
          note = error.message;
        }
      },
      draw: (pane, theme) => drawEditor(pane, theme, doc, editor, camera, note),
    };
    return screen;
  };
}

/** Runs the editor. However the editor ends, unsaved changes are left in a draft. */
export async function edit(doc: OpenDrawing): Promise<Exit> {
  const { session } = doc;
  const { guest } = await session.principal.player();
  const left = new AbortController();
  // A guest could never come back to a draft.
  const describe: Unsaved["describe"] = () =>
    !guest && (doc.unsaved || doc.drawing.unfinished())
      ? [{ playerId: session.principal.id, what: "A draft of your drawing" }]
      : [];
  session.services.shutdown.protect({ describe, save: () => doc.close() }, left.signal);
  if (guest) doc.status ||= GUEST_NOTE;
  try {
    return await session.screens.show(editorScreen(doc, guest));
  } finally {
    left.abort();
    await doc.close();
  }
}
