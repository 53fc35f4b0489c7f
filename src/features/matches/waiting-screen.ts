import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import { formatClock } from "../../base/numbers.ts";
import { wrap } from "../../base/text.ts";
import { usualLevel } from "../../runtime/definition.ts";
import { describeOptions } from "../../runtime/options.ts";
import type { Session } from "../../session/session.ts";
import { keyName } from "../../terminal/input.ts";
import { drawDialog } from "../../ui/frame.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { Invitation } from "../lobby/invitation.ts";
import type { DuelGame } from "./board.ts";
import { findMatch, isFree, type MatchRecord, roomTopic, SEAT_TIME, type Seating } from "./store/records.ts";
import { type JoinRequest, keepWaiting, stepAway } from "./store/seats.ts";

/** Seconds before the computer is offered instead. */
const SECONDS_UNTIL_COMPUTER = 8;
/** A seat is left once its link has been silent for this many milliseconds. */
export const SILENT_TIME = 4000;

/** Holds a seat until the match begins, which may then be another match. */
export function waitingScreen(
  { screens, services }: Pick<Session, "screens" | "services">,
  mode: DuelGame,
  request: JoinRequest,
  offer: MatchRecord,
  seat: number,
): ScreenMaker<Seating | "computer" | "leave"> {
  return (view) => {
    const { store } = services;
    const seating = { id: offer.id, seat };
    let record = offer;
    let seconds = 0;
    let linked = false;
    const tolerate = (error: unknown): void =>
      error instanceof Failure ? screens.notify(error.message) : view.fail(error);
    // Reading and holding take turns, so that an offer which holding has just replaced is not taken for one that was called off.
    let holds = false;
    const check = coalesce(async () => {
      if (view.signal.aborted) return;
      const now = holds ? await keepWaiting(store, request, seating).finally(() => (holds = false)) : seating;
      const found = now === seating ? await findMatch(store, offer.id) : undefined;
      if (found?.status !== "open") return view.close(now);
      record = found;
      view.redraw();
    });
    const hold = (): void => {
      holds = linked;
      check().catch(tolerate);
    };
    const count = (): void => {
      if (++seconds % (SEAT_TIME / 3000) === 0) hold();
      view.after(1000, count);
    };
    screens.watchLink(
      SILENT_TIME,
      (up) => {
        linked = up;
        if (up) hold();
        else stepAway(store, seating).catch(store.logFault);
      },
      view.signal,
    );
    store.bus.subscribe(roomTopic(offer.code), () => check().catch(tolerate), view.signal);
    view.after(1000, count);
    const free = (): boolean => record.seats.some(isFree);
    const offersComputer = (): boolean =>
      !!usualLevel(mode) && offer.listed === 1 && free() && seconds >= SECONDS_UNTIL_COMPUTER;
    const invitation = offer.listed ? undefined : new Invitation(services, screens, mode.game, offer.code);
    const advice = (): string[] =>
      offersComputer() ? ["Nobody has come. Press Enter to play the computer instead."] : [];
    return {
      get handouts() {
        return free() ? invitation?.handouts : [];
      },
      get loss() {
        const invites = record.recipient === null && !(offer.listed && free());
        return invites ? "Your invitation will be cancelled." : undefined;
      },
      get hints() {
        return [...(offersComputer() ? [["Enter", "play the computer"] as const] : []), ["Esc", "back"] as const];
      },
      input(input) {
        if (keyName(input) === "escape") view.close("leave");
        else if (keyName(input) === "enter" && offersComputer()) view.close("computer");
      },
      draw(window, theme) {
        const { pane, paragraphs } = (free() && invitation?.draw(window, theme)) || {
          pane: window,
          paragraphs: advice(),
        };
        const width = Math.min(64, pane.width - 6);
        const lines = paragraphs.flatMap((paragraph) => ["", ...wrap(paragraph, width)]);
        const title = free() ? `${offer.listed ? "Quick" : "Private"} match` : mode.title;
        const inside = drawDialog(pane, theme, title, width, 2 + lines.length);
        const whom = free() ? "an opponent" : record.seats[1 - seat]?.name;
        inside.centre(0, `Waiting for ${whom}  ${formatClock(1000 * seconds)}`, { fg: theme.accent, bold: true });
        inside.centre(1, describeOptions(mode, offer.terms), { fg: theme.muted });
        for (const [y, line] of lines.entries()) inside.centre(y + 2, line, { fg: theme.text, bold: y === 1 });
      },
    };
  };
}
