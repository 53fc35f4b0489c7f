// Bots play faster than anybody can watch, so the screen shows their games as replays.
import { Playback, type Replay } from "../../engine/replay.ts";
import { markup } from "../../formats/html.ts";
import type { Mode } from "../../play/mode.ts";
import { isOnShow, momentOf, showTimeOf } from "../../services/events/bot-games.ts";
import type { EventState, FixtureRecord } from "../../services/events/records.ts";
import { loadPublicReplay } from "../../services/moderation/replay-names.ts";
import type { Services } from "../../services/services.ts";
import { roundName } from "../events/words.ts";
import { type Board, figuresOf, UPRIGHT } from "./boards.ts";
import { Viewfinder } from "./pictures.ts";
import { nameTag, pageOf, type Stage } from "./slide.ts";

const DUELS_ON_PAGE = 3;

/** It has room for the largest board of a heat, and for eight names beside it. */
const HEAT_WINDOW = { width: 84, height: 27 };

/** It began at `start`. */
async function replayBoard(
  { store }: Services,
  mode: Mode,
  state: EventState,
  fixture: FixtureRecord,
  start: number,
): Promise<Board> {
  const replay = (await loadPublicReplay(store, fixture.replayId ?? 0)) as Replay;
  const playback = new Playback(mode.rules, replay);
  const heat = state.event.format === "heats";
  const viewfinder = new Viewfinder(mode, heat ? HEAT_WINDOW : UPRIGHT);
  const sides = state.namesOf(fixture).map((name) => markup`<span>${nameTag(name)}</span>`);
  return {
    caption: heat
      ? undefined
      : () => markup`<figcaption class="match">${sides[0] ?? ""}<i>v</i>${sides[1] ?? ""}</figcaption>`,
    picture() {
      playback.seek(momentOf(replay.duration, Date.now() - start));
      return viewfinder.draw(playback.state, playback.time);
    },
    isOver: () => Date.now() - start > showTimeOf(replay.duration),
  };
}

/** The final is at the same move on every screen, since it goes by the time that is stored. */
export async function finalBoard(services: Services, mode: Mode, state: EventState): Promise<Stage | undefined> {
  const fixture = state.thisRound.find(isOnShow);
  if (!fixture) return undefined;
  const board = await replayBoard(services, mode, state, fixture, fixture.startAt ?? 0);
  const games = state.thisRound.filter(({ slot }) => slot === fixture.slot);
  const title = state.event.format === "swiss" ? "The leaders' last game" : "The final";
  const note = games.length > 1 ? `Game ${games.indexOf(fixture) + 1}` : "";
  return () => ({ ...figuresOf([board]), title, note });
}

/** Finished games of the latest round that has any. */
export async function replayBoards(
  services: Services,
  mode: Mode,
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
  const boards = await Promise.all(items.map((fixture) => replayBoard(services, mode, state, fixture, Date.now())));
  const note = roundName(state.event, round);
  return () => (boards.every((board) => board.isOver()) ? undefined : { ...figuresOf(boards), title: "Replay", note });
}
