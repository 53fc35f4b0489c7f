import { attempt } from "../../base/awaitable.ts";
import { Failure } from "../../base/failure.ts";
import { formatClock } from "../../base/numbers.ts";
import { textWidth } from "../../base/text.ts";
import { GameFault } from "../../runtime/definition.ts";
import { describeTurn } from "../../runtime/duel-frame.ts";
import { describeOutcome } from "../../runtime/outcome.ts";
import type { Screens } from "../../session/screens.ts";
import { Grid } from "../../terminal/grid.ts";
import { isClick, keyName } from "../../terminal/input.ts";
import { Pane } from "../../terminal/pane.ts";
import { answerDialog } from "../../ui/dialogs.ts";
import { drawBanner } from "../../ui/frame.ts";
import type { Hint, ScreenMaker } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import type { DuelGame } from "./board.ts";
import { boardOf } from "./board.ts";
import type { Talk } from "./phrases.ts";
import { type Duel, GRACE_TIME } from "./store/duel.ts";
import { FIRST_RATING } from "./store/ratings.ts";
import { isBetweenPeople, namesOf } from "./store/records.ts";

export const MATCH_HELP = `If your link drops, you have ${GRACE_TIME / 1000} seconds to come back, and the clock waits. Matches between two players who are not guests are rated.`;

/** A finger is taller than the banner, so the row below it counts too. */
const BANNER_REACH = 2;

export type NextAction = "rematch" | "review" | "leave";

function detailOf(duel: Duel, seat: number): string {
  const { rating = null, gain = null, bot = null } = duel.record.seats[seat] ?? {};
  if (duel.outcome) return gain === null ? "" : `${rating} (${gain < 0 ? "-" : "+"}${Math.abs(gain)})`;
  const shown = duel.record.rated ? String(rating ?? FIRST_RATING) : "";
  const ticking = duel.turn.includes(seat) && duel.timeLeft < Infinity && bot === null;
  return ticking ? `${shown} ${formatClock(duel.timeLeft + 999)}`.trim() : shown;
}

function messageOf(duel: Duel, viewer: number | undefined): string {
  const { turn, outcome, record } = duel;
  const names = namesOf(record);
  // An event gives such a game its own result, as when the opponent has left it or the host has set one.
  if (outcome?.ending === "abandoned" && record.recipient !== null) return "Stopped; see the standings.";
  if (outcome) return describeOutcome(outcome, names, viewer);
  const away = [...turn, 0, 1].find((seat) => !duel.isPresent(seat));
  if (away !== undefined) return `Waiting ${formatClock(duel.graceLeft(away))} for ${names[away]} to return`;
  if (viewer !== undefined && turn.includes(viewer)) return "Your move";
  return turn.some((seat) => record.seats[seat]?.bot === null)
    ? describeTurn({ turn, names })
    : "The computer is thinking";
}

/** A duel from one seat or, without one, for a spectator. `rematchOffered` says whether the opponent wants another, once it is over. */
export function duelScreen(
  screens: Screens,
  game: DuelGame,
  duel: Duel,
  seat: number | undefined,
  rematchOffered: () => boolean,
  talk: Talk | undefined,
  occasions: readonly string[] = [],
): ScreenMaker<NextAction> {
  return (view) => {
    const hotSeat = duel.record.hot_seat === 1;
    const betweenPeople = isBetweenPeople(duel.record);
    const mover = (): number | undefined => (hotSeat && seat !== undefined ? (duel.turn[0] ?? seat) : seat);
    const playing = (): boolean => seat !== undefined && !duel.outcome;
    let shownMoves = duel.record.moves;
    let stopClock = (): void => {};
    /** While a move is being stored: the picture from before it, since it may yet not count. */
    let held: Grid | undefined;
    let failed = false;

    /** A game that fails ends its match without a result, or its players would be brought back to it for ever. */
    const report = (error: unknown): void => {
      if (!(error instanceof Failure)) view.fail(error);
      else if (!(error instanceof GameFault)) screens.notify(`That was not saved. ${error.message}`);
      else if (!failed) {
        failed = true;
        view.run(async () => {
          if (playing()) await duel.forfeit(mover() ?? 0, "abandoned").catch(report);
          throw error;
        });
      }
    };
    const contain = (action: () => unknown): void => void (failed || attempt(action, report));

    const board = boardOf(game, {
      view,
      screens,
      practice: seat !== undefined && !betweenPeople,
      match: () => duel.match,
      seats: () => [mover() ?? []].flat(),
      play: (own, move) =>
        view.run(async () => {
          const refusal = await duel.play(hotSeat ? undefined : own, move).catch(report);
          if (typeof refusal === "string" && duel.turn.includes(own)) board.refused?.(refusal);
        }),
    });

    const invited = (): boolean => !!duel.outcome && rematchOffered();
    const draw = (window: Pane, theme: Theme): void => {
      const pane = window.part(0, Number(invited() && window.height >= (board.minSize?.height ?? 0)));
      const status = messageOf(duel, hotSeat ? undefined : seat);
      const said = talk?.addTo(status, pane.width) ?? status;
      const named = occasions.map((occasion) => `${occasion} · ${said}`);
      const message = named.find((line) => textWidth(line) <= pane.width) ?? said;
      contain(() => board.draw(pane, theme, { message, details: [detailOf(duel, 0), detailOf(duel, 1)] }));
      if (invited()) drawBanner(window, theme, [`Rematch? Press R, or ${view.inBrowser ? "tap" : "click"} here.`]);
    };
    const hold = (): Grid => {
      const grid = new Grid(screens.body.width, screens.body.height);
      grid.clear(screens.theme.background);
      draw(new Pane(grid), screens.theme);
      return grid;
    };

    const countDown = (): void => {
      stopClock();
      if (duel.isCountingDown) stopClock = view.after((duel.timeLeft % 1000) + 5, countDown);
    };
    duel.changes.add(() => {
      held = duel.saving ? (held ?? hold()) : undefined;
      if (duel.saving) return;
      if (duel.record.moves !== shownMoves) {
        shownMoves = duel.record.moves;
        board.changed?.();
        if (seat !== undefined && duel.turn.includes(seat) && betweenPeople) screens.bell();
      }
      countDown();
      view.redraw();
    }, view.signal);
    duel.faults.add(report, view.signal);
    countDown();

    const resign = async (): Promise<void> => {
      const question = answerDialog(
        "Leave the match?",
        [],
        [
          ["Keep playing", "stay"],
          ["Resign", "resign"],
          ...(betweenPeople ? [] : [["Finish it later", "later"] as const]),
        ],
      );
      const answer = await screens.show<"stay" | "resign" | "later" | undefined>((dialog) => {
        duel.changes.add(() => duel.outcome && dialog.close(undefined), dialog.signal);
        return question(dialog);
      }, view.signal);
      if (answer === "later") view.close("leave");
      if (answer === "resign") await duel.forfeit(mover() ?? 0, "resigned").catch(report);
    };

    const afterwards = (): Hint[] => [
      ...(duel.outcome && seat !== undefined && duel.record.recipient === null ? [["R", "rematch"] as const] : []),
      ...(duel.outcome ? [["V", game.review ? "review" : "replay"] as const] : []),
    ];
    const seatCode = duel.record.seats[seat ?? -1]?.code;
    const rejoin = seatCode
      ? [`You are a guest, so only a code brings you back to this seat: "${game.game} join ${seatCode}".`]
      : [];
    const talkHints: Hint[] = talk ? [["Ctrl+P", "say"]] : [];
    const refuse = (error: unknown): void =>
      error instanceof Failure ? screens.notify(error.message) : view.fail(error);

    return {
      get hints(): Hint[] {
        if (!playing()) return [...afterwards(), ...talkHints, ["Esc", "back"]];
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
      help: [...(game.help ?? []), ...(duel.record.grace === null ? [MATCH_HELP] : []), ...rejoin],
      get mouse() {
        return playing() ? board.mouse : "clicks";
      },
      get takesText() {
        return board.takesText;
      },
      minSize: board.minSize,
      input(input) {
        const key = keyName(input);
        if (talk && key === "ctrl+p") return view.run(() => talk.offer(view.signal).catch(refuse));
        if (playing()) return key === "escape" ? view.run(resign) : contain(() => board.input(input));
        if (key === "escape") view.close("leave");
        else if (invited() && isClick(input) && input.y < BANNER_REACH) view.close("rematch");
        else if (afterwards().some(([name]) => name.toLowerCase() === key))
          view.close(key === "r" ? "rematch" : "review");
      },
      draw: (window, theme) => (held ? window.copy(held) : draw(window, theme)),
    };
  };
}
