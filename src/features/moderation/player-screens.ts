import { Failure } from "../../base/failure.ts";
import { listUpTo } from "../../base/listing.ts";
import { formatAge } from "../../base/numbers.ts";
import { quote } from "../../base/text.ts";
import { StoreFailure } from "../../db/backend.ts";
import { textDialog } from "../../ui/dialogs.ts";
import { ERASING } from "../accounts/my-data.ts";
import { hasCode } from "../accounts/store/personal-codes.ts";
import { findPlayer, searchPlayers } from "../accounts/store/player-directory.ts";
import type { Actions, AdminConsole, ConsoleRow } from "../admin/admin-console.ts";
import { textPanel } from "../lobby/lobby.ts";
import { describePlayers, type PlayerCard, type PlayerList } from "./store/player-cards.ts";

function factsOf({ id, guest, moderator, banned, hidden, address, since }: PlayerCard): string {
  const standing = [guest && "a guest", moderator && "a moderator", banned && "banned", hidden && "hidden"];
  return `${[`id:${id}`, ...standing, address && `from ${address}`].filter(Boolean).join(", ")}. First here ${formatAge(Date.now() - since)}.`;
}

/** A class often shares one address, so that banning one guest can keep out the whole room. */
function othersBanned({ guest }: PlayerCard): string {
  return guest ? " That also keeps out all guests from the same address, which may be the whole room." : "";
}

export async function dealWithVandal(adminConsole: AdminConsole, playerId: number): Promise<void> {
  const [card] = await describePlayers(adminConsole.session.services.store, playerId);
  if (!card) return;
  const warning =
    `${card.name} is banned, their name and works are hidden everywhere, and their cells on the canvas are rolled back.` +
    `${othersBanned(card)} Unban undoes it, but does not enter them in events again.`;
  await adminConsole.confirm("Ban and hide", warning, "ban", "--hide", `id:${playerId}`);
}

export async function actOnPlayer(adminConsole: AdminConsole, playerId: number): Promise<void> {
  const { services, principal, games } = adminConsole.session;
  const [card] = await describePlayers(services.store, playerId);
  if (!card) return;
  const id = `id:${card.id}`;
  const reason = "A reason, which they see. It can be empty.";
  const self = principal.limited && card.id === principal.id;
  const coded = await services.store.read((database) => hasCode(database, card.id));
  const offered = card.hidden
    ? []
    : games.map(({ moderation }) => moderation?.remedies?.(services.store, card.id) ?? []);
  const remedies = (await Promise.all(offered))
    .flat()
    .map(({ label, warning, words }) => [label, () => adminConsole.confirm(label, warning, ...words, id)] as const);
  const actions: Actions = {
    Unban: (card.banned || card.hidden) && (() => adminConsole.run("unban", id)),
    Rename: () => adminConsole.ask("Rename", "A name, which they cannot change:", (name) => ["rename", "--", id, name]),
    "New personal code":
      coded &&
      (() => adminConsole.confirm("New personal code", "Their old code stops working.", "roster", "new-code", id)),
    ...Object.fromEntries(remedies),
    Kick:
      card.place !== undefined &&
      (() => adminConsole.ask(`Kick ${card.name}`, reason, (text) => ["kick", "--", id, ...(text ? [text] : [])])),
    Ban:
      !card.banned &&
      !self &&
      (() => adminConsole.ask(`Ban ${card.name}`, reason + othersBanned(card), (text) => ["ban", "--", id, text])),
    "Ban and hide": !card.hidden && !self && (() => dealWithVandal(adminConsole, card.id)),
    "Make a moderator": !principal.limited && !card.guest && !card.moderator && (() => adminConsole.run("grant", id)),
    "Revoke the role": !principal.limited && card.moderator && (() => adminConsole.run("revoke", id)),
    Erase: () => adminConsole.confirm("Erase", `That erases ${card.name}'s ${ERASING}.`, "erase", "--yes", id),
  };
  await adminConsole.choose(card.name, actions, factsOf(card));
}

export function browsePlayers(adminConsole: AdminConsole, which: PlayerList): Promise<void> {
  const { services, games } = adminConsole.session;
  const placeOf = ({ place }: PlayerCard): string =>
    place === undefined ? "" : (games.find(({ id }) => id === place)?.title ?? (place || "menu"));
  const rowOf = (card: PlayerCard): ConsoleRow => ({
    key: String(card.id),
    label: card.name,
    detail: card.banned ? "banned" : placeOf(card),
    color: card.banned ? "red" : undefined,
    run: () => actOnPlayer(adminConsole, card.id),
    panel: () => textPanel(card.name, factsOf(card)),
  });
  const [title, tagline] = {
    here: ["Here now", "Who is here, and where."],
    new: ["New names", "The latest first."],
    banned: ["Banned", "Choose one to undo it."],
    found: ["Found", "Choose one."],
  }[typeof which === "string" ? which : "found"] as [string, string];
  return adminConsole.longList(
    title,
    tagline,
    (limit) => listUpTo(limit, (count) => describePlayers(services.store, which, count)),
    rowOf,
    "Nobody",
  );
}

export async function searchPlayer(adminConsole: AdminConsole): Promise<void> {
  const { screens, services } = adminConsole.session;
  const accept = async (text: string): Promise<number[]> => {
    const exact = await findPlayer(services.store, text).catch((error) => {
      if (error instanceof StoreFailure || !(error instanceof Failure)) throw error;
    });
    const similar = await searchPlayers(services.store, text, Infinity);
    const ids = [...new Set([...(exact ? [exact] : []), ...similar].map(({ id }) => id))];
    if (ids.length === 0) throw new Failure(`Nobody has ${quote(text)} in their name.`);
    return ids;
  };
  const prompt = "A part of their name, or an ID such as id:7:";
  const ids = (await screens.show(textDialog({ title: "Find a player", prompt, accept }))) ?? [];
  const [first, second] = ids;
  if (first === undefined) return;
  await (second === undefined ? actOnPlayer(adminConsole, first) : browsePlayers(adminConsole, ids));
}
