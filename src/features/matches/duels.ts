// The ways into a duel, and the loop of waiting, playing and rematching.

import { randomInt } from "node:crypto";
import { onAbort } from "../../base/abort.ts";
import { cleanCode } from "../../base/codes.ts";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { asPlayed, GameFault, usualLevel } from "../../runtime/definition.ts";
import { describeOptions } from "../../runtime/options.ts";
import type { Principal } from "../../session/principal.ts";
import type { Session } from "../../session/session.ts";
import { showReplay } from "../replays/replay-link.ts";
import type { DuelGame } from "./board.ts";
import type { NextAction } from "./duel-screen.ts";
import { duelScreen } from "./duel-screen.ts";
import { occasionsOf } from "./occasion.ts";
import { joinTalk } from "./phrases.ts";
import type { Duel } from "./store/duel.ts";
import { commitForfeit, replayOf } from "./store/duel-log.ts";
import { type BotSeatRequest, createMatch, isOffered, rematch, type SeatRequest } from "./store/offers.ts";
import type { MatchOptions } from "./store/records.ts";
import {
  CODE_LENGTHS,
  findMatch,
  isBetweenPeople,
  isFree,
  isPresent,
  type MatchRecord,
  matchesInRoom,
  namesOf,
  roomTopic,
  type Seating,
  seatOf,
  unfinishedMatches,
} from "./store/records.ts";
import { type JoinRequest, joinMatch, leaveOffer, quickMatch, reclaimSeat, stepAway } from "./store/seats.ts";
import { SILENT_TIME, waitingScreen } from "./waiting-screen.ts";

/** Whom to play. */
export type Opponent = BotSeatRequest | "hot seat" | "quick" | "private";

/** A match, from a seat or as a spectator. */
type Place = { readonly id: number; readonly seat?: number };

async function joinRequest(principal: Principal, type: DuelGame): Promise<JoinRequest> {
  return { type, person: await principal.player(), meetsSelf: principal.role === "owner" };
}

export async function review(session: Session, newest: DuelGame, record: MatchRecord): Promise<void> {
  const { screens } = session;
  const mode = await asPlayed(newest, record);
  const replay = replayOf(mode, record);
  const watchReplay = (): Promise<void> =>
    showReplay(session, { game: mode, replay }, mode.game, record.replay_id ?? undefined);
  return screens.visit(() => mode.review?.(screens, replay, watchReplay) ?? watchReplay());
}

async function begin(
  { principal, services: { store } }: Session,
  mode: DuelGame,
  terms: MatchOptions,
  opponent: Opponent,
): Promise<Seating> {
  const request = await joinRequest(principal, mode);
  const own: SeatRequest = { person: request.person, here: true };
  // On a server, chance decides who moves first.
  const seat = principal.limits && (opponent === "quick" || opponent === "private") ? randomInt(2) : 0;
  if (opponent === "quick") return quickMatch(store, request, terms, seat);
  const other = opponent === "private" ? "free" : opponent === "hot seat" ? own : opponent;
  const seats: SeatRequest[] = seat === 0 ? [own, other] : [other, own];
  const id = await createMatch(store, {
    type: mode,
    terms,
    seats,
    listed: opponent !== "private",
    hotSeat: opponent === "hot seat",
  });
  return { id, seat };
}

async function wait(session: Session, mode: DuelGame, offer: MatchRecord, seat: number): Promise<Place | undefined> {
  const { principal, screens, services, location } = session;
  const label = `${principal.name}: ${mode.title}, ${describeOptions(mode, offer.terms)}`;
  const listing =
    offer.listed && offer.seats.some(isFree)
      ? { label, room: offer.code, joinable: true, watchable: false }
      : undefined;
  const screen = waitingScreen(session, mode, await joinRequest(principal, mode), offer, seat);
  const seating = { id: offer.id, seat };
  const outcome = await location
    .during({ route: { game: mode.game, room: offer.code }, listing }, () => screens.show(screen))
    .catch(async (error) => {
      await stepAway(services.store, seating).catch(services.store.logFault);
      throw error;
    });
  if (typeof outcome === "object") return outcome;
  if (!(await leaveOffer(services.store, seating))) return seating;
  const bot = outcome === "computer" ? usualLevel(mode) : undefined;
  return bot ? begin(session, mode, offer.terms, { bot }) : undefined;
}

/** A match whose game cannot play it any more is ended, or its players would be brought back to it for ever. */
async function follow(
  { services }: Session,
  mode: DuelGame,
  record: MatchRecord,
  seat: number | undefined,
  left: AbortSignal,
): Promise<Duel> {
  try {
    return services.matches.follow(await asPlayed(mode, record), record, left);
  } catch (error) {
    if (error instanceof GameFault && seat !== undefined && record.status === "playing")
      await commitForfeit(services.store, mode, record, { ending: "abandoned", seat });
    throw error;
  }
}

/** Shows a match, and its review as often as that is asked for. Returns the rematch, if the viewer goes on to one. */
function attend(
  session: Session,
  newest: DuelGame,
  record: MatchRecord,
  seat: number | undefined,
): Promise<Place | undefined> {
  const { screens, services, location } = session;
  const { store } = services;
  const route = { game: newest.game, room: record.code, watch: seat === undefined };
  return location.during({ route }, async (left) => {
    const match = await follow(session, newest, record, seat, left);
    const mode: DuelGame = match.game;
    const playing = new AbortController();
    const movedOn = new AbortController();
    let next: MatchRecord | undefined;
    let here = false;
    const setHere = async (now: boolean): Promise<void> => {
      if (seat === undefined || here === now) return;
      here = now;
      await match.attend(seat, now);
    };
    const lookForRematch = async (): Promise<void> => {
      if (!match.outcome) return;
      const [latest] = await matchesInRoom(store, record.type, record.code).catch(() => []);
      next = latest?.id === record.id ? undefined : latest;
      if (next?.status === "playing") movedOn.abort();
      screens.redraw();
    };
    if (record.listed && seat !== undefined && !match.outcome) {
      const label = `${mode.title}: ${namesOf(record).join(" v ")}, ${describeOptions(mode, record.terms)}`;
      location.enter(
        { route, listing: { label, room: record.code, joinable: false, watchable: true } },
        playing.signal,
      );
      match.changes.add(() => match.outcome && playing.abort(), playing.signal);
    }
    store.bus.subscribe(roomTopic(record.code), lookForRematch, left);
    if (seat !== undefined) screens.watchLink(SILENT_TIME, setHere, left);
    void lookForRematch();
    const talk = joinTalk(session, () => match.record, seat, left);
    const occasions = occasionsOf(services.events, record.id);
    try {
      for (;;) {
        const screen = duelScreen(
          screens,
          mode,
          match,
          seat,
          () => !!next && isOffered(next) && seat !== undefined,
          talk,
          occasions,
        );
        const action = await screens.show<NextAction | "follow">((view) => {
          onAbort(movedOn.signal, () => view.after(0, () => view.close("follow")));
          return screen(view);
        });
        if (action === "review") await review(session, mode, match.record);
        else if (action === "rematch") return await rematch(store, mode, match.record, seat ?? 0);
        else
          return action === "follow" && next
            ? { id: next.id, seat: seat === undefined ? undefined : 1 - seat }
            : undefined;
      }
    } finally {
      playing.abort();
      await setHere(false);
    }
  });
}

export function enterDuel(session: Session, mode: DuelGame, start: Place): Promise<void> {
  return session.screens.fullScreen(async () => {
    for (let place: Place | undefined = start; place; ) {
      const { id, seat }: Place = place;
      const record = await findMatch(session.services.store, id);
      if (!record) throw new Failure("That match has been called off.");
      if (record.status !== "open") {
        place = await attend(session, mode, record, seat);
        if (!place) session.screens.left(() => enterDuel(session, mode, { id, seat }));
      } else if (seat !== undefined) place = await wait(session, mode, record, seat);
      else throw new Failure("That match has not begun yet.");
    }
  });
}

/** Takes somebody who has left an opponent waiting back to them, and returns whether there was one. */
export async function returnToOpponent(session: Session, mode: DuelGame): Promise<boolean> {
  const { id: playerId } = await session.principal.player();
  const records = await unfinishedMatches(session.services.store, playerId, mode.id);
  const record = records.find((one) => one.status === "playing" && isBetweenPeople(one));
  if (record) await enterDuel(session, mode, { id: record.id, seat: seatOf(record, playerId) });
  return record !== undefined;
}

export function playMatch(session: Session, mode: DuelGame, terms: MatchOptions, opponent: Opponent): Promise<void> {
  return session.screens.fullScreen(async () => {
    if (!(await returnToOpponent(session, mode)))
      await enterDuel(session, mode, await begin(session, mode, terms, opponent));
  });
}

/** Returns to one's own seat in the match with that code, takes its free seat, or else watches. */
export async function joinByCode(session: Session, mode: DuelGame, typed: string, watch = false): Promise<void> {
  const { principal, screens, services } = session;
  const { store } = services;
  const code = cleanCode(typed);
  const found = await principal.limitGuesses(async () => {
    const seat = code.length === CODE_LENGTHS.seat && (await reclaimSeat(store, mode, await principal.player(), code));
    const [latest, before] = seat ? [] : await matchesInRoom(store, mode.id, code);
    if (latest) return { latest, before };
    if (seat) return seat;
    throw new Failure(`No match has the code ${quote(typed)}.`);
  });
  if ("seat" in found) return enterDuel(session, mode, found);
  const { latest, before } = found;
  await screens.fullScreen(async () => {
    const request = await joinRequest(principal, mode);
    const own = latest.seats[(watch ? undefined : seatOf(latest, principal.id)) ?? -1];
    // A rematch that the player has not agreed to is shown as an offer on the last match's board.
    if (before && latest.status === "open" && (own?.present_until ?? null) === null)
      return enterDuel(session, mode, { id: before.id, seat: own && 1 - own.seat });
    const secondTerminal = request.meetsSelf && own && isPresent(own) && latest.seats.some(isFree);
    if (own && !secondTerminal) return enterDuel(session, mode, { id: latest.id, seat: own.seat });
    if (!watch && latest.status === "open" && (await returnToOpponent(session, mode))) return;
    const seating = watch || latest.status !== "open" ? undefined : await joinMatch(store, request, latest.id);
    await enterDuel(session, mode, seating ?? { id: latest.id });
  });
}
