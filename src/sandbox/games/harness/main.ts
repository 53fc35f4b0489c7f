// Runs inside the sandbox beside the game, which can change all of it. So it is a convenience, and no part of the boundary.

import { MAX_WIDE_SEED, seedWideRandom } from "../../../game/random.ts";
import { clone } from "../../../runtime/clone.ts";
import { Engine } from "../../../runtime/engine.ts";
import { type Guard, guardedDefinition } from "../../../runtime/guard.ts";
import type { Action, InstanceSetup, Sight } from "../../../runtime/instance.ts";
import { checkGame, FACTS, FUNCTIONS } from "../../../runtime/shape.ts";
import { snapshot } from "../../../runtime/snapshot.ts";
import { Calls, ListedCanvas } from "./canvas.ts";
import { decodeCursor, encodeCursor } from "./cursor.ts";
import { sortAsNodeDoes } from "./sort.ts";

declare const $harness: {
  ask(json: string): string;
  seed(hex: string): void;
  adapt(exports: { default?: unknown }, source: string): object;
  /** The game's function that has been called, and the line at which it begins. */
  running?: { readonly step: string; readonly line?: number };
};

interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly sight: Sight<unknown>;
}

/** Gives `Math.random` other numbers than the rules are going to get. Most calls draw none, so it is seeded at the first. */
function withOwnChance(read: (request: never) => unknown) {
  return (request: { readonly salt: number }): unknown => {
    Math.random = () => {
      const words = seedWideRandom(request.salt % MAX_WIDE_SEED).values.slice(0, 4);
      $harness.seed(Array.from(words, (word) => (word >>> 0).toString(16).padStart(8, "0")).join(""));
      return Math.random();
    };
    return read(request as never);
  };
}

function functionsOf({ default: game }: { default?: unknown }, source: string): object {
  checkGame(game, source);
  const steps = Object.fromEntries(
    FUNCTIONS.map((step) => [step, { step, line: Reflect.get(game, step)?.lineNumber }]),
  );
  /** Whether the picture has read the time. If not, it stays right until the game changes. */
  let timed = false;
  const watchTime = (scene: { time?: number }): void => {
    const { time } = scene;
    const get = (): unknown => {
      timed = true;
      return time;
    };
    if (time !== undefined) Object.defineProperty(scene, "time", { get });
  };
  const guard: Guard = (step, call, given) => {
    $harness.running = steps[step];
    if (step === "draw") watchTime(given[2] as object);
    return call();
  };
  const definition = guardedDefinition(game, guard);
  let engine: Engine;
  let before: string | undefined;
  const cursorOf = (json: unknown): unknown => decodeCursor(json, definition.cursor?.());
  const rules = {
    manifest: () => ({
      facts: Object.fromEntries(FACTS.map((name) => [name, Reflect.get(game, name)])),
      functions: FUNCTIONS.filter((name) => typeof Reflect.get(game, name) === "function"),
    }),
    start(setup: InstanceSetup) {
      engine = new Engine(definition, setup);
      // While a bot thinks, the sandbox's clock counts its work.
      engine.workDone = performance.now;
      return { status: engine.status };
    },
    apply({ time, action }: { time: number; action?: Action<unknown> }) {
      const refusal = engine.apply(time, action);
      return { status: engine.status, refusal };
    },
    /** Whether the state is not what it was at the call before. */
    changed() {
      const last = before;
      before = snapshot(engine.state);
      return before !== last;
    },
  };
  const readers = {
    view: ({ seat }: { seat?: number }) => JSON.parse(snapshot(engine.view(seat))),
    legal: ({ seat }: { seat: number }) => engine.legal(seat),
    think: ({ seat, level, seed }: { seat: number; level: string; seed: number }) => engine.think(seat, level, seed),
    key({ key, seat, cursor }: { key: string; seat: number; cursor?: string }) {
      const pressed = engine.key(key, seat, cursorOf(cursor));
      return { move: pressed.move, cursor: encodeCursor(pressed.cursor) };
    },
    verdict: () => engine.verdict(),
    draw({ width, height, sight }: Drawing) {
      const { seat, best, cursor } = sight;
      const calls = new Calls($harness.ask);
      const targets = engine.paint(new ListedCanvas(calls, "0", [width, height]), {
        ...sight,
        seat,
        best,
        cursor: cursorOf(cursor),
      });
      calls.flush();
      const prompt = seat === undefined ? undefined : engine.prompt(seat);
      return { targets: targets.map(({ area, move }) => [ListedCanvas.idOf(area), move]), prompt, timed };
    },
  };
  return {
    ...rules,
    ...Object.fromEntries(Object.entries(readers).map(([name, read]) => [name, withOwnChance(read)])),
  };
}

$harness.adapt = functionsOf;
Object.assign(globalThis, { structuredClone: (value: unknown) => clone(value) });
sortAsNodeDoes();
