import type { Command } from "commander";
import type { ZodMiniType } from "zod/mini";
import type { Reply } from "../base/reply.ts";
import type { Rules } from "../engine/rules.ts";
import type { Identity } from "../services/players.ts";
import type { Session } from "../session/session.ts";
import type { Venue } from "../session/venue.ts";
import type { Pane } from "../terminal/pane.ts";
import type { ColorName, Theme } from "../ui/theme.ts";
import type { Workshop } from "./workshop.ts";

/** What a picture of a game shows besides its state. */
export interface Scene {
  /** Milliseconds of play. */
  readonly time: number;
  /** The score to beat. */
  readonly best?: number;
}

/** A set of rules, with all that is needed to check and show a replay of them. */
export interface Mode<Setup = unknown, State = unknown, Move = unknown> {
  readonly rules: Rules<Setup, State, Move>;
  readonly setupShape: ZodMiniType<Setup>;
  readonly moveShape: ZodMiniType<Move>;
  draw(pane: Pane, theme: Theme, state: State, scene: Scene): void;
}

/** A game playing by itself in the menu. */
export interface Preview {
  /** Called five times a second. */
  advance(): void;
  draw(pane: Pane, theme: Theme): void;
}

export interface PageRequest {
  readonly path: string;
  readonly query: URLSearchParams;
  readonly identity: Identity | undefined;
  /** Aborts when the answer has been sent, or is no longer wanted. */
  readonly signal: AbortSignal;
  /** Counts it as that many requests against its address. */
  charge(requests: number): void;
}

/** An entry in the list of games. */
export interface Game {
  /** Its command, and its name in score tables. */
  readonly id: string;
  readonly title: string;
  readonly tagline: string;
  readonly color: ColorName;
  readonly modes: readonly Mode[];
  /** The score table whose best the menu shows. */
  readonly mainSetting?: string;
  /** What `arcade scores` says of a game that has none. */
  readonly unscored?: string;
  preview(): Preview;
  /** What Enter on its entry in the menu does. */
  open(session: Session): Promise<void>;
  /** Goes to the room with this code, from a shared link. */
  join?(session: Session, room: string): Promise<void>;
  /** Answers a web request, if the path is one of this game's. */
  page?(venue: Venue, request: PageRequest): Promise<Reply | undefined>;
  /** Adds to `arcade admin`. */
  administer?(admin: Command, session: Session): void;
  /** What Paint needs to make this game's maps. */
  readonly workshop?: Workshop;
  /** Gives `arcade <id>` its action, options and subcommands. They serve local and remote players alike. */
  define(command: Command, session: Session): void;
}
