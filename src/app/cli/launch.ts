import { userInfo } from "node:os";
import { dataFolder, Store } from "../../db/store.ts";
import { signIn } from "../../features/accounts/store/players.ts";
import type { ArcadeSession } from "../../features/catalog/arcade-session.ts";
import { storagesOf } from "../../features/catalog/game-entry.ts";
import { Quit } from "../../session/ending.ts";
import { runSession } from "../../session/run-session.ts";
import { createSession } from "../../session/session.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { LocalTerminal } from "../../transports/local.ts";
import { openArcade, withGames } from "../arcade.ts";
import { GAMES } from "../games.ts";
import { attendOncePlaying } from "../session-wiring.ts";
import { localFiles } from "./files.ts";
import { request } from "./http-client.ts";

/** How long work that does not watch the session's end may hold up the exit. A transaction cut short is rolled back. */
const GRACE_TIME = 15_000;

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no entry in the password file.
    return process.env.USER ?? "player";
  }
}

/** What a command does with its arguments. */
export type CommandBody = (session: ArcadeSession, args: string[]) => Promise<void>;

/** The session of the machine's user, who may reach its files and network. */
export function ownerSession(terminal: Terminal, store: Store): ArcadeSession {
  const identity = { kind: "local", value: userName() } as const;
  const { services, catalog } = openArcade(store, GAMES);
  const credentials = {
    identity,
    files: localFiles,
    http: request,
    signIn: () => signIn(store, identity, identity.value),
  };
  const session = withGames(createSession(terminal, services, credentials), catalog);
  attendOncePlaying(session);
  services.onFault = session.end;
  return session;
}

/** Runs a command for the person at this machine's terminal, and exits. */
export async function launch(work: CommandBody): Promise<never> {
  const terminal = new LocalTerminal();
  const store = new Store(dataFolder(), process.env.ARCADE_DATABASE || undefined, storagesOf(GAMES));
  const session = ownerSession(terminal, store);
  const { services } = session;
  process.on("SIGTERM", async () => {
    // A server saves its players' games itself, so as to tell them.
    await (services.hosting ? services.shutdown.drain(session.signal) : services.shutdown.saveAll());
    session.end(new Quit(143));
  });
  process.on("SIGQUIT", () => session.end(new Quit(131)));
  process.on("uncaughtException", (error) => services.onFault(error));
  let overdue: NodeJS.Timeout | undefined;
  session.signal.addEventListener("abort", () => {
    const { reason } = session.signal;
    overdue = setTimeout(() => process.exit(reason instanceof Quit ? reason.exitCode : 1), GRACE_TIME);
  });
  const onBug = (error: unknown): void => void (process.env.ARCADE_DEBUG && console.error(error));
  const status = await runSession(session, () => work(session, process.argv.slice(2)), onBug);
  clearTimeout(overdue);
  await Promise.all([services.close(), terminal.flush()]);
  process.exit(terminal.outputClosed && !terminal.interactive ? 0 : status);
}
