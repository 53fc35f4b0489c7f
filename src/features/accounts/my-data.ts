// Players export and erase their own data.
import type { Command } from "commander";
import { Failure } from "../../base/failure.ts";
import { confirmDialog, noticeDialog, runChoice } from "../../ui/dialogs.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { confirm } from "../commands/command-line.ts";
import { downloadScreen } from "../commands/export.ts";
import { send } from "../inbox/store/inbox.ts";
import { erase, exportPlayer } from "../moderation/player-actions.ts";
import { writeLog } from "../moderation/store/log.ts";
import { report } from "../moderation/submission-kind.ts";
import { isOnRoster } from "./store/personal-codes.ts";

export const ERASING = "names, addresses, scores, works and placements for good; this cannot be undone";

export async function showOwnData(session: ArcadeSession): Promise<void> {
  const { screens, services } = session;
  const about = "The arcade keeps your name, settings, scores, matches and works, and your address for 30 days.";
  const files = screens.terminal.showAddress ? [{ file: "my-data.json", path: "my-data.json" }] : [];
  const download = downloadScreen(services, "Your data", files, [], "my-data export > my-data.json");
  const askToErase = async (): Promise<void> => {
    const question = confirmDialog("Erase your data?", [`That erases your ${ERASING}.`], "Cancel", "Erase it");
    if (await isListed(session)) await screens.show(noticeDialog("Your data", await requestErasure(session)));
    else if (await screens.show(question)) await eraseSelf(session);
  };
  await runChoice(
    screens,
    "Your data",
    [about],
    [
      ["Export it", () => screens.show(download)],
      ["Erase it", askToErase],
    ],
  );
}

/** The results of a player on the class list are also the host's records, so the host decides on erasing them. */
async function isListed({ principal, services }: ArcadeSession): Promise<boolean> {
  const { id } = await principal.player();
  return services.store.read((database) => isOnRoster(database, id));
}

async function logOwnAction({ principal, services }: ArcadeSession, action: string): Promise<void> {
  const { id, realName } = await principal.player();
  await writeLog(services.store, {
    actor: realName,
    actor_id: id,
    action,
    subject: realName,
    subject_id: id,
    detail: "",
  });
}

/** Returns what to tell the player. */
async function requestErasure(session: ArcadeSession): Promise<string> {
  const { id, name } = await session.principal.player();
  const request = { kind: "request to erase", subject: name, playerId: id };
  await report(session, request, "They ask you to erase their data.");
  await logOwnAction(session, "request to erase");
  return "You are on the class list, so the host has been asked to erase your data. Nothing is erased until then.";
}

async function eraseSelf(session: ArcadeSession): Promise<void> {
  const { id } = await session.principal.player();
  // Erasing takes the name out of this entry too.
  await logOwnAction(session, "my-data erase");
  await erase(session, id);
  const text = "Your data has been erased.";
  session.end(new Failure(text, 0));
  await send(session.services.store, { to: id, kind: "kick", text });
  session.signal.throwIfAborted();
}

export function defineOwnDataCommands(program: Command, session: ArcadeSession): void {
  const { console, principal } = session;
  const own = program.command("my-data").description("export or erase all that the arcade keeps about you");
  own
    .command("export")
    .description("print it as JSON")
    .action(async () => console.printJson(await exportPlayer(session, (await principal.player()).id)));
  own
    .command("erase")
    .description(`erase your ${ERASING}`)
    .option("--yes", "do not ask")
    .action(async ({ yes }: { yes?: boolean }) => {
      if (await isListed(session)) return console.print(await requestErasure(session));
      await confirmErasing(session, "your", yes);
      await eraseSelf(session);
    });
}

/** Throws unless the answer is yes. */
export async function confirmErasing(session: ArcadeSession, whose: string, yes = false): Promise<void> {
  if (!yes) await confirm(session, `That erases ${whose} ${ERASING}`);
}
