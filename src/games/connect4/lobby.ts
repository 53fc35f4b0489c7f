import { truncate } from "../../base/text.ts";
import type { Game } from "../../play/game.ts";
import { askForCode } from "../../play/invitation.ts";
import { lobbyScreen } from "../../play/lobby.ts";
import { findMatches } from "../../services/matches.ts";
import { type Rating, topRatings } from "../../services/ratings.ts";
import { attempt } from "../../session/attempt.ts";
import type { Session } from "../../session/session.ts";
import type { Pane } from "../../terminal/pane.ts";
import { Menu, type MenuItem, optionItem } from "../../ui/menu.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import type { Theme } from "../../ui/theme.ts";
import { LEAST_SIDE, MOST_SIDE } from "./board.ts";
import { finishedMatches, resultFor } from "./history.ts";
import { HELP } from "./match-screen.ts";
import { joinByCode, type Opponent, play, resume, watch } from "./play.ts";
import { describeTerms, setupOf } from "./record.ts";
import { reviewScreen } from "./review-screen.ts";
import { LEVELS, type Level, levelOn } from "./solver/levels.ts";

const SIDES = Array.from({ length: MOST_SIDE - LEAST_SIDE + 1 }, (_, index) => LEAST_SIDE + index);
const CLOCKS = [0, 5, 10, 30, 60, 120];

export interface Choices {
  rows: number;
  columns: number;
  /** Without one, there is a clock between people and none otherwise. */
  clock?: number;
}

/** So that nobody has to wait for ever on a stranger. */
const ONLINE_CLOCK = 60;

export function playWith(session: Session, { rows, columns, clock }: Choices, opponent: Opponent): Promise<void> {
  const usual = opponent === "quick" || opponent === "private" ? ONLINE_CLOCK : 0;
  return play(session, { height: rows, width: columns, clock: clock ?? usual }, opponent);
}

function drawRatings(pane: Pane, theme: Theme, ratings: readonly Rating[], own: string): void {
  if (ratings.length === 0) pane.centre(0, "No rated matches yet.", { fg: theme.muted });
  for (const [y, { rank, name, rating, wins, draws, losses }] of ratings.entries()) {
    const style = { fg: name === own ? theme.accent : rank === 1 ? theme.yellow : theme.text, bold: name === own };
    const record = `${wins}-${draws}-${losses} ${String(rating).padStart(5)}`;
    pane.text(0, y, `${String(rank).padStart(2)}  ${truncate(name, pane.width - 5 - record.length)}`, style);
    pane.right(y, record, style);
  }
}

async function browseLive(session: Session): Promise<void> {
  const rows = await findMatches(session.store, { status: "playing", onShow: true }, 100);
  const row = await session.show(
    pickDialog(
      "Watch a match",
      rows,
      (one) => ({ label: setupOf(one).names.join(" v "), detail: describeTerms(one) }),
      "No match is on right now.",
    ),
  );
  if (row) await watch(session, row);
}

async function browseHistory(session: Session): Promise<void> {
  const rows = await finishedMatches(session, 100);
  const list = pickDialog(
    "Your matches",
    rows,
    (row) => ({ label: setupOf(row).names.join(" v "), detail: resultFor(row, session.playerId) }),
    "You have not finished a match yet.",
  );
  for (let row = await session.show(list); row; row = await session.show(list))
    await session.show(reviewScreen(session, row));
}

export function connect4Lobby(session: Session, game: Game, choices: Choices): Promise<void> {
  return session.fullScreen(async () => {
    await attempt(session, () => resume(session, true));
    let level: Level = "medium";
    for (let selected = 0; ; ) {
      const ratings = await topRatings(session.store, 14);
      const unfinished = await findMatches(session.store, { playerId: session.playerId, status: "playing" });
      const work = await session.show<(() => Promise<unknown>) | undefined>((view) => {
        const entry = (label: string, run: () => Promise<unknown>): MenuItem => ({
          label,
          choose() {
            selected = menu.selected;
            view.close(run);
          },
        });
        const against = (label: string, opponent: Opponent): MenuItem =>
          entry(label, () => playWith(session, choices, opponent));
        const option = <Key extends keyof Choices>(
          label: string,
          key: Key,
          values: readonly Choices[Key][],
          show?: (value: Choices[Key]) => string,
        ): MenuItem => optionItem(label, values, choices[key], (value) => (choices[key] = value), show);
        const levels = (): Level[] => LEVELS.filter((one) => levelOn(choices, one) === one);
        const menu: Menu = new Menu(
          () => [
            ...(unfinished.length > 0 ? [entry("Finish your match", () => resume(session))] : []),
            {
              ...optionItem("Computer", levels(), levelOn(choices, level), (value) => {
                level = value;
              }),
              ...against("Computer", level),
            },
            against("Quick match", "quick"),
            against("Two at this keyboard", "hot seat"),
            against("Private match", "private"),
            entry("Join with a code", () => askForCode(session, joinByCode)),
            { ...option("Columns", "columns", SIDES), apart: true },
            option("Rows", "rows", SIDES),
            option("Clock", "clock", [undefined, ...CLOCKS], (clock) =>
              clock === undefined ? "if online" : clock ? `${clock} s` : "none",
            ),
            { ...entry("Watch a match", () => browseLive(session)), apart: true },
            entry("Your matches", () => browseHistory(session)),
          ],
          selected,
        );
        return lobbyScreen({
          game,
          menu,
          help: HELP,
          sideTitle: () => "Ratings",
          drawSide: (pane, theme) => drawRatings(pane.inset(0, 1), theme, ratings, session.name),
          leave: () => view.close(undefined),
        });
      });
      if (!work) return;
      await attempt(session, work);
    }
  });
}
