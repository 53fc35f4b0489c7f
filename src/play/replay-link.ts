import { formatRoute } from "../base/route.ts";
import { replayRoute } from "../services/replay-access.ts";
import type { Session } from "../session/session.ts";
import { keyName } from "../terminal/input.ts";
import { copyScreen } from "../ui/copy-screen.ts";
import type { ScreenMaker } from "../ui/screen.ts";
import type { Recording } from "./replay-file.ts";
import { replayScreen } from "./replay-screen.ts";

export type ReplayViewer = Pick<Session, "screens" | "services" | "location">;

/** A page has a button for the link. A terminal has a key that shows it. */
function withLink({ screens }: ReplayViewer, make: ScreenMaker<void>, url: string): ScreenMaker<void> {
  return (view) => {
    const screen = make(view);
    if (screens.terminal.page) return { ...screen, handouts: [{ kind: "link", url }] };
    const showLink = (): Promise<void> => screens.show(copyScreen("This replay's link", [url]), view.signal);
    return {
      ...screen,
      hints: screen.hints.toSpliced(-1, 0, ["C", "link"]),
      input: (input) => (keyName(input) === "c" ? view.run(showLink) : screen.input(input)),
    };
  };
}

/** Plays a replay for somebody who may watch it. With the number under which it is stored, it has an address and a link. */
export function showReplay(
  session: ReplayViewer,
  recording: Recording,
  game: string,
  id: number | undefined,
): Promise<void> {
  const { screens, services, location } = session;
  return screens.visit(async () => {
    const screen = replayScreen(recording);
    if (id === undefined) return screens.show(screen);
    const route = await replayRoute(services.store, game, id);
    const url = services.hosting?.url;
    await location.during({ route }, () =>
      screens.show(url ? withLink(session, screen, url + formatRoute(route)) : screen),
    );
  });
}
