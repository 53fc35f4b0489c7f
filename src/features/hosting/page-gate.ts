// The access check for the plain pages. It runs before every route, so a newly added page is protected too.

import type { PageContext } from "../../base/web.ts";
import { StoreFailure } from "../../db/backend.ts";
import type { Services } from "../../session/services.ts";
import { mayJoin } from "../accounts/admission.ts";
import { type Player, playerWith } from "../accounts/store/players.ts";
import { SCREEN_PATHS } from "../big-screen/page.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { refusalFor } from "../moderation/store/bans.ts";
import { keyMatches, linkKey } from "./store/link-keys.ts";

/** For how long a stream goes on before its reader is checked again. */
const RECHECK_TIME = 5000;

interface Arcade {
  readonly services: Services;
  readonly games: readonly GameEntry[];
  /** The hash of the join code, if there is one. */
  readonly pass: string | undefined;
}

/** The credential that a refused visitor must give. */
export type Credential = "personal code" | "join code";

/** The key that opens the projector's pages and no others. It changes with the join code. */
export function screenKey({ services, pass = "" }: Arcade): Promise<string> {
  return linkKey(services.store, `screen ${pass}`);
}

export function viewerOf({ store }: Services, context: PageContext): Promise<Player | undefined> {
  const { identity } = context.var;
  return store.read(async (database) => identity && playerWith(database, identity));
}

/** Whether visitors need a code, according to this process's cached settings. */
export function needsCode({ services, pass }: Arcade): boolean {
  return pass !== undefined || services.settings.current.joining === "roster";
}

async function hasScreenKey(arcade: Arcade, { req }: PageContext): Promise<boolean> {
  const paths = [...SCREEN_PATHS, ...arcade.games.flatMap(({ screenPaths = [] }) => screenPaths)];
  return paths.includes(req.path) && keyMatches(req.query("key"), await screenKey(arcade));
}

async function missingFromViewer({ services, pass }: Arcade, context: PageContext): Promise<Credential | undefined> {
  const { store } = services;
  const viewer = await viewerOf(services, context);
  const banned = viewer && (await refusalFor(store, viewer, context.var.address));
  const player = banned ? undefined : viewer;
  if (!(await mayJoin(store, player))) return "personal code";
  return pass === undefined || player?.pass === pass ? undefined : "join code";
}

/** Relays a stream while its reader is still admitted, and otherwise throws, which closes the connection. */
async function* whileAdmitted<Chunk>(
  arcade: Arcade,
  context: PageContext,
  chunks: AsyncIterable<Chunk>,
): AsyncGenerator<Chunk> {
  const { settings } = arcade.services;
  // The first chunk is checked too, since the arcade may have been closed after the request was let in.
  let checked = { at: -Infinity, settings: settings.current };
  for await (const chunk of chunks) {
    // A chunk may be newer than the cached settings. During a database outage, the settings cannot change.
    await settings.refresh().catch((error: unknown) => {
      if (!(error instanceof StoreFailure)) throw error;
    });
    const due = checked.settings !== settings.current || performance.now() - checked.at >= RECHECK_TIME;
    if (due && needsCode(arcade)) {
      checked = { at: performance.now(), settings: settings.current };
      if (await missingFromViewer(arcade, context)) throw new Error("The reader is no longer admitted.");
    }
    yield chunk;
  }
}

/** Lets a request through, or returns what its visitor lacks. */
export async function passGate(arcade: Arcade, context: PageContext): Promise<Credential | undefined> {
  if (await hasScreenKey(arcade, context)) return undefined;
  const { stream } = context.var;
  context.set("stream", (chunks) => stream(whileAdmitted(arcade, context, chunks)));
  return missingFromViewer(arcade, context);
}
