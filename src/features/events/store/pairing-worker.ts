// Pairing hundreds takes longer than a tick, so it has a thread.
import type { Pairing, Tournament } from "./formats/format.ts";
import { FORMATS, type FormatName } from "./formats/formats.ts";

export function pair({ format, tournament }: { format: FormatName; tournament: Tournament }): Pairing[] {
  return FORMATS[format].pair(tournament);
}
