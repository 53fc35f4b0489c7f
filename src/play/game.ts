import type { Command } from "commander";
import type { ZodMiniType } from "zod/mini";
import type { Rules } from "../engine/rules.ts";
import type { Session } from "../session/session.ts";
import type { Pane } from "../terminal/pane.ts";
import type { Look, Role } from "../ui/look.ts";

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
  draw(pane: Pane, look: Look, state: State, scene: Scene): void;
}

/** A game playing by itself in the menu. */
export interface Preview {
  /** Called five times a second. */
  advance(): void;
  draw(pane: Pane, look: Look): void;
}

/** An entry in the list of games. */
export interface Game {
  /** Its command, and its name in score tables. */
  readonly id: string;
  readonly title: string;
  readonly tagline: string;
  readonly color: Role;
  readonly modes: readonly Mode[];
  preview(): Preview;
  /** What Enter on its entry in the menu does. */
  open(session: Session): Promise<void>;
  /** Goes to the room with this code, from a shared link. */
  join?(session: Session, room: string): Promise<void>;
  /** Gives `arcade <id>` its action, options and subcommands. They serve local and remote players alike. */
  define(command: Command, session: Session): void;
}
