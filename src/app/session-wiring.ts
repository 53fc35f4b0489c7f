import { onAbort } from "../base/abort.ts";
import { Failure } from "../base/failure.ts";
import { formatRoute, type Route } from "../base/route.ts";
import type { ArcadeSession } from "../features/catalog/arcade-session.ts";
import { followCalls } from "../features/events/calls.ts";
import { eventRoute } from "../features/events/route.ts";
import type { Message } from "../features/inbox/store/inbox.ts";
import { watchOffer } from "../features/matches/store/offers.ts";
import { followChallenges } from "../features/people/incoming-challenges.ts";
import type { PresenceEntry } from "../features/presence/store/presence.ts";
import { Closing, Hangup } from "../session/ending.ts";
import { above } from "../session/session.ts";
import { isSameRoom, openRoute } from "./router.ts";

/** Runs work on top of whatever one session's player is doing, which is shown again afterwards. */
class Interruptions {
  /** The session of the latest interruption. The next one goes above it. */
  #top: ArcadeSession;

  constructor(readonly session: ArcadeSession) {
    this.#top = session;
  }

  run(work: (inner: ArcadeSession) => Promise<void>): Promise<void> {
    const inner = above(this.#top);
    this.#top = inner;
    return inner.screens.fullScreen(() => inner.screens.attempt(() => work(inner))).catch(this.session.end);
  }

  open(route: Route): void {
    void this.run((inner) => openRoute(inner, route));
  }
}

function receive(session: ArcadeSession, interruptions: Interruptions, { kind, text, route }: Message): void {
  if (kind === "kick") session.end(new Failure(text));
  else if (!route) session.screens.notify(text);
  else if (!isSameRoom(session.location.current?.route, route))
    session.screens.offer({
      text,
      accept: () => interruptions.open(route),
      watch: (withdraw, signal) => watchOffer(session.services.store, route.room ?? "", withdraw, signal),
    });
}

/** Until the session ends, registers a signed-in player's presence, delivers their inbox, and updates their address bar. */
export function attend(session: ArcadeSession): void {
  const { principal, screens, location, signal } = session;
  const { presence, inbox, store } = session.services;
  const { terminal } = screens;
  const interruptions = new Interruptions(session);
  const isDraft = (route: Route | undefined): boolean =>
    session.games.some(({ id, draft }) => draft && id === route?.game);
  const presenceEntry = (): PresenceEntry => ({
    playerId: principal.id,
    address: principal.limits?.address,
    visible: terminal.interactive && !screens.away,
    location: isDraft(location.current?.route) ? undefined : location.current,
  });
  const registration = presence.register(presenceEntry());
  const collect = (): void => void inbox.collect(principal.id).catch(store.logFault);
  let mailbox: { readonly playerId: number; readonly closed: AbortController } | undefined;
  const update = (): void => {
    registration.update(presenceEntry());
    if (mailbox?.playerId === principal.id) return;
    mailbox?.closed.abort();
    mailbox = { playerId: principal.id, closed: new AbortController() };
    const recipient = {
      attentive: () => screens.showing && !screens.away,
      receive: (message: Message) => receive(session, interruptions, message),
    };
    inbox.subscribe(principal.id, recipient, mailbox.closed.signal);
    followChallenges(session, (work) => interruptions.run(work), mailbox.closed.signal);
  };
  update();
  followCalls(session, (name) => interruptions.open(eventRoute(name)));
  principal.changes.add(update, signal);
  session.catalog.changes.add(update, signal);
  screens.opened.add(collect, signal);
  location.changes.add(() => {
    update();
    // Moving between two places passes through their parent. Wait a turn, so that the parent's address is never shown.
    setImmediate(() => signal.aborted || terminal.showAddress?.(formatRoute(location.current?.route)));
  }, signal);
  terminal.events.add((event) => {
    if (event === "away" || event === "back") update();
    if (event === "back") collect();
  }, signal);
  onAbort(signal, () => {
    mailbox?.closed.abort();
    registration.leave(signal.reason instanceof Hangup || signal.reason instanceof Closing);
  });
}

/**
 * Registers the local user's presence once they open a screen to play. Plain commands and the host's console do not
 * count.
 */
export function attendOncePlaying(session: ArcadeSession): void {
  const attending = new AbortController();
  session.screens.opened.add(() => {
    attending.abort();
    if (!session.principal.administering) attend(session);
  }, attending.signal);
}
