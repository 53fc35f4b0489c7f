import type { Session } from "../../session/session.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { lastPlayed, saveLastPlayed } from "./store/last-played.ts";
import { Trail, type TrailStep } from "./trail.ts";

/** Remembers what the player starts in this game, for as long as the session lasts. Its lobbies first take the steps `ahead`. */
export function rememberPlay(session: Session, game: GameEntry, ahead?: readonly TrailStep[]): void {
  const { principal, screens, location, signal } = session;
  const { store } = session.services;
  const trail = new Trail(screens, ahead);
  let noted: string | undefined;
  const save = async (choices: string, invited: boolean): Promise<void> => {
    const last = await lastPlayed(store, principal.id);
    // A link or a reload leads past the lobbies, and says nothing against what was chosen in them.
    if (last?.game === game.id && (invited || last.choices === choices)) return;
    await saveLastPlayed(store, principal.id, { game: game.id, choices });
  };
  const check = (): void => {
    const { route, listing } = location.current ?? {};
    // A game without rules, such as a canvas, is being played as soon as it is open.
    const playing = listing !== undefined || route?.room !== undefined || game.definitions.length === 0;
    if (!screens.showing || route?.game !== game.id || route.watch || !playing) return;
    const steps = game.definitions.length === 0 ? [] : trail.taken;
    const choices = JSON.stringify(steps);
    trail.arrive();
    if (choices === noted) return;
    noted = choices;
    save(choices, steps.length === 0 && route.room !== undefined).catch(store.logFault);
  };
  location.changes.add(check, signal);
  screens.opened.add(check, signal);
}
