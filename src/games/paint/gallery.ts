import { ART_LIMITS, formatAnsi, parseAnsi } from "../../art/ansi.ts";
import type { Art, Flavour } from "../../art/flavour.ts";
import { MEGABYTE, readBytes } from "../../formats/text-file.ts";
import { publisher, uploadLimit } from "../../session/publishing.ts";
import type { Session } from "../../session/session.ts";
import { checkDrawingName, saveDrawing } from "../../store/drawings.ts";

const MAX_FILE = 64 * MEGABYTE;
/** A larger drawing would hold up the other players with each stroke. */
const MAX_REMOTE_CELLS = 40_000;

export function cellLimit(session: Session): number {
  return session.host ? ART_LIMITS.cells : MAX_REMOTE_CELLS;
}

/** A stored drawing is JSON: the picture as ANSI text, and how its file was written. */
export function packArt({ grid, flavour }: Art): string {
  return JSON.stringify({ version: 1, flavour, ansi: formatAnsi(grid) });
}

export function unpackArt(content: string): Art {
  const { flavour, ansi }: { flavour: Flavour; ansi: string } = JSON.parse(content);
  return { grid: parseAnsi(ansi, { name: "The stored drawing" }).grid, flavour };
}

export async function readArt(session: Session, path: string): Promise<Art> {
  const [source, { parseArt }] = await Promise.all([session.open(path), import("../../art/art-file.ts")]);
  return parseArt(await readBytes(source, uploadLimit(session, MAX_FILE)), source.name, cellLimit(session));
}

/** Returns the name as it is stored. */
export async function saveToGallery(
  session: Session,
  typed: string,
  kind: string,
  art: Art,
  replace: boolean,
): Promise<string> {
  const [name, content, { width, height }] = [checkDrawingName(typed), packArt(art), art.grid];
  const { id } = await publisher(session, content.length);
  await saveDrawing(session.store, id, { name, kind, content, width, height }, replace, !session.host);
  return name;
}
