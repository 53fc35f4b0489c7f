import { ART_LIMITS, formatAnsi, parseAnsi } from "../../art/ansi.ts";
import type { Art, Flavour } from "../../art/flavour.ts";
import { parseArtAside } from "../../art/threads.ts";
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

/** A stored drawing is JSON: the picture as ANSI text, how its file was written and, in a draft, that file's stamp. */
export function packArt({ grid, flavour }: Art, stamp?: string): string {
  return JSON.stringify({ version: 1, flavour, ansi: formatAnsi(grid), stamp });
}

export function unpackArt(content: string): Art & { readonly stamp?: string } {
  const { flavour, ansi, stamp }: { flavour: Flavour; ansi: string; stamp?: string } = JSON.parse(content);
  return { grid: parseAnsi(ansi, { name: "The stored drawing" }).grid, flavour, stamp };
}

export async function readArt(session: Session, path: string): Promise<Art> {
  const source = await session.open(path);
  const bytes = await readBytes(source, uploadLimit(session, MAX_FILE));
  if (!session.host) return parseArtAside(bytes, source.name, cellLimit(session), session.signal);
  return (await import("../../art/art-file.ts")).parseArt(bytes, source.name);
}

/** Returns the name as it is stored. */
export async function saveToGallery(
  session: Session,
  typed: string,
  kind: string,
  art: Art,
  replace: boolean,
): Promise<string> {
  const name = checkDrawingName(typed);
  const content = packArt(art);
  const { width, height } = art.grid;
  const { id } = await publisher(session, content.length);
  await saveDrawing(session.store, id, { name, kind, content, width, height }, replace, !session.host);
  return name;
}
