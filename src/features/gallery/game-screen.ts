// One game in the gallery, and what can be done with it.

import { Missing } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { confirmDialog, textDialog } from "../../ui/dialogs.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import { findByPlayerName } from "../accounts/store/player-directory.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { type LobbyControl, type LobbyItem, runLobby, textPanel } from "../lobby/lobby.ts";
import { reportDialog } from "../moderation/submission-kind.ts";
import { describeStatus, findHandedIn, like } from "./actions.ts";
import { handInDialog, offerRemix, offerSource, readSource } from "./file-screens.ts";
import { drawTitle, exhibitPanel, layOutGallery, Stage } from "./layout.ts";
import { type Exhibit, type GalleryEntry, titleAndAuthor } from "./listing.ts";
import { isAuthor } from "./live-catalog.ts";
import { complaintAbout } from "./moderation.ts";
import { galleryRoute } from "./route.ts";
import { Shelf } from "./shelf.ts";
import { publishGame, removeGame, setInvited, unpublishGame } from "./store/authoring.ts";

async function invite({ screens, services: { store } }: ArcadeSession, { id, title, handedIn }: GalleryEntry) {
  const accept = async (name: string): Promise<string> => {
    const player = await findByPlayerName(store, name);
    const invited = !handedIn.guests.includes(player.id);
    await setInvited(store, id, player.id, invited);
    return `${player.shownName} ${invited ? "can now open" : "is no longer invited to"} ${title}.`;
  };
  const prompt = "A player's name. Naming somebody who is invited takes that back.";
  const done = await screens.show(textDialog({ title: `Invite to ${title}`, prompt, accept }));
  if (done) screens.notify(done);
}

async function remove({ screens, services }: ArcadeSession, { id, title }: GalleryEntry): Promise<void> {
  const loss = "This deletes all its revisions and likes, and its replays no longer play. Its ID stays yours.";
  if (await screens.show(confirmDialog(`Remove ${title}?`, [loss], "Keep it", "Remove it")))
    await removeGame(services.store, id);
}

function authorItems(session: ArcadeSession, game: GalleryEntry): LobbyItem[] {
  const { catalog, principal, services } = session;
  const { store, settings } = services;
  const { id, handedIn } = game;
  const change = (work: () => Promise<unknown>) => () => work().then(() => catalog.refresh());
  const publish = { label: "Publish", key: "publish", run: change(() => publishGame(store, id, principal.id)) };
  const unpublish = { label: "Unpublish", key: "publish", run: change(() => unpublishGame(store, id)) };
  const guests = handedIn.guests.length;
  return [
    ...(handedIn.status === "hidden" ? [] : [handedIn.status === "private" ? publish : unpublish]),
    { label: "Invite", detail: guests > 0 ? `${guests} invited` : "", run: change(() => invite(session, game)) },
    ...(settings.current.code === "on" ? [{ label: "Hand in a revision", run: () => handInDialog(session) }] : []),
    { label: "Download", run: () => offerSource(session, handedIn.revision) },
    { label: "Remove", run: change(() => remove(session, game)) },
  ].map((item, index) => ({ ...item, apart: index === 0 }));
}

function actionsOf(session: ArcadeSession, { game, original, remixes, likes }: Exhibit, liked: boolean): LobbyItem[] {
  const { principal, screens, services } = session;
  const { id, handedIn, color } = game;
  const own = isAuthor(principal, handedIn);
  const published = handedIn.public !== undefined;
  const pickRemix = async (): Promise<void> => {
    const picked = await screens.show(
      pickDialog("Remixes", remixes, (one) => ({ label: titleAndAuthor(one) }), "", 56),
    );
    if (picked) await showGame(session, picked.id);
  };
  const report = async (): Promise<void> => reportDialog(session, await complaintAbout(services.store, handedIn));
  const toggle = (): Promise<void> => like(session, handedIn, !liked);
  const all: [offered: boolean, LobbyItem][] = [
    [true, { label: "Play", color, run: () => session.openRoute(session, { game: id }) }],
    [published, { label: liked ? "Unlike" : "Like", key: "like", detail: `♥ ${likes}`, run: toggle }],
    [true, { label: "Read the source", run: () => readSource(session, handedIn.revision) }],
    [published, { label: "Remix it", run: () => offerRemix(session, game) }],
    [!!original, { label: "The original", run: () => showGame(session, original?.id ?? id) }],
    [remixes.length > 0, { label: "Remixes", detail: String(remixes.length), run: pickRemix }],
    [!own && principal.limited, { label: "Report it", run: report }],
  ];
  return [...all.flatMap(([offered, item]) => (offered ? item : [])), ...(own ? authorItems(session, game) : [])];
}

export async function showGame(session: ArcadeSession, id: string): Promise<void> {
  const { location, principal, screens } = session;
  await findHandedIn(session, id);
  const shelf = new Shelf(session);
  const stage = new Stage();
  const find = (): Exhibit | undefined => shelf.exhibits.find(({ game }) => game.id === id);
  await shelf.load();
  const first = find()?.game;
  if (!first) throw new Missing(`There is no handed-in game ${quote(id)}.`);
  let control: LobbyControl | undefined;
  const leaveIfGone = (): void => {
    if (find() || !control || control.view.signal.aborted) return;
    screens.notify(`${first.title} is no longer here.`);
    control.view.after(0, control.leave);
  };
  await location.during({ route: galleryRoute(id) }, () =>
    runLobby(screens, {
      heading: { title: first.title, tagline: first.tagline, color: first.color },
      help: first.definitions[0]?.help ?? [],
      load: () => shelf.load().then(leaveIfGone),
      items() {
        const exhibit = find();
        return exhibit ? actionsOf(session, exhibit, shelf.liked.has(id)) : [];
      },
      shown(given) {
        control = given;
        stage.start(given.view);
        shelf.follow(given);
        leaveIfGone();
      },
      input() {
        stage.wake();
        return false;
      },
      panel() {
        const exhibit = find();
        if (!exhibit) return textPanel("", "");
        const { handedIn } = exhibit.game;
        return exhibitPanel(exhibit, stage, isAuthor(principal, handedIn) ? describeStatus(handedIn) : "");
      },
      draw(window, theme, menu, panel) {
        const { head, tools, list, side } = layOutGallery(window, menu);
        const game = find()?.game ?? first;
        const facts = [id, `revision ${game.handedIn.revision.revision}`, shelf.standingOf(game) ?? []];
        drawTitle(head, theme, game.title, game.color);
        tools.centre(0, facts.flat().join(" · "), { fg: theme.muted });
        menu.draw(list, theme);
        panel?.draw(side, theme);
      },
    }),
  );
}
