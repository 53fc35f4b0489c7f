import { invitation } from "../../../play/invitation.ts";
import { replayScreen } from "../../../play/replay-screen.ts";
import type { Session } from "../../../session/session.ts";
import { arrowOf, keyName } from "../../../terminal/input.ts";
import { patchOn } from "../../../terminal/patch.ts";
import { copyScreen } from "../../../ui/copy-screen.ts";
import type { Hint, ScreenMaker } from "../../../ui/screen.ts";
import { headingFor } from "../field.ts";
import { arenaMode } from "./mode.ts";
import { arenaRules, KILL_POINTS } from "./rules.ts";
import type { Stage } from "./stage.ts";
import { ArenaView, drawPodium } from "./view.ts";

const ARENA_HELP = [
  "Yours is the white snake, or the black one on a white board, and a second player's is yellow. Without colour, their heads are @ and &.",
  `A red fruit scores 1, and a snake that runs into you scores ${KILL_POINTS}. A snake that crashes turns into fruit, and is back a second later with its score.`,
  "A new snake cannot hurt or be hurt for its first three seconds; others' are grey then. All snakes move at once, so in a head-on meeting both crash. The game goes on behind this help.",
];

/** Without seats, for a spectator. */
export function arenaScreen(
  session: Session,
  stage: Stage,
  seats: readonly number[],
  secret: boolean,
): ScreenMaker<void> {
  return (view) => {
    const caption = [seats.length === 0 && "Watching", secret && `Code: ${stage.code}`].filter(Boolean).join("  ");
    const steering: Hint[] = seats.length === 0 ? [] : [["←↑↓→", seats.length === 1 ? "steer" : "player 1"]];
    const always: Hint[] = [...(secret ? [["I", "invite"] as const] : []), ["Esc", "leave"]];
    const hints: Hint[] = [...steering, ...(seats.length > 1 ? [["WASD", "player 2"] as const] : []), ...always];
    const over = (): boolean => arenaRules.isOver(stage.picture.state);
    // Somebody who comes during the podium has a seat for the next round, and had no part in this one.
    const missed = over() ? stage.picture : undefined;
    const own = (): readonly number[] => (stage.picture === missed ? [] : seats);
    let shown: ArenaView | undefined;
    stage.changes.add(view.refresh, view.signal);
    stage.faults.add(view.fail, view.signal);
    return {
      get hints() {
        return over() ? [["R", "replay"] as const, ...always] : hints;
      },
      help: ARENA_HELP,
      pad: { kind: "arrows", extras: secret ? [["Invite", "i"]] : [] },
      input(input) {
        const key = keyName(input);
        const heading = headingFor(input);
        const seat = seats[arrowOf(input) ? 0 : seats.length - 1];
        if (heading && seat !== undefined) stage.steer(seat, heading);
        else if (key === "escape") view.close();
        else if (key === "i" && secret)
          view.run(() =>
            session.show(copyScreen("Invite others", invitation(session, "snake", stage.code)), view.signal),
          );
        else if (key === "r" && over())
          view.run(() => session.show(replayScreen({ mode: arenaMode, replay: stage.replay }), view.signal));
      },
      draw(pane, theme) {
        shown = new ArenaView(stage.picture, own(), caption, pane, theme, shown);
        shown.draw(patchOn(pane.grid));
        if (over()) drawPodium(pane, theme, stage.picture.state, own(), "The next round starts in a moment");
      },
      update: (patch) => shown?.picture === stage.picture && !over() && shown.update(patch),
    };
  };
}
