import { quote, textWidth } from "../../base/text.ts";
import type { Session } from "../../session/session.ts";
import { answerDialog } from "../../ui/dialogs.ts";
import { mute, selectMutes, setTakes, unmute } from "../people/store/mutes.ts";
import { PHRASES, type Phrase, Phrases, type Speaker } from "../people/store/phrases.ts";
import { isBetweenPeople, type MatchRecord } from "./store/records.ts";

const SHOWN_TIME = 6000;

export interface Talk {
  /** Offers the phrases, and ways to mute the opponent's, until the signal aborts. */
  offer(signal: AbortSignal): Promise<void>;
  /** Appends the latest phrase to the board's message. A notice is not used, because it would hide the clock. */
  addTo(message: string, width: number): string;
}

/** Hears what the opponent says until `left` aborts. There is no talk unless the match is between two people. */
export function joinTalk(
  { screens, services, principal }: Pick<Session, "screens" | "services" | "principal">,
  record: () => MatchRecord,
  seat: number | undefined,
  left: AbortSignal,
): Talk | undefined {
  const { store } = services;
  if (seat === undefined) return undefined;
  const opponent = () => record().seats[1 - seat];
  if (!isBetweenPeople(record()) || opponent()?.player_id === principal.id) return undefined;
  const phrases = services.shared(Phrases);
  const speaker = (): Speaker => ({
    code: record().code,
    playerId: principal.id,
    opponentId: opponent()?.player_id ?? 0,
  });
  /** The phrase on display, in a long and a short form. */
  let remark: readonly string[] = [];
  let timer: NodeJS.Timeout | undefined;
  const show = (...forms: string[]): void => {
    remark = forms;
    clearTimeout(timer);
    if (forms.length > 0) timer = setTimeout(show, SHOWN_TIME).unref();
    screens.redraw();
  };
  phrases.listen(speaker(), (name, phrase) => show(`${name}: ${phrase}`, quote(phrase)), left);
  const addTo = (message: string, width: number): string =>
    [...remark.map((form) => `${message} · ${form}`), ...remark].find((text) => textWidth(text) <= width) ?? message;
  const offer = async (signal: AbortSignal): Promise<void> => {
    const { opponentId } = speaker();
    const { takes, people } = await store.read((database) => selectMutes(database, principal.id));
    const muted = people.some(({ id }) => id === opponentId);
    const say = (phrase: Phrase): void => {
      phrases.say(speaker(), phrase);
      show(`You: ${phrase}`);
    };
    const toggleOpponent = async (): Promise<void> => {
      await (muted ? unmute : mute)(store, principal.id, opponentId);
      show(muted ? "Unmuted" : "Muted");
    };
    const toggleAll = async (): Promise<void> => {
      await setTakes(store, principal.id, "phrases", !takes.phrases);
      show(takes.phrases ? "Muted" : "Unmuted");
    };
    const question = answerDialog<() => unknown>(
      "Say",
      [],
      [
        ...PHRASES.map((phrase) => [phrase, () => say(phrase)] as const),
        [`${muted ? "Unmute" : "Mute"} ${opponent()?.name}`, toggleOpponent],
        [`${takes.phrases ? "Mute" : "Unmute"} all phrases`, toggleAll],
      ],
    );
    await (await screens.show(question, signal))?.();
  };
  return { offer, addTo };
}
