import type { Command } from "commander";
import { cleanCode } from "../../base/codes.ts";
import { Failure } from "../../base/failure.ts";
import type { Session } from "../../session/session.ts";
import { type CodeNotice, codeDialog, noticeDialog, runChoice, textDialog } from "../../ui/dialogs.ts";
import { defineCodeCommand, enterCode } from "./personal-code.ts";
import { createLinkCode, LINK_CODE_LENGTH, LINK_MINUTES, redeemLinkCode } from "./store/device-links.ts";
import { resemblesCode } from "./store/personal-code-format.ts";
import { type Identity, renamePlayer } from "./store/players.ts";

export async function rename(session: Session, name: string): Promise<void> {
  await renamePlayer(session.services.store, await session.principal.player(), name);
  await session.principal.refresh();
}

function requireIdentity(session: Session): Identity {
  if (session.principal.identity) return session.principal.identity;
  throw new Failure(
    "A guest has nothing to link; get a code on your other device under Settings, Personal code, and come with ssh CODE@HOST.",
  );
}

async function offerLink(session: Session): Promise<CodeNotice> {
  if (session.principal.role === "guest") requireIdentity(session);
  const code = await createLinkCode(session.services.store, (await session.principal.player()).id);
  const where = `With your other key or browser, enter it under Settings, Link a device, or run the command "link ${code}".`;
  const lines = [
    `Your code is ${code}`,
    where,
    `It works once, for ${LINK_MINUTES} minutes. Whoever enters it becomes you.`,
  ];
  return { lines, code };
}

async function acceptLink(session: Session, code: string): Promise<string> {
  // The letters and digits of a link code may alternate by chance.
  if (cleanCode(code).length > LINK_CODE_LENGTH && resemblesCode(code))
    return (await enterCode(session, code)).lines.join(" ");
  const identity = requireIdentity(session);
  const player = await session.principal.player();
  await session.principal.become(() =>
    session.principal.limitGuesses(() => redeemLinkCode(session.services.store, code, player, identity)),
  );
  return `You are now ${session.principal.name} here too.`;
}

export async function linkDevice(session: Session): Promise<void> {
  if (session.principal.role === "guest") requireIdentity(session);
  const title = "Link a device";
  const advice =
    "Be the same player with another SSH key or browser. Get a code as the player that you want to keep, and enter it as the other.";
  const { screens } = session;
  const enter = async (): Promise<void> => {
    const prompt = "The code from your other key or browser:";
    const done = await screens.show(textDialog({ title, prompt, accept: (code) => acceptLink(session, code) }));
    if (done) await screens.show(noticeDialog(title, done));
  };
  await runChoice(
    screens,
    title,
    [advice],
    [
      ["Get a code", async () => screens.show(codeDialog(title, await offerLink(session)))],
      ["Enter a code", enter],
    ],
  );
}

export function defineAccountCommands(program: Command, session: Session): void {
  program
    .command("name")
    .description("print your name, or change it")
    .argument("[name]", "your new name")
    .action(async (name: string | undefined) => {
      await (name === undefined ? session.principal.player() : rename(session, name));
      session.console.print(session.principal.name);
    });
  if (!session.principal.limits) return;
  defineCodeCommand(program, session);
  program
    .command("link")
    .description("get a code that links another key or browser to you, or enter one")
    .argument("[code]", "a code from your other key or browser")
    .action(async (code: string | undefined) => {
      session.console.print(
        code === undefined ? (await offerLink(session)).lines.join("\n") : await acceptLink(session, code),
      );
    });
}
