// The one place where roles are checked and admin actions are logged. Every admin command passes through here, and the
// console only runs those commands.

import type { Command } from "commander";
import { Failure, Unfinished } from "../../base/failure.ts";
import { printable, quote } from "../../base/text.ts";
import { StoreFailure } from "../../db/backend.ts";
import { Closing } from "../../session/ending.ts";
import type { Session } from "../../session/session.ts";
import { findPlayer } from "../accounts/store/player-directory.ts";
import type { Player } from "../accounts/store/players.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { logSubjectOf, onFailure } from "../commands/command-line.ts";
import { findEntrant } from "../events/entrants.ts";
import { amendLog, withdrawLog, writeLog } from "../moderation/store/log.ts";
import { isStaff } from "../moderation/store/policy.ts";

/** Read-only commands, and those that copy or replace the database that holds the log. */
const UNLOGGED = new Set([
  "assignment list",
  "assignment marks",
  "assignment show",
  "console",
  "roster list",
  "log",
  "matches",
  "players",
  "reports",
  "settings",
  "works",
  "backup",
  "copy",
  "restore",
]);
const MAX_DETAIL = 500;

export async function requireModerator({ principal }: Pick<Session, "principal">): Promise<void> {
  // A role that has just been revoked may not have been announced here yet.
  if (principal.limited) await principal.refresh();
  if (!principal.moderates) throw new Failure("Only the host and the moderators can do that.");
}

function pathOf(command: Command, admin: Command): string {
  return command.parent && command.parent !== admin
    ? `${pathOf(command.parent, admin)} ${command.name()}`
    : command.name();
}

/** The player whom an argument names or, for a bot in an event, its owner. Any other argument stays as it is. */
async function resolveWord(session: ArcadeSession, command: Command, index: number): Promise<string | Player> {
  const { store } = session.services;
  const declared = command.registeredArguments;
  const kind = declared[Math.min(index, declared.length - 1)]?.name() ?? "";
  const word = command.args[index] ?? "";
  if (/^players?$/.test(kind)) return findPlayer(store, word);
  if (!/^entrants?$/.test(kind)) return word;
  return findPlayer(store, `id:${(await findEntrant(session, command.args[0] ?? "", word)).id}`);
}

/** A command's arguments, with players resolved before the command can rename them. */
type Words = readonly (string | Player)[];

async function checkSubject(session: ArcadeSession, command: Command, [subject]: Words): Promise<void> {
  const { principal, services } = session;
  if (!principal.limited || typeof subject !== "object") return;
  if (subject.id === principal.id) {
    if (command.name() === "ban") throw new Failure("You cannot ban yourself; only the host could let you back in.");
  } else if (await services.store.read((database) => isStaff(database, subject.id)))
    throw new Failure(`Only the host can act on ${quote(subject.shownName)}, who is a moderator or the host.`);
}

function detailOf(command: Command, words: Words): string {
  const flags = command.options
    .filter((option) => command.getOptionValueSource(option.attributeName()) === "cli" && option.isBoolean())
    .map(({ long }) => long);
  const rest = words.slice(1).map((word) => (typeof word === "string" ? word : `id:${word.id}`));
  return printable([...rest, ...flags].join(" ")).slice(0, MAX_DETAIL);
}

/** Whether this error means that the command changed nothing. */
function isRefusal(error: unknown): boolean {
  return error instanceof Failure && ![StoreFailure, Closing, Unfinished].some((kind) => error instanceof kind);
}

/**
 * Checks the role and logs each admin command. The entry is written first, because an interrupted command may have
 * changed a lot and be unable to write afterwards.
 */
export function guardAdmin(admin: Command, session: ArcadeSession): void {
  const { principal } = session;
  const { store } = session.services;
  let begun: { readonly id: number; readonly detail: string } | undefined;
  admin.hook("preAction", async (_admin, command) => {
    begun = undefined;
    await requireModerator(session);
    principal.administering = true;
    const words: Words[number][] = [];
    for (const index of command.args.keys()) words.push(await resolveWord(session, command, index));
    await checkSubject(session, command, words);
    const action = pathOf(command, admin);
    if (UNLOGGED.has(action)) return;
    const [subject = ""] = words;
    const detail = detailOf(command, words);
    const id = await writeLog(store, {
      actor: principal.limited ? principal.name : "(host)",
      actor_id: principal.limited ? principal.id : null,
      action,
      subject: typeof subject === "string" ? printable(subject).slice(0, MAX_DETAIL) : subject.realName,
      subject_id: typeof subject === "string" ? undefined : subject.id,
      detail: `${detail} (not finished)`.trimStart(),
    });
    begun = { id, detail };
    onFailure(command, async (error) => {
      if (isRefusal(error) && !session.signal.aborted) await withdrawLog(store, id);
    });
  });
  admin.hook("postAction", async (_admin, command) => {
    if (begun) await amendLog(store, begun.id, { detail: begun.detail, subject_id: logSubjectOf(command) });
  });
}
