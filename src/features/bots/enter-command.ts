// `bot enter`: a terminal that stays open, and through which the arcade reaches its player's bot.

import { until } from "../../base/abort.ts";
import { Failure, UsageFailure } from "../../base/failure.ts";
import { formatRoute } from "../../base/route.ts";
import { quote } from "../../base/text.ts";
import type { Tunnel } from "../../base/tunnel.ts";
import { Closing } from "../../session/ending.ts";
import { requestCode } from "../accounts/store/personal-codes.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { keepToOpen } from "../catalog/closed-games.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { addEntrants } from "../events/store/entrants.ts";
import { eventNamed } from "../events/store/records.ts";
import { tryOut } from "./bot-match.ts";
import type { BotEntry } from "./hand-in.ts";
import { type Entry, enterLine, gameOfContest, remoteWord, sshLine } from "./ssh-lines.ts";
import { ANSWER_TIME, BotClient, greet, LONGEST_ANSWER_TIME } from "./store/client.ts";
import { type BotReport, type BotRequest, type Reply, replyOf } from "./store/connection.ts";
import { checkBotName, claimBot } from "./store/ownership.ts";
import { type BotRecord, botById, botTopic } from "./store/records.ts";

async function requireRunningBot({ principal, services, signal }: ArcadeSession, entry: Entry): Promise<Tunnel> {
  const { tunnel } = principal;
  const line = enterLine(services, entry);
  if (!tunnel)
    throw new UsageFailure(`The arcade reaches your bot through ssh -R; with your bot on port 8000, type: ${line}`);
  const fault = await greet({ ask: (request) => until(replyOf(tunnel, request), signal) });
  if (fault)
    throw new Failure(
      `Cannot use your bot: ${fault}. Start it, put its port in place of 8000 if that differs, and type: ${line}`,
    );
  return tunnel;
}

/** The greeting is the same for all games, so only a move tells which one a bot plays. */
async function requireTrialMove(
  { signal }: ArcadeSession,
  tunnel: Tunnel,
  name: string,
  game: BotEntry,
): Promise<void> {
  // It is told the usual time but given the longest, since an event may allow that.
  const ask = (request: BotRequest): Promise<Reply> =>
    until(replyOf(tunnel, { ...request, timeout: LONGEST_ANSWER_TIME }), signal);
  const bot = new BotClient(name, { ask }, ANSWER_TIME);
  await tryOut(game.bots, bot, signal);
  const { fault } = bot.stats;
  if (fault)
    throw new Failure(
      `Your bot failed a trial move of ${game.title}: ${fault.message}. If it plays another game, give that as --game. If it has crashed, its own terminal says why; start it again.`,
    );
}

export async function checkEvent({ games, services }: ArcadeSession, name: string, game: GameEntry): Promise<void> {
  const event = await services.store.read((database) => eventNamed(database, name));
  const wanted = gameOfContest(games, event);
  if (!wanted) throw new Failure(`${quote(event.name)} is for people, not for bots.`);
  if (wanted !== game) throw new Failure(`${quote(event.name)} is for bots of --game ${wanted.id}.`);
}

function showReport({ console, services }: ArcadeSession, { text, replay }: BotReport): void {
  const url = services.hosting?.url;
  const link = url ? url + formatRoute(replay) : `${sshLine(services, "-t")} replay ${replay?.replay}`;
  console.print(replay ? `${text}\n  Replay: ${link}` : text);
}

/** Ends the session once the bot is no longer this terminal's. */
function watchClaim(session: ArcadeSession, { id, name, claim }: BotRecord): void {
  const { store } = session.services;
  const check = async (): Promise<void> => {
    const now = await botById(store, id);
    if (!now || now.retired) session.end(new Failure(`${quote(name)} has been removed or hidden.`));
    // This is no failure, so that a loop which enters it again does not take it back.
    else if (now.claim !== claim)
      session.end(
        new Failure(
          `${quote(name)} has ${now.revision > 0 ? "been handed in as a file" : "moved to another terminal"}.`,
          0,
        ),
      );
  };
  store.bus.subscribe(botTopic(id), () => check().catch(store.logFault), session.signal);
  check().catch(store.logFault);
}

async function welcome(session: ArcadeSession, bot: BotRecord, game: GameEntry, entry: Entry): Promise<void> {
  const { console, principal, services } = session;
  const player = await principal.player();
  const code = player.guest ? (await requestCode(services.store, player.id)).code : undefined;
  if (code) {
    console.print(
      `You have no SSH key, so the personal code ${code} is what makes this bot yours. Keep it secret, and next time type:\n  ${enterLine(services, entry, code)}`,
    );
  }
  if (entry.event !== undefined)
    await addEntrants(services.store, entry.event, [{ id: player.id, botId: bot.id, shownName: bot.name }]);
  console.print(
    [
      `${bot.name} is entered for ${game.title}${entry.event === undefined ? "" : `, and is in ${quote(entry.event)}`}.`,
      "Leave this open: its results show here, and Ctrl+C takes it offline. To try it, in another terminal:",
      `  ${sshLine(services, "", code)} ${game.bots?.practice(remoteWord(bot.name))}`,
    ].join("\n"),
  );
}

export async function enterBot(session: ArcadeSession, typed: string, game: BotEntry, event?: string): Promise<void> {
  const { principal, services, signal } = session;
  keepToOpen(session, game, session.end, signal);
  const entry = { name: checkBotName(typed, game.bots.builtIn), game: game.id, event };
  if (event !== undefined) await checkEvent(session, event, game);
  const tunnel = await requireRunningBot(session, entry);
  await requireTrialMove(session, tunnel, entry.name, game);
  await services.bots.listen();
  const bot = await claimBot(services.store, {
    ownerId: (await principal.player()).id,
    name: entry.name,
    game: game.id,
  });
  const hosting = services.bots.host(bot, {
    tunnel,
    closed: signal,
    cutOff: () => signal.reason instanceof Closing,
    show: (report) => showReport(session, report),
  });
  watchClaim(session, bot);
  await welcome(session, bot, game, entry).catch(session.end);
  await hosting;
  signal.throwIfAborted();
}
