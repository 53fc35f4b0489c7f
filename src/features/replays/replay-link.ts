import { Failure } from "../../base/failure.ts";
import { formatRoute } from "../../base/route.ts";
import type { Session } from "../../session/session.ts";
import { keyName } from "../../terminal/input.ts";
import { copyScreen } from "../../ui/copy-screen.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { comment, NO_COMMENTARY } from "./commentary.ts";
import { CommentaryView } from "./commentary-view.ts";
import type { Recording } from "./replay-file.ts";
import { replayScreen } from "./replay-screen.ts";
import { replayRoute } from "./store/replay-access.ts";

export type ReplayViewer = Pick<Session, "principal" | "screens" | "services" | "location">;

/** The number under which a replay is stored, or a function that waits until it is stored. */
type ReplayId = number | ((signal: AbortSignal) => Promise<number>);

/** A page has a button for the link. A terminal has a key that shows it. */
function linkedReplayScreen(
  session: ReplayViewer,
  recording: Recording,
  game: string,
  id: ReplayId,
): ScreenMaker<void> {
  const { screens, services, location } = session;
  return (view) => {
    let commentary = new CommentaryView(NO_COMMENTARY);
    const screen = replayScreen(recording, {
      current: () => commentary,
      show: (reader) => view.run(() => screens.show(reader, view.signal)),
    })(view);
    const loadCommentary = (stored: number): Promise<void> =>
      comment(session, recording, stored, view.signal, (next) => {
        commentary = new CommentaryView(next);
        view.redraw();
      }).catch((error: unknown) => {
        if (!view.signal.aborted) services.store.logFault(error);
      });
    let links: string[] = [];
    const link = async (): Promise<void> => {
      const stored = typeof id === "number" ? id : await id(view.signal);
      const route = await replayRoute(services.store, game, stored);
      if (view.signal.aborted) return;
      location.enter({ route }, view.signal);
      if (services.hosting?.url) links = [services.hosting.url + formatRoute(route)];
      view.run(() => loadCommentary(stored));
    };
    // The replay is in memory, so it plays on without its link while the database fails.
    const report = (error: unknown): void =>
      error instanceof Failure && !view.signal.aborted
        ? screens.notify(`There is no link. ${error.message}`)
        : view.fail(error);
    view.run(() => link().catch(report));
    const hasKey = (): boolean => !view.inBrowser && links.length > 0;
    const showLink = (): Promise<void> => screens.show(copyScreen("This replay's link", links), view.signal);
    return {
      ...screen,
      get handouts() {
        return links.map((url) => ({ kind: "link", url }) as const);
      },
      get hints() {
        return hasKey() ? screen.hints.toSpliced(-1, 0, ["C", "link"]) : screen.hints;
      },
      input: (input) => (hasKey() && keyName(input) === "c" ? view.run(showLink) : screen.input(input)),
    };
  };
}

/** Plays a replay for somebody who may watch it. A stored replay has an address and a link. */
export function showReplay(
  session: ReplayViewer,
  recording: Recording,
  game: string,
  id: ReplayId | undefined,
): Promise<void> {
  const { screens } = session;
  const screen = id === undefined ? replayScreen(recording) : linkedReplayScreen(session, recording, game, id);
  return screens.visit(() => screens.show(screen));
}
