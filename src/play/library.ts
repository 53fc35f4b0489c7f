import type { Command } from "commander";
import { quote } from "../base/text.ts";
import type { Source } from "../formats/text-file.ts";
import { publisher, uploadLimit } from "../session/publishing.ts";
import type { Session } from "../session/session.ts";
import {
  checkMapName,
  listMaps,
  loadLines,
  lookUpMap,
  type MapKind,
  type MapSummary,
  type NewMap,
  removeMap,
  saveMap,
  seedMaps,
} from "../store/maps.ts";
import { defineListing } from "./listing.ts";
import { LoadedMaps } from "./loaded-maps.ts";
import { defineUpload } from "./uploading.ts";

export type Content = Omit<NewMap, "name">;

/** One game's kind of stored map. */
export interface Shelf extends MapKind {
  /** What an uploaded file is, for the help. */
  readonly about: string;
  readonly maxBytes: number;
  /** What a listing has besides the name. */
  readonly figures: readonly ("width" | "height" | "coins")[];
  starters(): NewMap[];
  read(source: Source, maxBytes: number): Promise<Content>;
  /** What it costs to store. Throws if that is too much for a remote player. */
  weigh(content: Content): number;
  describe(summary: MapSummary): string;
}

/** A game's stored maps, as one player may use them. */
export class Library {
  private constructor(
    readonly session: Session,
    readonly shelf: Shelf,
  ) {}

  static async open(session: Session, shelf: Shelf): Promise<Library> {
    await seedMaps(session.store, shelf, shelf.starters);
    return new Library(session, shelf);
  }

  list(): Promise<MapSummary[]> {
    return listMaps(this.session.store, this.shelf);
  }

  async lines(name: string): Promise<readonly string[]> {
    const { store, venue } = this.session;
    return venue.shared(LoadedMaps).lines(await lookUpMap(store, this.shelf, name));
  }

  async firstLines(name: string, count: number): Promise<string[]> {
    const { store } = this.session;
    return loadLines(store, await lookUpMap(store, this.shelf, name), count);
  }

  async save(name: string, content: Content, replace: boolean): Promise<MapSummary> {
    const { session, shelf } = this;
    const map = { ...content, name: checkMapName(name) };
    const { id } = await publisher(session, session.host ? 0 : shelf.weigh(content));
    return saveMap(session.store, shelf, map, id, session.host ? "host" : id, replace);
  }

  async remove(name: string): Promise<void> {
    const { session } = this;
    return removeMap(session.store, this.shelf, name, session.host ? "host" : (await session.player()).id);
  }
}

function* inPieces(lines: readonly string[]): Generator<string> {
  for (let top = 0; top < lines.length; top += 200) yield `${lines.slice(top, top + 200).join("\n")}\n`;
}

/** `upload`, `list`, `export` and `remove`. */
export function defineLibraryCommands(command: Command, session: Session, shelf: Shelf): void {
  const { noun, figures } = shelf;
  const open = (): Promise<Library> => Library.open(session, shelf);
  defineUpload(command, noun, shelf.about, async (upload) => {
    const name = checkMapName(upload.name);
    const source = { ...(await session.open(upload.file)), encoding: upload.encoding };
    const content = await shelf.read(source, uploadLimit(session, shelf.maxBytes));
    const stored = await (await open()).save(name, content, upload.replace);
    session.print(`Stored ${quote(name)}: ${shelf.describe(stored)}.`);
  });
  const fields = ["name", ...figures] as const;
  defineListing(command.command("list").description(`list the ${noun}s`), session, {
    items: async () => (await open()).list(),
    toJson: (map) => Object.fromEntries(fields.map((field) => [field, map[field]])),
    columns: Object.fromEntries(fields.map((field) => [field.toUpperCase(), (map: MapSummary) => map[field]])),
    empty: `There are no ${noun}s; add one with "${shelf.command} upload FILE".`,
  });
  command
    .command("export")
    .description(`print a ${noun} as text`)
    .argument("<name>", `the ${noun}`)
    .action(async (name: string) => session.printAll(inPieces(await (await open()).lines(name))));
  command
    .command("remove")
    .description(`remove a ${noun}; its scores and replays stay`)
    .argument("<name>", `the ${noun}`)
    .action(async (name: string) => {
      await (await open()).remove(name);
      session.print(`Removed ${quote(name)}.`);
    });
}

/** `arcade admin remove-map` and its like. */
export function defineLibraryAdmin(admin: Command, session: Session, shelf: Shelf): void {
  admin
    .command(`remove-${shelf.noun}`)
    .description(`remove anybody's ${shelf.game} ${shelf.noun}`)
    .argument("<name>", `the ${shelf.noun}`)
    .action(async (name: string) => {
      await (await Library.open(session, shelf)).remove(name);
      session.print(`Removed ${quote(name)}.`);
    });
}
