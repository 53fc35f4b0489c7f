// Reading, taking away and handing in a game's file, without a command.

import type { Handout } from "../../terminal/web-page.ts";
import { copyScreen } from "../../ui/copy-screen.ts";
import { codeDialog, noticeDialog, textDialog } from "../../ui/dialogs.ts";
import { numberedRows, readerScreen } from "../../ui/reader.ts";
import { newCode } from "../accounts/personal-code.ts";
import { chooseFile, downloadOf, whileBusy } from "../bots/hand-in-screens.ts";
import { sshLine } from "../bots/ssh-lines.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { ENDINGS } from "../code/program-file.ts";
import { requireCodeAllowed } from "../code/store/sources.ts";
import { mayWrite } from "../commands/export.ts";
import { submitGame } from "./hand-in.ts";
import type { GalleryEntry } from "./listing.ts";
import { remixOf, suggestId } from "./remix.ts";
import { remixPath, sourcePath } from "./route.ts";
import { type GameRevision, loadGameProgram } from "./store/revisions.ts";

const FILE_REQUEST = {
  words:
    "Choose your game's file, in JavaScript or TypeScript, with the button on this page. The arcade tries it first.",
  suggestion: "",
};

function sourceHandout(session: ArcadeSession, { game, revision, language }: GameRevision): Handout {
  return downloadOf(session, game + ENDINGS[language], sourcePath(game, revision));
}

export async function readSource(session: ArcadeSession, revision: GameRevision): Promise<void> {
  const { source } = await loadGameProgram(session.services.store, revision);
  await session.screens.show(
    readerScreen({
      title: `${revision.game}, revision ${revision.revision}`,
      rows: (columns) => numberedRows(source, columns).map((text) => ({ text })),
      handouts: [sourceHandout(session, revision)],
    }),
  );
}

interface Offer {
  readonly title: string;
  readonly about: string;
  readonly file: string;
  readonly source: string;
  readonly path: string;
  /** What prints it over SSH. */
  readonly command: string;
}

/** Saves a file on the player's own machine, or else gives a button or a command for it. */
async function offerFile(session: ArcadeSession, { title, about, file, source, path, command }: Offer): Promise<void> {
  const { principal, screens, services } = session;
  if (screens.terminal.page) {
    const handouts = [downloadOf(session, file, path)];
    const words = `Save ${file} with the button on this page.`;
    await screens.show((view) => ({ ...noticeDialog(title, words, about)(view), handouts }));
  } else if (principal.limited) {
    const line = `${sshLine(services)} ${command} > ${file}`;
    await screens.show(copyScreen(title, ["Type this on your own machine:", line, "", about]));
  } else if (await mayWrite(session, file)) {
    await principal.requireFiles().save(file, [source], true);
    screens.notify(`Saved ${principal.requireFiles().absolute(file)}`);
  }
}

export async function offerSource(session: ArcadeSession, revision: GameRevision): Promise<void> {
  const { game } = revision;
  const { source, language } = await loadGameProgram(session.services.store, revision);
  await offerFile(session, {
    title: `Revision ${revision.revision} of ${game}`,
    about: "Change it in any editor, and hand it in as the next revision.",
    file: game + ENDINGS[language],
    source,
    path: sourcePath(game, revision.revision),
    command: `games source ${game}`,
  });
}

export async function offerRemix(session: ArcadeSession, game: GalleryEntry): Promise<void> {
  const { catalog, screens, services } = session;
  const title = `Remix ${game.title}`;
  const accept = async (text: string) => ({
    id: text.trim(),
    ...(await remixOf(services.store, catalog, game.id, text.trim())),
  });
  const prompt = "The ID of your own copy, which is its command and its address:";
  const remix = await screens.show(textDialog({ title, prompt, value: suggestId(catalog, game.id), accept }));
  if (!remix) return;
  await offerFile(session, {
    title,
    about: `Change it in any editor, and hand it in. The gallery will credit ${game.handedIn.author}.`,
    file: remix.id + ENDINGS[remix.language],
    source: remix.source,
    path: remixPath(game.id, remix.id),
    command: `games remix ${game.id} --id ${remix.id}`,
  });
}

/** Returns the game's ID, if one was handed in. After a refusal it asks for the file again. Over SSH, it can only show the command. */
export async function handInDialog(session: ArcadeSession): Promise<string | undefined> {
  const { principal, screens, services } = session;
  const title = "Hand in a game";
  await services.store.read(requireCodeAllowed);
  if (principal.limited && !screens.terminal.page) {
    const line = `${sshLine(services)} games submit - < mine.mjs`;
    return void (await screens.show(copyScreen(title, ["Type this on your own machine, where the file is:", line])));
  }
  let revision: GameRevision | undefined;
  for (let asking = true; asking && !revision; )
    await screens.attempt(async () => {
      const chosen = await chooseFile(session, title, FILE_REQUEST);
      asking = chosen !== undefined;
      if (chosen) revision = await whileBusy(session, "Trying it…", (busy) => submitGame(busy, chosen.program));
    });
  if (!revision) return undefined;
  if ((await principal.player()).guest) await screens.show(codeDialog("This game is yours", await newCode(session)));
  screens.notify(`Revision ${revision.revision} of ${revision.game} is in.`);
  return revision.game;
}
