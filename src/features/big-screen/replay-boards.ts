// Games that the screen shows as replays: those of bots, which are too fast to watch, and the best of a finished contest.

import { markup } from "../../formats/html.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { asPlayed } from "../../runtime/definition.ts";
import type { Replay } from "../../runtime/log.ts";
import { Playback } from "../../runtime/playback.ts";
import type { Services } from "../../session/services.ts";
import { roundName } from "../events/labels.ts";
import { isOnShow, momentOf, showTimeOf } from "../events/store/bot-games.ts";
import type { FixtureRecord } from "../events/store/records.ts";
import type { EventState } from "../events/store/state.ts";
import { loadPublicReplay } from "../replays/store/replay-access.ts";
import { figuresOf, type LiveBoard, seatTag, UPRIGHT, WIDE } from "./boards.ts";
import { AutoCrop } from "./pictures.ts";
import { pageOf, type Stage } from "./slide.ts";

const DUELS_ON_PAGE = 3;
const BEST_GAMES = 4;

/** It has room for the largest board of a heat, and for eight names beside it. */
const HEAT_WINDOW = { width: 84, height: 27 };

/** `start` is when the replay began, on the arcade's clock. */
async function replayBoard(
  { store }: Services,
  mode: GameDefinition,
  state: EventState,
  fixture: FixtureRecord,
  start: number,
): Promise<LiveBoard> {
  const replay = (await loadPublicReplay(store, fixture.replayId ?? 0)) as Replay;
  const playback = new Playback(await asPlayed(mode, replay), replay);
  const heat = state.event.format === "heats";
  const solo = state.event.format === "scores";
  const crop = new AutoCrop(heat ? HEAT_WINDOW : solo ? WIDE : UPRIGHT);
  const [first = "", second = ""] = state
    .namesOf(fixture)
    .map((name, seat) => markup`<span>${seatTag(mode, seat, name)}</span>`);
  const caption = solo
    ? markup`<figcaption>${first}<b>${fixture.points?.[0] ?? ""}</b></figcaption>`
    : markup`<figcaption class="match">${first}<i>v</i>${second}</figcaption>`;
  return {
    caption: heat ? undefined : () => caption,
    picture() {
      playback.seek(momentOf(replay.duration, store.clock.now - start));
      return crop.draw(playback.match, { revealed: true });
    },
    isOver: () => store.clock.now - start > showTimeOf(replay.duration),
  };
}

async function replayStage(
  services: Services,
  mode: GameDefinition,
  state: EventState,
  fixtures: readonly FixtureRecord[],
  note: string,
): Promise<Stage> {
  const boards = await Promise.all(
    fixtures.map((fixture) => replayBoard(services, mode, state, fixture, services.store.clock.now)),
  );
  return () => (boards.every((board) => board.isOver()) ? undefined : { ...figuresOf(boards), title: "Replay", note });
}

/** The final is at the same move on every screen, since it goes by the time that is stored. */
export async function finalBoard(
  services: Services,
  mode: GameDefinition,
  state: EventState,
): Promise<Stage | undefined> {
  const fixture = state.thisRound.find(isOnShow);
  if (!fixture) return undefined;
  const board = await replayBoard(services, mode, state, fixture, fixture.startAt ?? 0);
  const title = state.event.format === "swiss" ? "The leaders' last game" : "The final";
  const note = state.nameOfGame(fixture);
  return () => ({ ...figuresOf([board]), title, note });
}

/** Finished games of the latest round that has any. */
export async function replayBoards(
  services: Services,
  mode: GameDefinition,
  state: EventState,
  turn: number,
): Promise<Stage | undefined> {
  const played = state.fixtures.filter(({ points, replayId }) => points && replayId !== null);
  const round = played.at(-1)?.round;
  if (round === undefined) return undefined;
  const { items } = pageOf(
    played.filter((fixture) => fixture.round === round),
    state.event.format === "heats" ? 1 : DUELS_ON_PAGE,
    turn,
  );
  return replayStage(services, mode, state, items, roundName(state.event, round));
}

/** The games with which the leaders of a contest for scores made their best. */
export function bestGameBoards(services: Services, mode: GameDefinition, state: EventState): Promise<Stage> {
  const played = state.fixtures.filter(({ replayId }) => replayId !== null);
  const best = state.standings
    .slice(0, BEST_GAMES)
    .flatMap(({ id, points }) => played.find((game) => game.entrants[0] === id && game.points?.[0] === points) ?? []);
  return replayStage(services, mode, state, best, "The best games");
}
