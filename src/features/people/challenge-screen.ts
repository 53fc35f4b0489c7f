// The challenger's side: sending a challenge, and waiting for its answer.

import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import { formatClock } from "../../base/numbers.ts";
import { isDuel } from "../../runtime/definition.ts";
import { describeOptions } from "../../runtime/options.ts";
import { keyName } from "../../terminal/input.ts";
import { noticeDialog } from "../../ui/dialogs.ts";
import { drawDialog } from "../../ui/frame.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { type ArcadeSession, matchGamesOf } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import type { DuelGame } from "../matches/board.ts";
import { termsFor } from "../matches/duel-lobby.ts";
import { SEAT_TIME } from "../matches/store/records.ts";
import { SILENT_TIME } from "../matches/waiting-screen.ts";
import {
  answerTo,
  CHALLENGE_TIME,
  challengeTopic,
  endChallenge,
  holdChallenge,
  sendChallenge,
} from "./store/challenges.ts";
import type { Person } from "./store/mutes.ts";

/** The open games for two, each by its newest rules. */
export function challengeGames(session: ArcadeSession): DuelGame[] {
  return matchGamesOf(openGames(session).filter(({ draft }) => !draft)).filter(isDuel);
}

/** Closes with "left" if the challenger gives up, loses their link, or is called by an event. */
function waitingScreen(
  { screens, services, principal }: ArcadeSession,
  id: number,
  other: Person,
  about: string,
): ScreenMaker<"left" | undefined> {
  return (view) => {
    const { store, events } = services;
    let seconds = 0;
    const tolerate = (error: unknown): void =>
      error instanceof Failure ? screens.notify(error.message) : view.fail(error);
    const check = coalesce(async () => {
      if ((await answerTo(store, id)).status !== "open") view.close(undefined);
    });
    const count = (): void => {
      if (++seconds >= CHALLENGE_TIME / 1000) view.close(undefined);
      else if (seconds % (SEAT_TIME / 3000) === 0) holdChallenge(store, id).then(check).catch(tolerate);
      view.after(1000, count);
    };
    view.after(1000, count);
    store.bus.subscribe(challengeTopic(other.id), () => check().catch(tolerate), view.signal);
    check().catch(tolerate);
    screens.watchLink(SILENT_TIME, (up) => up || view.after(0, () => view.close("left")), view.signal);
    events.changes.add(() => events.callFor(principal.id) && view.close("left"), view.signal);
    return {
      hints: [["Esc", "withdraw"]],
      mouse: "clicks",
      input: (input) => keyName(input) === "escape" && view.close("left"),
      draw(pane, theme) {
        const inside = drawDialog(pane, theme, "Challenge", 44, 4);
        inside.centre(0, `Waiting for ${other.name}`, { fg: theme.accent, bold: true });
        inside.centre(1, about, { fg: theme.muted });
        inside.centre(3, formatClock(CHALLENGE_TIME - 1000 * seconds), { fg: theme.text });
      },
    };
  };
}

/** Challenges somebody on the game's usual terms, and plays the match if they accept. */
export async function challenge(session: ArcadeSession, other: Person, mode: DuelGame): Promise<void> {
  const { screens, services, principal } = session;
  const { store } = services;
  const terms = termsFor(mode, {}, "quick");
  const id = await sendChallenge(store, principal.id, other, mode, terms);
  const about = `${mode.title}, ${describeOptions(mode, terms)}`;
  const waited = await screens.show(waitingScreen(session, id, other, about)).catch(async (error) => {
    await endChallenge(store, id, "withdrawn").catch(store.logFault);
    throw error;
  });
  // An acceptance that came at the last moment stands.
  const { status, code } = await endChallenge(store, id, "withdrawn");
  if (code !== null) {
    screens.bell();
    screens.holdInput();
    await session.openRoute(session, { game: mode.game, room: code });
  } else if (waited !== "left")
    await screens.show(
      noticeDialog("Challenge", `${other.name} ${status === "declined" ? "has declined" : "did not answer"}.`),
    );
}
