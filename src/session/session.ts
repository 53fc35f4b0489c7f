import { setMaxListeners } from "node:events";
import type { Source } from "../formats/text-file.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { Console } from "./console.ts";
import { Hangup, Quit } from "./ending.ts";
import { Keyboard } from "./keyboard.ts";
import { Location } from "./location.ts";
import { type Credentials, Principal } from "./principal.ts";
import { Screens } from "./screens.ts";
import type { Services } from "./services.ts";

/**
 * The parts of one visit at one terminal. Only commands and game entry points take all of them; other code takes one
 * part.
 */
export interface Session {
  readonly principal: Principal;
  readonly console: Console;
  readonly screens: Screens;
  readonly location: Location;
  readonly services: Services;
  /** Aborts when the session ends. Whatever it is waiting for then throws the reason. */
  readonly signal: AbortSignal;
  end(reason: unknown): void;
  /** What Ctrl+C does outside raw mode. */
  onInterrupt: () => void;
}

export function createSession(terminal: Terminal, services: Services, credentials: Credentials): Session {
  const ended = new AbortController();
  const { signal } = ended;
  setMaxListeners(0, signal);
  const end = (reason: unknown): void => ended.abort(reason);
  const keyboard = new Keyboard(terminal);
  const principal = new Principal(services.store, credentials, signal);
  const screens = Screens.create(
    {
      terminal,
      keyboard,
      settings: () => principal.settings,
      prepare: () => principal.player(),
      quit: () => end(new Quit(0)),
    },
    signal,
  );
  const session: Session = {
    principal,
    console: new Console(terminal, keyboard, signal),
    screens,
    location: new Location(),
    services,
    signal,
    end,
    onInterrupt: () => end(new Quit(130)),
  };
  principal.changes.add(() => screens.redraw());
  terminal.events.add((event) => {
    if (event === "interrupt") session.onInterrupt();
    if (event === "hangup") end(new Hangup());
  }, signal);
  return session;
}

/** A view of the session for an interruption. The covered screens are kept, and show again afterwards. */
export function above<S extends Session>(session: S): S {
  return { ...session, screens: session.screens.above(), location: session.location.above() };
}

/** The same session for work that `scope` can cut short. */
export function within<S extends Session>(session: S, scope: AbortController): S {
  const { signal } = scope;
  setMaxListeners(0, signal);
  if (session.signal.aborted) scope.abort(session.signal.reason);
  session.signal.addEventListener("abort", () => scope.abort(session.signal.reason), { signal });
  return { ...session, signal, screens: session.screens.until(signal) };
}

/** The file of that name, or standard input for `-`. */
export async function openInput(
  { console, principal }: Pick<Session, "console" | "principal">,
  path: string,
): Promise<Source> {
  return path === "-" ? console.standardInput : principal.requireFiles().open(path);
}
