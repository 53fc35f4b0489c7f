import { formatTime } from "../../base/dates.ts";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { LobbyItem } from "../../features/lobby/lobby.ts";
import { describeHiddenReasons, HIDDEN_REASON } from "../../features/moderation/store/policy.ts";
import { reportDialog } from "../../features/moderation/submission-kind.ts";
import type { Session } from "../../session/session.ts";
import type { Grid } from "../../terminal/grid.ts";
import { confirmDialog, textDialog } from "../../ui/dialogs.ts";
import { edit } from "./editor-screen.ts";
import { MAX_REMOTE_CELLS, unpackArt } from "./gallery.ts";
import { readPublished } from "./moderation.ts";
import { ART, type MapEditors } from "./open-drawing.ts";
import { Opener } from "./opener.ts";
import { originOf, titleOf } from "./origin.ts";
import { listOwnMaps, type OwnMap } from "./own-maps.ts";
import { type DraftSummary, listDrafts, loadDraft, removeDraft } from "./store/drafts.ts";
import { listDrawings } from "./store/drawing-list.ts";
import { checkDrawingName, type DrawingSummary, loadDrawing, publishDrawing, removeDrawing } from "./store/drawings.ts";

export const LOBBY_PAGE = 50;

type Task = () => Promise<unknown>;

/** A line of Paint's lobby. */
export interface LobbyEntry extends LobbyItem {
  /** The title of the panel, which shows `picture` or else `about`. */
  readonly caption?: string;
  readonly about?: string;
  picture?(): Promise<Grid>;
  readonly run: Task;
  /** What keys other than Enter do. */
  readonly commands?: readonly { readonly key: string; readonly label: string; readonly run: Task }[];
}

/** Where in the lobby the player is. */
export interface Position {
  /** Whether the page has just changed. */
  turned: boolean;
  search: string;
  /** The last drawing of each page before this one. */
  pages: DrawingSummary[];
}

function confirmRemoval(session: Session, title: string, question: string): Promise<boolean | undefined> {
  return session.screens.show(confirmDialog(title, [question], "Keep it", "Remove it"));
}

function draftEntry(opener: Opener, draft: DraftSummary): LobbyEntry {
  const { session, mapEditors } = opener;
  const label = titleOf(originOf(draft)) || `Untitled ${mapEditors.get(draft.kind)?.noun ?? "drawing"}`;
  const remove = async (): Promise<void> => {
    if (!(await confirmRemoval(session, "Remove a draft", `Remove this draft of ${quote(label)}?`))) return;
    if (!(await removeDraft(session.services.store, draft)))
      throw new Failure("Another window has just changed that draft; look at it, and try again.");
  };
  return {
    label,
    key: `draft ${draft.id}`,
    detail: "draft",
    caption: `Draft of ${formatTime(draft.changed_at)} UTC`,
    picture: async () =>
      (await unpackArt((await loadDraft(session.services.store, session.principal.id, draft.id)).content)).grid,
    run: async () => edit(await opener.draft(draft.id)),
    commands: [{ key: "x", label: "remove", run: remove }],
  };
}

function mapEntry(opener: Opener, map: OwnMap): LobbyEntry {
  const noun = opener.mapEditors.get(map.game)?.noun;
  return {
    label: map.name,
    key: `map ${map.id}`,
    detail: noun,
    caption: map.name,
    about: `Your ${noun} of ${map.width} x ${map.height}. Players get your changes when you publish it again.`,
    run: async () => edit(await opener.map(map)),
  };
}

function drawingEntry(opener: Opener, drawing: DrawingSummary): LobbyEntry {
  const { session } = opener;
  const { store } = session.services;
  const playerId = session.principal.id;
  const { id, revision, name, published } = drawing;
  const own = drawing.ownerId === playerId;
  const remove = async (): Promise<void> => {
    if (await confirmRemoval(session, "Remove a drawing", `Remove ${quote(name)}?`))
      await removeDrawing(store, id, playerId, revision);
  };
  const publish = async (): Promise<void> => {
    const question = confirmDialog("Publish", [`Everybody will see ${quote(name)}.`], "Cancel", "Publish it");
    if (!(await session.screens.show(question))) return;
    const { hiddenReasons } = await publishDrawing(store, playerId, id, true, revision);
    if (hiddenReasons) session.screens.notify(describeHiddenReasons(hiddenReasons));
  };
  const complain = async (): Promise<void> =>
    reportDialog(session, {
      kind: "drawing",
      subject: name,
      playerId: drawing.ownerId,
      workId: id,
      evidence: await readPublished(store, id),
    });
  const visibility = published
    ? { key: "u", label: "unpublish", run: () => publishDrawing(store, playerId, id, false) }
    : { key: "p", label: "publish", run: publish };
  const picture = async (): Promise<Grid> => (await unpackArt((await loadDrawing(store, id, playerId)).content)).grid;
  return {
    label: name,
    key: `drawing ${id}`,
    detail: own
      ? published
        ? drawing.hiddenReasons === HIDDEN_REASON.waiting
          ? "waiting"
          : drawing.hiddenReasons
            ? "hidden"
            : "published"
        : "yours"
      : drawing.owner,
    caption: `${name}, by ${drawing.owner}`,
    about: `At ${drawing.width} x ${drawing.height}, it is too large to show here.`,
    picture: !session.principal.limited || drawing.width * drawing.height <= MAX_REMOTE_CELLS ? picture : undefined,
    run: async () => edit(await opener.drawing(id)),
    commands: own
      ? [visibility, { key: "x", label: "remove", run: remove }]
      : session.principal.limited
        ? [{ key: "r", label: "report", run: complain }]
        : [],
  };
}

/** The entries that only the first page has: the ways to start a drawing, and the player's drafts and maps. */
async function beginnings(opener: Opener): Promise<{ fresh: LobbyEntry[]; own: LobbyEntry[] }> {
  const { session, mapEditors } = opener;
  const openFile = async (): Promise<void> => {
    const question = { title: "Open a file", prompt: "A .txt or .ans file:", limit: 1000 };
    const doc = await session.screens.show(textDialog({ ...question, accept: (path) => opener.file(path) }));
    if (doc) await edit(doc);
  };
  const drafts = await listDrafts(session.services.store, session.principal.id);
  const maps = (await listOwnMaps(session.services.store, session.principal.id)).filter(({ game }) =>
    mapEditors.has(game),
  );
  return {
    fresh: [
      { label: "New drawing", run: () => edit(opener.blank(ART)) },
      ...Array.from(mapEditors, ([kind, { noun }]) => ({ label: `New ${noun}`, run: () => edit(opener.blank(kind)) })),
      ...(session.principal.files ? [{ label: "Open a file", run: openFile }] : []),
    ],
    own: [...drafts.map((draft) => draftEntry(opener, draft)), ...maps.map((map) => mapEntry(opener, map))],
  };
}

export async function entriesFor(session: Session, mapEditors: MapEditors, position: Position): Promise<LobbyEntry[]> {
  const opener = new Opener(session, mapEditors);
  const { search, pages } = position;
  const goTo = async (change: Partial<Position>): Promise<unknown> => Object.assign(position, { turned: true }, change);
  const ask = async (): Promise<void> => {
    const accept = (text: string): string => (text.trim() === "" ? "" : checkDrawingName(text));
    const typed = await session.screens.show(
      textDialog({ title: "Search", prompt: "Drawings whose names begin with:", value: search, accept }),
    );
    if (typed !== undefined) await goTo({ search: typed, pages: [] });
  };
  const query = { search, after: pages.at(-1), limit: LOBBY_PAGE + 1 };
  const found = await listDrawings(session.services.store, session.principal.id, query);
  const drawings = found.slice(0, LOBBY_PAGE);
  const { fresh, own } = search === "" && pages.length === 0 ? await beginnings(opener) : { fresh: [], own: [] };
  const things = [...own, ...drawings.map((drawing) => drawingEntry(opener, drawing))];
  const about = search && found.length === 0 ? `No drawing's name begins with ${quote(search)}.` : undefined;
  return [
    ...fresh,
    { label: "Search", detail: search, about, run: ask },
    ...(search ? [{ label: "Show everything", run: () => goTo({ search: "", pages: [] }) }] : []),
    ...(pages.length > 0 ? [{ label: "Previous page", run: () => goTo({ pages: pages.slice(0, -1) }) }] : []),
    ...things.map((entry, index) => ({ ...entry, apart: index === 0 })),
    ...(found.length > LOBBY_PAGE
      ? [{ label: "Next page", run: () => goTo({ pages: [...pages, ...drawings.slice(-1)] }) }]
      : []),
  ];
}
