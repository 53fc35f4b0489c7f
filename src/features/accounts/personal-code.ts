// What a player does with a personal code: ask for one, or sign in with one.
import type { Command } from "commander";
import { Failure } from "../../base/failure.ts";
import type { Session } from "../../session/session.ts";
import { type CodeNotice, codeDialog, runChoice, textDialog } from "../../ui/dialogs.ts";
import { readPublicAddress, waysIn } from "../hosting/store/public-address.ts";
import {
  type CodeHolder,
  hasCode,
  isOnRoster,
  moveEntries,
  moveIdentity,
  playerWithCode,
  requestCode,
  WrongCode,
} from "./store/personal-codes.ts";
import { markAdmitted } from "./store/player-directory.ts";
import type { Player } from "./store/players.ts";

type Visitor = Pick<Session, "principal" | "services">;

/** Gives the player a new code, and returns what to tell them. */
export async function newCode({ principal, services }: Visitor): Promise<CodeNotice> {
  const { name, code } = await requestCode(services.store, (await principal.player()).id);
  await principal.refresh();
  const { sshLine, link } = waysIn(await readPublicAddress(services.store), code);
  const ways = [sshLine, link].filter((way) => way !== undefined);
  const lines = [
    `Your personal code is ${code}`,
    `Write it down: it is shown only now, and whoever has it is you. To come back as ${name}, enter it under Settings${ways.length > 0 ? ", or use:" : "."}`,
    ...ways,
  ];
  return { lines, code };
}

export function describeFormer({ name, code }: CodeHolder): string {
  return `This key or browser was ${name} until now. To be ${name} again, keep the personal code ${code}`;
}

/** A personal code is too long to guess, so the rate limit never refuses a correct code. */
export async function holderOfCode(
  { principal, services }: Visitor,
  code: string,
  current: Player | undefined,
): Promise<Player> {
  const { limits } = principal;
  try {
    return await playerWithCode(services.store, code, limits?.address ?? "", current);
  } catch (error) {
    if (error instanceof WrongCode && limits && !limits.wrongPersonalCodes.take())
      throw new Failure("Too many wrong codes came from your address, and that was another; check it, and come again.");
    throw error;
  }
}

/** Makes this session, and its key or browser, the code's player. Returns what to tell them. */
export async function enterCode(visitor: Visitor, code: string): Promise<CodeNotice> {
  const { principal, services } = visitor;
  const { store } = services;
  const { identity } = principal;
  const current = await principal.player();
  const player = await holderOfCode(visitor, code, current);
  let former: CodeHolder | undefined;
  await principal.become(async () => {
    if (identity) former = await moveIdentity(store, identity, player.id);
    else await store.write((database, announce) => moveEntries({ database, announce }, current.id, player.id));
    if (current.pass !== null) await markAdmitted(store, player.id, current.pass);
    return player;
  });
  return { lines: [`You are now ${player.name}.`, ...(former ? [describeFormer(former)] : [])], code: former?.code };
}

function alreadyHasCode({ principal, services }: Visitor): Promise<boolean> {
  return services.store.read((database) => hasCode(database, principal.id));
}

export async function personalCodeDialog(session: Session): Promise<void> {
  const { principal, screens, services } = session;
  const title = "Personal code";
  const advice = "A personal code makes you the same player on any computer, with or without a key.";
  const enter = async (): Promise<void> => {
    const prompt = "Your personal code:";
    const notice = await screens.show(textDialog({ title, prompt, accept: (code) => enterCode(session, code) }));
    if (notice) await screens.show(codeDialog(title, notice));
  };
  if (await services.store.read((database) => isOnRoster(database, principal.id))) return enter();
  await runChoice(
    screens,
    title,
    [advice],
    [
      ["Enter a code", enter],
      [
        (await alreadyHasCode(session)) ? "Replace my code" : "Get a code",
        async () => screens.show(codeDialog(title, await newCode(session))),
      ],
    ],
  );
}

export function defineCodeCommand(program: Command, session: Session): void {
  program
    .command("code")
    .description("get a personal code that signs you in anywhere, or enter one")
    .argument("[code]", "your personal code")
    .option("--new", "replace the code that you have")
    .action(async (code: string | undefined, options: { new?: boolean }) => {
      if (code === undefined && !options.new && (await alreadyHasCode(session)))
        throw new Failure('You have a personal code already, which cannot be shown again; "code --new" replaces it.');
      session.console.print(
        (await (code === undefined ? newCode(session) : enterCode(session, code))).lines.join("\n"),
      );
    });
}
