// Pairing hundreds of entrants takes longer than a game tick, so it runs on a worker thread.
import type { Pairing, Tournament } from "./formats/format.ts";
import { FORMATS, type FormatName } from "./formats/formats.ts";

export function pair({ format, tournament }: { format: FormatName; tournament: Tournament }): Pairing[] {
  return FORMATS[format].pair(tournament);
}
