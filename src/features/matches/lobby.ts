import { listUpTo } from "../../base/listing.ts";
import { truncate } from "../../base/text.ts";
import type { Session } from "../../session/session.ts";
import type { Pane } from "../../terminal/pane.ts";
import { optionItem } from "../../ui/menu.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import type { Theme } from "../../ui/theme.ts";
import { askForCode } from "../lobby/invitation.ts";
import { type LobbyHeading, type LobbyItem, runLobby } from "../lobby/lobby.ts";
import type { ListedGame } from "../presence/store/online-summary.ts";
import { MATCH_HELP } from "./match-screen.ts";
import { enterMatch, joinByCode, type Opponent, playMatch, returnToOpponent, review } from "./play.ts";
import { type Rating, topRatings } from "./store/ratings.ts";
import { finishedMatches, type MatchRecord, seatOf, storedOutcome, unfinishedMatches } from "./store/records.ts";
import { namesOf } from "./store/turn-log.ts";
import { describeOutcome, type MatchOptions } from "./store/types.ts";
import type { TurnMode } from "./turn-mode.ts";

const CLOCKS = [undefined, 0, 5, 10, 30, 60, 120];
/** So that nobody has to wait for ever on a stranger. */
const ONLINE_CLOCK = 60;
const RATINGS_SHOWN = 40;

/** What a player has chosen for their next match. Without a clock, there is one between people and none otherwise. */
export type Choices = { clock?: number };

export function termsFor<Chosen extends Choices>(choices: Chosen, opponent: Opponent): MatchOptions {
  return { ...choices, clock: choices.clock ?? (opponent === "quick" || opponent === "private" ? ONLINE_CLOCK : 0) };
}

/** How a match went for one of its players, with the reason. */
export function resultFor(record: MatchRecord, playerId: number): string {
  const outcome = storedOutcome(record);
  return outcome
    ? describeOutcome(outcome, namesOf(record), record.hot_seat ? undefined : seatOf(record, playerId))
    : "";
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

function labelOf(record: MatchRecord): string {
  return namesOf(record)
    .map((name) => name || "?")
    .join(" v ");
}

async function browseLive(session: Session, mode: TurnMode): Promise<void> {
  const { online: crowd } = session.services;
  await crowd.refresh();
  const live = (): ListedGame[] =>
    crowd.current.games.filter(({ route, watchable }) => route.game === mode.game && watchable);
  const describe = ({ label }: { label: string }): { label: string } => ({
    label: label.replace(`${mode.title}: `, ""),
  });
  const picked = await session.screens.show<ListedGame | undefined>((view) => {
    crowd.watch(view.redraw, view.signal);
    return pickDialog("Watch a match", live, describe, "No match is on right now.")(view);
  });
  if (picked) await joinByCode(session, mode, picked.route.room ?? "", true);
}

async function browseHistory(session: Session, mode: TurnMode): Promise<void> {
  const { screens, services, principal } = session;
  const { items, more } = await listUpTo(1000, (count) =>
    finishedMatches(services.store, mode.rules.id, principal.id, count),
  );
  const describe = (record: MatchRecord): { label: string; detail: string } => ({
    label: labelOf(record),
    detail: resultFor(record, principal.id),
  });
  const list = pickDialog(
    more ? `Your last ${items.length} matches` : "Your matches",
    items,
    describe,
    "You have not finished a match yet.",
  );
  for (let record = await screens.show(list); record; record = await screens.show(list))
    await review(session, mode, record);
}

async function finishOne(session: Session, mode: TurnMode, records: readonly MatchRecord[]): Promise<void> {
  const describe = (record: MatchRecord): { label: string; detail: string } => ({
    label: labelOf(record),
    detail: mode.describe(record.terms),
  });
  const record =
    records.length > 1
      ? await session.screens.show(pickDialog("Unfinished matches", records, describe, ""))
      : records[0];
  if (record) await enterMatch(session, mode, { id: record.id, seat: seatOf(record, session.principal.id) });
}

/** What a game adds to its lobby. */
interface LobbyParts {
  /** Ways to play, above the usual ones. */
  opponents?(play: (opponent: Opponent) => Promise<void>): LobbyItem[];
  /** Ways to play, below the usual ones. */
  others?(play: (opponent: Opponent) => Promise<void>): LobbyItem[];
  /** Items that change the choices. */
  options?(): LobbyItem[];
}

export function matchLobby(
  session: Session,
  mode: TurnMode,
  heading: LobbyHeading,
  choices: Choices,
  parts: LobbyParts = {},
): Promise<void> {
  const { screens, services, principal } = session;
  const play = (opponent: Opponent): Promise<void> => playMatch(session, mode, termsFor(choices, opponent), opponent);
  let ratings: Rating[] = [];
  let unfinished: MatchRecord[] = [];
  const showClock = (clock: number | undefined): string =>
    clock === undefined ? "if online" : clock ? `${clock} s` : "none";
  return screens.fullScreen(async () => {
    await screens.attempt(() => returnToOpponent(session, mode));
    await runLobby(screens, {
      heading,
      help: [...mode.help, MATCH_HELP],
      async load() {
        ratings = await topRatings(services.store, mode.rules.id, RATINGS_SHOWN);
        unfinished = await unfinishedMatches(services.store, principal.id, mode.rules.id);
      },
      items(): LobbyItem[] {
        const options = [
          ...(parts.options?.() ?? []),
          optionItem("Clock", CLOCKS, choices.clock, (clock) => (choices.clock = clock), showClock),
        ];
        const finish = {
          label: "Finish your match",
          detail: unfinished.length > 1 ? String(unfinished.length) : "",
          run: () => finishOne(session, mode, unfinished),
        };
        return [
          ...(unfinished.length > 0 ? [finish] : []),
          ...(parts.opponents?.(play) ?? []),
          { label: "Quick match", run: () => play("quick") },
          { label: "Two at this keyboard", run: () => play("hot seat") },
          { label: "Private match", run: () => play("private") },
          { label: "Join with a code", run: () => askForCode(screens, (code) => joinByCode(session, mode, code)) },
          ...(parts.others?.(play) ?? []),
          ...options.map((item, index) => ({ ...item, apart: index === 0 })),
          { label: "Watch a match", apart: true, run: () => browseLive(session, mode) },
          { label: "Your matches", run: () => browseHistory(session, mode) },
        ];
      },
      panel: () => ({
        title: "Ratings",
        heightAt: () => Math.max(1, ratings.length),
        leastRows: 3,
        draw: (pane, theme) => drawRatings(pane, theme, ratings, principal.name),
      }),
    });
  });
}
