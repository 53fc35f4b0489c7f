import { Feed } from "../../src/features/big-screen/feed.ts";

/** A page of the big screen on a node of the kit, without a browser. */
export function watchScreen(arcade, clock, feed = new Feed(arcade.services, arcade.catalog.public)) {
  const closing = new AbortController();
  const parts = {};
  const read = async () => {
    for await (const event of feed.open(closing.signal)) Object.assign(parts, JSON.parse(event.slice("data: ".length)));
  };
  read().catch((error) => closing.signal.aborted || arcade.faults.push(error));
  const text = (part) => (parts[part] ?? "").replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");
  /** Lets time pass until that scene is on, and returns the text of its stage. */
  const shows = async (scene, wanted = "") => {
    for (let waited = 0; waited < 120_000; waited += 500) {
      if (parts.scene === scene && text("stage").includes(wanted)) return text("stage");
      await clock.advance(500);
    }
    throw new Error(`The screen never showed ${scene} with "${wanted}". It shows ${parts.scene}: ${text("stage")}`);
  };
  return { feed, parts, text, shows, close: () => closing.abort() };
}
