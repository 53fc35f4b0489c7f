// The one place where roles are checked and deeds are logged. Every admin command passes through it, and the console does
// nothing but run those commands.

import type { Command } from "commander";
import { Failure } from "../../base/failure.ts";
import { printable, quote } from "../../base/text.ts";
import { concernedBy } from "../../play/log-subject.ts";
import { writeLog } from "../../services/moderation/log.ts";
import { isStaff } from "../../services/moderation/rules.ts";
import { findPlayer } from "../../services/player-directory.ts";
import { type Player, playerById } from "../../services/players.ts";
import type { Principal } from "../../session/principal.ts";
import type { Session } from "../../session/session.ts";
import type { ArcadeSession } from "../arcade.ts";
import { findEntrant } from "../events/entrants.ts";

/** Commands that only look, and those that copy or replace the database that the log is in. */
const UNLOGGED = new Set([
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

const administering = new WeakSet<Principal>();

/** Whether this terminal has run an admin command. */
export function isAdministering({ principal }: Pick<Session, "principal">): boolean {
  return administering.has(principal);
}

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

export function guardAdmin(admin: Command, session: ArcadeSession): void {
  const { principal } = session;
  const { store } = session.services;
  /** The words of the command, with players found before it changes their names. */
  let words: (string | Player)[] = [];
  admin.hook("preAction", async (_admin, command) => {
    await requireModerator(session);
    administering.add(principal);
    words = [];
    for (const index of command.args.keys()) words.push(await resolveWord(session, command, index));
    const [subject] = words;
    if (principal.limited && typeof subject === "object" && subject.id === principal.id && command.name() === "ban")
      throw new Failure("You cannot ban yourself; only the host could let you back in.");
    if (
      principal.limited &&
      typeof subject === "object" &&
      subject.id !== principal.id &&
      (await store.read((database) => isStaff(database, subject.id)))
    )
      throw new Failure(`Only the host can act on ${quote(subject.shownName)}, who is a moderator or the host.`);
  });
  admin.hook("postAction", async (_admin, command) => {
    if (UNLOGGED.has(pathOf(command, admin))) return;
    const [first = "", ...rest] = words;
    const flags = command.options
      .filter((option) => command.getOptionValueSource(option.attributeName()) === "cli" && option.isBoolean())
      .map(({ long }) => long);
    const player = typeof first === "object" ? first : undefined;
    const now = player && (await store.read((database) => playerById(database, player.id)));
    await writeLog(store, {
      actor: principal.limited ? principal.name : "(host)",
      actor_id: principal.limited ? principal.id : null,
      action: pathOf(command, admin),
      subject:
        typeof first === "string"
          ? printable(first).slice(0, MAX_DETAIL)
          : now?.erased
            ? now.shownName
            : first.realName,
      subject_id: player?.id ?? concernedBy(command),
      detail: printable(
        [...rest.map((word) => (typeof word === "string" ? word : `id:${word.id}`)), ...flags].join(" "),
      ).slice(0, MAX_DETAIL),
    });
  });
}
