import { Failure } from "../../base/failure.ts";
import { formatClock } from "../../base/numbers.ts";
import { textWidth } from "../../base/text.ts";
import type { Screens } from "../../session/screens.ts";
import { isClick, keyName } from "../../terminal/input.ts";
import { choiceDialog } from "../../ui/dialogs.ts";
import { drawBanner } from "../../ui/frame.ts";
import type { Hint, ScreenMaker } from "../../ui/screen.ts";
import { GameFault } from "../plugins/calls.ts";
import type { Talk } from "./phrases.ts";
import { FIRST_RATING } from "./store/ratings.ts";
import { isBetweenPeople } from "./store/records.ts";
import { namesOf } from "./store/turn-log.ts";
import { GRACE_TIME, type TurnMatch } from "./store/turn-match.ts";
import { describeOutcome } from "./store/types.ts";
import type { TurnMode } from "./turn-mode.ts";

export const MATCH_HELP = `If your link drops, you have ${GRACE_TIME / 1000} seconds to come back, and the clock waits. Matches between two players who are not guests are rated.`;

/** A finger is taller than the banner, so the row below it counts too. */
const BANNER_REACH = 2;

export type NextAction = "rematch" | "review" | "leave";

function detailOf(match: TurnMatch, seat: number): string {
  const { rating = null, gain = null, bot = null } = match.record.seats[seat] ?? {};
  const shown = match.record.rated ? String(rating ?? FIRST_RATING) : "";
  if (match.outcome) return gain === null ? shown : `${shown} (${gain < 0 ? "-" : "+"}${Math.abs(gain)})`;
  const ticking = match.turn === seat && match.timeLeft < Infinity && bot === null;
  return ticking ? `${shown} ${formatClock(match.timeLeft + 999)}`.trim() : shown;
}

function messageOf(match: TurnMatch, viewer: number | undefined): string {
  const { turn, outcome, record } = match;
  const names = namesOf(record);
  // An event gives such a game its own result, as when the opponent has left it or the host has set one.
  if (outcome?.ending === "abandoned" && record.recipient !== null) return "Stopped; see the standings.";
  if (outcome) return describeOutcome(outcome, names, viewer);
  const away = [turn, 1 - turn].find((seat) => !match.isPresent(seat));
  if (away !== undefined) return `Waiting ${formatClock(match.graceLeft(away))} for ${names[away]} to return`;
  if (turn === viewer) return "Your move";
  return record.seats[turn]?.bot === null ? `${names[turn]} to move` : "The computer is thinking";
}

/** A match from one seat or, without one, for a spectator. `rematchOffered` says whether the opponent wants another, once it is over. */
export function matchScreen(
  screens: Screens,
  mode: TurnMode,
  match: TurnMatch,
  seat: number | undefined,
  rematchOffered: () => boolean,
  talk: Talk | undefined,
  occasions: readonly string[] = [],
): ScreenMaker<NextAction> {
  return (view) => {
    const hotSeat = match.record.hot_seat === 1;
    const betweenPeople = isBetweenPeople(match.record);
    const mover = (): number | undefined => (hotSeat && seat !== undefined ? match.turn : seat);
    const playing = (): boolean => seat !== undefined && !match.outcome;
    const report = (error: unknown): void =>
      error instanceof Failure ? screens.notify(`That was not saved. ${error.message}`) : view.fail(error);
    let note = "";
    let shownMoves = match.record.moves;
    let stopClock = (): void => {};
    const board = mode.board({
      view,
      screens,
      practice: seat !== undefined && !betweenPeople,
      state: () => match.state,
      seat: mover,
      canMove: () => playing() && mover() === match.turn,
      play(move) {
        if (mover() === match.turn)
          view.run(async () => void (await match.play(hotSeat ? undefined : seat, move).catch(report)));
      },
      say(text) {
        note = text;
      },
    });
    const countDown = (): void => {
      stopClock();
      if (match.isCountingDown) stopClock = view.after((match.timeLeft % 1000) + 5, countDown);
    };
    match.changes.add(() => {
      if (match.record.moves !== shownMoves) {
        shownMoves = match.record.moves;
        note = "";
        board.moved?.();
        if (match.turn === seat && betweenPeople) screens.bell();
      }
      countDown();
      view.redraw();
    }, view.signal);
    match.faults.add(report, view.signal);
    countDown();

    const resign = async (): Promise<void> => {
      const answers = ["Keep playing", "Resign", ...(betweenPeople ? [] : ["Finish it later"])];
      const question = choiceDialog("Leave the match?", [], answers);
      const answer = await screens.show<string | undefined>((dialog) => {
        match.changes.add(() => match.outcome && dialog.close(undefined), dialog.signal);
        return question(dialog);
      }, view.signal);
      if (answer === "Finish it later") view.close("leave");
      if (answer === "Resign") await match.forfeit(mover() ?? 0, "resigned").catch(report);
    };
    let failed = false;
    /** A game that fails ends its match without a result, or its players would be brought back to it for ever. */
    const contain = (action: () => void): void => {
      try {
        if (!failed) action();
      } catch (error) {
        if (!(error instanceof GameFault)) throw error;
        failed = true;
        view.run(async () => {
          if (playing()) await match.forfeit(mover() ?? 0, "abandoned").catch(report);
          throw error;
        });
      }
    };
    const sequels = (): Hint[] => [
      ...(match.outcome && seat !== undefined && match.record.recipient === null ? [["R", "rematch"] as const] : []),
      ...(match.outcome ? [["V", mode.review ? "review" : "replay"] as const] : []),
    ];
    const invited = (): boolean => !!match.outcome && rematchOffered();
    const seatCode = match.record.seats[seat ?? -1]?.code;
    const rejoin = seatCode
      ? [`You are a guest, so only a code brings you back to this seat: "${mode.game} join ${seatCode}".`]
      : [];
    const talkHints: Hint[] = talk ? [["Ctrl+P", "say"]] : [];
    const refuse = (error: unknown): void =>
      error instanceof Failure ? screens.notify(error.message) : view.fail(error);
    return {
      get hints(): Hint[] {
        if (!playing()) return [...sequels(), ...talkHints, ["Esc", "back"]];
        return [
          ...board.hints,
          ["Esc", "resign"],
          ...(seatCode ? [[seatCode, "your seat"] as const] : []),
          ...talkHints,
        ];
      },
      get pad() {
        return playing() ? board.pad : { kind: "columns" as const, count: 0 };
      },
      help: [...mode.help, ...(match.record.grace === null ? [MATCH_HELP] : []), ...rejoin],
      get mouse() {
        return playing() ? board.mouse : "clicks";
      },
      minSize: board.minSize,
      input(input) {
        const key = keyName(input);
        if (talk && key === "ctrl+p") return view.run(() => talk.offer(view.signal).catch(refuse));
        if (playing()) return key === "escape" ? view.run(resign) : contain(() => board.input(input));
        if (key === "escape") view.close("leave");
        else if (invited() && isClick(input) && input.y < BANNER_REACH) view.close("rematch");
        else if (sequels().some(([name]) => name.toLowerCase() === key)) view.close(key === "r" ? "rematch" : "review");
      },
      draw(window, theme) {
        const pane = window.part(0, Number(invited() && window.height >= (board.minSize?.height ?? 0)));
        const status = (!match.outcome && note) || messageOf(match, hotSeat ? undefined : seat);
        const said = talk?.addTo(status, pane.width) ?? status;
        const named = occasions.map((occasion) => `${occasion} · ${said}`);
        const message = named.find((line) => textWidth(line) <= pane.width) ?? said;
        contain(() => board.draw(pane, theme, { message, details: [detailOf(match, 0), detailOf(match, 1)] }));
        if (invited()) drawBanner(window, theme, [`Rematch? Press R, or ${view.inBrowser ? "tap" : "click"} here.`]);
      },
    };
  };
}
