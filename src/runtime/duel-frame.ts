// What the arcade draws around the board of a game for two: the names above, and a message below.

import { countOf } from "../base/numbers.ts";
import { textWidth, truncate } from "../base/text.ts";
import type { Pane } from "../terminal/pane.ts";
import { drawCentred } from "../ui/frame.ts";
import type { ColorName, Theme } from "../ui/theme.ts";
import { COLORS } from "./canvas-checks.ts";
import type { GameDefinition } from "./definition.ts";
import { isDuel } from "./definition.ts";
import type { Match } from "./match.ts";
import { describeOutcome } from "./outcome.ts";
import { Viewer } from "./viewer.ts";

const MAX_WIDTH = 120;
const MAX_HEIGHT = 36;
const NAMES_WIDTH = 52;
const TALL = 23;

/** What is said around a board. */
export interface Caption {
  readonly message: string;
  /** A rating or a clock, beside each name. */
  readonly details: readonly string[];
}

export function seatColorOf({ seatColors = ["red", "yellow"] }: GameDefinition, seat: number): ColorName {
  return COLORS[seatColors[seat] ?? "text"];
}

/** Returns the room for the board. */
export function drawDuelFrame(window: Pane, theme: Theme, match: Match, { message, details }: Caption): Pane {
  const pane = window.centred(MAX_WIDTH, MAX_HEIGHT);
  const names = pane.centred(NAMES_WIDTH, pane.height);
  // On a phone each name has a row, and the message two.
  const rows = pane.width < NAMES_WIDTH && pane.height >= TALL ? 2 : 1;
  const room = rows === 2 ? names.width : names.width >> 1;
  for (const [seat, name] of match.names.entries()) {
    const toMove = match.turn.includes(seat);
    const detail = details[seat] ? ` ${details[seat]}` : "";
    const label = `${toMove ? "▸" : " "}${truncate(name, room - 2 - detail.length)}`;
    const x = seat === 0 ? 0 : names.width - textWidth(label + detail) - 1;
    const y = seat * (rows - 1);
    const end = names.text(x, y, label, { fg: theme[seatColorOf(match.game, seat)], bold: toMove });
    names.text(end, y, detail, { fg: theme.muted });
  }
  drawCentred(pane, pane.height - rows, message, { fg: theme.text, bold: true });
  return pane.inset(0, rows);
}

/** Who is to move, for an onlooker. */
export function describeTurn({ turn, names }: Pick<Match, "turn" | "names">): string {
  return `${turn.length > 2 ? countOf(turn.length, "player") : turn.map((seat) => names[seat]).join(" and ")} to move`;
}

export interface Spectating {
  readonly time?: number;
  /** A replay shows the secrets. */
  readonly revealed?: boolean;
  /** Leaves out the names and the message around the board of a game for two. */
  readonly frameless?: boolean;
}

/** Any match as an onlooker sees it, live or in a replay. */
export function drawSpectated(pane: Pane, theme: Theme, match: Match, { frameless, ...extras }: Spectating = {}): void {
  const { game, outcome, names } = match;
  const framed = isDuel(game) && !game.ownFrame && !frameless;
  const message = (): string => (outcome ? describeOutcome(outcome, names) : describeTurn(match));
  const board = framed ? drawDuelFrame(pane, theme, match, { message: message(), details: [] }) : pane;
  new Viewer(game).draw(board, theme, match, match.alone && extras.revealed ? 0 : undefined, extras);
}
