// The session behind the workshop's page. It holds nothing that a dropped link or a restart could lose.

import { Failure } from "../../base/failure.ts";
import type { Store } from "../../db/store.ts";
import { within } from "../../session/session.ts";
import type { WebPage } from "../../terminal/web-page.ts";
import { enterCode, newCode } from "../accounts/personal-code.ts";
import { hasCode, signOut } from "../accounts/store/personal-codes.ts";
import { takesBots } from "../bots/hand-in.ts";
import { botsOf } from "../bots/store/records.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import { MAX_SOURCE } from "../code/store/sources.ts";
import { ME } from "../dev/bot-subject.ts";
import { keyMatches, linkKey } from "../hosting/store/link-keys.ts";
import { answerCalls, type Handlers, reporter } from "./calls.ts";
import { handedInAs, handInDraft, invite, publish } from "./hand-in.ts";
import { botGame, contentOf, loadShelves } from "./origins.ts";
import type { Desk, Reference } from "./protocol.ts";
import { botTerms, gameTerms } from "./reference.ts";
import { closedBecause, Stage } from "./stage.ts";
import { draftsTopic, listDrafts, loadDraft, removeDraft, requireRoom, saveDraft } from "./store/drafts.ts";
import { answerOffer, offerTo } from "./store/ownership.ts";
import { tasksOf } from "./tasks.ts";

/** Lets a browser deliver what this player typed in it, whoever has signed in there since. It reads nothing. */
async function ticketOf(store: Store, playerId: number): Promise<string> {
  return `${playerId}.${await linkKey(store, `drafts ${playerId}`)}`;
}

async function deskOf(session: ArcadeSession): Promise<Desk> {
  const { store } = session.services;
  const { id, name, guest } = await session.principal.player();
  const ticket = await ticketOf(store, id);
  return store.read(async (database) => ({
    player: { id, name, guest, ticket, hasCode: await hasCode(database, id) },
    drafts: await listDrafts(database, id),
    offer: await offerTo(database, id),
    botGames: openGames(session).flatMap((game) =>
      takesBots(game) ? { id: game.id, title: game.title, author: game.handedIn?.author } : [],
    ),
    closed: closedBecause(session),
    maxSource: MAX_SOURCE,
  }));
}

async function botReference(session: ArcadeSession, game: string): Promise<Reference> {
  const support = botGame(session, game).bots;
  const bots = await session.services.store.read((database) => botsOf(database, game));
  const own = [...support.builtIn, ...(support.definition.botsOnly ? [] : [ME])];
  return {
    terms: botTerms(support),
    answer: support.guide.answer,
    opponents: [
      ...own.map((name) => ({ name, owner: null })),
      ...bots.flatMap(({ name, owner, online }) => (online && name !== ME ? { name, owner } : [])),
    ],
  };
}

function handlersFor(session: ArcadeSession, stage: Stage): Handlers {
  const { principal, screens } = session;
  const { store } = session.services;
  return {
    async save({ ticket, change }) {
      const author = Number.parseInt(ticket, 10);
      if (!keyMatches(ticket, await ticketOf(store, author))) return undefined;
      return saveDraft(store, author, change, principal.limits?.uploadBytes);
    },
    desk: () => deskOf(session),
    load: ({ id }) => store.read((database) => loadDraft(database, principal.id, id)),
    remove: ({ id }) => removeDraft(store, principal.id, id),
    answerOffer: ({ from, accepted }) => answerOffer(store, principal.id, from, accepted),
    shelves: () => loadShelves(session),
    async fetch({ origin, looking }) {
      const content = await contentOf(session, origin);
      const more = { count: 1, bytes: Buffer.byteLength(content.source) };
      if (!looking) await store.read((database) => requireRoom(database, principal.id, more));
      return content;
    },
    prepare({ game, language }) {
      stage.clear();
      if (language === "python") stage.warmUp();
      return game === null ? { terms: gameTerms(), answer: "", opponents: [] } : botReference(session, game);
    },
    look({ light }) {
      screens.forceTheme = principal.settings.theme === "colour-blind safe" ? undefined : light ? "light" : "dark";
      screens.redraw();
    },
    run: (body) => stage.run(body),
    series: (body) => stage.startSeries(body),
    stopSeries: () => stage.stopSeries(),
    tasks: () => tasksOf(session),
    handIn({ draft, assignment }) {
      const scope = new AbortController();
      return handInDraft(within(session, scope), draft, assignment).finally(() => scope.abort());
    },
    handedIn: (draft) => handedInAs(session, draft),
    publish: ({ id }) => publish(session, id),
    invite: ({ id, name }) => invite(session, id, name),
    signIn: async ({ code }) => (await enterCode(session, code)).lines,
    newCode: async () => (await newCode(session)).lines,
    async signOut() {
      if (!principal.identity) throw new Failure("This browser keeps no cookies, so closing the page signs it out.");
      await signOut(store, principal.identity);
    },
  };
}

export async function runWorkshop(session: ArcadeSession, page: WebPage): Promise<void> {
  const { catalog, principal, services, signal } = session;
  await Promise.all([services.settings.start(), catalog.start()]);
  const stage = new Stage(session);
  const reportDesk = reporter(session, page, "desk", () => deskOf(session));
  let followed: { readonly id: number; readonly scope: AbortController } | undefined;
  const update = (): void => {
    if (followed?.id !== principal.id) {
      followed?.scope.abort();
      followed = { id: principal.id, scope: new AbortController() };
      services.store.bus.subscribe(draftsTopic(principal.id), reportDesk, within(session, followed.scope).signal);
      stage.clear();
    }
    stage.check();
    reportDesk();
  };
  stage.changes.add(
    reporter(session, page, "stage", () => stage.state),
    signal,
  );
  for (const { changes } of [principal, catalog, services.settings]) changes.add(update, signal);
  answerCalls(session, page, handlersFor(session, stage));
  update();
  await stage.show();
}
