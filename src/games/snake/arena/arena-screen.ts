import { Invitation, invitationScreen } from "../../../features/lobby/invitation.ts";
import type { LiveRoom } from "../../../features/matches/store/live-room.ts";
import type { Screens } from "../../../session/screens.ts";
import type { Session } from "../../../session/session.ts";
import { arrowOf, keyName } from "../../../terminal/input.ts";
import { patchOn } from "../../../terminal/patch.ts";
import { actionOf, steeringLabel } from "../../../ui/key-map.ts";
import type { Hint, ScreenMaker } from "../../../ui/screen.ts";
import { leadFor, linkHints, SLOW_LINK_HELP } from "../../../ui/slow-link.ts";
import { drawGetReady } from "../../../ui/status-line.ts";
import { headingFor } from "../field.ts";
import { Ahead } from "./ahead.ts";
import { pictureOf } from "./picture.ts";
import { drawRoundOver, entrantsRanked } from "./round-over.ts";
import { arenaRules, KILL_POINTS, type Move, type Setup, type State } from "./rules.ts";
import { ArenaView } from "./view.ts";

const ARENA_HELP = [
  "Yours is the white snake, or the black one on a white board, and a second player's is yellow. With few colours, the others' heads are their numbers. With none, yours are @ and &.",
  `A red fruit scores 1, and a snake that runs into you scores ${KILL_POINTS}. A snake that crashes turns into fruit, and is back a second later with its score.`,
  "A new snake cannot hurt or be hurt for its first three seconds; others' are grey then. All snakes move at once, so in a head-on meeting both crash. The game goes on behind this help.",
];

/** Without seats, for a spectator. */
export function arenaScreen(
  { screens, services }: Pick<Session, "screens" | "services">,
  room: LiveRoom<Setup, State, Move>,
  seats: readonly number[],
  watchReplay: (screens: Screens) => Promise<void>,
  title?: string,
): ScreenMaker<void> {
  return (view) => {
    const { code, listed, heat } = room.config;
    const secret = !listed;
    const caption = [seats.length === 0 && "Watching", title, secret && `Code: ${code}`].filter(Boolean).join("  ");
    const sequel = room.config.terms.waits ? "The waiting room opens shortly" : "The next round starts in a moment";
    const steering: Hint[] = seats.length === 0 ? [] : [["←↑↓→", seats.length === 1 ? "steer" : "player 1"]];
    const invite = actionOf(screens.keys, "i") ? "Tab" : "I";
    const always: Hint[] = [...(secret ? [[invite, "invite"] as const] : []), ["Esc", "leave"]];
    const hints: Hint[] = [
      ...steering,
      ...(seats.length > 1 ? [[steeringLabel(screens.keys), "player 2"] as const] : []),
      ...always,
    ];
    const over = (): boolean => arenaRules.isOver(room.state);
    // Somebody who comes during the podium has a seat for the next round, and had no part in this one.
    const missed = over() ? room.state : undefined;
    const own = (): readonly number[] => (room.state === missed ? [] : seats);
    const waiting = (): boolean => !!heat && room.state.steps === 0;
    let drawnWaiting = false;
    let shown: ArenaView | undefined;
    const ahead = new Ahead(screens, room, seats, view);
    room.faults.add(view.fail, view.signal);
    return {
      get hints() {
        return over()
          ? [["R", "replay"] as const, ...always]
          : ahead.delay > 0
            ? [...linkHints(screens), ...hints]
            : hints;
      },
      get loss() {
        if (over() || seats.length === 0) return undefined;
        if (heat) return "The heat goes on without you.";
        const scored = seats.some((seat) => room.state.seats[seat]?.score);
        return scored ? "Your score in this round will not count." : undefined;
      },
      get help() {
        return ahead.delay > 0 && leadFor(screens) > 0 ? [...ARENA_HELP, SLOW_LINK_HELP] : ARENA_HELP;
      },
      input(input) {
        const key = keyName(input);
        const heading = headingFor(input);
        const seat = seats[arrowOf(input) ? 0 : seats.length - 1];
        if (heading && seat !== undefined) room.send([seat, heading]);
        else if (key === "escape") view.close();
        else if (key === invite.toLowerCase() && secret)
          view.run(() => screens.show(invitationScreen(new Invitation(services, screens, "snake", code)), view.signal));
        else if (key === "r" && over()) view.run(() => screens.attempt(() => watchReplay(screens.until(view.signal))));
      },
      draw(pane, theme) {
        shown = new ArenaView(pictureOf(room.state), own(), caption, pane, theme, shown);
        shown.draw(patchOn(pane.grid), ahead.overlay);
        if (over() && heat) drawRoundOver(pane, theme, room.state, own(), "", entrantsRanked(room.state));
        else if (over()) drawRoundOver(pane, theme, room.state, own(), sequel);
        else if (waiting()) drawGetReady(pane, theme);
        drawnWaiting = waiting();
      },
      update: (patch) =>
        shown?.picture.state === room.state && !over() && !drawnWaiting && shown.update(patch, ahead.overlay),
    };
  };
}
