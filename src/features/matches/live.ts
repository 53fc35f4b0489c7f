// The ways into a real-time room.
import { cancellable } from "../../base/abort.ts";
import { cleanCode } from "../../base/codes.ts";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Session } from "../../session/session.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { type ReplayViewer, showReplay } from "../replays/replay-link.ts";
import type { LiveMode } from "./live-mode.ts";
import { type LiveRoom, RoomMoved } from "./store/live-room.ts";
import { matchesInRoom, roomTopic } from "./store/records.ts";
import type { MatchOptions } from "./store/types.ts";
import { waitingRoom } from "./waiting-room.ts";

/** The game's screen, which gives way to the waiting room, though not from under a replay or the help. */
function untilWaiting(room: Pick<LiveRoom, "waiting" | "changes">, make: ScreenMaker<void>): ScreenMaker<boolean> {
  return (view) => {
    const screen = make(Object.assign(Object.create(view), { close: () => view.close(false) }));
    let showing = true;
    const check = (): void => void (showing && room.waiting && view.close(true));
    room.changes.add(check, view.signal);
    return Object.assign(screen, {
      visibility(visible: boolean) {
        showing = visible;
        if (visible && room.waiting) view.after(0, check);
      },
    });
  };
}

/** Plays the round that has just ended. It gets its link once it is stored, which needs a person to have scored in it. */
export function watchRound<Setup, State, Move>(
  session: ReplayViewer,
  mode: LiveMode<Setup, State, Move>,
  { replay, config: { code } }: LiveRoom<Setup, State, Move>,
): Promise<void> {
  const { store } = session.services;
  const stored = (signal: AbortSignal): Promise<number> =>
    cancellable(signal, (resolve, reject, settled) => {
      const look = async (): Promise<void> => {
        const rounds = await matchesInRoom(store, mode.rules.id, code);
        const id = rounds.find(({ seed }) => seed === replay.seed)?.replay_id;
        if (typeof id === "number") resolve(id);
      };
      store.bus.subscribe(roomTopic(code), () => look().catch(reject), settled);
      look().catch(reject);
    });
  return showReplay(session, { mode, replay }, mode.game, stored);
}

/** `players` is how many are at this keyboard: 0 to watch. */
function visit<Setup, State, Move>(
  session: Session,
  mode: LiveMode<Setup, State, Move>,
  room: LiveRoom<Setup, State, Move>,
  players: number,
): Promise<void> {
  const { principal, screens, location } = session;
  const { code, listed } = room.config;
  const route = { game: mode.game, room: listed ? mode.publicRoom : code, watch: players === 0 };
  const listing = listed
    ? { label: `${mode.title} ${code}`, room: code, joinable: true, watchable: true, nodeOnly: true }
    : undefined;
  const entrants = Array.from({ length: players }, (_, index) => ({
    name: index === 0 ? principal.name : `${principal.name} ${index + 1}`,
    playerId: principal.id,
    rated: players === 1 && principal.role !== "guest",
  }));
  return location.during({ route, listing }, async (left) => {
    room.troubles.add((cause) => screens.notify(`That round is not saved yet: ${cause}.`), left);
    const seats = await room.enter(entrants, left, { name: principal.name, playerId: principal.id });
    if (seats.length < players) screens.notify("This room is full, so you are watching.");
    const next = (): ScreenMaker<boolean> =>
      room.waiting ? waitingRoom(session, mode, room) : untilWaiting(room, mode.screen(session, room, seats));
    while (await screens.show(next()));
    if (!listed) screens.left(() => joinRoom(session, mode, code, players));
  });
}

export function playPublic<Setup, State, Move>(
  session: Session,
  mode: LiveMode<Setup, State, Move>,
  players: number,
): Promise<void> {
  return session.screens.fullScreen(() =>
    visit(session, mode, session.services.matches.rooms.quick(mode, mode.usualTerms, players), players),
  );
}

export function joinRoom<Setup, State, Move>(
  session: Session,
  mode: LiveMode<Setup, State, Move>,
  typed: string,
  players = 1,
): Promise<void> {
  if (typed === mode.publicRoom) return playPublic(session, mode, players);
  const find = async (): Promise<LiveRoom<Setup, State, Move>> => {
    const room = await session.services.matches.rooms.find(mode, cleanCode(typed), session.signal);
    if (room) return room;
    throw new Failure(
      `No room has the code ${quote(typed)}; a private one is kept for a day after its last player leaves.`,
    );
  };
  return session.screens.fullScreen(async () => {
    for (;;) {
      try {
        return await visit(session, mode, await session.principal.limitGuesses(find), players);
      } catch (error) {
        if (!(error instanceof RoomMoved)) throw error;
        session.screens.notify("The room has moved to another server, and starts a new round.");
      }
    }
  });
}

/** With terms it starts at once, and goes on round after round. Without, they are chosen in its waiting room. */
export function playPrivate<Setup, State, Move>(
  session: Session,
  mode: LiveMode<Setup, State, Move>,
  players: number,
  terms: MatchOptions = { ...Object.fromEntries(mode.choices.map(({ term, usual }) => [term, usual])), waits: 1 },
): Promise<void> {
  return session.screens.fullScreen(async () =>
    joinRoom(session, mode, await session.services.matches.rooms.create(mode, terms), players),
  );
}

/** Takes the player's seat in a heat, or watches it. */
export async function enterHeat<Setup, State, Move>(
  session: Session,
  mode: LiveMode<Setup, State, Move>,
  id: number,
  title: string,
): Promise<void> {
  const { principal, screens, services, location, signal } = session;
  try {
    const room = await services.matches.rooms.heat(mode, id, signal);
    await location.during({ route: { game: mode.game } }, async (left) => {
      const seats = await room.enter([{ name: principal.name, playerId: principal.id, rated: false }], left);
      await screens.show(mode.screen(session, room, seats, title));
    });
  } catch (error) {
    if (!(error instanceof RoomMoved)) throw error;
    screens.notify("The heat was interrupted, and will be played again.");
  }
}
