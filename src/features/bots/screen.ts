// One bot's screen: what can be done with it, and its games.

import { randomInt } from "node:crypto";
import { Missing } from "../../base/failure.ts";
import { countOf, formatAge } from "../../base/numbers.ts";
import { isDuel, leastSeats } from "../../runtime/definition.ts";
import { maxSeedOf } from "../../runtime/seed.ts";
import { within } from "../../session/session.ts";
import { noticeDialog } from "../../ui/dialogs.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import { numberedRows, readerScreen } from "../../ui/reader.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { keepToOpen, openGames } from "../catalog/closed-games.ts";
import { ladderTopic } from "../ladder/store/standings.ts";
import { type LobbyControl, type LobbyItem, runLobby } from "../lobby/lobby.ts";
import { termsFor } from "../matches/duel-lobby.ts";
import { playMatch } from "../matches/duels.ts";
import { reportDialog } from "../moderation/submission-kind.ts";
import { workshopItems } from "../workshop/route.ts";
import { clientOf } from "./bot-match.ts";
import { complaintAbout } from "./complaint.ts";
import { downloadOf, handInDialog, whileBusy } from "./hand-in-screens.ts";
import { drawListAndPanel, overviewPanel, RESULT_COLORS } from "./layout.ts";
import { openBots } from "./open-bot.ts";
import { describeBot, gameOfBot, loadOverview, type Overview, sourceFile } from "./overview.ts";
import { askToRemove } from "./removal.ts";
import { botRoute, sourcePath } from "./route.ts";
import { playSeries } from "./series.ts";
import { describeFault } from "./store/client.ts";
import type { PlayedGame } from "./store/games.ts";
import { type BotRecord, botById, botsOf, botTopic, mayRead, requireAvailable } from "./store/records.ts";
import { loadProgram, type Revision } from "./store/revisions.ts";

const SERIES_GAMES = 10;
/** The ladder may finish many games in this time, and a screen looks only once. */
const RELOAD_TIME = 1000;

interface Item extends LobbyItem {
  readonly played?: PlayedGame;
}

/** Reloads a lobby soon after any of the topics is announced. */
export function followTopics(
  { services }: ArcadeSession,
  { view, reload }: LobbyControl,
  topics: readonly string[],
): void {
  let due = false;
  const soon = (): void => {
    if (due) return;
    due = true;
    view.after(RELOAD_TIME, () => {
      due = false;
      reload();
    });
  };
  for (const topic of topics) services.store.bus.subscribe(topic, soon, view.signal);
}

async function readSource(session: ArcadeSession, bot: BotRecord, revision: number): Promise<void> {
  if (!mayRead(session.principal, bot)) return;
  const { source, language } = await loadProgram(session.services.store, { ...bot, revision });
  await session.screens.show(
    readerScreen({
      title: `${bot.name}, revision ${revision}`,
      rows: (columns) => numberedRows(source, columns).map((text) => ({ text })),
      handouts: [downloadOf(session, sourceFile(bot.name, language), sourcePath(bot.name, revision))],
    }),
  );
}

async function browseRevisions(session: ArcadeSession, { bot, revisions, readable }: Overview): Promise<void> {
  const describe = ({ revision, language, rating, time }: Revision): { label: string; detail: string } => ({
    label: `${revision}  ${language}`,
    detail: `${rating ?? "not rated"} · ${formatAge(Date.now() - time)}`,
  });
  const list = pickDialog(`Revisions of ${bot.name}`, revisions, describe, "", 56);
  for (let one = await session.screens.show(list); one && readable; one = await session.screens.show(list))
    await readSource(session, bot, one.revision);
}

async function playShortSeries(session: ArcadeSession, { bot, game }: Overview): Promise<void> {
  const { screens, services } = session;
  const support = game.bots;
  const others = await services.store.read((database) => botsOf(database, game.id));
  const opponents = [
    ...support.builtIn.map((label) => ({ label, detail: "built in" })),
    ...others.flatMap(({ id, name, owner, online }) =>
      online && id !== bot.id ? { label: name, detail: `by ${owner}` } : [],
    ),
  ];
  const picked = await screens.show(pickDialog(`${bot.name} against`, opponents, (one) => ({ ...one }), "", 56));
  if (!picked) return;
  const against = new Array<string>(Math.max(2, leastSeats(support.definition)) - 1).fill(picked.label);
  const words = await whileBusy(session, `Playing ${SERIES_GAMES} games…`, async (busy) => {
    const contenders = await openBots(busy, support, [bot.name, ...against]);
    const seed = randomInt(maxSeedOf(support.definition));
    const [own] = await playSeries(busy, { support, terms: support.terms, contenders, games: SERIES_GAMES, seed });
    const { wins = 0, draws = 0, faults = 0 } = own ?? {};
    const fault = clientOf(contenders[0])?.stats.fault;
    return [
      `${bot.name} won ${wins}, drew ${draws} and lost ${SERIES_GAMES - wins - draws}.`,
      ...(fault ? [`It had a fault in ${countOf(faults, "game")}. The last: ${describeFault(fault)}.`] : []),
    ];
  });
  if (words) await screens.show(noticeDialog(`${bot.name} v ${picked.label}`, ...words));
}

async function challenge(session: ArcadeSession, { bot, game }: Overview): Promise<void> {
  const { definition } = game.bots;
  const opponent = { bot: "", bot_id: bot.id };
  await requireAvailable(session.services.store, bot, session.principal.id);
  await session.location.during({ route: { game: game.id } }, () =>
    playMatch(session, definition, termsFor(definition, {}, opponent), opponent),
  );
}

function actionsOf(session: ArcadeSession, overview: Overview): Item[] {
  const { principal, services } = session;
  const { bot, game, readable, revisions } = overview;
  const own = bot.ownerId === principal.id;
  const handedIn = bot.revision > 0;
  const report = async (): Promise<void> => reportDialog(session, await complaintAbout(services.store, bot));
  const all: [offered: boolean, Item][] = [
    [bot.online, { label: `Play ${SERIES_GAMES} games`, run: () => playShortSeries(session, overview) }],
    [bot.online && isDuel(game.bots.definition), { label: "Challenge it", run: () => challenge(session, overview) }],
    [own && handedIn, { label: "Hand in a revision", run: () => handInDialog(session, game, { name: bot.name }) }],
    [readable && handedIn, { label: "Read the source", run: () => readSource(session, bot, bot.revision) }],
    [
      revisions.length > 1,
      { label: "Revisions", detail: String(bot.revision), run: () => browseRevisions(session, overview) },
    ],
    [!own && principal.limited, { label: "Report it", run: report }],
    [readable, { label: "Remove it", run: () => askToRemove(session, bot) }],
  ];
  const workshop = own && handedIn ? workshopItems(session, "Edit in the workshop", { bot: bot.name }) : [];
  return all.flatMap(([offered, item]) => (offered ? item : [])).toSpliced(-1, 0, ...workshop);
}

function gameItem(session: ArcadeSession, game: string, played: PlayedGame, index: number): Item {
  const { id, seat, result, opponents, fault, revision, replay, rating } = played;
  return {
    played,
    key: `game ${id} ${seat}`,
    label: `${result.padEnd(4)} v ${opponents.join(", ")}`,
    detail: [fault ? `! ${fault.kind}` : (rating ?? []), revision === null ? [] : `r${revision}`].flat().join("  "),
    color: RESULT_COLORS[result],
    apart: index === 0,
    run: replay === null ? undefined : () => session.openRoute(session, { game, replay }),
  };
}

async function runScreen(session: ArcadeSession, first: Overview, close: () => void): Promise<void> {
  const { principal, screens, services } = session;
  const { game } = first;
  let overview = first;
  const heading = () => ({ title: overview.bot.name, tagline: describeBot(overview), color: game.color });
  await runLobby<Item>(screens, {
    heading: heading(),
    repeatable: true,
    help: [
      "Each game leads to its replay, the newest first. There its owner sees what the bot printed beside each move, and where it failed.",
      "After a game stand the rating that it led to, or the kind of its fault, and the revision that played.",
    ],
    async load() {
      const bot = await botById(services.store, first.bot.id);
      if (!bot || bot.retired) return close();
      overview = await loadOverview(services.store, game, bot, principal);
    },
    items: () => [
      ...actionsOf(session, overview),
      ...overview.games.map((played, index) => gameItem(session, game.id, played, index)),
    ],
    shown: (control) => followTopics(session, control, [ladderTopic(game.id), botTopic(first.bot.id)]),
    panel: (item) => overviewPanel("Rating", overview, item?.played),
    draw: (window, theme, menu, panel) => drawListAndPanel(window, theme, heading(), menu, panel),
  });
}

const GONE = Symbol("gone");

/** It closes when the bot is removed or hidden, or its game is closed. */
export async function showBot(session: ArcadeSession, id: number): Promise<void> {
  const { principal, screens, services, location } = session;
  await screens.fullScreen(async () => {
    const bot = await botById(services.store, id);
    if (!bot || bot.retired) throw new Missing("That bot is no longer here.");
    const game = gameOfBot(openGames(session), bot);
    const overview = await loadOverview(services.store, game, bot, principal);
    const scope = new AbortController();
    keepToOpen(session, game, (why) => scope.abort(why), scope.signal);
    try {
      await location.during({ route: botRoute(id) }, () =>
        runScreen(within(session, scope), overview, () => scope.abort(GONE)),
      );
    } catch (error) {
      if (error !== GONE) throw error;
    } finally {
      scope.abort(GONE);
    }
  });
}
