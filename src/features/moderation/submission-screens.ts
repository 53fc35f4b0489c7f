import { Failure } from "../../base/failure.ts";
import { sentence } from "../../base/text.ts";
import { answerDialog } from "../../ui/dialogs.ts";
import { drawParagraph } from "../../ui/frame.ts";
import type { Picture } from "../../ui/picture.ts";
import { scrollTo } from "../../ui/viewport.ts";
import type { Actions, AdminConsole, ConsoleRow } from "../admin/admin-console.ts";
import { answersOf } from "../admin/admin-console.ts";
import { reviewScreen } from "../admin/review-screen.ts";
import type { Panel } from "../lobby/lobby.ts";
import { workKindNamed, workKindsOf } from "./player-actions.ts";
import { actOnPlayer, dealWithVandal } from "./player-screens.ts";
import { loadEvidence } from "./store/evidence.ts";
import { listReports, type Report } from "./store/reports.ts";
import { findReportedWork, listWorks, type Submission } from "./store/submissions.ts";

/** A picture, or why there is none. Some things, such as names, never have one. */
type Review = Picture | Failure | undefined;

function explain(error: unknown): Failure {
  if (error instanceof Failure) return error;
  throw error;
}

/** Loads a row's picture once for as long as that row is selected, though its list is read again and again. */
function lastSightCache(): (key: string, load: () => Promise<Review>) => Promise<Review> {
  let last: { readonly key: string; readonly sight: Promise<Review> } | undefined;
  return (key, load) => {
    if (last?.key !== key) last = { key, sight: load().catch(explain) };
    return last.sight;
  };
}

/** Some words, and as much of a picture as fits below them. */
function glimpse(title: string, words: string, sight: Review): Panel {
  return {
    title,
    draw(pane, theme) {
      const rest = pane.part(0, drawParagraph(pane, 0, words, { fg: theme.muted }));
      if (sight instanceof Failure) drawParagraph(rest, 0, sight.message, { fg: theme.text });
      else if (sight) {
        const { focus = { x: 0, y: 0 }, width, height } = sight;
        sight.draw(rest, theme, { x: scrollTo(focus.x, rest.width, width), y: scrollTo(focus.y, rest.height, height) });
      }
    },
  };
}

/** Shows the picture before it offers anything. The first answer changes nothing, so a key that repeats does no harm. */
function review(
  desk: AdminConsole,
  title: string,
  words: string,
  sight: Review,
  actionsFor: (seenWhole: boolean) => Actions,
): Promise<unknown> {
  const { screens } = desk.session;
  if (!sight || sight instanceof Failure)
    return desk.choose(title, actionsFor(false), words, ...(sight ? [sight.message] : []));
  return screens.show(
    reviewScreen(screens, title, sight, async (seenWhole) => {
      const notes = seenWhole ? [words] : [words, "You have not seen all of it."];
      const answers = [["Look again", undefined] as const, ...answersOf(actionsFor(seenWhole))];
      const action = await screens.show(answerDialog(title, notes, answers));
      await action?.();
      return action !== undefined;
    }),
  );
}

export function browseWorks(desk: AdminConsole): Promise<void> {
  const { games, services } = desk.session;
  const cached = lastSightCache();
  const rowOf = ({ kind, id, revision, name, owner, ownerId, status }: Submission): ConsoleRow => {
    const { read, picture } = workKindNamed(games, kind);
    const load = async (): Promise<Picture> => picture((await read(services.store, id)).content);
    const words = `A ${kind} by ${owner}.`;
    return {
      key: `${kind} ${id}`,
      label: name,
      detail: status === "public" ? kind : status,
      color: ({ waiting: "yellow", hidden: "muted", public: undefined } as const)[status],
      panel: async () =>
        glimpse(`${kind} by ${owner}`, "Open it to see all of it.", await cached(`${kind} ${id} ${revision}`, load)),
      run: async () =>
        // The picture is at least as new as the row, and a newer one than the row's is not approved.
        review(desk, name, words, await load().catch(explain), (seenWhole) => ({
          Approve:
            seenWhole &&
            status !== "public" &&
            (() => desk.run("approve", kind, `id:${id}`, "--revision", String(revision))),
          Hide: status !== "hidden" && (() => desk.run("hide", kind, `id:${id}`)),
          "Its maker": ownerId !== null && (() => actOnPlayer(desk, ownerId)),
        })),
    };
  };
  const load = (limit: number) => listWorks(services.store, workKindsOf(games), limit);
  return desk.longList("Works", "What waits for you, and then the newest.", load, rowOf);
}

/** The thing as it was when it was reported. */
async function sightOf(
  {
    session: {
      games,
      services: { store },
    },
  }: AdminConsole,
  report: Report,
): Promise<Review> {
  const { kind, subject, workId } = report;
  const content = await loadEvidence(store, report.evidenceKey);
  if (workId === undefined) {
    const reportable = games.find(({ moderation }) => moderation?.reportable?.noun === kind)?.moderation?.reportable;
    return reportable?.picture(store, subject, content);
  }
  const { read, picture } = workKindNamed(games, kind);
  // A report of release 0.2.0 has no copy.
  return picture(content ?? (await read(store, workId)).content);
}

async function actOnReport(desk: AdminConsole, report: Report, words: string): Promise<unknown> {
  const { games, services } = desk.session;
  const { id, kind, subject, workId, playerId } = report;
  const workKind = workKindsOf(games).find(({ noun }) => noun === kind);
  const work =
    workKind &&
    workId !== undefined &&
    (await findReportedWork(services.store, workKind, { id: workId, name: subject, ownerId: playerId }));
  const dismiss = (): Promise<unknown> => desk.run("dismiss", String(id));
  const fate = workKind && !work ? " It has been removed since." : "";
  return review(desk, `${kind} ${subject}`, words + fate, await sightOf(desk, report).catch(explain), () => ({
    "Close the report": dismiss,
    [`Hide the ${kind}`]: !!work && (() => desk.run("hide", kind, `id:${work.id}`).then(dismiss)),
    "Ban and hide": playerId !== null && (() => dealWithVandal(desk, playerId)),
    "The player": playerId !== null && (() => actOnPlayer(desk, playerId)),
  }));
}

export function browseReports(desk: AdminConsole): Promise<void> {
  const cached = lastSightCache();
  const rowOf = (report: Report): ConsoleRow => {
    const { id, kind, subject, player, reporter, reason } = report;
    const words = `${player && `It is ${player}'s. `}Reported by ${reporter}${reason ? `: ${sentence(reason)}` : "."}`;
    return {
      key: String(id),
      label: subject,
      detail: kind,
      panel: async () => glimpse(`Report ${id}`, words, await cached(String(id), () => sightOf(desk, report))),
      run: () => actOnReport(desk, report, words),
    };
  };
  const load = (limit: number) => listReports(desk.session.services.store, limit);
  return desk.longList("Reports", "The oldest first, as they were reported.", load, rowOf, "No open reports");
}
