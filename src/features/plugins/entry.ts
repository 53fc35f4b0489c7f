// A game from outside as an entry in the list of games. Its seats decide what it is offered.

import type { Command } from "commander";
import { COLORS } from "../../runtime/canvas-checks.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { hasRooms, isDuel, leastSeats, mostSeats, usualLevel } from "../../runtime/definition.ts";
import { optionsOf } from "../../runtime/options.ts";
import { maxSeedOf } from "../../runtime/seed.ts";
import type { Session } from "../../session/session.ts";
import { MENU_HINTS } from "../../ui/menu.ts";
import { botSupportOf } from "../bots/bot-support.ts";
import { ladderItem } from "../bots/route.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { optionFlags, optionRows } from "../catalog/option-controls.ts";
import { previewOf } from "../catalog/preview.ts";
import { wholeNumber } from "../commands/options.ts";
import type { EventGame } from "../events/event-game.ts";
import { plainEvent } from "../events/event-game.ts";
import { askForCode } from "../lobby/invitation.ts";
import type { LobbyHeading, LobbyItem } from "../lobby/lobby.ts";
import { runLobby } from "../lobby/lobby.ts";
import { defineComputerCommand, defineDuelCommands, defineRoomCommands } from "../matches/commands.ts";
import type { Choices } from "../matches/duel-lobby.ts";
import { duelLobby } from "../matches/duel-lobby.ts";
import { joinByCode } from "../matches/duels.ts";
import { RATINGS_SHOWN, ratingsPanel } from "../matches/ratings-panel.ts";
import { joinRoom, playPrivate, playPublic } from "../matches/rooms.ts";
import { tableOf } from "../matches/store/live-room.ts";
import { topRatings } from "../matches/store/ratings.ts";
import type { MatchOptions } from "../matches/store/records.ts";
import { PERIOD_HINT, PeriodTabs } from "../scores/period-tabs.ts";
import type { ScoreTable } from "../scores/store/score-types.ts";
import type { DailyRecord } from "../solo/daily.ts";
import { dailyRecord, dailyTable, dayOf, declaredDaily, reloadAtMidnight } from "../solo/daily.ts";
import { playRounds, printScore } from "../solo/play.ts";
import type { SoloConfig } from "../solo/solo-config.ts";
import { roundOf } from "../solo/solo-config.ts";
import { scoresPanel } from "../solo/solo-lobby.ts";
import { requireSaved } from "../solo/solo-matches.ts";

function playsAlone(game: GameDefinition): boolean {
  return leastSeats(game) === 1;
}

async function dailyOf({ services, principal }: Session, game: GameDefinition): Promise<SoloConfig<unknown>> {
  return declaredDaily(services.store, game, (await principal.player()).id);
}

interface Item extends LobbyItem {
  /** The scores beside it. Without them, the ratings are. */
  readonly table?: ScoreTable;
}

function describeDaily({ daily }: GameDefinition, { attempts, streak }: DailyRecord): string {
  const left = daily?.attempts ? `${Math.max(0, daily.attempts - attempts)} left` : [];
  return [left, streak > 0 ? `streak ${streak}` : []].flat().join(" · ");
}

/** The lobby of any game but a duel. */
function gameLobby(
  session: ArcadeSession,
  game: GameDefinition,
  heading: LobbyHeading,
  choices: Choices,
): Promise<void> {
  const { screens, services, principal } = session;
  const { store } = services;
  const tabs = new PeriodTabs();
  const chosen = (): MatchOptions => optionsOf(game, choices);
  let record: DailyRecord = { attempts: 0, streak: 0 };

  const alone = (): Item[] => [
    {
      label: hasRooms(game) ? "Play alone" : "Play",
      color: hasRooms(game) ? undefined : heading.color,
      table: roundOf(game, chosen()).table,
      run: () => playRounds(session, game, () => roundOf(game, chosen())),
    },
  ];
  const daily = (): Item => ({
    label: "Daily challenge",
    detail: describeDaily(game, record),
    table: dailyTable(game.game, dayOf(), game.version),
    run: () => playRounds(session, game, () => dailyOf(session, game)),
  });
  const together = (): Item[] => [
    ...(usualLevel(game)
      ? [{ label: "Play the computer", run: () => playPrivate(session, game, 1, { ...chosen(), clock: 0 }) }]
      : []),
    { label: "Quick match", run: () => playPublic(session, game, 1, chosen()) },
    { label: "Private room", run: () => playPrivate(session, game, 1, { ...chosen(), waits: 1 }) },
    { label: "Join with a code", run: () => askForCode(screens, (code) => joinRoom(session, game, code)) },
  ];

  return runLobby<Item>(screens, {
    heading,
    help: game.help ?? [],
    hints: playsAlone(game) ? [...MENU_HINTS, PERIOD_HINT] : MENU_HINTS,
    input: (input) => tabs.input(input),
    shown: reloadAtMidnight,
    async load() {
      if (game.daily) record = await dailyRecord(store, game, principal.id);
    },
    items: () => [
      ...(hasRooms(game) ? together() : []),
      ...(playsAlone(game) ? alone() : []),
      ...(game.daily ? [daily()] : []),
      ...(game.legal && hasRooms(game) ? [ladderItem(session, game.game)] : []),
      ...optionRows(game, choices, (name, value) => (choices[name] = value)).map((row, index) => ({
        ...row,
        apart: index === 0,
      })),
    ],
    async panel(item) {
      const table = item?.table ?? (hasRooms(game) ? undefined : roundOf(game, chosen()).table);
      return table
        ? scoresPanel(store, table, tabs)
        : ratingsPanel(await topRatings(store, game.id, RATINGS_SHOWN), principal.name);
    },
  });
}

function defineCommands(command: Command, session: ArcadeSession, game: GameDefinition, heading: LobbyHeading): void {
  for (const flag of optionFlags(game)) command.addOption(flag);
  if (hasRooms(game)) {
    command.action((choices: Choices) => gameLobby(session, game, heading, choices));
    defineRoomCommands(command, session, game);
  }
  if (playsAlone(game)) {
    (hasRooms(game) ? command.command("alone").description("play alone, for a score") : command)
      .option("--seed <n>", "the same seed gives the same game", wholeNumber(0, maxSeedOf(game)))
      .action(async ({ seed }: { seed?: number }) =>
        requireSaved(await playRounds(session, game, roundOf(game, optionsOf(game, command.opts()), seed))),
      );
  }
  if (game.daily)
    command
      .command("daily")
      .description("play today's challenge")
      .action(async () => printScore(session, await playRounds(session, game, () => dailyOf(session, game))));
}

/** A heat may have as few as two people, so a game that needs more must have bots to fill it. */
function eventsOf(game: GameDefinition): EventGame[] {
  // The file is named in an event's setup, so that it is never played by other rules.
  return leastSeats(game) > 2 && !usualLevel(game)
    ? []
    : [plainEvent(game, { version: game.version, source: game.source })];
}

export function entryOf(game: GameDefinition, tagline: string, credit?: () => string): GameEntry {
  const { id, title } = game;
  const heading = { title, tagline, credit, color: COLORS[game.color ?? "accent"], preview: () => previewOf(game) };
  const unscored = `${title} has ratings instead of scores; see "arcade ${id} ratings".`;
  const bots =
    game.legal && mostSeats(game) > 1 ? botSupportOf(game, { version: game.version, source: game.source }) : undefined;
  const common = { id, ...heading, definitions: [game], events: eventsOf(game), bots };
  if (isDuel(game))
    return {
      ...common,
      unscored,
      open: (session) => duelLobby(session, game, heading, {}),
      join: (session, room, watch) => joinByCode(session, game, room, watch),
      define(command, session) {
        command.action((choices: Choices) => duelLobby(session, game, heading, choices));
        defineComputerCommand(command, session, game);
        defineDuelCommands(command, session, game);
      },
    };
  return {
    ...common,
    unscored: game.score ? undefined : unscored,
    mainSetting: (playsAlone(game) ? roundOf(game).table : tableOf(game, { terms: {}, listed: true }))?.setting,
    open: (session) => gameLobby(session, game, heading, {}),
    join: hasRooms(game) ? (session, room, watch) => joinRoom(session, game, room, Number(!watch)) : undefined,
    define: (command, session) => defineCommands(command, session, game, heading),
  };
}
