// The challenged player's side. A challenge only takes the line of hints, and one key, until they turn to it.

import { randomInt } from "node:crypto";
import { onAbort } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import { describeOptions } from "../../runtime/options.ts";
import { answerDialog } from "../../ui/dialogs.ts";
import { type ArcadeSession, matchGamesOf } from "../catalog/arcade-session.ts";
import { challengeGames } from "./challenge-screen.ts";
import {
  acceptChallenge,
  answerTo,
  type Challenge,
  challengeTopic,
  endChallenge,
  selectOpenChallenge,
} from "./store/challenges.ts";
import { mute, setTakes } from "./store/mutes.ts";

/** Runs work over whatever the player is doing. */
type Interrupt = (work: (inner: ArcadeSession) => Promise<void>) => Promise<void>;

async function answer(session: ArcadeSession, challenge: Challenge): Promise<void> {
  const { screens, services, principal } = session;
  const { store } = services;
  const { id, challenger, terms } = challenge;
  const mode = challengeGames(session).find(({ id }) => id === challenge.type);
  if (!mode) {
    await endChallenge(store, id, "declined");
    throw new Failure(`${challenger.name} has challenged you to a game that is not open here.`);
  }
  const paragraphs = [
    `${challenger.name} challenges you to ${mode.title}: ${describeOptions(mode, terms)}.`,
    "Afterwards you are back where you were.",
  ];
  const question = answerDialog("Challenge", paragraphs, [
    ["Accept", "accept"],
    ["Decline", "decline"],
    [`Mute ${challenger.name}`, "mute"],
    ["Mute all challenges", "mute all"],
  ]);
  const choice = await screens.show<"accept" | "decline" | "mute" | "mute all" | "withdrawn" | undefined>((view) => {
    let stopTimer = (): void => {};
    const check = async (): Promise<void> => {
      const open = await store.read((database) => selectOpenChallenge(database, principal.id));
      stopTimer();
      if (open?.id === id) stopTimer = view.after(open.openUntil - Date.now() + 1, look);
      else if ((await answerTo(store, id)).status !== "accepted") view.close("withdrawn");
    };
    const look = (): void => void check().catch(store.logFault);
    store.bus.subscribe(challengeTopic(principal.id), look, view.signal);
    look();
    return question(view);
  });
  if (choice === "withdrawn") return screens.notify(`${challenger.name} is no longer waiting.`);
  if (choice === "accept")
    return session.openRoute(session, {
      game: mode.game,
      room: await acceptChallenge(store, challenge, mode, randomInt(2)),
    });
  if (choice === "mute") await mute(store, principal.id, challenger.id);
  if (choice === "mute all") await setTakes(store, principal.id, "challenges", false);
  if (choice !== undefined) await endChallenge(store, id, "declined");
}

/** Keeps what is below hidden, and so paused, between one screen of the work and the next. */
async function behindCurtain({ screens }: ArcadeSession, work: () => Promise<void>): Promise<void> {
  await screens.show<void>((view) => {
    // The work's screens must come after this one, which is not on the stack until it has been made.
    queueMicrotask(() => view.run(() => screens.attempt(work).then(view.close)));
    return { hints: [], takesText: true, draw() {}, input() {} };
  });
}

/** Shows each challenge to this player for as long as it is open, until the signal aborts. */
export function followChallenges(session: ArcadeSession, interrupt: Interrupt, signal: AbortSignal): void {
  const { screens, services, principal } = session;
  const { store, events } = services;
  let shown: { readonly id: number; readonly gone: AbortController } | undefined;
  /** The challenge that the player has turned to. */
  let answering = 0;
  let rung = 0;
  let timer: NodeJS.Timeout | undefined;
  const hide = (): void => {
    clearTimeout(timer);
    shown?.gone.abort();
    shown = undefined;
  };
  const turnTo = async (challenge: Challenge): Promise<void> => {
    hide();
    answering = challenge.id;
    await interrupt((inner) => behindCurtain(inner, () => answer(inner, challenge)));
    if (answering === challenge.id) answering = 0;
    look();
  };
  const read = coalesce(async () => {
    if (!screens.showing || signal.aborted) return;
    const challenge = await store.read((database) => selectOpenChallenge(database, principal.id));
    if (!challenge || challenge.id === answering || signal.aborted || events.callFor(principal.id)) return hide();
    if (shown?.id !== challenge.id) {
      hide();
      shown = { id: challenge.id, gone: new AbortController() };
      const { name } = challenge.challenger;
      const title = matchGamesOf(session.games).find(({ id }) => id === challenge.type)?.title ?? "a match";
      const texts = [`${name} challenges you to ${title}.`, `${name} challenges you.`, `Play ${name}?`, "A challenge!"];
      screens.prompt({ texts, accept: () => void turnTo(challenge) }, shown.gone.signal);
      if (rung !== challenge.id) screens.bell();
      rung = challenge.id;
    }
    clearTimeout(timer);
    timer = setTimeout(look, challenge.openUntil - Date.now()).unref();
  });
  const look = (): void => void read().catch(hide);
  store.bus.subscribe(challengeTopic(principal.id), look, signal);
  events.changes.add(() => shown && events.callFor(principal.id) && hide(), signal);
  screens.opened.add(() => {
    hide();
    look();
  }, signal);
  onAbort(signal, hide);
  look();
}
