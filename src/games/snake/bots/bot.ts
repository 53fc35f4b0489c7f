import { randomUUID } from "node:crypto";
import { type BotStats, type HttpBot, openBot } from "../../../features/bots/http-bot.ts";
import type { Session } from "../../../session/session.ts";
import type { SoloOptions } from "../choice.ts";
import type { Heading } from "../field.ts";
import { type ApiGame, askForMove, requestMaker } from "./battlesnake.ts";
import { BUILT_IN, type BuiltIn, EFFORT, makePilot } from "./built-in.ts";
import type { Observation, Strategy } from "./observation.ts";

/** A built-in bot, or one that is asked over HTTP. It plays one game at a time. */
export interface Bot {
  readonly name: string;
  readonly builtIn?: BuiltIn;
  /** For one that a player has entered. */
  readonly botId?: number;
  readonly tally?: BotStats;
  readonly plan: readonly number[];
  start(game: Omit<ApiGame, "timeout">, sight: Observation): Promise<void>;
  choose(sight: Observation): Heading | Promise<Heading>;
  end(sight: Observation, alive: boolean): Promise<void>;
}

/** What is shown of a bot beside its game. */
export type BotStatus = Pick<Bot, "name" | "tally">;

export function newGame(): Omit<ApiGame, "timeout"> {
  return { id: randomUUID(), answers: new Map() };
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

function httpBot(name: string, server: HttpBot): Bot {
  let answers: ApiGame["answers"] = new Map();
  let bodyOf: ReturnType<typeof requestMaker> = () => "";
  return {
    name,
    botId: server.line.id,
    tally: server.stats,
    plan: [],
    start(game, sight) {
      answers = game.answers;
      bodyOf = requestMaker({ ...game, timeout: server.timeout }, sight);
      return server.tell("start", bodyOf(sight, true));
    },
    choose: async (sight) => (await askForMove(server, answers, sight.you.name, bodyOf(sight, true))) ?? sight.heading,
    end: (sight, alive) => server.tell("end", bodyOf(sight, alive)),
  };
}

/** Each gets a name of its own. One that cannot be reached is a failure. */
export async function openBrains(
  session: Session,
  wanted: readonly string[],
  timeout: number,
): Promise<{ name: string; brain: BuiltIn | HttpBot }[]> {
  const brains = await Promise.all(
    wanted.map(
      (text) =>
        BUILT_IN.find((name) => name === text) ?? openBot(session, text, { game: "snake", timeout, builtIn: BUILT_IN }),
    ),
  );
  const names = new Set<string>();
  return brains.map((brain) => {
    const own = typeof brain === "string" ? brain : brain.name;
    let name = own;
    for (let count = 2; names.has(name); count++) name = `${own} ${count}`;
    names.add(name);
    return { name, brain };
  });
}

export async function openBots(session: Session, wanted: readonly string[], timeout: number): Promise<Bot[]> {
  const effort = session.principal.limited ? EFFORT.shared : EFFORT.full;
  const brains = await openBrains(session, wanted, timeout);
  return brains.map(({ name, brain }) =>
    typeof brain === "string" ? builtInBot(name, brain, effort) : httpBot(name, brain),
  );
}

export interface BotOptions extends SoloOptions {
  readonly bot?: readonly string[];
  readonly timeout?: number;
  readonly games?: number;
  readonly json?: boolean;
}
