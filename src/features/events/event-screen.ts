// An event's own screen. It shows the standings between games, and takes the player to their board when that is ready.

import { Failure } from "../../base/failure.ts";
import { formatClock } from "../../base/numbers.ts";
import { quote } from "../../base/text.ts";
import type { Principal } from "../../session/principal.ts";
import { within } from "../../session/session.ts";
import { codeDialog, confirmDialog } from "../../ui/dialogs.ts";
import { drawParagraph } from "../../ui/frame.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import { nameKey } from "../accounts/store/names.ts";
import { chooseContestBot } from "../bots/contest-entry.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { type LobbyItem, runLobby } from "../lobby/lobby.ts";
import { askForName, joinEvent } from "./entry.ts";
import { findDefinition, openFixture, playAttempts } from "./games.ts";
import { describeFixture, describeMissingGame, describeProgress, describeRules } from "./labels.ts";
import { eventRoute } from "./route.ts";
import { drawStandings, figureOf } from "./standings-view.ts";
import { forfeitTime } from "./store/attendance.ts";
import { closedBecause, dropEntrant } from "./store/entrants.ts";
import { FORMATS } from "./store/formats/formats.ts";
import type { EventState } from "./store/state.ts";

/** A finished board stays in sight for this long before the standings come back. */
const RESULT_TIME = 5000;
const CUT_SHORT = Symbol("cut short");

interface OpenScreen {
  readonly principal: Principal;
  /** The `nameKey` of the event. */
  readonly key: string;
}

/** The event screens that this process's sessions have open, in the order of opening. */
class EventScreens {
  readonly open = new Set<OpenScreen>();
}

/** Whether the session's topmost event screen is that event's. */
export function isShowing({ principal, services }: ArcadeSession, name: string): boolean {
  return (
    [...services.shared(EventScreens).open].findLast((screen) => screen.principal === principal)?.key === nameKey(name)
  );
}

async function join(session: ArcadeSession, name: string): Promise<void> {
  await askForName(session);
  const notice = await joinEvent(session, name);
  await session.services.events.refresh();
  if (notice) await session.screens.show(codeDialog("You are in", notice));
}

async function leave({ screens, services, principal }: ArcadeSession, { event }: EventState): Promise<void> {
  const cost =
    event.status === "open"
      ? []
      : [
          `Your results stay, and your open games are forfeited. ${closedBecause(event) ? "You cannot come back." : "You can come back."}`,
        ];
  if (!(await screens.show(confirmDialog(`Leave ${event.name}?`, cost, "Stay", "Leave")))) return;
  await dropEntrant(services.store, event.name, await principal.player());
  await services.events.refresh();
}

async function browseGames(session: ArcadeSession, state: () => EventState): Promise<void> {
  const shown = state();
  const fixtures = shown.fixtures.toSorted((a, b) => Number(!!a.points) - Number(!!b.points) || b.round - a.round);
  const list = pickDialog(
    "Games",
    fixtures,
    (fixture) => ({
      label: describeFixture(shown, fixture),
      detail: fixture.points ? `round ${fixture.round}` : "live",
      color: fixture.points ? undefined : "green",
    }),
    "No game has begun yet.",
  );
  const picked = await session.screens.show(list);
  if (picked) await openFixture(session, state(), state().fixtures.find(({ id }) => id === picked.id) ?? picked);
}

function ownLine(state: EventState, playerId: number): string {
  const fixture = state.fixtureOf(playerId);
  const entrant = state.entrantOf(playerId);
  if (state.event.status === "over") return "";
  if (!entrant?.active)
    return state.event.bots || !closedBecause(state.event) ? "" : "It is too late to join; you can watch.";
  if (state.event.status === "open") return "You are in. You will be called to your board, wherever you are.";
  if (state.event.format === "scores") return "";
  if (fixture && !fixture.points && fixture.matchId === null) {
    const left =
      state.event.status === "running" && fixture.startAt !== null
        ? forfeitTime(state.event, fixture, state.clock) - state.clock.now
        : 0;
    if (fixture.startAt !== null && fixture.startAt > state.clock.now)
      return `Next: ${describeFixture(state, fixture)}.`;
    return `${describeFixture(state, fixture)} begins when all are here${left > 0 ? `, or in ${formatClock(left + 999)}` : ""}.`;
  }
  if (state.isOut(entrant.id)) return "You are out. You can watch the other games.";
  if (fixture?.entrants.length === 1) return "You have a bye this round.";
  if (fixture?.points && FORMATS[state.event.format].eliminated) return "You are through to the next round.";
  if (fixture) return describeFixture(state, fixture);
  return FORMATS[state.event.format].admitsLatecomers && !closedBecause(state.event)
    ? "You play from the next round."
    : "You have no game this round.";
}

function showStandings(session: ArcadeSession, state: () => EventState): Promise<void> {
  const { principal, screens, services } = session;
  const everybody = (): Promise<unknown> =>
    screens.show(
      pickDialog(
        "Standings",
        state().standings,
        (standing) => ({
          label: `${String(standing.rank).padStart(3)}  ${standing.entrant.name}`,
          detail: figureOf(state(), standing),
        }),
        "Nobody has joined yet.",
      ),
    );
  const items = (): LobbyItem[] => {
    const { event } = state();
    const entrant = state().entrantOf(principal.id);
    const entered = entrant?.active;
    const call = state().callOf(principal.id);
    const contest = entered && event.format === "scores" && event.status === "running";
    const play = (): Promise<void> => playAttempts(session, state().event);
    return [
      ...(event.bots && !closedBecause(event)
        ? [{ key: "first", label: "Enter a bot", color: "green", run: () => chooseContestBot(session, event) } as const]
        : []),
      ...(!entered && !event.bots && !closedBecause(event)
        ? [{ key: "first", label: "Join", color: "green", run: () => join(session, event.name) } as const]
        : []),
      ...(call
        ? [
            {
              key: "first",
              label: "Go to your board",
              color: "green",
              run: () => openFixture(session, state(), call),
            } as const,
          ]
        : []),
      ...(contest ? [{ key: "first", label: "Play", color: "green", run: play } as const] : []),
      { label: "Watch the games", repeatable: true, run: () => browseGames(session, state) },
      { label: "All the standings", repeatable: true, run: everybody },
      ...(entered && event.status !== "over" && !state().isOut(entrant.id)
        ? [{ label: "Leave the event", apart: true, run: () => leave(session, state()) }]
        : []),
    ];
  };
  let first = items()[0]?.label;
  return runLobby(screens, {
    get heading() {
      return {
        title: state().event.name,
        tagline: `${state().event.title} · ${describeProgress(state())}`,
        color: "yellow",
      } as const;
    },
    help: [
      describeRules(state().event),
      "A tie-break is shown in brackets. Esc goes back to the arcade, and you stay in the event.",
    ],
    items,
    select() {
      const before = first;
      first = items()[0]?.label;
      return first === before ? undefined : 0;
    },
    shown({ view, reload }) {
      let cancel = (): void => {};
      const follow = (): void => {
        cancel();
        const { event, timeLeft } = state();
        const waiting = state().fixtureOf(principal.id)?.points === null;
        if (event.status === "running" && (waiting || timeLeft))
          cancel = view.after(((timeLeft || 995) % 1000) + 5, follow);
      };
      follow();
      services.events.changes.add(() => {
        follow();
        reload();
      }, view.signal);
    },
    panel: () => ({
      title: state().event.status === "open" ? "Entrants" : "Standings",
      draw(pane, theme) {
        const { event } = state();
        const stuck = event.status !== "over" && !findDefinition(session, event);
        const line = stuck ? describeMissingGame(event) : ownLine(state(), principal.id);
        const top = line === "" ? 0 : drawParagraph(pane, 0, line, { fg: theme.accent, bold: true }) + 1;
        drawStandings(pane.part(0, top), theme, state(), principal.id);
      },
    }),
  });
}

export function showEvent(session: ArcadeSession, name: string): Promise<void> {
  const { principal, screens, services, location } = session;
  const { events } = services;
  const loop = async (left: AbortSignal): Promise<void> => {
    const id = await events.pin(name, left);
    let last = events.get(id);
    const state = (): EventState => {
      last = events.get(id) ?? last;
      if (!last) throw new Failure(`${quote(name)} has been removed.`);
      return last;
    };
    location.enter({ route: eventRoute(state().event.name) }, left);
    /** The last match that the player was taken to. They may have left it, and are not taken there twice. */
    let visited: number | null | undefined;
    for (;;) {
      const call = state().callOf(principal.id);
      const fresh = call && call.matchId !== visited;
      visited = call?.matchId ?? visited;
      const scope = new AbortController();
      let timer: NodeJS.Timeout | undefined;
      events.changes.add(() => {
        const now = state().callOf(principal.id);
        if (now && now.matchId !== visited) scope.abort(CUT_SHORT);
        else if (fresh && !now) timer ??= setTimeout(() => scope.abort(CUT_SHORT), RESULT_TIME);
      }, scope.signal);
      // The address stays the event's, so that a reload comes back through this screen.
      const inner = { ...within(session, scope), location: location.replaysOnly() };
      try {
        if (!fresh) return await showStandings(inner, state);
        screens.bell();
        screens.holdInput();
        await inner.screens.attempt(() => openFixture(inner, state(), call));
      } catch (error) {
        if (error !== CUT_SHORT) throw error;
      } finally {
        clearTimeout(timer);
        scope.abort(CUT_SHORT);
      }
    }
  };
  const { open } = services.shared(EventScreens);
  const screen = { principal, key: nameKey(name) };
  open.add(screen);
  return screens
    .fullScreen(() => location.during({ route: eventRoute(name) }, loop))
    .finally(() => open.delete(screen));
}
