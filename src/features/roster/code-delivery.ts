// Hands out personal codes: as a table, as JSON, and as cards to print.
import { type Command, Option } from "commander";
import { causeOf, Failure, Unfinished, UsageFailure } from "../../base/failure.ts";
import { formatTable } from "../../formats/table.ts";
import type { Session } from "../../session/session.ts";
import { parseUrl } from "../commands/options.ts";
import { DEFAULT_SSH_PORT, type PublicAddress, readPublicAddress } from "../hosting/store/public-address.ts";
import { cardsPage } from "./cards.ts";
import { type Card, markHandedOut } from "./store/roster.ts";

const REPRINT = '"arcade admin roster new-code --all --cards FILE" makes new codes and cards for all';

export interface HandOutOptions {
  readonly json?: boolean;
  readonly cards?: string;
  readonly replace?: boolean;
  readonly url?: URL;
}

export function addHandOutOptions(command: Command): Command {
  return command
    .option("--json", "print JSON")
    .option("--cards <file>", "write an HTML page to print, with a card for each code")
    .option("--replace", "overwrite that file")
    .addOption(
      new Option("--url <url>", "the arcade's web address for the cards (default: that of the last serve)").argParser(
        parseUrl,
      ),
    );
}

/**
 * Applies `--url`. The SSH address keeps the last server's port, and also its host name if that differed from the
 * page's.
 */
function movedTo({ href, hostname }: URL, { url, ssh }: PublicAddress): PublicAddress {
  if (!ssh) return { url: href, ssh: url ? undefined : { host: hostname, port: DEFAULT_SSH_PORT } };
  return { url: href, ssh: url && new URL(url).hostname === ssh.host ? { ...ssh, host: hostname } : ssh };
}

/**
 * A code is shown only once, so the cards' preconditions are checked before any code is made. The returned function
 * saves the cards, and returns the lines to print.
 */
async function prepareCards(
  { principal, services }: Session,
  path: string,
  { url, replace = false }: HandOutOptions,
): Promise<(cards: readonly Card[]) => Promise<string[]>> {
  const files = principal.requireFiles();
  const served = await readPublicAddress(services.store);
  if (!url && !served.url && !served.ssh)
    throw new UsageFailure('Cards need the arcade\'s address; give --url, or run "arcade serve" once before.');
  if (!replace && (await files.stampOf(path)))
    throw new Failure(`${path} already exists; give --replace, or another name.`);
  if (!(await files.stampOf(files.absolute(`${path}/..`))))
    throw new Failure(`Cannot write ${path}: its folder does not exist.`);
  const address = url ? movedTo(url, served) : served;
  return async (cards) => {
    await files.saveSecret(path, [...cardsPage(cards, address)].join(""), replace).catch((error) => {
      throw new Unfinished(`${causeOf(error)}; run the command again to get codes and cards.`);
    });
    const isLocal = !url && /^https?:\/\/(127\.|localhost|\[::1\])/.test(served.url ?? "");
    return [
      `Wrote ${path}; open it in a browser to print it.`,
      ...(isLocal
        ? [`The cards lead to ${served.url}, which only this machine can reach; --url gives them another address.`]
        : []),
    ];
  };
}

/** The function that it returns prints codes and writes their cards. */
export async function prepareHandOut(
  session: Session,
  options: HandOutOptions,
): Promise<(cards: readonly Card[], summary: string) => Promise<void>> {
  const { console, services } = session;
  const save = options.cards === undefined ? undefined : await prepareCards(session, options.cards, options);
  return async (cards, summary) => {
    const written = cards.length > 0 ? await save?.(cards) : undefined;
    const rows = cards.map(({ name, code, fullName, reference }) => [
      name,
      code,
      reference ? `${fullName} (${reference})` : fullName,
    ]);
    const table = rows.length > 0 ? [formatTable(["NAME", "CODE", "FULL NAME"], rows), ""] : [];
    if (options.json) console.printJson(cards);
    else console.print([...table, summary, ...(written ?? [])].join("\n"));
    if (cards.length > 0) await markHandedOut(services.store, cards);
    else if (save) console.printError(`There are no new cards to write; ${REPRINT}.`);
  };
}
