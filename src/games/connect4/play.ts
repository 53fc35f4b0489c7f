import { randomInt } from "node:crypto";
import { onAbort } from "../../base/abort.ts";
import { cleanCode } from "../../base/codes.ts";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { findMatches, type MatchRow } from "../../services/matches.ts";
import {
  acceptOffer,
  hasOffer,
  meet,
  type Seating,
  startMatch,
  type Terms,
  type Wish,
  withdrawOffer,
} from "../../services/offers.ts";
import type { Session } from "../../session/session.ts";
import { guarded } from "../../session/visitor.ts";
import type { Seat } from "./board.ts";
import type { Match } from "./match.ts";
import { matchScreen } from "./match-screen.ts";
import { Matches } from "./matches.ts";
import { describeTerms, isHotSeat, levelOf, seatOf, setupOf } from "./record.ts";
import { reviewScreen } from "./review-screen.ts";
import { type Level, levelOn } from "./solver/levels.ts";
import { waitingScreen } from "./waiting-screen.ts";

/** Whom to play. */
export type Opponent = Level | "hot seat" | "quick" | "private";

/** A link that dies without a word takes minutes to close, so a seat is left once it has been silent for this long. */
const SILENT_TIME = 4000;
const PROBE_GAP = 1000;

async function load(session: Session, id: number): Promise<MatchRow> {
  const [row] = await findMatches(session.store, { id });
  if (!row) throw new Failure("That match has been called off.");
  return row;
}

async function wishOf(session: Session, startsFirst = randomInt(2) === 0): Promise<Wish> {
  return { player: await session.player(), meetsSelf: !session.visitor, startsFirst };
}

async function startAlone(session: Session, terms: Terms, opponent: Level | "hot seat", seat: Seat): Promise<Seating> {
  const { id } = await session.player();
  const level = opponent === "hot seat" ? opponent : levelOn({ rows: terms.height, columns: terms.width }, opponent);
  const [first_id = null, second_id = null] = [0, 1].map((one) =>
    one === seat || opponent === "hot seat" ? id : null,
  );
  return { id: await startMatch(session.store, { ...terms, level, first_id, second_id }), seat };
}

function termsOf({ height, width, clock }: MatchRow): Terms {
  return { height, width, clock };
}

/** If the place is in an offer, waits until that is a match. */
async function awaitOpponent(session: Session, place: Seating, title: string): Promise<Seating | undefined> {
  const offer = await load(session, place.id);
  if (offer.status !== "open")
    return {
      id: place.id,
      seat: offer.first_id === offer.second_id ? place.seat : (seatOf(offer, session.playerId) ?? 0),
    };
  const label = `${session.name}: Connect 4, ${describeTerms(offer)}`;
  const open = (guest: Session): Promise<void> => joinByCode(guest, offer.code);
  const unlist = offer.pool?.startsWith("quick") ? session.venue.list({ action: "Join", label, open }) : undefined;
  const outcome = await session
    .show(waitingScreen(session, offer, title))
    .catch(() => "leave")
    .finally(unlist);
  const withdrawn = outcome !== "met" && (await withdrawOffer(session.store, offer.id));
  session.signal.throwIfAborted();
  if (!withdrawn) return awaitOpponent(session, place, title);
  return outcome === "computer" ? startAlone(session, termsOf(offer), "medium", 0) : undefined;
}

function follow(session: Session, row: MatchRow, signal: AbortSignal): Match {
  return session.venue.shared(Matches).follow(row, signal, (match) => {
    if (!row.listed || row.status === "over") return;
    const label = `Connect 4: ${setupOf(row).names.join(" v ")}`;
    const unlist = session.venue.list({ action: "Watch", label, open: (watcher) => watch(watcher, match.row) });
    match.changes.add(() => match.state.result && unlist(), match.signal);
    onAbort(match.signal, unlist);
  });
}

/** Shows a match, and its review as often as that is asked for. Returns whether a rematch is wanted. */
async function attend(session: Session, row: MatchRow, seat: Seat | undefined): Promise<boolean> {
  const left = new AbortController();
  const match = follow(session, row, left.signal);
  let here = false;
  let rematchOffered = false;
  const setHere = async (now: boolean): Promise<void> => {
    if (seat === undefined || here === now) return;
    here = now;
    await match.attend(seat, now);
  };
  const lookForRematch = async (): Promise<void> => {
    if (!match.state.result) return;
    rematchOffered = await hasOffer(session.store, `rematch ${row.id}`).catch(() => false);
    match.changes.emit();
  };
  session.terminal.events.add(
    (event) => (event === "away" || event === "back") && setHere(event === "back"),
    left.signal,
  );
  if (seat !== undefined) session.store.watch(`rematch ${row.id}`, lookForRematch, left.signal);
  void setHere(!session.away);
  const probing = setInterval(() => setHere(!session.away && session.probeLink() < SILENT_TIME), PROBE_GAP);
  try {
    for (;;) {
      const sequel = await session.show(matchScreen(session, match, seat, () => rematchOffered));
      if (sequel !== "review") return sequel === "rematch";
      await session.show(reviewScreen(session, await load(session, row.id)));
    }
  } finally {
    clearInterval(probing);
    await setHere(false);
    left.abort();
  }
}

export async function watch(session: Session, row: MatchRow): Promise<void> {
  await attend(session, row, undefined);
}

/** Plays a match, and rematches in which the other side starts. */
async function playFrom(session: Session, start: Seating | undefined): Promise<void> {
  for (let place = start; place; ) {
    const [row, seat]: [MatchRow, Seat] = [await load(session, place.id), place.seat];
    if (!(await attend(session, row, seat))) return;
    const level = isHotSeat(row) ? "hot seat" : levelOf(row);
    if (level) place = await startAlone(session, termsOf(row), level, level === "hot seat" || seat === 1 ? 0 : 1);
    else {
      const offered = await meet(
        session.store,
        await wishOf(session, seat === 1),
        termsOf(row),
        `rematch ${row.id}`,
        row.listed === 1,
      );
      place = await awaitOpponent(session, offered, "Rematch");
    }
  }
}

/** Puts the player back into a match that they have not finished, and returns whether there was one. */
export async function resume(session: Session, onlyBetweenPeople = false): Promise<boolean> {
  const playerId = (await session.player()).id;
  const [row] = await findMatches(session.store, { playerId, status: "playing", betweenPeople: onlyBetweenPeople });
  if (row) await playFrom(session, { id: row.id, seat: seatOf(row, session.playerId) ?? 0 });
  return row !== undefined;
}

/** Somebody who has left an opponent waiting goes back to them instead. */
export function play(session: Session, terms: Terms, opponent: Opponent): Promise<void> {
  return session.fullScreen(async () => {
    if (await resume(session, true)) return;
    if (opponent !== "quick" && opponent !== "private")
      return playFrom(session, await startAlone(session, terms, opponent, 0));
    const pool = opponent === "quick" ? `quick ${describeTerms(terms)}` : null;
    const place = await meet(session.store, await wishOf(session), terms, pool, pool !== null);
    return playFrom(session, await awaitOpponent(session, place, pool ? "Quick match" : "Private match"));
  });
}

/** Takes the free seat of the match with that code, returns to one's own, or else watches. */
export async function joinByCode(session: Session, typed: string): Promise<void> {
  const found = await guarded(session.visitor, async () => {
    const [row] = await findMatches(session.store, { code: cleanCode(typed) });
    if (!row) throw new Failure(`No match has the code ${quote(typed)}.`);
    return row;
  });
  await session.fullScreen(async () => {
    if (found.status !== "over" && (await resume(session, true))) return;
    const place = await acceptOffer(session.store, await wishOf(session), found.id);
    await (place ? playFrom(session, place) : watch(session, await load(session, found.id)));
  });
}
