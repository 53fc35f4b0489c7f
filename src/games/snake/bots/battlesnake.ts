// Version 1 of the Battlesnake API: https://docs.battlesnake.com/api
import * as z from "zod/mini";
import type { BotClient } from "../../../features/bots/store/client.ts";
import { type Heading, WALL } from "../field.ts";
import type { Observation, Seen } from "./observation.ts";

/** Their snakes are never shorter, and many bots read the second piece without looking. */
const LEAST_LENGTH = 3;

export interface ApiGame {
  readonly id: string;
  readonly timeout: number;
  /** Each snake's last answer, by its name. */
  readonly answers: Map<string, { readonly latency: number; readonly shout: string }>;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

const DIRECTION = z.enum(["up", "down", "left", "right"]);
const MOVE = z.union([DIRECTION, z.object({ move: DIRECTION, shout: z.optional(z.unknown()) })]);

/** Notes the answer under the snake's name. A bad one gives nothing. */
export async function askForMove(
  bot: BotClient,
  answers: ApiGame["answers"],
  name: string,
  body: string,
): Promise<Heading | undefined> {
  const given = await bot.move(body, MOVE, "move", "of up, down, left or right");
  const answer = typeof given === "string" ? { move: given, shout: "" } : given;
  answers.set(name, {
    // A file's time would be all that differs between two games with one seed.
    latency: bot.connection.sandboxed ? 0 : bot.stats.lastLatency,
    shout: typeof answer?.shout === "string" ? answer.shout.slice(0, 256) : "",
  });
  return answer && ({ up: "U", down: "D", left: "L", right: "R" } as const)[answer.move];
}

export function snakeJson(answers: ApiGame["answers"], name: string, health: number, body: readonly Point[]): object {
  const { latency = 0, shout = "" } = answers.get(name) ?? {};
  const customizations = { color: "#888888", head: "default", tail: "default" };
  return {
    id: name,
    name,
    health,
    body,
    latency: String(latency),
    head: body[0],
    length: body.length,
    shout,
    squad: "",
    customizations,
  };
}

export function rulesetSettings(foodSpawnChance: number, minimumFood: number, hazardDamagePerTurn: number): object {
  const squad = { allowBodyCollisions: false, sharedElimination: false, sharedHealth: false, sharedLength: false };
  return { foodSpawnChance, minimumFood, hazardDamagePerTurn, royale: { shrinkEveryNTurns: 0 }, squad };
}

/** Makes the requests' bodies for one game, whose walls never change. */
export function requestMaker(
  { id, timeout, answers }: ApiGame,
  first: Observation,
): (sight: Observation, alive: boolean) => string {
  const { width, height, cells } = first;
  const onEdge = (cell: number, inset: number): boolean => {
    const x = cell % width;
    const y = Math.floor(cell / width);
    return Math.min(x, y, width - 1 - x, height - 1 - y) < inset;
  };
  const inset = Number(cells.every((flags, cell) => flags & WALL || !onEdge(cell, 1)));
  const pointOf = (cell: number): Point => ({
    x: (cell % width) - inset,
    y: height - 1 - inset - Math.floor(cell / width),
  });
  const hazards = [...cells.keys()].filter((cell) => (cells[cell] ?? 0) & WALL && !onEdge(cell, inset)).map(pointOf);
  const snakeOf = ({ name, body: pieces }: Seen, growing: number): object => {
    // As in their game, a tail that will stay is listed more than once. A ghost in the outer wall is shown at the edge.
    const length = Math.max(LEAST_LENGTH, pieces.length + growing);
    const body = Array.from({ length }, (_, offset) => pointOf(pieces.at(Math.min(offset, pieces.length - 1)))).map(
      ({ x, y }) => ({
        x: Math.max(0, Math.min(x, width - 1 - 2 * inset)),
        y: Math.max(0, Math.min(y, height - 1 - 2 * inset)),
      }),
    );
    return snakeJson(answers, name, 100, body);
  };
  const settings = rulesetSettings(0, first.foods.length, 100);
  const name = inset === 0 ? "wrapped" : first.others.length === 0 ? "solo" : "standard";
  const game = { id, ruleset: { name, version: "ttycade-1", settings }, map: "standard", timeout, source: "custom" };
  return (sight, alive) => {
    const you = snakeOf(sight.you, sight.growing);
    const snakes = [...(alive ? [you] : []), ...sight.others.map((other) => snakeOf(other, other.growing ?? 0))];
    const board = {
      height: height - 2 * inset,
      width: width - 2 * inset,
      food: sight.foods.map(pointOf),
      hazards,
      snakes,
    };
    return JSON.stringify({ game, turn: sight.turn, board, you });
  };
}
