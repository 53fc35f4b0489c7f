import { Failure } from "../../base/failure.ts";
import { sentence } from "../../base/text.ts";
import { answerDialog } from "../../ui/dialogs.ts";
import { drawParagraph } from "../../ui/frame.ts";
import type { Picture } from "../../ui/picture.ts";
import { scrollTo } from "../../ui/viewport.ts";
import type { Actions, AdminConsole, ConsoleRow } from "../admin/admin-console.ts";
import { answersOf } from "../admin/admin-console.ts";
import { reviewScreen } from "../admin/review-screen.ts";
import { BOT_NOUN, sourcePicture } from "../bots/complaint.ts";
import { askToRemove } from "../bots/removal.ts";
import { botNamed } from "../bots/store/records.ts";
import { GAME_NOUN, revisionWithId } from "../gallery/moderation.ts";
import { tryRevision } from "../gallery/trial.ts";
import type { Panel } from "../lobby/lobby.ts";
import { workKindNamed, workKindsOf } from "./player-actions.ts";
import { actOnPlayer, dealWithVandal } from "./player-screens.ts";
import { loadEvidence } from "./store/evidence.ts";
import { listReports, type Report } from "./store/reports.ts";
import { findReportedSubmission, listSubmissions, type Submission } from "./store/submissions.ts";

/** A picture, or the failure to load it. Undefined for content that has no picture, such as a name. */
type ReviewImage = Picture | Failure | undefined;

function explain(error: unknown): Failure {
  if (error instanceof Failure) return error;
  throw error;
}

/** Caches the selected row's picture across the list's frequent reloads. */
function lastImageCache(): (key: string, load: () => Promise<ReviewImage>) => Promise<ReviewImage> {
  let last: { readonly key: string; readonly image: Promise<ReviewImage> } | undefined;
  return (key, load) => {
    if (last?.key !== key) last = { key, image: load().catch(explain) };
    return last.image;
  };
}

/** A panel with a text, and as much of a picture as fits below it. */
function previewPanel(title: string, words: string, image: ReviewImage): Panel {
  return {
    title,
    draw(pane, theme) {
      const rest = pane.part(0, drawParagraph(pane, 0, words, { fg: theme.muted }));
      if (image instanceof Failure) drawParagraph(rest, 0, image.message, { fg: theme.text });
      else if (image) {
        const { focus = { x: 0, y: 0 }, width, height } = image;
        image.draw(rest, theme, { x: scrollTo(focus.x, rest.width, width), y: scrollTo(focus.y, rest.height, height) });
      }
    },
  };
}

/** Shows the picture before any action is offered. The first answer changes nothing, so a repeating key is harmless. */
function review(
  adminConsole: AdminConsole,
  title: string,
  words: string,
  image: ReviewImage,
  actionsFor: (seenWhole: boolean) => Actions,
  trial?: () => Promise<void>,
): Promise<unknown> {
  const { screens } = adminConsole.session;
  if (!image || image instanceof Failure)
    return adminConsole.choose(title, actionsFor(false), words, ...(image ? [image.message] : []));
  return screens.show(
    reviewScreen(screens, title, image, async (seenWhole) => {
      const notes = seenWhole ? [words] : [words, "You have not seen all of it."];
      const answers = [
        ["Look again", undefined] as const,
        ...answersOf({ "Play it": !!trial && trial, ...actionsFor(seenWhole) }),
      ];
      const action = await screens.show(answerDialog(title, notes, answers));
      await action?.();
      return action !== undefined && action !== trial;
    }),
  );
}

/** Plays the very revision of a game that is under review. */
function trialOf({ session }: AdminConsole, kind: string, id: number | undefined): (() => Promise<void>) | undefined {
  if (kind !== GAME_NOUN || id === undefined) return undefined;
  return async () => tryRevision(session, await revisionWithId(session.services.store, id));
}

export function browseSubmissions(adminConsole: AdminConsole): Promise<void> {
  const { games, services } = adminConsole.session;
  const cached = lastImageCache();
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
        previewPanel(
          `${kind} by ${owner}`,
          "Open it to see all of it.",
          await cached(`${kind} ${id} ${revision}`, load),
        ),
      run: async () =>
        // The picture is at least as new as the row, and `--revision` refuses to approve anything newer than the row.
        review(
          adminConsole,
          name,
          words,
          await load().catch(explain),
          (seenWhole) => ({
            Approve:
              seenWhole &&
              status !== "public" &&
              (() => adminConsole.run("approve", kind, `id:${id}`, "--revision", String(revision))),
            Hide: status !== "hidden" && (() => adminConsole.run("hide", kind, `id:${id}`)),
            "Its maker": ownerId !== null && (() => actOnPlayer(adminConsole, ownerId)),
          }),
          trialOf(adminConsole, kind, id),
        ),
    };
  };
  const load = (limit: number) => listSubmissions(services.store, workKindsOf(games), limit);
  return adminConsole.longList("Works", "What waits for you, and then the newest.", load, rowOf);
}

/** The content as it was when it was reported. */
async function reportedImage(
  {
    session: {
      games,
      services: { store },
    },
  }: AdminConsole,
  report: Report,
): Promise<ReviewImage> {
  const { kind, subject, workId } = report;
  const content = await loadEvidence(store, report.evidenceKey);
  if (kind === BOT_NOUN) return content === undefined ? undefined : sourcePicture(content);
  if (workId === undefined) {
    const reportable = games.find(({ moderation }) => moderation?.reportable?.noun === kind)?.moderation?.reportable;
    return reportable?.picture(store, subject, content);
  }
  const { read, picture } = workKindNamed(games, kind);
  // A report stored by release 0.2.0 has no copy.
  return picture(content ?? (await read(store, workId)).content);
}

async function actOnReport(adminConsole: AdminConsole, report: Report, words: string): Promise<unknown> {
  const { games, services } = adminConsole.session;
  const { id, kind, subject, workId, playerId } = report;
  const submissionKind = workKindsOf(games).find(({ noun }) => noun === kind);
  const submission =
    submissionKind &&
    workId !== undefined &&
    (await findReportedSubmission(services.store, submissionKind, { id: workId, name: subject, ownerId: playerId }));
  const dismiss = (): Promise<unknown> => adminConsole.run("dismiss", String(id));
  const named = kind === BOT_NOUN ? await botNamed(services.store, subject) : undefined;
  const bot = named?.ownerId === playerId ? named : undefined;
  const fate = (submissionKind && !submission) || (kind === BOT_NOUN && !bot) ? " It has been removed since." : "";
  return review(
    adminConsole,
    `${kind} ${subject}`,
    words + fate,
    await reportedImage(adminConsole, report).catch(explain),
    () => ({
      "Close the report": dismiss,
      [`Hide the ${kind}`]: !!submission && (() => adminConsole.run("hide", kind, `id:${submission.id}`).then(dismiss)),
      "Remove the bot": !!bot && (async () => (await askToRemove(adminConsole.session, bot)) && dismiss()),
      "Ban and hide": playerId !== null && (() => dealWithVandal(adminConsole, playerId)),
      "The player": playerId !== null && (() => actOnPlayer(adminConsole, playerId)),
    }),
    trialOf(adminConsole, kind, workId),
  );
}

export function browseReports(adminConsole: AdminConsole): Promise<void> {
  const cached = lastImageCache();
  const rowOf = (report: Report): ConsoleRow => {
    const { id, kind, subject, player, reporter, reason } = report;
    const words = `${player && `It is ${player}'s. `}Reported by ${reporter}${reason ? `: ${sentence(reason)}` : "."}`;
    return {
      key: String(id),
      label: subject,
      detail: kind,
      panel: async () =>
        previewPanel(`Report ${id}`, words, await cached(String(id), () => reportedImage(adminConsole, report))),
      run: () => actOnReport(adminConsole, report, words),
    };
  };
  const load = (limit: number) => listReports(adminConsole.session.services.store, limit);
  return adminConsole.longList("Reports", "The oldest first, as they were reported.", load, rowOf, "No open reports");
}
