import { sheetColors } from "../../art/sheet.ts";
import { Failure } from "../../base/failure.ts";
import { modulo } from "../../base/numbers.ts";
import type { Camera } from "../../ui/camera.ts";
import { copyScreen } from "../../ui/copy-screen.ts";
import { answerDialog, textDialog } from "../../ui/dialogs.ts";
import { SPECIAL_CHARACTERS, swatchDialog } from "../../ui/swatch-dialog.ts";
import type { Theme } from "../../ui/theme.ts";
import type { Editor } from "./editor.ts";
import { ART, type OpenDrawing } from "./open-drawing.ts";
import { publish, unpublish } from "./publish-dialogs.ts";
import { exportDrawing, save, saveAs } from "./save-dialogs.ts";
import { STROKES } from "./shapes.ts";
import { PAINTS } from "./view.ts";

/** An entry in the menu, with the letter that does the same with Ctrl. A result that is no promise is ignored. */
export interface Action {
  readonly label: string;
  readonly key?: string;
  run(): unknown;
}

/** Sets the initial brush and stroke for the kind of drawing. */
export function equip(editor: Editor, { mapEditor }: OpenDrawing): void {
  editor.brush = { text: mapEditor?.tiles[0]?.letter ?? "#", ink: 0, paper: 0 };
  editor.stroke = mapEditor ? "brush" : "ascii";
}

export function actionsFor(doc: OpenDrawing, editor: Editor, camera: Camera): Action[] {
  const { session, mapEditor, drawing, publishedId } = doc;
  const pickColor = async (title: string, layer: "ink" | "paper"): Promise<void> => {
    const swatches = PAINTS.map(({ label, color }) => ({
      label,
      text: color ? "██" : "--",
      style: (theme: Theme) => ({ fg: color || theme.text }),
    }));
    const current = PAINTS.findIndex(({ color }) => color === editor.brush[layer]);
    const chosen = await session.screens.show(swatchDialog(title, swatches, current));
    const paint = chosen === undefined ? undefined : PAINTS[chosen];
    if (paint) editor.brush[layer] = paint.color;
  };
  const pickCharacter = async (): Promise<void> => {
    const tiles = mapEditor?.tiles ?? SPECIAL_CHARACTERS.map((letter) => ({ letter, label: "" }));
    const swatches = tiles.map(({ letter, label }) => ({
      label: mapEditor ? `${letter}: ${label}` : "",
      text: mapEditor?.sprite(letter, session.screens.theme)?.[0] ?? letter,
      style: (theme: Theme) => mapEditor?.sprite(letter, theme)?.[1] ?? sheetColors(theme),
    }));
    const chosen = await session.screens.show(swatchDialog(mapEditor ? "Tile" : "Character", swatches));
    const tile = chosen === undefined ? undefined : tiles[chosen];
    if (tile) editor.brush.text = tile.letter;
  };
  const resize = (text: string): void => {
    const [, width, height] = /^\s*(\d{1,9})\s*[x×, ]\s*(\d{1,9})\s*$/i.exec(text)?.map(Number) ?? [];
    if (!width || !height) throw new Failure("Give a width and a height, such as 80x24.");
    editor.resize(width, height);
  };
  const chooseKind = async (): Promise<void> => {
    const maps = Array.from(doc.mapEditors, ([id, { noun }]) => [noun, id] as const);
    const kind = await session.screens.show(answerDialog("This drawing is", [], [["Art", ART], ...maps]));
    if (kind === undefined) return;
    doc.kind = kind;
    equip(editor, doc);
  };
  const playable = (): string[] => {
    if (doc.problem) throw doc.problem;
    return doc.lines;
  };
  const afterCancelling = (step: () => void): void => {
    editor.cancel();
    step();
  };
  const share = mapEditor?.share;
  return [
    { label: "Save", key: "s", run: () => save(doc) },
    ...(mapEditor ? [{ label: "Test-play", key: "p", run: () => mapEditor.test(session, playable()) }] : []),
    { label: "Undo", key: "z", run: () => afterCancelling(() => drawing.undo()) },
    { label: "Redo", key: "y", run: () => afterCancelling(() => drawing.redo()) },
    { label: mapEditor ? "Tile" : "Character", key: "g", run: pickCharacter },
    ...(mapEditor
      ? []
      : [
          { label: "Colour", key: "f", run: () => pickColor("Colour", "ink") },
          { label: "Background", key: "k", run: () => pickColor("Background", "paper") },
        ]),
    {
      label: "Next style of line",
      key: "e",
      run() {
        editor.stroke = STROKES[modulo(STROKES.indexOf(editor.stroke) + 1, STROKES.length)] ?? editor.stroke;
      },
    },
    { label: "Paste", key: "v", run: () => editor.paste(camera.cursor) },
    {
      label: "Resize",
      key: "r",
      run: () =>
        session.screens.show(
          textDialog({
            title: "Resize",
            prompt: "Width and height:",
            value: `${drawing.grid.width}x${drawing.grid.height}`,
            accept: resize,
          }),
        ),
    },
    { label: "Save as", run: () => saveAs(doc) },
    { label: "Export", run: () => exportDrawing(doc) },
    { label: "Publish", run: () => publish(doc) },
    ...(publishedId ? [{ label: "Unpublish", run: () => unpublish(doc, publishedId) }] : []),
    ...(share
      ? [
          {
            label: "Board string",
            run() {
              const text = share(playable());
              return session.screens.show(copyScreen("Its board string", [text], [{ kind: "text", text }]));
            },
          },
        ]
      : []),
    { label: "Art, map or level", run: chooseKind },
  ];
}
