// An event can outlast the plugin that it was made with.
import { quote } from "../../base/text.ts";
import { pauseEvent } from "../../services/events/hosting.ts";
import { selectEvents, setupOf } from "../../services/events/records.ts";
import type { ArcadeSession } from "../arcade.ts";
import { findMode } from "./playing.ts";

/**
 * For a server that is starting: a sentence for the host on each event that it cannot play. One that needs another
 * version of its game is paused, since all its matches would be abandoned, round after round.
 */
export async function holdUnplayableEvents(session: ArcadeSession): Promise<string[]> {
  const { store } = session.services;
  const warnings: string[] = [];
  for (const event of await store.read((database) => selectEvents(database).where("status", "!=", "over").execute())) {
    const name = quote(event.name);
    const mode = findMode(session, event);
    if (!mode) {
      warnings.push(`The event ${name} needs the game ${quote(event.game)}; start again with --plugin and its file.`);
      continue;
    }
    if (!("plugin" in mode)) continue;
    const { version } = (await store.read((database) => setupOf(database, event.id))) as { version?: number };
    if (version === undefined || version === mode.rules.version) continue;
    if (event.status === "running") await pauseEvent(store, event.name);
    const advice = event.status === "open" ? "make the event again" : "it is paused";
    warnings.push(
      `The event ${name} needs version ${version} of ${event.title}, and the plugin has version ${mode.rules.version}; ${advice}.`,
    );
  }
  return warnings;
}
