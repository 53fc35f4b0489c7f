import { listUpTo } from "../../base/listing.ts";
import type { OptionValue } from "../../game/api.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { levelsOf, usualLevel } from "../../runtime/definition.ts";
import { describeOptions, optionsOf } from "../../runtime/options.ts";
import { describeOutcome } from "../../runtime/outcome.ts";
import type { Session } from "../../session/session.ts";
import { optionItem } from "../../ui/menu.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import { ladderItem } from "../bots/route.ts";
import { botsOf, requireAvailable } from "../bots/store/records.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { optionRows } from "../catalog/option-controls.ts";
import { askForCode } from "../lobby/invitation.ts";
import { type LobbyHeading, type LobbyItem, runLobby } from "../lobby/lobby.ts";
import type { ListedGame } from "../presence/store/online-summary.ts";
import type { DuelGame } from "./board.ts";
import { MATCH_HELP } from "./duel-screen.ts";
import type { Opponent } from "./duels.ts";
import { enterDuel, joinByCode, playMatch, returnToOpponent, review } from "./duels.ts";
import { RATINGS_SHOWN, ratingsPanel } from "./ratings-panel.ts";
import { type Rating, topRatings } from "./store/ratings.ts";
import type { MatchOptions } from "./store/records.ts";
import {
  finishedMatches,
  type MatchRecord,
  namesOf,
  seatOf,
  storedOutcome,
  unfinishedMatches,
} from "./store/records.ts";

const CLOCKS = [undefined, 0, 5, 10, 30, 60, 120];

/** So that nobody has to wait for ever on a stranger. */
export const ONLINE_CLOCK = 60;

/** What a player has chosen for their next match. Without a clock, there is one between people and none otherwise. */
export type Choices = Record<string, OptionValue>;

export function termsFor(game: GameDefinition, choices: Choices, opponent: Opponent): MatchOptions {
  const clock = choices.clock ?? (opponent === "quick" || opponent === "private" ? ONLINE_CLOCK : 0);
  return { ...optionsOf(game, choices), clock };
}

/** How a match went for one of its players, with the reason. */
export function resultFor(record: MatchRecord, playerId: number): string {
  const outcome = storedOutcome(record);
  return outcome
    ? describeOutcome(outcome, namesOf(record), record.hot_seat ? undefined : seatOf(record, playerId))
    : "";
}

function labelOf(record: MatchRecord): string {
  return namesOf(record)
    .map((name) => name || "?")
    .join(" v ");
}

async function browseLive(session: Session, mode: DuelGame): Promise<void> {
  const { online } = session.services;
  await online.refresh();
  const live = (): ListedGame[] =>
    online.current.games.filter(({ route, watchable }) => route.game === mode.game && watchable);
  const describe = ({ label }: { label: string }): { label: string } => ({
    label: label.replace(`${mode.title}: `, ""),
  });
  const picked = await session.screens.show<ListedGame | undefined>((view) => {
    online.watch(view.redraw, view.signal);
    return pickDialog("Watch a match", live, describe, "No match is on right now.")(view);
  });
  if (picked) await joinByCode(session, mode, picked.route.room ?? "", true);
}

async function browseHistory(session: Session, mode: DuelGame): Promise<void> {
  const { screens, services, principal } = session;
  const { items, more } = await listUpTo(1000, (count) =>
    finishedMatches(services.store, mode.id, principal.id, count),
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

async function finishOne(session: Session, mode: DuelGame, records: readonly MatchRecord[]): Promise<void> {
  const describe = (record: MatchRecord): { label: string; detail: string } => ({
    label: labelOf(record),
    detail: describeOptions(mode, record.terms),
  });
  const record =
    records.length > 1
      ? await session.screens.show(pickDialog("Unfinished matches", records, describe, ""))
      : records[0];
  if (record) await enterDuel(session, mode, { id: record.id, seat: seatOf(record, session.principal.id) });
}

async function challengeBot(
  { principal, screens, services: { store } }: Session,
  { game }: DuelGame,
  play: (opponent: Opponent) => Promise<void>,
): Promise<void> {
  const bots = await store.read((database) => botsOf(database, game));
  const bot = await screens.show(
    pickDialog(
      "Challenge a bot",
      bots.filter(({ online }) => online),
      ({ name, owner }) => ({ label: name, detail: `by ${owner}` }),
      "No player's bot is handed in or connected just now.",
      56,
    ),
  );
  if (!bot) return;
  await requireAvailable(store, bot, principal.id);
  await play({ bot: "", bot_id: bot.id });
}

/** What a game adds to its lobby. */
interface LobbyParts {
  /** Ways to play, above the usual ones and in place of the computer. */
  opponents?(play: (opponent: Opponent) => Promise<void>): LobbyItem[];
}

export function duelLobby(
  session: ArcadeSession,
  mode: DuelGame,
  heading: LobbyHeading,
  choices: Choices,
  parts: LobbyParts = {},
): Promise<void> {
  const { screens, services, principal } = session;
  const play = (opponent: Opponent): Promise<void> =>
    playMatch(session, mode, termsFor(mode, choices, opponent), opponent);
  let level = usualLevel(mode);
  const computer = (): LobbyItem[] =>
    level
      ? [
          {
            ...optionItem("Computer", levelsOf(mode), level, (next) => (level = next)),
            run: () => play({ bot: level ?? "" }),
          },
        ]
      : [];
  const setClock = (clock: OptionValue | undefined): void => {
    if (clock === undefined) delete choices.clock;
    else choices.clock = clock;
  };
  let ratings: Rating[] = [];
  let unfinished: MatchRecord[] = [];
  const showClock = (clock: OptionValue | undefined): string =>
    clock === undefined ? "if online" : clock ? `${clock} s` : "none";
  return screens.fullScreen(async () => {
    await screens.attempt(() => returnToOpponent(session, mode));
    await runLobby(screens, {
      heading,
      help: [...(mode.help ?? []), MATCH_HELP],
      async load() {
        ratings = await topRatings(services.store, mode.id, RATINGS_SHOWN);
        unfinished = await unfinishedMatches(services.store, principal.id, mode.id);
      },
      items(): LobbyItem[] {
        const options = [
          ...optionRows(mode, choices, (name, value) => (choices[name] = value)),
          optionItem<OptionValue | undefined>("Clock", CLOCKS, choices.clock, setClock, showClock),
        ];
        const finish = {
          label: "Finish your match",
          detail: unfinished.length > 1 ? String(unfinished.length) : "",
          run: () => finishOne(session, mode, unfinished),
        };
        return [
          ...(unfinished.length > 0 ? [finish] : []),
          ...(parts.opponents?.(play) ?? computer()),
          { label: "Quick match", run: () => play("quick") },
          // One screen cannot keep secrets.
          ...(mode.view ? [] : [{ label: "Two at this keyboard", run: () => play("hot seat") }]),
          { label: "Private match", run: () => play("private") },
          { label: "Join with a code", run: () => askForCode(screens, (code) => joinByCode(session, mode, code)) },
          ...(mode.legal
            ? [
                { label: "Challenge a bot", run: () => challengeBot(session, mode, play) },
                ladderItem(session, mode.game),
              ]
            : []),
          ...options.map((item, index) => ({ ...item, apart: index === 0 })),
          { label: "Watch a match", apart: true, run: () => browseLive(session, mode) },
          { label: "Your matches", run: () => browseHistory(session, mode) },
        ];
      },
      panel: () => ratingsPanel(ratings, principal.name),
    });
  });
}
