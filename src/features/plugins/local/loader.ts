// Games from files. Only the host's own command line and environment can name one.

import { spawnSync } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { createContext, Script } from "node:vm";
import { assetPath } from "../../../base/assets.ts";
import { causeOf, Failure } from "../../../base/failure.ts";
import { truncate } from "../../../base/text.ts";
import type * as Api from "../../../game/api.ts";
import { GameFault } from "../../../runtime/definition.ts";
import type { Services } from "../../../session/services.ts";
import type { GameEntry } from "../../catalog/game-entry.ts";
import { entryOf } from "../entry.ts";
import type { Guard } from "../guard.ts";
import { checkGame } from "../shape.ts";
import type * as loader from "./native-import.ts";

const MAX_CAUSE = 240;
const MOST_CALL_SECONDS = 2;

/**
 * Returns a function that stops an endless loop, which would leave a terminal deaf even to Ctrl+C. Node starts a thread
 * for each such call. That takes 0.1 ms, which one player does not feel and a server cannot spare.
 */
function timeLimit(): <Value>(call: () => Value) => Value {
  const script = new Script("call()");
  const context = createContext();
  let running = false;
  return (call) => {
    // A call inside another shares its limit.
    if (running) return call();
    running = true;
    try {
      return script.runInContext(Object.assign(context, { call }), {
        timeout: 1000 * MOST_CALL_SECONDS,
        displayErrors: false,
      });
    } catch (error) {
      // The error is made in the script's context, so it is no `Error` of ours.
      if (Object(error).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new Error(`it did not return within ${MOST_CALL_SECONDS} seconds, so it may have an endless loop`);
    } finally {
      running = false;
    }
  };
}

/** The cause, with the last line of the plugin that the trace goes through. */
function describe(error: unknown, path: string, trace = error instanceof Error ? (error.stack ?? "") : ""): string {
  const lines = [pathToFileURL(path).href, path].map((name) => /^\d+/.exec(trace.split(`${name}:`)[1] ?? "")?.[0]);
  const line = lines.find((found) => found !== undefined);
  return `${truncate(causeOf(error), MAX_CAUSE)}${line ? ` (${basename(path)}, line ${line})` : ""}`;
}

/** A server's players read only which game failed, and its log has the rest. A local player is the owner, and reads all. */
export function guardFor({ title }: Api.Game, path: string, services: Pick<Services, "hosting" | "onFault">): Guard {
  const limited = timeLimit();
  return (step, call) => {
    try {
      return services.hosting ? call() : limited(call);
    } catch (error) {
      if (error instanceof GameFault) throw error;
      const report = `The game ${title} failed in ${step}: ${describe(error, path)}.`;
      if (!services.hosting) throw new GameFault(report);
      services.onFault(new Error(report, { cause: error }));
      throw new GameFault(`The game ${title} failed, and the host's log says why.`);
    }
  };
}

async function importGame(file: string): Promise<{ readonly game: Api.Game; readonly path: string }> {
  const { nativeImport }: typeof loader = createRequire(import.meta.url)(assetPath("native-import.js"));
  let path = file;
  try {
    path = realpathSync(file);
    if (!statSync(path).isFile()) throw new Error("it is not a file");
    const game = (await nativeImport(pathToFileURL(path).href)).default;
    checkGame(game);
    return { game, path };
  } catch (error) {
    // Node tells the line of a module's syntax error only when it prints the error itself.
    const check =
      error instanceof SyntaxError ? spawnSync(process.execPath, ["--check", path], { encoding: "utf8" }) : undefined;
    throw new Failure(`Cannot load the plugin ${file}: ${describe(error, path, check?.stderr || undefined)}.`);
  }
}

/** A file that is named twice counts once. `taken` are the names that a game cannot have. */
export async function loadPlugins(
  files: readonly string[],
  taken: ReadonlySet<string>,
  services: Pick<Services, "hosting" | "onFault">,
): Promise<GameEntry[]> {
  const loaded = new Map<string, { readonly file: string; readonly path: string; readonly entry: GameEntry }>();
  for (const file of files) {
    const { game, path } = await importGame(file);
    const rival = loaded.get(game.id);
    if (rival?.path === path) continue;
    if (rival || taken.has(game.id)) {
      const owner = rival?.file ?? "a command, page or game of the arcade";
      throw new Failure(`Cannot load the plugin ${file}: its id "${game.id}" is taken by ${owner}.`);
    }
    loaded.set(game.id, {
      file,
      path,
      entry: entryOf(game, guardFor(game, path, services)),
    });
  }
  return Array.from(loaded.values(), ({ entry }) => entry);
}
