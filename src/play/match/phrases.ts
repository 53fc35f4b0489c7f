import { isBetweenPeople, type MatchRecord } from "../../services/matches/records.ts";
import { mute, selectMutes, setTakes, unmute } from "../../services/people/mutes.ts";
import { PHRASES, Phrases, type Speaker } from "../../services/people/phrases.ts";
import type { Session } from "../../session/session.ts";
import { choiceDialog } from "../../ui/dialogs.ts";

/** Offers the phrases, and ways to mute the opponent's, until the signal aborts. */
export type Talk = (signal: AbortSignal) => Promise<void>;

/** Shows what the opponent says until `left` aborts. There is no talk unless the match is between two people. */
export function joinTalk(
  { screens, services, principal }: Pick<Session, "screens" | "services" | "principal">,
  record: () => MatchRecord,
  seat: number | undefined,
  left: AbortSignal,
): Talk | undefined {
  const { store } = services;
  const opponent = () => record().seats[1 - (seat ?? 0)];
  if (seat === undefined || !isBetweenPeople(record()) || opponent()?.player_id === principal.id) return undefined;
  const phrases = services.shared(Phrases);
  const speaker = (): Speaker => ({
    code: record().code,
    playerId: principal.id,
    opponentId: opponent()?.player_id ?? 0,
  });
  phrases.listen(speaker(), (name, phrase) => screens.notify(`${name}: ${phrase}`), left);
  return async (signal) => {
    const { opponentId } = speaker();
    const { takes, people } = await store.read((database) => selectMutes(database, principal.id));
    const muted = people.some(({ id }) => id === opponentId);
    const forOne = `${muted ? "Unmute" : "Mute"} ${opponent()?.name}`;
    const forAll = `${takes.phrases ? "Mute" : "Unmute"} all phrases`;
    const choice = await screens.show(choiceDialog("Say", [], [...PHRASES, forOne, forAll]), signal);
    const phrase = PHRASES.find((one) => one === choice);
    if (phrase) {
      phrases.say(speaker(), phrase);
      screens.notify(`You: ${phrase}`);
    } else if (choice === forOne) await (muted ? unmute : mute)(store, principal.id, opponentId);
    else if (choice === forAll) await setTakes(store, principal.id, "phrases", !takes.phrases);
  };
}
