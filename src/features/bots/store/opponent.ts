import type { Agent } from "../../../runtime/agent.ts";
import { AgentFault } from "../../../runtime/agent.ts";
import { readEntry } from "../../../runtime/log.ts";
import type { Match } from "../../../runtime/match.ts";
import { matchOf } from "../../../runtime/playback.ts";
import { SandboxLost } from "../../../sandbox/sandbox.ts";
import type { MatchRecord } from "../../matches/store/records.ts";
import { senderOf } from "../../people/store/mutes.ts";
import type { Bots } from "./bots.ts";
import { BotClient } from "./client.ts";
import { insertLog, packLog } from "./logs.ts";
import { agentsFor, protocolOf } from "./protocol.ts";
import { botById, botKey, refuseDuringContest } from "./records.ts";
import { despiteLostSandbox } from "./sandbox-connection.ts";

/** A player's bot in a duel against a person. */
export interface BotOpponent extends Agent {
  /** Stores what it printed, and tells its owner how the match went. */
  conclude(record: MatchRecord): void;
}

/**
 * Takes a file through the match so far, from the start that `past` is at. After a restart or a lost sandbox, it then has its
 * variables and its log again.
 */
async function recall(agent: Agent, seat: number, past: Match, { entries, names }: Match): Promise<void> {
  const { instance } = past;
  await agent.start?.(await instance.view(seat), names);
  for (const [time, stored] of [...entries]) {
    const entry = readEntry(stored, false);
    if ("move" in entry && (entry.seat ?? past.turn[0]) === seat)
      await agent.choose(await instance.view(seat), names, () => instance.legal(seat));
    await past.apply(time, entry);
  }
}

/** The agent for the seat of a player's bot, if the duel has one. It calls the bot when its first move is wanted. */
export function botOpponent(
  bots: Bots,
  { seats }: MatchRecord,
  currentMatch: () => Match,
  signal: AbortSignal,
): BotOpponent | undefined {
  const own = seats.find(({ bot_id }) => bot_id !== null);
  const challengerId = own && seats[1 - own.seat]?.player_id;
  if (!own?.bot_id || !challengerId) return undefined;
  const { store } = bots;
  const { bot_id: botId, bot_revision, seat } = own;
  let called: { readonly client: BotClient; readonly agent: Agent } | undefined;

  const call = async (): Promise<Agent> => {
    const bot = await botById(store, botId);
    if (!bot || bot.retired) throw new AgentFault("offline");
    const challenger = await store.read((database) => senderOf(database, challengerId));
    // A rematch, or a match that is taken up again, has not come through the lobby's check.
    await refuseDuringContest(store, bot, challenger.id);
    const match = currentMatch();
    const connection = bots.visit({ ...bot, revision: bot_revision ?? 0 }, challenger, signal);
    const client = new BotClient(bot.name, connection, protocolOf(match.game).moveTime);
    const clients = seats.map((_, index) => (index === seat ? client : undefined));
    let past = connection.sandboxed ? matchOf(match.game, match.replay) : undefined;
    const agent = agentsFor(match, clients, { now: () => (past ?? currentMatch()).time })[seat] as Agent;
    called = { client, agent };
    if (past) await recall(agent, seat, past, match);
    else await agent.start?.(await match.instance.view(seat), match.names);
    past = undefined;
    return agent;
  };
  const finish = async (client: BotClient, agent: Agent, { id, replay_id }: MatchRecord): Promise<void> => {
    const match = currentMatch();
    const replay = replay_id === null ? undefined : { game: match.game.game, replay: replay_id };
    try {
      await Promise.all([
        agent.end?.(await match.instance.view(seat), match.names),
        client.report(protocolOf(match.game).describeResult(match, seat), replay),
      ]);
    } catch (error) {
      if (!(error instanceof SandboxLost)) throw error;
    }
    const log = await packLog(client, seat);
    if (log) await store.write((database) => insertLog(database, id, log), [botKey(log.botId)]);
  };
  return {
    choose: (...question) =>
      despiteLostSandbox(async () => {
        try {
          return await (called?.agent ?? (await call())).choose(...question);
        } catch (error) {
          if (!(error instanceof AgentFault)) called = undefined;
          throw error;
        }
      }),
    conclude(record) {
      if (called) finish(called.client, called.agent, record).catch((error) => signal.aborted || store.logFault(error));
      called = undefined;
    },
  };
}
