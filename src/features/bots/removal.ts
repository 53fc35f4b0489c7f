import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Session } from "../../session/session.ts";
import { confirmDialog } from "../../ui/dialogs.ts";
import { send } from "../inbox/store/inbox.ts";
import { writeLog } from "../moderation/store/log.ts";
import { isStaff } from "../moderation/store/policy.ts";
import { removeBot } from "./store/ownership.ts";
import type { BotRecord } from "./store/records.ts";

const NOTICE_TIME = 7 * 24 * 60 * 60_000;

/** Removes one's own bot or, for the host and moderators, another's. That is logged, and its owner is told. */
export async function removeAs({ principal, services: { store } }: Session, bot: BotRecord): Promise<void> {
  const { name, owner, ownerId } = bot;
  if (ownerId === (await principal.player()).id) return removeBot(store, bot);
  // A role that has just been revoked may not have been announced here yet.
  await principal.refresh();
  if (!principal.moderates) throw new Failure(`${quote(name)} belongs to ${quote(owner)}.`);
  if (principal.limited && (await store.read((database) => isStaff(database, ownerId))))
    throw new Failure(`Only the host can act on ${quote(owner)}, who is a moderator or the host.`);
  await writeLog(store, {
    actor: principal.limited ? principal.name : "(host)",
    actor_id: principal.limited ? principal.id : null,
    action: "bot remove",
    subject: owner,
    subject_id: ownerId,
    detail: name,
  });
  await removeBot(store, bot);
  const text = `A moderator has removed your bot ${quote(name)}.`;
  await send(store, { to: ownerId, kind: "notice", text, keep: NOTICE_TIME });
}

/** Returns whether it was removed. */
export async function askToRemove(session: Session, bot: BotRecord): Promise<boolean> {
  const loss =
    "It leaves the ladder and its contests. Its code and all that it printed are deleted, which cannot be undone.";
  if (!(await session.screens.show(confirmDialog(`Remove ${bot.name}?`, [loss], "Keep it", "Remove it")))) return false;
  await removeAs(session, bot);
  session.screens.notify(`Removed ${quote(bot.name)}.`);
  return true;
}
