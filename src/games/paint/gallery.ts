import { ART_LIMITS } from "../../art/ansi.ts";
import type { Art, FileFormat } from "../../art/file-format.ts";
import { ansiToGrid, gridToAnsi, parseArtOnThread } from "../../art/threads.ts";
import { UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { MEGABYTE, readBytes } from "../../formats/text-file.ts";
import { publisher, uploadLimit } from "../../session/publish-policy.ts";
import { openInput, type Session } from "../../session/session.ts";
import { type DrawingSummary, type Replacing, saveDrawing } from "./store/drawings.ts";

const MAX_FILE = 64 * MEGABYTE;
/** With a larger drawing, each stroke would stall the server's other players. */
export const MAX_REMOTE_CELLS = 40_000;

export function cellLimit(session: Session): number {
  return session.principal.limited ? MAX_REMOTE_CELLS : ART_LIMITS.cells;
}

/** The ID of a drawing or a draft, as typed. */
export function parseId(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new UsageFailure(`${quote(text)} is not an ID, which is a whole number.`);
}

/** The JSON of a stored drawing: the picture as ANSI text, and its file format under the stored key `flavour`. */
interface Packed {
  readonly flavour: FileFormat;
  readonly ansi: string;
}

export async function packArt({ grid, fileFormat }: Art): Promise<string> {
  return JSON.stringify({ version: 1, flavour: fileFormat, ansi: await gridToAnsi(grid) });
}

export async function unpackArt(content: string): Promise<Art> {
  const { flavour, ansi }: Packed = JSON.parse(content);
  return { grid: await ansiToGrid(ansi, "The stored drawing"), fileFormat: flavour };
}

export async function readArt(session: Session, path: string, encoding?: string): Promise<Art> {
  const source = await openInput(session, path);
  const bytes = await readBytes(source, uploadLimit(session.principal, MAX_FILE));
  if (session.principal.limited)
    return parseArtOnThread(bytes, source.name, cellLimit(session), session.signal, encoding);
  return (await import("../../art/art-file.ts")).parseArt(bytes, source.name, undefined, encoding);
}

export async function saveToGallery(
  session: Session,
  name: string,
  kind: string,
  art: Art,
  replacing: Replacing,
): Promise<DrawingSummary> {
  const content = await packArt(art);
  const { width, height } = art.grid;
  const { id } = await publisher(session.principal, content.length);
  return saveDrawing(
    session.services.store,
    id,
    { name, kind, content, width, height },
    replacing,
    session.principal.limited,
  );
}
