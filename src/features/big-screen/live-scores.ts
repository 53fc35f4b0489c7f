// A contest's games are not shown while it runs, since all entrants get the same ones. The room sees their scores rise.

import { markup } from "../../formats/html.ts";
import type { Services } from "../../session/services.ts";
import type { EventState } from "../events/store/state.ts";
import { SoloMatches } from "../solo/solo-matches.ts";
import { ladder } from "./event-scenes.ts";
import { nameTag, type SlideContent } from "./slide.ts";

const RUNNERS = 20;

/** The games in this process, highest first. Each has a bar, which is full at the score that leads the contest. */
export function liveScores(services: Services, state: EventState): SlideContent | undefined {
  const { timeUp } = services.events.contestClock(state.event.id);
  const runners = services
    .shared(SoloMatches)
    .playing()
    .filter(({ round }) => round.timeUp === timeUp)
    .map(({ owner, score }) => ({ name: state.entrantOf(owner.id)?.name ?? owner.name, score }))
    .sort((a, b) => b.score - a.score)
    .slice(0, RUNNERS);
  if (runners.length === 0) return undefined;
  const record = state.standings[0]?.points ?? 0;
  const full = Math.max(1, record, ...runners.map(({ score }) => score));
  const rows = runners.map(
    ({ name, score }) =>
      markup`<li class="runner${score > record ? " ahead" : ""}" data-share="${Math.round((100 * score) / full)}">${nameTag(name)}<b>${score}</b></li>`,
  );
  return { name: "scores", title: "Playing now", note: record > 0 ? `To beat: ${record}` : "", body: ladder(rows) };
}
