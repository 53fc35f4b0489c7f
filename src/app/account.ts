import type { Command } from "commander";
import { Failure } from "../base/failure.ts";
import { createLinkCode, LINK_MINUTES, redeemLinkCode } from "../services/links.ts";
import { type Identity, renamePlayer } from "../services/players.ts";
import type { Session } from "../session/session.ts";
import { guarded } from "../session/visitor.ts";
import { choiceDialog, noticeDialog, textDialog } from "../ui/dialogs.ts";

export async function rename(session: Session, name: string): Promise<void> {
  session.becomes(await renamePlayer(session.store, await session.player(), name));
}

function requireIdentity(session: Session): Identity {
  if (session.visitor?.identity) return session.visitor.identity;
  throw new Failure(
    "A guest has nothing to link; connect with an SSH key (ssh-keygen makes one) or a browser that keeps cookies.",
  );
}

async function offerLink(session: Session): Promise<string[]> {
  requireIdentity(session);
  const code = await createLinkCode(session.store, (await session.player()).id);
  const where = `With your other key or browser, enter it under Settings, Link a device, or run the command "link ${code}".`;
  return [`Your code is ${code}`, where, `It works once, for ${LINK_MINUTES} minutes. Whoever enters it becomes you.`];
}

async function acceptLink(session: Session, code: string): Promise<string> {
  const identity = requireIdentity(session);
  const player = await session.player();
  session.becomes(await guarded(session.visitor, () => redeemLinkCode(session.store, code, player, identity)));
  return `You are now ${session.name} here too.`;
}

export async function linkDevice(session: Session): Promise<void> {
  requireIdentity(session);
  const title = "Link a device";
  const advice =
    "Be the same player with another SSH key or browser. Get a code as the player that you want to keep, and enter it as the other.";
  const choice = await session.show(choiceDialog(title, [advice], ["Get a code", "Enter a code"]));
  if (choice === "Get a code") await session.show(noticeDialog(title, ...(await offerLink(session))));
  if (choice !== "Enter a code") return;
  const done = await session.show(
    textDialog({
      title,
      prompt: "The code from your other key or browser:",
      accept: (code) => acceptLink(session, code),
    }),
  );
  if (done) await session.show(noticeDialog(title, done));
}

export function defineAccountCommands(program: Command, session: Session): void {
  program
    .command("name")
    .description("print your name, or change it")
    .argument("[name]", "your new name")
    .action(async (name: string | undefined) => {
      await (name === undefined ? session.player() : rename(session, name));
      session.print(session.name);
    });
  if (!session.visitor) return;
  program
    .command("link")
    .description("get a code that links another key or browser to you, or enter one")
    .argument("[code]", "a code from your other key or browser")
    .action(async (code: string | undefined) => {
      session.print(code === undefined ? (await offerLink(session)).join("\n") : await acceptLink(session, code));
    });
}
