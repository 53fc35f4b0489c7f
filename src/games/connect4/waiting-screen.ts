import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import { formatClock } from "../../base/numbers.ts";
import { wrap } from "../../base/text.ts";
import { invitation } from "../../play/invitation.ts";
import { findMatches, holdSeats, type MatchRow, matchTopic, SEAT_TIME } from "../../services/matches.ts";
import type { Session } from "../../session/session.ts";
import { keyName } from "../../terminal/input.ts";
import { drawDialog } from "../../ui/frame.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { describeTerms } from "./record.ts";

/** Seconds before the computer is offered instead. */
const PATIENCE = 8;

/** Waits for somebody to take up an offer. */
export function waitingScreen(
  session: Session,
  offer: MatchRow,
  title: string,
): ScreenMaker<"met" | "computer" | "leave"> {
  return (view) => {
    const { store } = session;
    let seconds = 0;
    let away = false;
    const check = coalesce(async () => {
      const [row] = await findMatches(store, { id: offer.id });
      if (row?.status !== "open") view.close(row ? "met" : "leave");
    });
    const tolerate = (error: unknown): void =>
      error instanceof Failure ? session.notify(error.message) : view.fail(error);
    const count = (): void => {
      if (++seconds % (SEAT_TIME / 3000) === 0 && !away)
        holdSeats(store, [[offer.id]], Date.now() + SEAT_TIME).catch(tolerate);
      view.after(1000, count);
    };
    session.terminal.events.add((event) => {
      if (event === "away" || event === "back") away = event === "away";
    }, view.signal);
    store.watch(matchTopic(offer.id), () => check().catch(tolerate), view.signal);
    check().catch(tolerate);
    view.after(1000, count);
    const offersComputer = (): boolean => offer.pool !== null && seconds >= PATIENCE;
    return {
      get hints() {
        return [...(offersComputer() ? [["Enter", "play the computer"] as const] : []), ["Esc", "back"] as const];
      },
      input(input) {
        if (keyName(input) === "escape") view.close("leave");
        else if (keyName(input) === "enter" && offersComputer()) view.close("computer");
      },
      draw(pane, theme) {
        const width = Math.min(64, pane.width - 6);
        const nobody = offersComputer() ? ["Nobody has come. Press Enter to play the computer instead."] : [];
        const paragraphs = offer.pool === null ? invitation(session, "connect4", offer.code) : nobody;
        const lines = paragraphs.flatMap((paragraph) => ["", ...wrap(paragraph, width)]);
        const inside = drawDialog(pane, theme, title, width, 2 + lines.length);
        inside.centre(0, `Waiting for an opponent  ${formatClock(1000 * seconds)}`, { fg: theme.accent, bold: true });
        inside.centre(1, describeTerms(offer), { fg: theme.muted });
        for (const [y, line] of lines.entries()) inside.centre(y + 2, line, { fg: theme.text, bold: y === 1 });
      },
    };
  };
}
