import type { Command } from "commander";

const concerned = new WeakMap<Command, number>();

/** For an admin command whose words name a player's work, or a new player. Erasing them then reaches its entry in the log. */
export function logAbout(command: Command, playerId: number | null | undefined): void {
  if (playerId) concerned.set(command, playerId);
}

export function concernedBy(command: Command): number | undefined {
  return concerned.get(command);
}
