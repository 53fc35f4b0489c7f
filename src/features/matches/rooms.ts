// The ways into a room.

import { cleanCode } from "../../base/codes.ts";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { GameDefinition, OptionDefinition } from "../../runtime/definition.ts";
import { hasMoveClock, mostSeats, usualLevel } from "../../runtime/definition.ts";
import { optionsOf, unusualOptions } from "../../runtime/options.ts";
import type { Principal } from "../../session/principal.ts";
import type { Session } from "../../session/session.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import type { RoomsGame } from "./board.ts";
import { ONLINE_CLOCK } from "./duel-lobby.ts";
import { roomScreen } from "./room-screen.ts";
import type { LiveRoom, Visitor } from "./store/live-room.ts";
import { RoomMoved, usualBots } from "./store/live-room.ts";
import type { MatchOptions } from "./store/records.ts";
import { waitingRoom } from "./waiting-room.ts";
import { SILENT_TIME } from "./waiting-screen.ts";

function publicRoomOf(game: RoomsGame): string {
  return game.publicRoom ?? "public";
}

/** What a room's leader can choose: the game's options, and the arcade's own where they apply. */
function roomOptions(game: GameDefinition): Pick<GameDefinition, "options"> {
  const most = mostSeats(game) - 1;
  const bots: OptionDefinition = {
    label: "Bots",
    values: [...Array(most + 1).keys()],
    default: Math.min(most, usualBots(game)),
    show: (count) => (count === 0 ? "none" : `up to ${count}`),
  };
  const clock: OptionDefinition = {
    label: "Clock",
    values: [0, 5, 10, 30, 60, 120],
    default: ONLINE_CLOCK,
    show: (seconds) => (seconds ? `${seconds} s` : "none"),
  };
  return { options: { ...game.options, ...(usualLevel(game) && { bots }), ...(hasMoveClock(game) && { clock }) } };
}

/** The terms of a room whose maker has chosen only these. */
export function roomTerms(game: GameDefinition, chosen: MatchOptions = {}): MatchOptions {
  return { ...(hasMoveClock(game) && { clock: ONLINE_CLOCK }), ...optionsOf(game), ...chosen };
}

/** `players` is how many are at this keyboard: 0 to watch. */
function visitorOf({ name, id, role }: Principal, players: number): Visitor {
  return { name, playerId: id, players, rated: role !== "guest", meetsSelf: role === "owner" };
}

/** Shows the waiting room and each match in turn, until the player leaves. A heat has a title, which names its event. */
async function stay(
  session: Session,
  room: LiveRoom,
  players: number,
  left: AbortSignal,
  title?: string,
): Promise<void> {
  const { principal, screens } = session;
  room.troubles.add((cause) => screens.notify(`That round is not saved yet: ${cause}.`), left);
  const visit = await room.enter(visitorOf(principal, players), left);
  if (visit.who.length < players && !room.config.heat) screens.notify("This room is full, so you are watching.");
  screens.watchLink(room.config.terms.waits ? SILENT_TIME : Infinity, visit.attend, left);
  const next = (): ScreenMaker<boolean> =>
    room.match
      ? roomScreen(session, room, room.match, visit, title)
      : waitingRoom(session, room, visit, roomOptions(room.game));
  while (await screens.show(next()));
}

function visit(session: Session, game: RoomsGame, room: LiveRoom, players: number): Promise<void> {
  const { code, listed } = room.config;
  const usual = listed && unusualOptions(game, room.config.terms).length === 0;
  const route = { game: game.game, room: usual ? publicRoomOf(game) : code, watch: players === 0 };
  const listing = listed
    ? { label: `${game.title} ${code}`, room: code, joinable: true, watchable: true, nodeOnly: true }
    : undefined;
  return session.location.during({ route, listing }, async (left) => {
    await stay(session, room, players, left);
    if (!listed) session.screens.left(() => joinRoom(session, game, code, players));
  });
}

export function playPublic(session: Session, game: RoomsGame, players: number, chosen?: MatchOptions): Promise<void> {
  const { principal, screens, services } = session;
  return screens.fullScreen(() => {
    const room = services.matches.rooms.quick(game, roomTerms(game, chosen), visitorOf(principal, players));
    return visit(session, game, room, players);
  });
}

export function joinRoom(session: Session, game: RoomsGame, typed: string, players = 1): Promise<void> {
  if (typed === publicRoomOf(game)) return playPublic(session, game, players);
  const find = async (): Promise<LiveRoom> => {
    const room = await session.services.matches.rooms.find(game, cleanCode(typed), session.signal);
    if (room) return room;
    throw new Failure(
      `No room has the code ${quote(typed)}; a private one is kept for a day after its last player leaves.`,
    );
  };
  return session.screens.fullScreen(async () => {
    for (;;) {
      try {
        return await visit(session, game, await session.principal.limitGuesses(find), players);
      } catch (error) {
        if (!(error instanceof RoomMoved)) throw error;
        session.screens.notify("The room has moved to another server, and starts a new round.");
      }
    }
  });
}

/** With the term `waits`, each round is started from a waiting room. Without, it starts at once, and goes on round after round. */
export function playPrivate(
  session: Session,
  game: RoomsGame,
  players: number,
  chosen: MatchOptions = { waits: 1 },
): Promise<void> {
  const terms = roomTerms(game, { ...(chosen.waits ? optionsOf(roomOptions(game)) : {}), ...chosen });
  return session.screens.fullScreen(async () =>
    joinRoom(session, game, await session.services.matches.rooms.create(game, terms), players),
  );
}

/** Takes the player's seat in a heat, or watches it. */
export async function enterHeat(session: Session, game: RoomsGame, id: number, title: string): Promise<void> {
  const { screens, services, location, signal } = session;
  try {
    const room = await services.matches.rooms.heat(game, id, signal);
    await location.during({ route: { game: game.game } }, (left) => stay(session, room, 1, left, title));
  } catch (error) {
    if (!(error instanceof RoomMoved)) throw error;
    screens.notify("The heat was interrupted, and will be played again.");
  }
}
