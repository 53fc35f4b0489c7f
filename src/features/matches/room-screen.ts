import { cancellable } from "../../base/abort.ts";
import { attempt } from "../../base/awaitable.ts";
import { formatClock } from "../../base/numbers.ts";
import { hasMoveClock } from "../../runtime/definition.ts";
import { describeTurn } from "../../runtime/duel-frame.ts";
import type { Match } from "../../runtime/match.ts";
import { keyName } from "../../terminal/input.ts";
import { actionOf } from "../../ui/key-map.ts";
import type { Hint, ScreenMaker } from "../../ui/screen.ts";
import { drawGetReady } from "../../ui/status-line.ts";
import { Invitation, invitationScreen } from "../lobby/invitation.ts";
import type { ReplayViewer } from "../replays/replay-link.ts";
import { showReplay } from "../replays/replay-link.ts";
import type { RoomsGame } from "./board.ts";
import { boardOf } from "./board.ts";
import { drawRoundOver } from "./round-over.ts";
import type { LiveRoom, Visit } from "./store/live-room.ts";
import { seatsOf } from "./store/live-room.ts";
import { matchesInRoom, roomTopic } from "./store/records.ts";

/** The last picture of a game that has no board of its own stays clear for this long, to show what happened. */
const LINGER_TIME = 1500;

/** Plays the round that has just ended. It gets its link once it is stored. */
function watchRound(session: ReplayViewer, { game, replay }: Match, code: string): Promise<void> {
  const { store } = session.services;
  const stored = (signal: AbortSignal): Promise<number> =>
    cancellable(signal, (resolve, reject, settled) => {
      const look = async (): Promise<void> => {
        const rounds = await matchesInRoom(store, game.id, code);
        const id = rounds.find(({ seed }) => seed === replay.seed)?.replay_id;
        if (typeof id === "number") resolve(id);
      };
      store.bus.subscribe(roomTopic(code), () => look().catch(reject), settled);
      look().catch(reject);
    });
  return showReplay(session, { game, replay }, game.game, stored);
}

/** Whose move it is, in a game where others wait for it. */
function turnMessage({ time = 0 }: LiveRoom, match: Match, seats: readonly number[]): string | undefined {
  if (!hasMoveClock(match.game) || match.turn.length === 0) return undefined;
  const clock = match.deadline < Infinity ? ` ${formatClock(match.deadline - time + 999)}` : "";
  return `${seats.some((seat) => match.turn.includes(seat)) ? "Your move" : describeTurn(match)}${clock}`;
}

/** One match of a room. It closes with true when the room has gone on, though not from under a replay or the help. */
export function roomScreen(
  session: ReplayViewer,
  room: LiveRoom,
  match: Match,
  visit: Visit,
  title?: string,
): ScreenMaker<boolean> {
  return (view) => {
    const { screens, services } = session;
    const game: RoomsGame = room.game;
    const { code, listed, heat, terms } = room.config;
    let seated = match.seats;
    let seats = seatsOf(match, visit.who);
    let showing = true;
    let ended = !!match.outcome;
    let podium = ended;
    let plain = false;

    const board = boardOf(game, {
      view,
      screens,
      practice: false,
      match: () => match,
      seats: () => seats,
      play: visit.send,
    });
    visit.refusals.add((refusal) => board.refused?.(refusal), view.signal);

    const moveOn = (): void => void (showing && room.match !== match && view.close(true));
    room.faults.add(view.fail, view.signal);
    room.changes.add(() => {
      if (room.match !== match) return moveOn();
      if (match.seats !== seated) seats = seatsOf(match, visit.who);
      seated = match.seats;
      if (match.outcome && !ended) {
        ended = true;
        podium = !!game.board;
        if (!podium) view.after(LINGER_TIME, () => (podium = true));
      }
      if (board.changed) board.changed();
      else view.redraw();
    }, view.signal);

    // A letter would be taken from the game, unless its board is known not to use it.
    const invite = game.board && !actionOf(screens.keys, "i") ? "I" : "Tab";
    const always: Hint[] = [...(listed ? [] : [[invite, "invite"] as const]), ["Esc", "leave"]];
    const caption = (): string => {
      const role = visit.who.length === 0 ? "Watching" : seats.length === 0 && "You play from the next round";
      const out = seats.length > 0 && seats.every((seat) => match.isOut(seat)) && "You are out";
      const parts = [role, out, turnMessage(room, match, seats), title, !listed && `Code: ${code}`];
      return parts.filter(Boolean).join("  ");
    };
    const footer = heat ? "" : terms.waits ? "The waiting room opens shortly" : "The next round starts in a moment";

    return {
      get hints() {
        return podium ? [["R", "replay"] as const, ...always] : [...board.hints, ...always];
      },
      get loss() {
        if (match.outcome || seats.length === 0) return undefined;
        if (heat || !game.join) return `The ${heat ? "heat" : "round"} goes on without you.`;
        return seats.some((seat) => match.scoreOf(seat) > 0) ? "Your score in this round will not count." : undefined;
      },
      get help() {
        return board.help ?? game.help;
      },
      get takesText() {
        return board.takesText;
      },
      get pad() {
        return podium && board.pad ? { kind: "columns" as const, count: 0 } : board.pad;
      },
      mouse: board.mouse,
      visibility(visible) {
        showing = visible;
        if (visible && room.match !== match) view.after(0, moveOn);
      },
      input(input) {
        const key = keyName(input);
        if (key === "escape") view.close(false);
        else if (key === invite.toLowerCase() && !listed)
          view.run(() =>
            screens.show(invitationScreen(new Invitation(services, screens, game.game, code)), view.signal),
          );
        else if (!match.outcome) attempt(() => board.input(input), view.fail);
        else if (key === "r" && podium)
          view.run(() =>
            screens.attempt(() => watchRound({ ...session, screens: screens.until(view.signal) }, match, code)),
          );
      },
      draw(pane, theme) {
        board.draw(pane, theme, { message: caption(), details: [] });
        plain = !match.outcome && room.time !== undefined;
        if (podium) drawRoundOver(pane, theme, match, seats, footer, heat);
        else if (room.time === undefined) drawGetReady(pane, theme);
      },
      update: board.update && ((patch) => plain && !match.outcome && !!board.update?.(patch)),
    };
  };
}
