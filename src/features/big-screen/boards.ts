// Games in progress. Any match can be drawn, so no game has a line for this.

import { imageColors } from "../../art/sheet.ts";
import { Failure } from "../../base/failure.ts";
import { type Markup, markup } from "../../formats/html.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { isDuel } from "../../runtime/definition.ts";
import { seatColorOf } from "../../runtime/duel-frame.ts";
import type { Services } from "../../session/services.ts";
import { hexOf } from "../../terminal/color.ts";
import type { Grid, Size } from "../../terminal/grid.ts";
import type { FixtureRecord } from "../events/store/records.ts";
import type { EventState } from "../events/store/state.ts";
import { findMatch } from "../matches/store/records.ts";
import { AutoCrop, THEME } from "./pictures.ts";
import { nameTag, pageOf, type SlideContent, type Stage } from "./slide.ts";

const MATCHES_ON_PAGE = 3;
/** The windows in which games are drawn. An upright one leaves the most room to a board that is about square. */
export const UPRIGHT: Size = { width: 60, height: 32 };
export const WIDE: Size = { width: 80, height: 24 };
/** How long finished games stay in view. */
export const LINGER = 3000;

export interface LiveBoard {
  caption?(): Markup;
  picture(): Grid;
  isOver(): boolean;
}

export function seatTag(game: GameDefinition, seat: number, name: string): Markup {
  const color = game.seatColors && hexOf(imageColors(THEME[seatColorOf(game, seat)], THEME.background)[0]);
  const piece = color && markup`<svg viewBox="-1 -1 2 2" aria-hidden="true"><circle r="1" fill="${color}"/></svg>`;
  return markup`${piece ?? ""}${nameTag(name)}`;
}

export function figuresOf(boards: readonly LiveBoard[]): Omit<SlideContent, "title"> {
  const figures = boards.map((board) => markup`<figure>${board.caption?.() ?? ""}<canvas></canvas></figure>`);
  const body = markup`<div class="boards" data-count="${boards.length}">${figures}</div>`;
  return { name: "boards", body, pictures: boards.map((board) => board.picture()) };
}

function stageOf(boards: readonly LiveBoard[], note: string): Stage | undefined {
  if (boards.length === 0) return undefined;
  let playedAt = performance.now();
  return () => {
    if (boards.some((board) => !board.isOver())) playedAt = performance.now();
    if (performance.now() - playedAt > LINGER) return undefined;
    return { ...figuresOf(boards), title: "Live", note };
  };
}

async function follow(
  { store, matches }: Services,
  mode: GameDefinition,
  { matchId }: FixtureRecord,
  game: string | undefined,
  size: Size,
  signal: AbortSignal,
): Promise<LiveBoard | undefined> {
  const record = await findMatch(store, matchId ?? 0);
  if (record?.status !== "playing") return undefined;
  const crop = new AutoCrop(size);
  if (isDuel(mode)) {
    const duel = matches.follow(mode, record, signal);
    const side = (seat: number): Markup => {
      const marked = duel.outcome ? duel.outcome.winner === seat : duel.turn.includes(seat);
      return markup`<span class="${marked ? (duel.outcome ? "won" : "moving") : ""}">${seatTag(mode, seat, duel.record.seats[seat]?.name ?? "")}</span>`;
    };
    return {
      caption: () =>
        markup`<figcaption class="match">${side(0)}<i>v</i>${side(1)}${game ? markup`<small>${game}</small>` : ""}</figcaption>`,
      // The caption says what the frame would, and without the frame a small board is cropped to its own size.
      picture: () => crop.draw(duel.match, { frameless: true }),
      isOver: () => duel.outcome !== undefined,
    };
  }
  // A heat starts when it is first asked for, and that is left to its players.
  if (record.node === null) return undefined;
  const room = await matches.rooms.heat(mode, record.id, signal);
  await room.enter(undefined, signal);
  const { match } = room;
  return match && { picture: () => crop.draw(match), isOver: () => match.outcome !== undefined };
}

export async function matchBoards(
  services: Services,
  mode: GameDefinition,
  state: EventState,
  turn: number,
  signal: AbortSignal,
): Promise<Stage | undefined> {
  const turnBased = isDuel(mode);
  const live = state.thisRound.filter(({ points, matchId }) => !points && matchId !== null);
  const page = pageOf(live, turnBased ? MATCHES_ON_PAGE : 1, turn);
  const size = turnBased ? UPRIGHT : WIDE;
  const boards: LiveBoard[] = [];
  for (const fixture of page.items) {
    try {
      const board = await follow(services, mode, fixture, state.nameOfGame(fixture), size, signal);
      if (board) boards.push(board);
    } catch (error) {
      // It has ended or moved since the event was read.
      if (!(error instanceof Failure)) throw error;
    }
  }
  const heat = state.thisRound.length > 1 ? `Heat ${(page.items[0]?.slot ?? 0) + 1}` : "";
  return stageOf(boards, turnBased ? page.note : heat);
}
