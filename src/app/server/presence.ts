import { onAbort, sleep } from "../../base/abort.ts";
import { Failure } from "../../base/failure.ts";
import { Bulletin } from "../../db/bulletins.ts";
import { writeFact } from "../../db/facts.ts";
import { type Notice, noticesAfter } from "../../db/notices.ts";
import { forgetGuests, PRESENCE_TIME, playerById, recordPresence } from "../../services/roster.ts";
import type { Session } from "../../session/session.ts";
import type { Venue } from "../../session/venue.ts";

const POLL_TIME = 200;
const PROBE_TIME = 10_000;
const STALL_TIME = 8000;

/** Keeps the database and the sessions in step: who is here goes in, and the host's notices come out. */
export class Presence {
  /** Why the last round failed. */
  #trouble: unknown;
  #lastRound = performance.now();
  #probeAt = 0;
  readonly #names: Bulletin<string>;
  readonly #sessions = new Set<Session>();
  /** Players and their addresses, as the database has them, and those that have come since. */
  #recorded = new Map<number, string>();
  readonly #arrived = new Map<number, string>();
  #renewAt = 0;
  #lastNotice = 0;

  constructor(readonly venue: Venue) {
    this.#names = new Bulletin(venue.store, "online", () => venue.namesHere);
    this.#names.changes.add(() => venue.setNamesElsewhere(this.#names.others));
    let posted = venue.namesHere;
    venue.changes.add(() => {
      if (venue.namesHere !== posted) this.#names.changed(0);
      posted = venue.namesHere;
    });
  }

  /** Whether the database can be read and written just now. */
  get healthy(): boolean {
    return !this.#trouble && !this.venue.store.trouble && performance.now() - this.#lastRound < STALL_TIME;
  }

  async close(): Promise<void> {
    await Promise.all([this.#record(), this.#names.flush()]);
  }

  add(session: Session): void {
    this.#sessions.add(session);
    this.#arrived.set(session.playerId, session.visitor?.address ?? "");
    const show = (present: boolean): void => this.venue.setPresent(session, present && session.terminal.interactive);
    show(true);
    session.terminal.events.add(
      (event) => (event === "away" || event === "back") && show(event === "back"),
      session.signal,
    );
    onAbort(session.signal, () => {
      this.#sessions.delete(session);
      show(false);
    });
  }

  /** Skips what was posted before this server started. */
  async prepare(): Promise<void> {
    this.#lastNotice = (await noticesAfter(this.venue.store, 0)).at(-1)?.id ?? 0;
  }

  /** Runs until the signal aborts. `report` is told when the database starts to fail. */
  async run(signal: AbortSignal, report: (error: unknown) => void): Promise<void> {
    for (let round = 0; !signal.aborted; round++) {
      try {
        for (const notice of await noticesAfter(this.venue.store, this.#lastNotice)) await this.#obey(notice);
        await this.#record();
        await this.#probe();
        if (round % (3_600_000 / POLL_TIME) === 0) await forgetGuests(this.venue.store);
        this.#trouble = undefined;
      } catch (error) {
        if (!this.#trouble) report(error);
        this.#trouble = error;
      }
      this.#lastRound = performance.now();
      await sleep(POLL_TIME, signal).catch(() => {});
    }
  }

  /** A full disk only shows when something is written. */
  async #probe(): Promise<void> {
    if (Date.now() < this.#probeAt && !this.venue.store.trouble) return;
    this.#probeAt = Date.now() + PROBE_TIME;
    await this.venue.store.write((database) => writeFact(database, "last probe", String(Date.now())));
  }

  async #record(): Promise<void> {
    const here = new Map(Array.from(this.#sessions, (session) => [session.playerId, session.visitor?.address ?? ""]));
    const renew = Date.now() >= this.#renewAt;
    const news = new Map([...this.#arrived, ...[...here].filter(([id]) => renew || !this.#recorded.has(id))]);
    const left = [...this.#recorded.keys(), ...this.#arrived.keys()].filter((id) => !here.has(id));
    this.#arrived.clear();
    if (news.size + left.length > 0) await recordPresence(this.venue.store, news, left);
    this.#recorded = here;
    if (renew) this.#renewAt = Date.now() + PRESENCE_TIME / 3;
  }

  async #obey({ id, kind, player_id: playerId, text }: Notice): Promise<void> {
    const renamed = kind === "rename" && playerId !== null ? await playerById(this.venue.store, playerId) : undefined;
    for (const session of this.#sessions) {
      if (playerId !== null && session.playerId !== playerId) continue;
      if (renamed) session.becomes(renamed);
      if (kind === "kick") session.end(new Failure(text));
      else session.notify(text);
    }
    this.#lastNotice = id;
  }
}
