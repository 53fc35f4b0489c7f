// What players can do for themselves: report something, and export or erase their own data.

import { Argument, type Command } from "commander";
import { Failure, UsageFailure } from "../base/failure.ts";
import { downloadScreen } from "../play/exporting.ts";
import { REPORTED, report, reportDialog } from "../play/moderation.ts";
import { send } from "../services/inbox.ts";
import type { Complaint } from "../services/moderation/reports.ts";
import { findWork } from "../services/moderation/works.ts";
import { findPlayer } from "../services/roster.ts";
import { choiceDialog, textDialog } from "../ui/dialogs.ts";
import type { ArcadeSession } from "./arcade.ts";
import { erase, exportPlayer, workKindsOf } from "./host/players.ts";

export const ERASING = "names, addresses, scores, works and placements for good; this cannot be undone";

interface Reportable {
  readonly noun: string;
  readonly hint: string;
  find(text: string): Promise<Complaint>;
}

function reportables({ games, services: { store } }: ArcadeSession): Reportable[] {
  const name = async (text: string): Promise<Complaint> => {
    const player = await findPlayer(store, text).catch(() => undefined);
    if (!player || player.realName !== player.shownName) throw new Failure("No one player has that name.");
    return { kind: "name", subject: player.shownName, playerId: player.id };
  };
  const works = workKindsOf(games).map((kind) => ({
    noun: kind.noun,
    hint: "its name",
    async find(text: string) {
      const work = await findWork(store, kind, text).catch(() => undefined);
      if (work?.status !== "public") throw new Failure(`No public ${kind.noun} has that name.`);
      return { kind: kind.noun, subject: work.name, playerId: work.ownerId, workId: work.id };
    },
  }));
  const others = games
    .flatMap(({ moderation }) => moderation?.reportable ?? [])
    .map(({ noun, hint, find }) => ({ noun, hint, find: (text: string) => find(store, text) }));
  return [{ noun: "name", hint: "the player's name", find: name }, ...works, ...others];
}

export async function chooseReport(session: ArcadeSession): Promise<void> {
  const kinds = reportables(session);
  const noun = await session.screens.show(
    choiceDialog(
      "Report",
      ["What do you want the moderators to look at?"],
      kinds.map((kind) => `A ${kind.noun}`),
    ),
  );
  const kind = kinds.find((one) => `A ${one.noun}` === noun);
  const complaint =
    kind &&
    (await session.screens.show(textDialog({ title: "Report", prompt: `Type ${kind.hint}:`, accept: kind.find })));
  if (complaint) await reportDialog(session, complaint);
}

export async function showOwnData(session: ArcadeSession): Promise<void> {
  const { screens, services, principal } = session;
  const about = "The arcade keeps your name, settings, scores, matches and works, and your address for 30 days.";
  const choice = await screens.show(choiceDialog("Your data", [about], ["Export it", "Erase it"]));
  if (choice === "Export it")
    await screens.show(
      downloadScreen(
        services,
        "Your data",
        screens.terminal.showAddress ? [{ file: "my-data.json", path: "my-data.json" }] : [],
        [],
        "my-data export > my-data.json",
      ),
    );
  if (choice !== "Erase it") return;
  if (
    (await screens.show(choiceDialog("Erase your data?", [`That erases your ${ERASING}.`], ["Cancel", "Erase it"]))) ===
    "Erase it"
  )
    await eraseSelf(session, principal.id);
}

async function eraseSelf(session: ArcadeSession, id: number): Promise<void> {
  await erase(session, id);
  const text = "Your data has been erased.";
  session.end(new Failure(text, 0));
  await send(session.services.store, { to: id, kind: "kick", text });
}

export function defineOwnDataCommands(program: Command, session: ArcadeSession): void {
  const { console, principal } = session;
  const kinds = reportables(session);
  program
    .command("report")
    .description("ask the moderators to look at something")
    .addArgument(new Argument("<kind>", "what it is").choices(kinds.map(({ noun }) => noun)))
    .argument("<what>", "its name or place")
    .argument("[reason...]", "what is wrong with it")
    .action(async (noun: string, what: string, reason: string[]) => {
      await report(
        session,
        await (kinds.find((kind) => kind.noun === noun) as Reportable).find(what),
        reason.join(" "),
      );
      console.print(REPORTED);
    });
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
      await confirmErasing(session, "your", yes);
      await eraseSelf(session, (await principal.player()).id);
    });
}

/** Throws unless the answer is yes. */
export async function confirmErasing({ console }: ArcadeSession, whose: string, yes = false): Promise<void> {
  if (yes) return;
  if (!console.terminal.interactive) throw new UsageFailure(`That erases ${whose} ${ERASING}, so give --yes.`);
  console.write(`That erases ${whose} ${ERASING}. Type yes to go on: `);
  if ((await console.readLine())?.trim().toLowerCase() !== "yes") throw new Failure("Nothing was erased.");
}
