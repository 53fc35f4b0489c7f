// An event can outlast the plugin that it was made with.

import { quote } from "../../base/text.ts";
import { GameFault } from "../../runtime/definition.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { findDefinition, requireDefinition } from "./games.ts";
import { pauseIfRunning } from "./store/lifecycle.ts";
import { selectEvents } from "./store/records.ts";

/**
 * At server start-up, returns a warning for each event that this server cannot play. An event that needs another
 * version of its game is paused, since its matches would be abandoned in every round, or its scores would not be
 * comparable.
 */
export async function holdUnplayableEvents(session: ArcadeSession): Promise<string[]> {
  const { store } = session.services;
  const warnings: string[] = [];
  for (const event of await store.read((database) => selectEvents(database).where("status", "!=", "over").execute())) {
    const name = quote(event.name);
    const mode = findDefinition(session, event);
    if (!mode) {
      // The time of a contest would run out while nobody can play.
      const timed = event.status === "running" && event.format === "scores";
      if (timed) await pauseIfRunning(store, event.id);
      const resuming = timed ? ", and resume it" : "";
      warnings.push(
        `The event ${name} needs the game ${quote(event.game)}; start again with --plugin and its file${resuming}.`,
      );
      continue;
    }
    const clash = await requireDefinition(session, event).catch((error) => {
      if (error instanceof GameFault) return error;
      throw error;
    });
    if (!(clash instanceof GameFault)) continue;
    await pauseIfRunning(store, event.id);
    const advice = event.status === "open" ? "make it again" : "it is paused";
    warnings.push(`The event ${name} cannot be played, so ${advice}. ${clash.message}`);
  }
  return warnings;
}
