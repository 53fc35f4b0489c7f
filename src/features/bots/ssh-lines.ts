import { quote as shellQuote } from "shlex";
import type { Services } from "../../session/services.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import type { EventRow } from "../events/store/records.ts";

export interface Entry {
  readonly name: string;
  readonly game: string;
  readonly event?: string;
  readonly assignment?: string;
}

/** The player's shell takes off one layer of quotes, and the arcade the other. */
export function remoteWord(word: string): string {
  return /^[\p{L}\p{N}_.-]+$/u.test(word) ? word : shellQuote(JSON.stringify(word));
}

/** What a player types to reach the arcade, with options for `ssh` and perhaps a personal code, which a class always needs. */
export function sshLine({ hosting, settings }: Services, options = "", known?: string): string {
  const code = known ?? (settings.current.joining === "roster" ? "CODE" : undefined);
  const words = (hosting?.ssh ?? "ssh HOST").split(" ");
  const host = words.pop();
  return [...words, options || [], code ? `${code}@${host}` : host].flat().join(" ");
}

export function enterLine(services: Services, { name, game, event }: Entry, code?: string): string {
  const command = `bot enter ${remoteWord(name)} --game ${game}${event === undefined ? "" : ` --event ${remoteWord(event)}`}`;
  return `${sshLine(services, "-R 80:127.0.0.1:8000", code)} ${command}`;
}

/** Hands in the file bot.py. */
export function submitLine(services: Services, { name, game, event, assignment }: Entry): string {
  const options = Object.entries({ name, game, language: "python", event, assignment }).flatMap(([option, value]) =>
    value === undefined ? [] : `--${option} ${remoteWord(value)}`,
  );
  return `${sshLine(services)} bot submit - ${options.join(" ")} < bot.py`;
}

/** The game whose bots play in a contest. */
export function gameOfContest(games: readonly GameEntry[], { game, bots }: EventRow): GameEntry | undefined {
  return bots ? games.find((one) => one.bots?.event.id === game) : undefined;
}

export function contestLine(services: Services, games: readonly GameEntry[], event: EventRow): string {
  return enterLine(services, { name: "NAME", game: gameOfContest(games, event)?.id ?? "GAME", event: event.name });
}
