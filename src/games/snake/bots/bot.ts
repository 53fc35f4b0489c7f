import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { until } from "../../../base/abort.ts";
import { causeOf, Failure, UsageFailure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import type { HttpClient } from "../../../session/files.ts";
import type { Session } from "../../../session/session.ts";
import type { Heading } from "../field.ts";
import { type ApiGame, requestMaker } from "./battlesnake.ts";
import { BUILT_IN, type BuiltIn, EFFORT, makePilot } from "./built-in.ts";
import type { Pilot, Sight } from "./sight.ts";

/** A server that sleeps when idle needs longer for its first answer than for a move. */
const GREETING_TIME = 5000;
const INFO = z.object({ apiversion: z.literal(["1", 1]) });
const MOVE = z.object({ move: z.enum(["up", "down", "left", "right"]), shout: z.optional(z.unknown()) });

/** How a bot's answers have been, over all its games. */
export interface Tally {
  moves: number;
  faults: number;
  /** Milliseconds, in all and for the last. */
  latency: number;
  lastLatency: number;
  /** What was wrong with the last bad answer, and which move that was. */
  fault?: { readonly cause: string; readonly move: number };
}

/** A built-in bot, or one that is asked over HTTP. It plays one game at a time. */
export interface Bot {
  readonly name: string;
  readonly builtIn?: BuiltIn;
  readonly tally?: Tally;
  readonly plan: readonly number[];
  start(game: Omit<ApiGame, "timeout">, sight: Sight): Promise<void>;
  choose(sight: Sight): Heading | Promise<Heading>;
  end(sight: Sight, alive: boolean): Promise<void>;
}

export function newGame(): Omit<ApiGame, "timeout"> {
  return { id: randomUUID(), answers: new Map() };
}

function builtInBot(name: string, builtIn: BuiltIn, effort: number): Bot {
  let pilot: Pilot = makePilot(builtIn, effort);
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

function parseAnswer<T>(text: string, shape: z.ZodMiniType<T>, wanted: string): T {
  try {
    return z.parse(shape, JSON.parse(text));
  } catch {
    throw new Failure(`its answer ${quote(text.trim())} is not JSON with ${wanted}`);
  }
}

async function httpBot(http: HttpClient, signal: AbortSignal, name: string, url: URL, timeout: number): Promise<Bot> {
  const ask = (path: string, body: string | undefined, patience: number): Promise<string> => {
    const address = new URL(url);
    address.pathname = `${url.pathname.replace(/\/$/, "")}/${path}`;
    return until(http(address, body, patience), signal);
  };
  try {
    parseAnswer(await ask("", undefined, GREETING_TIME), INFO, '"apiversion": "1"');
  } catch (error) {
    signal.throwIfAborted();
    throw new Failure(`Cannot use the bot at ${url.href}: ${causeOf(error)}.`);
  }
  const tally: Tally = { moves: 0, faults: 0, latency: 0, lastLatency: 0 };
  let [answers, bodyOf]: [ApiGame["answers"], ReturnType<typeof requestMaker>] = [new Map(), () => ""];
  // The API has the answers to these two ignored.
  const tell = async (path: string, body: string): Promise<void> =>
    void (await ask(path, body, timeout).catch(() => signal.throwIfAborted()));
  return {
    name,
    tally,
    plan: [],
    start(game, sight) {
      [answers, bodyOf] = [game.answers, requestMaker({ ...game, timeout }, sight)];
      return tell("start", bodyOf(sight, true));
    },
    async choose(sight) {
      const body = bodyOf(sight, true);
      const started = performance.now();
      let heading = sight.heading;
      let shout = "";
      try {
        const answer = parseAnswer(await ask("move", body, timeout), MOVE, 'a "move" of up, down, left or right');
        heading = ({ up: "U", down: "D", left: "L", right: "R" } as const)[answer.move];
        if (typeof answer.shout === "string") shout = answer.shout.slice(0, 256);
      } catch (error) {
        signal.throwIfAborted();
        tally.faults++;
        tally.fault = { cause: causeOf(error), move: tally.moves };
      }
      tally.moves++;
      tally.lastLatency = Math.min(timeout, Math.round(performance.now() - started));
      tally.latency += tally.lastLatency;
      answers.set(sight.you.name, { latency: tally.lastLatency, shout });
      return heading;
    },
    end: (sight, alive) => tell("end", bodyOf(sight, alive)),
  };
}

/** Each gets a name of its own. One that cannot be reached is a failure. */
export function openBots(session: Session, wanted: readonly string[], timeout: number): Promise<Bot[]> {
  const names: string[] = [];
  const unique = (name: string): string => {
    names.push(name);
    const count = names.filter((other) => other === name).length;
    return count > 1 ? `${name} ${count}` : name;
  };
  return Promise.all(
    wanted.map(async (text) => {
      const builtIn = BUILT_IN.find((name) => name === text);
      if (builtIn) return builtInBot(unique(builtIn), builtIn, session.principal.limited ? EFFORT.shared : EFFORT.full);
      if (!/^https?:\/\//.test(text) || !URL.canParse(text)) {
        throw new UsageFailure(
          `The bot ${quote(text)} is neither ${BUILT_IN.join(", ")} nor an address such as http://localhost:8000.`,
        );
      }
      const { http } = session.principal;
      if (!http) throw new Failure("Only somebody at the host's own command line can give a bot's address.");
      const url = new URL(text);
      return httpBot(
        http,
        session.signal,
        unique(`${url.host}${url.pathname}`.replace(/^localhost|^127\.0\.0\.1|\/$/g, "") || url.host),
        url,
        timeout,
      );
    }),
  );
}

export function meanLatency({ latency, moves }: Tally): number {
  return Math.round((10 * latency) / (moves || 1)) / 10;
}
