import { andThen } from "../../base/awaitable.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { isDuel } from "../../runtime/definition.ts";
import type { Caption } from "../../runtime/duel-frame.ts";
import { drawDuelFrame } from "../../runtime/duel-frame.ts";
import type { Refusal } from "../../runtime/instance.ts";
import type { Replay } from "../../runtime/log.ts";
import type { Match } from "../../runtime/match.ts";
import { Viewer } from "../../runtime/viewer.ts";
import type { Screens } from "../../session/screens.ts";
import type { Session } from "../../session/session.ts";
import type { Pane } from "../../terminal/pane.ts";
import { drawFooter } from "../../ui/frame.ts";
import type { Screen, View } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import type { BotProtocol } from "../bots/store/protocol.ts";
import type { RoomGame } from "./store/live-room.ts";
import type { MatchOptions } from "./store/records.ts";

/** Milliseconds for which a refusal is shown. */
const NOTE_TIME = 2500;

/** A board's hold on its match. */
export interface BoardContext<State, Move> {
  readonly view: View<never>;
  readonly screens: Screens;
  /** Whether the viewer has a seat, and no other person waits for them. Only then may they be helped. */
  readonly practice: boolean;
  match(): Match<State, Move>;
  /** The viewer's seats. In a duel at one keyboard it is whoever's turn it is, and a spectator has none. */
  seats(): readonly number[];
  play(seat: number, move: Move): void;
}

type ScreenPart = Pick<Screen, "input" | "hints" | "help" | "pad" | "minSize" | "mouse" | "takesText" | "update">;

/** One viewer's board. Esc, rematches, clocks and absences are handled around it. */
export interface Board extends ScreenPart {
  draw(pane: Pane, theme: Theme, caption: Caption): void;
  /** Told when the picture has changed. In a room, it then asks for the frame itself. */
  changed?(): void;
  refused?(refusal: Refusal): void;
}

/** What a built-in game may add to the screens of its matches. */
export interface MatchScreens<State = unknown, Move = unknown> {
  board?(context: BoardContext<State, Move>): Board;
}

/** The move that threw a game away, at its time in the replay. */
export interface Mistake {
  readonly time: number;
  /** Such as "its move 7". */
  readonly move: string;
  readonly text: string;
}

export interface DuelGame<State = unknown, Move = unknown, Chosen = unknown>
  extends GameDefinition<State, Move, Chosen>,
    MatchScreens<State, Move> {
  readonly protocol?: BotProtocol<State, Move>;
  /** Goes through a finished match. Without it, the replay is shown. */
  review?(screens: Screens, replay: Replay, watchReplay: () => Promise<void>): Promise<void>;
  /** For the owner of a bot that did not win from that seat. */
  findMistake?(
    session: Pick<Session, "principal" | "services" | "signal">,
    replay: Replay,
    seat: number,
  ): Promise<Mistake | undefined>;
  /** What `history --json` says of a match, besides what it says of all. */
  historyFields?(moves: readonly unknown[], terms: MatchOptions): Record<string, unknown>;
}

export interface RoomsGame<State = unknown, Move = unknown> extends RoomGame<State, Move>, MatchScreens<State, Move> {
  /** What stands for a code in the address of any public room, if not "public". It needs a vowel, which no code has. */
  readonly publicRoom?: string;
}

/** The game's own board, or else one made of its `key` and `draw`. */
export function boardOf<State, Move>(
  game: GameDefinition<State, Move> & MatchScreens<State, Move>,
  context: BoardContext<State, Move>,
): Board {
  if (game.board) return game.board(context);
  const { view, match, seats, play } = context;
  const viewer = new Viewer(game);
  let cancelNote = (): void => {};
  return {
    get hints() {
      return seats().length > 0 ? viewer.hints : [];
    },
    pad: viewer.pad,
    mouse: "clicks",
    get takesText() {
      return !!game.ask && seats().length > 0 && !match().outcome;
    },
    input(input) {
      const [seat] = seats();
      if (seat === undefined) return;
      return andThen(viewer.moveFor(match(), seat, input), (move) => move !== undefined && play(seat, move));
    },
    refused(refusal) {
      viewer.refuse(refusal || "That move is not allowed");
      cancelNote();
      cancelNote = view.after(NOTE_TIME, () => (viewer.note = ""));
      view.redraw();
    },
    draw(pane, theme, caption) {
      const message = (!match().outcome && viewer.note) || caption.message;
      const board = isDuel(game)
        ? drawDuelFrame(pane, theme, match(), { ...caption, message })
        : pane.part(0, 0, pane.width, pane.height - 1);
      viewer.draw(board, theme, match(), seats()[0]);
      if (!isDuel(game))
        drawFooter(pane, theme, message, { fg: message === caption.message ? theme.muted : theme.orange }, "centre");
    },
  };
}
