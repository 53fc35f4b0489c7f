import type { Replay } from "../../runtime/replay.ts";
import type { Screens } from "../../session/screens.ts";
import type { Pane } from "../../terminal/pane.ts";
import type { Screen, View } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import type { Mode } from "../catalog/mode.ts";
import type { MatchOptions, TurnBased } from "./store/types.ts";

/** A board's hold on its match. */
export interface BoardContext<State, Move> {
  readonly view: View<never>;
  readonly screens: Screens;
  /** Whether the viewer has a seat, and no other person waits for them. Only then may they be helped. */
  readonly practice: boolean;
  state(): State;
  /** The viewer's seat. At one keyboard it is whoever's turn it is, and a spectator has none. */
  seat(): number | undefined;
  /** Whether the viewer is to move. */
  canMove(): boolean;
  /** Does nothing out of turn, or if the rules refuse it. */
  play(move: Move): void;
  /** Shows this in place of the usual message, until the next move. */
  say(note: string): void;
}

/** What is said around a board. */
export interface Overlay {
  readonly message: string;
  /** A rating or a clock, beside each name. */
  readonly details: readonly string[];
}

/** One viewer's board. Esc, rematches, clocks and absences are handled around it. */
export interface Board extends Pick<Screen, "input" | "hints" | "pad" | "minSize" | "mouse"> {
  draw(pane: Pane, theme: Theme, overlay: Overlay): void;
  /** Told after each move. */
  moved?(): void;
}

/** A game for two who take turns. From this it gets quick match, private codes, spectators, ratings and replays. */
export interface TurnMode<Setup = unknown, State = unknown, Move = unknown>
  extends Mode<Setup, State, Move>,
    TurnBased<Setup, State, Move> {
  readonly help: readonly string[];
  /** What a challenge is played on, besides the clock. */
  readonly usualTerms: MatchOptions;
  board(context: BoardContext<State, Move>): Board;
  /** Goes through a finished match. Without it, the replay is shown. */
  review?(screens: Screens, replay: Replay<Setup, Move>, watchReplay: () => Promise<void>): Promise<void>;
  /** What `history --json` says of a match, besides what it says of all. */
  historyFields?(moves: readonly Move[], terms: MatchOptions): Record<string, unknown>;
}
