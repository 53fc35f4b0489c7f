import { parse } from "node:path";
import type { Command } from "commander";
import { UsageFailure } from "../../base/failure.ts";
import { encodingOf, encodingOption } from "../commands/options.ts";

interface Upload {
  readonly file: string;
  readonly name: string;
  readonly replace: boolean;
  readonly encoding: string | undefined;
}

/** Adds `upload`, for things that are stored by name. */
export function defineUpload(
  parent: Command,
  noun: string,
  about: string,
  store: (upload: Upload) => Promise<void>,
): void {
  parent
    .command("upload")
    .description(`store a ${noun}: ${about}`)
    .argument("<file>", "the file, or - for standard input")
    .option("--name <name>", `the ${noun}'s name (default: the file's, without its extension)`)
    .option("--replace", `replace a ${noun} of that name`)
    .addOption(encodingOption())
    .action((file: string, { name, replace = false }: { name?: string; replace?: boolean }, upload: Command) => {
      if (file === "-" && name === undefined) throw new UsageFailure(`A ${noun} from standard input needs a --name.`);
      return store({ file, name: name ?? parse(file).name, replace, encoding: encodingOf(upload) });
    });
}
