import { randomUUID } from "node:crypto";
import { clientOf, namesOf } from "../../../features/bots/bot-match.ts";
import { openBots } from "../../../features/bots/open-bot.ts";
import type { BotClient, BotStats } from "../../../features/bots/store/client.ts";
import { sittingFor } from "../../../features/bots/store/protocol.ts";
import type { Who } from "../../../runtime/log.ts";
import type { Session } from "../../../session/session.ts";
import { snakeBots } from "../battle/support.ts";
import type { SoloOptions } from "../choice.ts";
import type { Heading } from "../field.ts";
import { type ApiGame, askForMove, requestMaker } from "./battlesnake.ts";
import { type BuiltIn, EFFORT, makePilot } from "./built-in.ts";
import type { Observation, Strategy } from "./observation.ts";

/** A built-in bot, or a player's. It plays one game at a time. */
export interface Bot {
  readonly name: string;
  readonly builtIn?: BuiltIn;
  /** For one that the arcade knows by name. */
  readonly who?: Who;
  readonly tally?: BotStats;
  readonly plan: readonly number[];
  start(game: BotGame, sight: Observation): Promise<void>;
  choose(sight: Observation): Heading | Promise<Heading>;
  end(sight: Observation, alive: boolean): Promise<void>;
}

/** What is shown of a bot beside its game. */
export interface BotStatus extends Pick<Bot, "name" | "tally"> {
  /** Whether a fault has ended its game. */
  readonly isOut?: boolean;
}

interface BotGame extends Omit<ApiGame, "timeout"> {
  readonly seed: number;
}

export function newGame(seed: number): BotGame {
  return { id: randomUUID(), seed, answers: new Map() };
}

function builtInBot(name: string, builtIn: BuiltIn, effort: number): Bot {
  let pilot: Strategy = makePilot(builtIn, effort);
  return {
    name,
    builtIn,
    get plan() {
      return pilot.plan;
    },
    async start() {
      pilot = makePilot(builtIn, effort);
    },
    choose: (sight) => pilot.choose(sight),
    async end() {},
  };
}

function playersBot(name: string, server: BotClient, seat: number): Bot {
  let answers: ApiGame["answers"] = new Map();
  let bodyOf: ReturnType<typeof requestMaker> = () => "";
  return {
    name,
    who: server.connection.who,
    tally: server.stats,
    plan: [],
    start(game, sight) {
      answers = game.answers;
      server.sitting = sittingFor(server, game.seed, seat, game.id);
      bodyOf = requestMaker({ id: server.sitting.id, answers, timeout: server.timeout }, sight);
      return server.tell("start", bodyOf(sight, true));
    },
    choose: async (sight) => (await askForMove(server, answers, sight.you.name, bodyOf(sight, true))) ?? sight.heading,
    end: (sight, alive) => server.tell("end", bodyOf(sight, alive)),
  };
}

/** Each gets a name of its own. One that cannot be reached is a failure. */
export async function openSnakeBots(session: Session, wanted: readonly string[], timeout?: number): Promise<Bot[]> {
  const effort = session.principal.limited ? EFFORT.shared : EFFORT.full;
  const contenders = await openBots(session, snakeBots, wanted, timeout);
  return namesOf(contenders).map((name, index) => {
    const client = clientOf(contenders[index]);
    return client ? playersBot(name, client, index) : builtInBot(name, contenders[index] as BuiltIn, effort);
  });
}

export interface BotOptions extends SoloOptions {
  readonly bot?: readonly string[];
  readonly timeout?: number;
  readonly games?: number;
  readonly json?: boolean;
}
