import { formatRoute, type Route } from "../base/route.ts";
import type { Advice } from "../features/accounts/identity-advice.ts";
import type { ArcadeSession } from "../features/catalog/arcade-session.ts";
import { lastRoute } from "../features/presence/store/last-seen.ts";
import { resumeSolo } from "../features/solo/play.ts";
import { noticeDialog } from "../ui/dialogs.ts";
import { openRoute, ownMatch } from "./router.ts";
import { startMenu } from "./start-menu.ts";

/** Advises on standard error. A full screen hides that until it closes, so it shows the cause too. */
export function adviseCommand(
  { console, screens, signal }: ArcadeSession,
  advice: Advice,
  words: readonly string[],
): void {
  // A terminal has one stream for both, and JSON must stay JSON.
  if (console.terminal.interactive && words.includes("--json")) return;
  console.printError([advice.cause, ...advice.remedies].join("\n"));
  screens.opened.add(() => screens.notify(advice.cause), signal);
}

/** Where a player who asked for no place was cut off. A page has its address for that, and another terminal starts at the menu. */
async function placeToResume({ principal, services, screens }: ArcadeSession): Promise<Route | undefined> {
  const match = await ownMatch(services, principal.id);
  const alone = services.presence.sessionsOf(principal.id) <= 1;
  if (match && !match.attended && (alone || match.playing)) return match.route;
  return alone && principal.limited && !screens.terminal.showAddress
    ? lastRoute(services.store, principal.id)
    : undefined;
}

/** A visit without a command: whatever was interrupted, then the route, if there is one, and then the menu. */
export function arrive(session: ArcadeSession, wanted?: Route, advice?: Advice): Promise<void> {
  const { screens } = session;
  return screens.fullScreen(async () => {
    if (advice) await screens.show(noticeDialog("Who you are", advice.cause, ...advice.remedies));
    await screens.attempt(async () => {
      const route = wanted ?? (await placeToResume(session));
      if (!route?.room && route?.replay === undefined) await resumeSolo(session, wanted?.game);
      if (route) await screens.visit(() => openRoute(session, route));
    });
    // A link that led nowhere is still in the address bar.
    screens.terminal.showAddress?.(formatRoute(session.location.current?.route));
    await startMenu(session);
  });
}
