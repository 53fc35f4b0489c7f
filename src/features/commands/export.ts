import { extname } from "node:path";
import { type Command, Option } from "commander";
import type { Pieces } from "../../art/export.ts";
import { UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Services } from "../../session/services.ts";
import type { Session } from "../../session/session.ts";
import { copyScreen } from "../../ui/copy-screen.ts";
import { confirmDialog, textDialog } from "../../ui/dialogs.ts";
import type { ScreenMaker } from "../../ui/screen.ts";

export interface ExportOptions<Format> {
  readonly format?: Format;
  readonly output?: string;
  readonly replace?: boolean;
}

/** A sentence for each thing that the format would not keep. */
type Losses<Format> = (format: Format) => Promise<readonly string[]>;

export function addExportOptions(command: Command, formats: readonly string[]): Command {
  return command
    .addOption(new Option("--format <format>", "by default, that of the --output's name").choices(formats))
    .option("-o, --output <file>", "write to this file")
    .option("--replace", "replace the file if it exists");
}

function formatOfName<Format extends string>(name: string, formats: readonly Format[]): Format {
  const format = formats.find((one) => extname(name).toLowerCase() === `.${one}`);
  if (format) return format;
  throw new UsageFailure(`The name ${quote(name)} should end in one of ${formats.map((one) => `.${one}`).join(", ")}.`);
}

/** Prints or saves an export, as the options of `addExportOptions` ask. */
export async function deliver<Format extends string>(
  session: Session,
  { format, output = "-", replace = false }: ExportOptions<Format>,
  formats: readonly Format[],
  usual: Format,
  make: (format: Format) => Pieces,
  losses?: Losses<Format>,
): Promise<void> {
  const chosen = format ?? (output === "-" ? usual : formatOfName(output, formats));
  for (const loss of (await losses?.(chosen)) ?? []) session.console.printError(loss);
  if (output !== "-") return session.principal.requireFiles().save(output, make(chosen), replace);
  if (session.screens.terminal.interactive && (chosen === "png" || chosen === "gif")) {
    throw new UsageFailure(`A ${chosen.toUpperCase()} cannot be shown in a terminal; send it to a file with >.`);
  }
  await session.console.printFile(make(chosen));
}

/** Whether no file is at the path, or the player agrees to replace the file. */
export async function mayWrite(session: Session, path: string): Promise<boolean> {
  if ((await session.principal.requireFiles().stampOf(path)) === undefined) return true;
  const question = confirmDialog("Replace the file?", [`${path} already exists.`], "Keep it", "Replace it");
  return (await session.screens.show(question)) ?? false;
}

/** Whether nothing would be lost, or the player agrees to lose it. */
export async function mayLose(session: Session, losses: readonly string[], yes: string): Promise<boolean> {
  if (losses.length === 0) return true;
  return (await session.screens.show(confirmDialog("Not all of it is kept", losses, "Cancel", yes))) ?? false;
}

/** Offers a remote player a download in each format. Each path is relative to the front page. */
export function downloadScreen(
  { hosting }: Pick<Services, "hosting">,
  title: string,
  files: readonly { readonly file: string; readonly path: string }[],
  notes: readonly string[],
  command: string,
): ScreenMaker<void> {
  const overSsh = hosting?.ssh ? [`${hosting.ssh} ${command}`] : [];
  if (!hosting?.url) return copyScreen(title, overSsh, []);
  const handouts = files.map((file) => ({ ...file, kind: "download", url: `${hosting.url}${file.path}` }) as const);
  return copyScreen(title, [...handouts.map(({ url }) => url), ...notes, "", ...overSsh], handouts);
}

/** Asks the player at the host's own terminal for a file's name, and exports to it. */
export async function exportDialog<Format extends string>(
  session: Session,
  suggestion: string,
  formats: readonly Format[],
  make: (format: Format) => Pieces,
  losses?: Losses<Format>,
): Promise<void> {
  const prompt = `A file's name that ends in ${formats.map((format) => `.${format}`).join(", ")}:`;
  const accept = async (path: string): Promise<void> => {
    const format = formatOfName(path, formats);
    if (!(await mayLose(session, (await losses?.(format)) ?? [], "Export anyway"))) return;
    if (!(await mayWrite(session, path))) return;
    await session.principal.requireFiles().save(path, make(format), true);
    session.screens.notify(`Exported to ${path}`);
  };
  await session.screens.show(textDialog({ title: "Export", prompt, value: suggestion, limit: 1000, accept }));
}
