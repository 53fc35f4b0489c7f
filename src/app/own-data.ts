// Players export and erase their own data.
import type { Command } from "commander";
import { Failure, UsageFailure } from "../base/failure.ts";
import { downloadScreen } from "../play/exporting.ts";
import { send } from "../services/inbox.ts";
import { choiceDialog } from "../ui/dialogs.ts";
import type { ArcadeSession } from "./arcade.ts";
import { erase, exportPlayer } from "./host/players.ts";

export const ERASING = "names, addresses, scores, works and placements for good; this cannot be undone";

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
