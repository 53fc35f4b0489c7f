import { Failure } from "../../base/failure.ts";
import { type Panel, textPanel } from "../../play/lobby.ts";
import { listReports, type Report } from "../../services/moderation/reports.ts";
import { listWorks, type Work } from "../../services/moderation/works.ts";
import { drawParagraph } from "../../ui/frame.ts";
import type { Desk, Row } from "./desk.ts";
import { actOnPlayer, dealWithVandal } from "./people-screens.ts";
import { workKindNamed, workKindsOf } from "./players.ts";

/** Draws each work once for as long as it is the one that is selected, though its list is read again and again. */
function previewer({ session }: Desk): (kind: string, id: number, revision?: number) => Promise<Panel["draw"]> {
  let last: { readonly key: string; readonly draw: Promise<Panel["draw"]> } | undefined;
  const explain = (error: unknown): Panel["draw"] => {
    if (error instanceof Failure) return textPanel("", error.message).draw;
    throw error;
  };
  return (kind, id, revision) => {
    const key = `${kind} ${id} ${revision}`;
    if (last?.key !== key) last = { key, draw: workKindNamed(session.games, kind).preview(session, id).catch(explain) };
    return last.draw;
  };
}

/** The same for what is not a work, such as a cell. */
function placePreviewer({ session }: Desk): (kind: string, subject: string) => Promise<Panel["draw"]> | undefined {
  let last: { readonly key: string; readonly draw: Promise<Panel["draw"]> | undefined } | undefined;
  return (kind, subject) => {
    const key = `${kind} ${subject}`;
    const reportable = session.games.find(({ moderation }) => moderation?.reportable?.noun === kind)?.moderation
      ?.reportable;
    if (last?.key !== key) last = { key, draw: reportable?.preview?.(session.services.store, subject) };
    return last.draw;
  };
}

export function browseWorks(desk: Desk): Promise<void> {
  const { games, services } = desk.session;
  const preview = previewer(desk);
  const rowOf = ({ kind, id, revision, name, owner, ownerId, status }: Work): Row => ({
    key: `${kind} ${id}`,
    label: name,
    detail: status === "public" ? kind : status,
    color: ({ waiting: "yellow", hidden: "muted", public: undefined } as const)[status],
    panel: async () => ({ title: `${kind} by ${owner}`, draw: await preview(kind, id, revision) }),
    run: () =>
      desk.choose(name, {
        Approve: status !== "public" && (() => desk.run("approve", kind, `id:${id}`, "--revision", String(revision))),
        Hide: status !== "hidden" && (() => desk.run("hide", kind, `id:${id}`)),
        "Its maker": ownerId !== null && (() => actOnPlayer(desk, ownerId)),
      }),
  });
  return desk.longList(
    "Works",
    "What waits for you, and then the newest.",
    (limit) => listWorks(services.store, workKindsOf(games), limit),
    rowOf,
  );
}

export function browseReports(desk: Desk): Promise<void> {
  const preview = previewer(desk);
  const previewPlace = placePreviewer(desk);
  const rowOf = ({ id, kind, subject, workId, playerId, player, reporter, reason }: Report): Row => ({
    key: String(id),
    label: subject,
    detail: kind,
    async panel() {
      const picture = await (workId === undefined ? previewPlace(kind, subject) : preview(kind, workId));
      const words = `${player && `It is ${player}'s. `}Reported by ${reporter}${reason ? `: ${reason}` : "."}`;
      return {
        title: `Report ${id}`,
        draw: (pane, theme) => {
          const below = drawParagraph(pane, 0, words, { fg: theme.text }) + 1;
          picture?.(pane.part(0, below), theme);
        },
      };
    },
    run: () =>
      desk.choose(`${kind} ${subject}`, {
        "Close the report": () => desk.run("dismiss", String(id)),
        [`Hide the ${kind}`]:
          workId !== undefined &&
          (() => desk.run("hide", kind, `id:${workId}`).then(() => desk.run("dismiss", String(id)))),
        "Ban and hide": playerId !== null && (() => dealWithVandal(desk, playerId)),
        "The player": playerId !== null && (() => actOnPlayer(desk, playerId)),
      }),
  });
  return desk.longList(
    "Reports",
    "The oldest first.",
    (limit) => listReports(desk.session.services.store, limit),
    rowOf,
    "No open reports",
  );
}
