import type { Command, Option } from "commander";
import type { Listeners } from "../../base/listeners.ts";
import type { Route } from "../../base/route.ts";
import type { PageLink, Routes } from "../../base/web.ts";
import type { Storage } from "../../db/storage.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import type { GameFile } from "../../sandbox/sandbox.ts";
import type { Principal } from "../../session/principal.ts";
import type { Services } from "../../session/services.ts";
import type { Session } from "../../session/session.ts";
import type { ColorName } from "../../ui/theme.ts";
import type { Showcase } from "../big-screen/showcase.ts";
import type { BotSupport } from "../bots/bot-support.ts";
import type { EventGame } from "../events/event-game.ts";
import type { OutsideGame } from "../gallery/store/games.ts";
import type { GameRevision } from "../gallery/store/revisions.ts";
import type { TrailStep } from "../lobby/trail.ts";
import type { MapEditor } from "../maps/map-editor.ts";
import type { Moderation } from "../moderation/submission-kind.ts";
import type { Preview } from "./preview.ts";

/** An installed command besides `arcade`. It is defined like any other, or else reads its own arguments. */
export type ShortCommand =
  | { define(program: Command, session: Session): unknown }
  | { run(session: Session, args: readonly string[]): Promise<void> };

/** All the games of a process. Its lists change in place as games are handed in, published and hidden. */
export interface Catalog {
  /** Those that everybody can open. */
  readonly public: readonly GameEntry[];
  /** Every game, in its newest revision. */
  readonly all: readonly GameEntry[];
  readonly changes: Listeners;
  /** Loads the handed-in games, and follows them from then on. */
  start(): Promise<void>;
  refresh(): Promise<void>;
  /** The games that this player can open, until the signal aborts. */
  follow(principal: Principal, signal: AbortSignal): readonly GameEntry[];
  /** Looks for a game that a visit asks for. The code of one of its matches opens it, although it is not public. */
  admit(principal: Principal, game: string, code?: string): Promise<void>;
  /** An entry for one revision of a game, whoever may open it. */
  entryFor(revision: GameRevision, use?: Partial<GameFile>): GameEntry;
  addPlugin(entry: GameEntry): void;
}

/** A session with the list of games and the router. Both are handed in, so that no feature imports all the others. */
export interface ArcadeSession extends Session {
  /** Those that this player can open, in the order of the menu. */
  readonly games: readonly GameEntry[];
  readonly catalog: Catalog;
  /** Takes the player to a route, and returns when they leave it. With `steps`, it goes on through the game's lobbies. */
  readonly openRoute: (session: ArcadeSession, route: Route, steps?: readonly TrailStep[]) => Promise<void>;
}

export interface HandedIn extends OutsideGame {
  /** The one that this entry plays. */
  readonly revision: GameRevision;
}

/** An entry in the list of games. */
export interface GameEntry {
  /** Its command, and its name in score tables. */
  readonly id: string;
  readonly title: string;
  readonly tagline: string;
  readonly color: ColorName;
  /** For a game that a player has handed in. It is in the gallery, and not in the menu's list. */
  readonly handedIn?: HandedIn;
  /** Whether it is a revision that not everybody can open. Nothing then shows it to others: no list, event or challenge. */
  readonly draft?: boolean;
  /** All that can be played in it. An old version, which only replays need, stands before the newer. */
  readonly definitions: readonly GameDefinition[];
  /** What events can be held in. */
  readonly events?: readonly EventGame[];
  /** For a game that players can enter bots for. */
  readonly bots?: BotSupport;
  /** The score table whose best the menu shows. */
  readonly mainSetting?: string;
  /** What `arcade scores` says of a game that has none. */
  readonly unscored?: string;
  preview(): Preview;
  /** What Enter on its entry in the menu does. */
  open(session: ArcadeSession): Promise<void>;
  /** Goes to the room with this code, from a shared link. */
  join?(session: Session, room: string, watch: boolean): Promise<void>;
  /** Adds its web pages. The rate limit and the join code apply to them. */
  routes?(routes: Routes, services: Services): void;
  /** Those of its pages that the navigation leads to. */
  readonly navigation?: readonly PageLink[];
  /** Those of its paths that are made for the room's projector. The big screen's key opens them too. */
  readonly screenPaths?: readonly string[];
  /** Its turn on the big screen. */
  readonly showcase?: Showcase;
  /** What it adds to `arcade serve`. The values are in `services.hosting`. */
  serveOptions?(): Option[];
  /** By their names in package.json. No remote player can run them. */
  readonly shortCommands?: Readonly<Record<string, ShortCommand>>;
  /** Adds to `arcade admin`. Moderators can run these too. */
  administer?(admin: Command, session: Session): void;
  /** For a game in which players leave things of their own making. */
  readonly moderation?: Moderation;
  /** Its own tables. */
  readonly storage?: Storage;
  /** What an editor needs to make this game's maps. */
  readonly mapEditor?: MapEditor;
  /** Gives `arcade <id>` its action, options and subcommands. They serve local and remote players alike. */
  define(command: Command, session: ArcadeSession): void;
}

/** The games that a list of choices names. There may be hundreds of handed-in ones, so it only has the one that is `chosen`. */
export function listedGames<Game extends GameEntry>(games: readonly Game[], chosen?: string): Game[] {
  return games.filter(({ id, handedIn }) => !handedIn || id === chosen);
}

export function storagesOf(games: readonly GameEntry[]): Storage[] {
  return games.flatMap(({ storage }) => storage ?? []);
}
