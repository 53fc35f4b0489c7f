import type { Command } from "commander";
import { quote } from "../../base/text.ts";
import type { Store } from "../../db/store.ts";
import type { Source } from "../../formats/text-file.ts";
import { publisher, uploadLimit } from "../../session/publish-policy.ts";
import { openInput, type Session } from "../../session/session.ts";
import { logAbout } from "../commands/command-line.ts";
import { defineTableCommand } from "../commands/table-command.ts";
import { describeHiddenReasons } from "../moderation/store/policy.ts";
import { MapCache } from "./map-cache.ts";
import {
  checkMapName,
  listMaps,
  loadLines,
  lookUpMap,
  type MapKind,
  type MapSummary,
  type NewMap,
  ownerOfMap,
  type Replace,
  removeMap,
  type SavedMap,
  saveMap,
  seedMaps,
} from "./store/maps.ts";
import { defineUpload } from "./upload-command.ts";

export type Content = Omit<NewMap, "name">;

/** One game's kind of stored map. */
export interface MapType extends MapKind {
  /** What an uploaded file is, for the help. */
  readonly about: string;
  readonly maxBytes: number;
  /** The column heading for a map's count of points. Without a heading, the count is not listed. */
  readonly pointsLabel?: string;
  starters(): NewMap[];
  read(source: Source, maxBytes: number): Promise<Content>;
  /** The map's cost against the upload limit. Throws if the map is too large for a remote player. */
  weigh(content: Content): number;
  describe(summary: MapSummary): string;
}

/** A game's stored maps, as one player may use them. */
export class MapLibrary {
  private constructor(
    readonly session: Session,
    readonly mapType: MapType,
  ) {}

  static async open(session: Session, mapType: MapType): Promise<MapLibrary> {
    await seedMaps(session.services.store, mapType, mapType.starters);
    return new MapLibrary(session, mapType);
  }

  get store(): Store {
    return this.session.services.store;
  }

  list(): Promise<MapSummary[]> {
    return listMaps(this.session.services.store, this.mapType);
  }

  async lines(name: string): Promise<readonly string[]> {
    const { services } = this.session;
    const { store } = services;
    return services.shared(MapCache).lines(await lookUpMap(store, this.mapType, name));
  }

  /** A map's lines for editing or review. Its owner and moderators also get a hidden map. */
  async source(name: string): Promise<string[]> {
    const { principal } = this.session;
    return loadLines(
      this.store,
      await lookUpMap(this.store, this.mapType, name, principal.moderates ? "anybody" : principal.id),
    );
  }

  async firstLines(name: string, count: number): Promise<string[]> {
    const { store } = this.session.services;
    return loadLines(store, await lookUpMap(store, this.mapType, name), count);
  }

  async save(name: string, content: Content, replace: Replace): Promise<SavedMap> {
    const { session, mapType } = this;
    const map = { ...content, name: checkMapName(name) };
    const { id } = await publisher(session.principal, session.principal.limited ? mapType.weigh(content) : 0);
    return saveMap(session.services.store, mapType, map, id, session.principal.limited ? id : "anybody", replace);
  }

  async remove(name: string): Promise<void> {
    const { session } = this;
    return removeMap(
      session.services.store,
      this.mapType,
      name,
      session.principal.limited ? (await session.principal.player()).id : "anybody",
    );
  }
}

function* inPieces(lines: readonly string[]): Generator<string> {
  for (let top = 0; top < lines.length; top += 200) yield `${lines.slice(top, top + 200).join("\n")}\n`;
}

/** `upload`, `list`, `export` and `remove`. */
export function defineMapLibraryCommands(command: Command, session: Session, mapType: MapType): void {
  const { noun, pointsLabel } = mapType;
  const open = (): Promise<MapLibrary> => MapLibrary.open(session, mapType);
  defineUpload(command, noun, mapType.about, async (upload) => {
    const name = checkMapName(upload.name);
    const source = { ...(await openInput(session, upload.file)), encoding: upload.encoding };
    const content = await mapType.read(source, uploadLimit(session.principal, mapType.maxBytes));
    const stored = await (await open()).save(name, content, upload.replace);
    session.console.print(
      `Stored ${quote(name)}: ${mapType.describe(stored)}. ${describeHiddenReasons(stored.hiddenReasons)}`.trimEnd(),
    );
  });
  const fields = Object.entries<(map: MapSummary) => string | number>({
    name: ({ name }) => name,
    width: ({ width }) => width,
    height: ({ height }) => height,
    ...(pointsLabel && { [pointsLabel]: ({ pointCount }: MapSummary) => pointCount }),
  });
  defineTableCommand(command.command("list").description(`list the ${noun}s`), session.console, {
    items: async () => (await open()).list(),
    toJson: (map) => Object.fromEntries(fields.map(([field, read]) => [field, read(map)])),
    columns: Object.fromEntries(fields.map(([field, read]) => [field.toUpperCase(), read])),
    empty: `There are no ${noun}s; add one with "${mapType.command} upload FILE".`,
  });
  command
    .command("export")
    .description(`print a ${noun} as text`)
    .argument("<name>", `the ${noun}`)
    .action(async (name: string) => session.console.printAll(inPieces(await (await open()).source(name))));
  command
    .command("remove")
    .description(`remove a ${noun}; its scores and replays stay`)
    .argument("<name>", `the ${noun}`)
    .action(async (name: string) => {
      await (await open()).remove(name);
      session.console.print(`Removed ${quote(name)}.`);
    });
}

/** `arcade admin remove-map` and its like. */
export function defineMapLibraryAdmin(admin: Command, session: Session, mapType: MapType): void {
  admin
    .command(`remove-${mapType.noun}`)
    .description(`remove anybody's ${mapType.game} ${mapType.noun}`)
    .argument("<name>", `the ${mapType.noun}`)
    .action(async (name: string, _options: object, command: Command) => {
      const { store } = await MapLibrary.open(session, mapType);
      logAbout(command, await ownerOfMap(store, mapType.game, name));
      await removeMap(store, mapType, name, "anybody");
      session.console.print(`Removed ${quote(name)}.`);
    });
}
