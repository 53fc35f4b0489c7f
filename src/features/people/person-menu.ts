import { Failure } from "../../base/failure.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import type { DuelGame } from "../matches/board.ts";
import type { OnlinePerson } from "../presence/store/online-players.ts";
import { showProfile } from "../profiles/screen.ts";
import { challenge, challengeGames } from "./challenge-screen.ts";
import { mute, selectMutes, unmute } from "./store/mutes.ts";

interface Action {
  readonly label: string;
  run(): Promise<void>;
}

async function watch(session: ArcadeSession, { name, watch, outOfReach }: OnlinePerson): Promise<void> {
  if (outOfReach) throw new Failure(`${name}'s game runs on another server, and can only be watched there.`);
  if (watch) await session.openRoute(session, watch);
}

/** Offers what can be done about somebody who is online, and does it. */
export async function choosePerson(session: ArcadeSession, person: OnlinePerson): Promise<void> {
  const { screens, services, principal } = session;
  const { store } = services;
  if (person.id === principal.id) return showProfile(session, person.id);
  const { people } = await store.read((database) => selectMutes(database, principal.id));
  const muted = people.some(({ id }) => id === person.id);
  const makerOf = ({ game }: DuelGame): string | undefined =>
    session.games.find(({ id }) => id === game)?.handedIn?.author;
  const handedIn = challengeGames(session).filter(makerOf);
  const pickHandedIn = async (): Promise<void> => {
    const describe = (mode: DuelGame) => ({ label: mode.title, detail: `by ${makerOf(mode)}` });
    const mode = await screens.show(pickDialog(`Challenge ${person.name} to`, handedIn, describe, "", 48));
    if (mode) await challenge(session, person, mode);
  };
  const actions: Action[] = [
    ...challengeGames(session)
      .filter((mode) => !makerOf(mode))
      .map((mode) => ({
        label: `Challenge to ${mode.title}`,
        run: () => challenge(session, person, mode),
      })),
    ...(handedIn.length > 0 ? [{ label: "Challenge to a player's game", run: pickHandedIn }] : []),
    ...(person.watch ? [{ label: "Watch", run: () => watch(session, person) }] : []),
    { label: "Profile", run: () => showProfile(session, person.id) },
    {
      label: muted ? "Unmute" : "Mute",
      async run() {
        await (muted ? unmute : mute)(store, principal.id, person.id);
        screens.notify(`You have ${muted ? "unmuted" : "muted"} ${person.name}.`);
      },
    },
  ];
  await (await screens.show(pickDialog(person.name, actions, ({ label }) => ({ label }), "", 40)))?.run();
}
