// What the workshop's page and its session say to each other, beside the terminal's bytes.

import type { Language } from "../../db/bot-schema.ts";
import type { Draft, DraftChange, DraftContent, DraftSummary, Saved } from "./store/draft.ts";

/** What a new draft starts from. */
export type Origin =
  | { readonly from: "bot starter"; readonly game: string; readonly language: Language }
  | { readonly from: "sample"; readonly id: string; readonly language: Language }
  | { readonly from: "published"; readonly id: string }
  /** Without a revision, it is the newest. */
  | { readonly from: "bot" | "game"; readonly name: string; readonly revision?: number }
  | { readonly from: "file"; readonly name: string; readonly source: string };

export interface Choice {
  readonly id: string;
  readonly title: string;
  readonly about: string;
}

export interface BotGame {
  readonly id: string;
  readonly title: string;
  /** The author of a game that a player has handed in. */
  readonly author?: string;
}

/** An assignment, and how the player stands in it. */
export interface Task {
  readonly name: string;
  readonly game: string;
  readonly open: boolean;
  readonly instructions: string;
  readonly deadline: string;
  readonly goals: readonly { readonly words: string; readonly state: "met" | "unmet" | "undecided" }[];
  /** The name of the bot that is handed in. */
  readonly bot: string | undefined;
  /** A few words, and the same in sentences. */
  readonly status: string;
  readonly standing: string;
  /** Whether its games are being played. */
  readonly playing: boolean;
}

/** All that a draft can start from. */
export interface Shelves {
  readonly tasks: readonly Task[];
  readonly starters: readonly Choice[];
  readonly examples: readonly Choice[];
  readonly published: readonly Choice[];
  readonly handedIn: readonly { readonly from: "bot" | "game"; readonly name: string; readonly about: string }[];
}

/** A name that code can use. `owner` is the type or the field that has it. */
export interface Term {
  readonly owner: string;
  readonly name: string;
  readonly signature: string;
  readonly about: string;
}

/** What the editor needs for a game, or for the bots of one game. */
export interface Reference {
  readonly terms: readonly Term[];
  /** What a bot returns. */
  readonly answer: string;
  readonly opponents: readonly { readonly name: string; readonly owner: string | null }[];
}

export interface Mistake {
  readonly message: string;
  readonly line: number | null;
  /** The cause in a beginner's words, if it is a common one. */
  readonly advice: string;
}

/** One of the player's handed-in bots or games. Paths are relative to the front page. */
export type HandedIn = {
  readonly name: string;
  readonly path: string;
  /** The newest first. */
  readonly revisions: readonly { readonly revision: number; readonly time: number; readonly rating: number | null }[];
} & (
  | {
      readonly kind: "bot";
      readonly place: string;
      readonly settled: boolean;
      /** The bot, and its neighbours on the ladder. */
      readonly rows: readonly { rank: number; name: string; owner: string | null; rating: string }[];
    }
  | {
      readonly kind: "game";
      readonly url: string;
      /** The QR code of the URL. */
      readonly svg: string;
      readonly status: string;
      readonly unpublished: boolean;
      /** Whether a moderator has yet to approve it. */
      readonly waiting: boolean;
    }
);

export interface Series {
  readonly against: string;
  readonly games: number;
  /** `seed` and `seat` play that game again. */
  readonly played: readonly { result: "win" | "draw" | "loss"; fault: boolean; seed: number; seat: number }[];
  readonly running: boolean;
  readonly mistake?: Mistake;
}

export interface Trial {
  readonly draft: DraftContent;
  /** For a bot. */
  readonly against: string;
}

/** A call that fails is answered with a sentence for the player. */
export interface Calls {
  /** The ticket names the author, who is not always the player by the time that a change arrives. */
  save(body: { ticket: string; change: DraftChange }): Saved | undefined;
  desk(body: object): Desk;
  load(body: { id: string }): Draft;
  remove(body: { id: string }): void;
  answerOffer(body: { from: number; accepted: boolean }): void;
  shelves(body: object): Shelves;
  /** With `looking`, no draft is to be made of it. */
  fetch(body: { origin: Origin; looking?: boolean }): DraftContent;
  /** Clears the game's side for a draft that has been opened. */
  prepare(body: Pick<DraftContent, "game" | "language">): Reference;
  look(body: { light: boolean }): void;
  run(body: Trial & { again?: { seed: number; seat: number } }): void;
  series(body: Trial): void;
  stopSeries(body: object): void;
  tasks(body: object): readonly Task[];
  handIn(body: { draft: DraftContent; assignment?: string }): { handedIn: HandedIn } | { mistake: Mistake };
  handedIn(body: Pick<DraftContent, "name" | "game">): HandedIn | undefined;
  publish(body: { id: string }): HandedIn;
  invite(body: { id: string; name: string }): string;
  /** These two return lines for the player. */
  signIn(body: { code: string }): readonly string[];
  newCode(body: object): readonly string[];
  signOut(body: object): void;
}

export type CallName = keyof Calls;
export type Body<Name extends CallName> = Parameters<Calls[Name]>[0];
export type Result<Name extends CallName> = ReturnType<Calls[Name]>;

export interface Desk {
  readonly player: { id: number; name: string; guest: boolean; hasCode: boolean; ticket: string };
  readonly drafts: readonly DraftSummary[];
  /** Drafts that this browser wrote before it signed in. */
  readonly offer?: { readonly from: number; readonly author: string; readonly names: readonly string[] };
  readonly botGames: readonly BotGame[];
  /** Why no code can be run or handed in, if that is so. */
  readonly closed?: string;
  readonly maxSource: number;
}

export interface StageState {
  readonly activity: "idle" | "starting Python" | "loading" | "running";
  readonly mistake?: Mistake;
  readonly series?: Series;
}

/** What the session sends whenever it changes. The first `desk` says that it takes calls. */
export interface News {
  readonly desk: Desk;
  readonly stage: StageState;
}

export type ToWorkshop =
  { readonly call: number; readonly result?: unknown; readonly error?: string } | { readonly news: Partial<News> };
