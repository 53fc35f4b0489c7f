import { Failure } from "../base/failure.ts";
import { formatRoute, type Route } from "../base/route.ts";
import { quote } from "../base/text.ts";
import { hostConsole } from "../features/admin/console-menu.ts";
import { CONSOLE } from "../features/admin/route.ts";
import { HOMEWORK } from "../features/assignments/route.ts";
import { BOTS } from "../features/bots/route.ts";
import type { ArcadeSession } from "../features/catalog/arcade-session.ts";
import { keepToOpen } from "../features/catalog/closed-games.ts";
import type { GameEntry } from "../features/catalog/game-entry.ts";
import { showEvent } from "../features/events/event-screen.ts";
import { EVENT } from "../features/events/route.ts";
import { BROWSE } from "../features/gallery/route.ts";
import { rememberPlay } from "../features/lobby/last-played.ts";
import type { TrailStep } from "../features/lobby/trail.ts";
import { CODE_LENGTHS, isBetweenPeople, seatOf, unfinishedMatches } from "../features/matches/store/records.ts";
import { watchReplay } from "../features/replays/commands.ts";
import { SoloMatches } from "../features/solo/solo-matches.ts";
import { watchScreen } from "../features/solo/watch-screen.ts";
import type { Services } from "../session/services.ts";
import { within } from "../session/session.ts";
import { adminProgram } from "./admin.ts";

/** Takes the player to a route, from the menu, a link or an offer, and returns when they leave it. With `steps`, it goes on through the game's lobbies. */
export async function openRoute(session: ArcadeSession, route: Route, steps?: readonly TrailStep[]): Promise<void> {
  if (route.game === EVENT) return showEvent(session, route.room ?? "");
  if (route.game === BOTS) return (await import("../features/ladder/screen.ts")).openBotsRoute(session, route.room);
  if (route.game === HOMEWORK) return (await import("../features/assignments/screen.ts")).browseHomework(session);
  if (route.game === BROWSE) return (await import("../features/gallery/screen.ts")).openGallery(session, route.room);
  if (route.game === CONSOLE)
    return session.location.during({ route: { game: CONSOLE } }, () => hostConsole(session, adminProgram));
  await session.catalog.admit(session.principal, route.game, route.room);
  const game = session.games.find(({ id }) => id === route.game);
  if (!game) throw new Failure(`This arcade has no game ${quote(route.game)}.`);
  const scope = new AbortController();
  keepToOpen(session, game, (why) => scope.abort(why), scope.signal);
  const scoped = within(session, scope);
  rememberPlay(scoped, game, steps);
  await openInGame(scoped, game, route).finally(() => scope.abort());
}

async function openInGame(session: ArcadeSession, game: GameEntry, route: Route): Promise<void> {
  const { screens, services, location } = session;
  if (route.replay !== undefined) return watchReplay(session, game.id, route.replay, route.key);
  const { room } = route;
  if (room?.length === CODE_LENGTHS.soloGame && route.watch) {
    const solo = services.shared(SoloMatches).find(room);
    if (!solo) throw new Failure("That game is over.");
    return location.during({ route }, () => screens.show(watchScreen(solo.clock, solo.owner.name, solo.ended)));
  }
  await location.during({ route: { game: game.id } }, () =>
    room && game.join ? game.join(session, room, route.watch ?? false) : game.open(session),
  );
}

export function isSameRoom(one: Route | undefined, other: Route): boolean {
  return !!one && formatRoute({ ...one, watch: false }) === formatRoute({ ...other, watch: false });
}

export interface OwnMatch {
  readonly route: Route;
  readonly title: string;
  readonly playing: boolean;
  /** Whether they are at it in this process, at another terminal. */
  readonly attended: boolean;
}

/** The match in which somebody waits for this player, or else the one in which they wait for somebody. */
export async function ownMatch({ store, matches }: Services, playerId: number): Promise<OwnMatch | undefined> {
  const records = (await unfinishedMatches(store, playerId)).filter(
    (record) => isBetweenPeople(record) && record.recipient === null && matches.typeOf(record),
  );
  const record = records.find(({ status }) => status === "playing") ?? records[0];
  const type = record && matches.typeOf(record);
  if (!record || !type) return undefined;
  const attended = matches.isAttended(record.id, seatOf(record, playerId) ?? 0);
  return {
    route: { game: type.game, room: record.code },
    title: type.title,
    playing: record.status === "playing",
    attended,
  };
}
